"""The log in words, for one seat. Use it through `sight.see`."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.events import REROLLED, SHOWN, Event, LogEntry
from rules.engine.fight.initiative import INITIATIVE, place_name, sharing_place
from rules.engine.fight.rolls import Roll
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules


class SeenRoll(Struct, frozen=True):
    roller: str
    roll: Roll


class LogLine(Struct, frozen=True):
    style: str  # title, result, note, round or rolls
    text: str = ""
    subject: str = ""  # whose result it is
    tone: str = ""
    rolls: tuple[SeenRoll, ...] = ()  # one, or two opposed
    needs: int = 0  # the number that a lone roll had to reach
    moment: bool = False
    who: str = ""  # whose line it is, and whom it is aimed at, for their faces
    other: str = ""

    @property
    def words(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


class ToldEntry(Struct, frozen=True):
    lines: tuple[LogLine, ...]
    struck: bool = False
    number: int | None = None  # the GM's alone: a gap in the numbers would betray a hidden turn
    part: int | None = None  # likewise, which member's deed this is, if a group acted in one step


def sees_dice_of(fight: AnyFight, seat: Seat, who: str) -> bool:
    """Nobody's dice, such as those of an effect put on by hand, are the GM's."""
    if not who:
        return seat.gm or fight.table.open_numbers
    return seat.sees_numbers(fight, fight.combatants[who])


class LogWriter:
    def __init__(self, system: AnyCombatRules, fight: AnyFight, seat: Seat, entry: LogEntry) -> None:
        self.system, self.fight, self.seat, self.entry = system, fight, seat, entry
        self.rolls = {roll.name: roll for roll in entry.rolls}

    def told(self) -> list[ToldEntry]:
        """The entry in words, with one `ToldEntry` for each deed of which this seat sees anything."""
        number, parts, gm = self.entry.number, self.entry.parts, self.seat.gm
        return [
            ToldEntry(
                self._headed(lines),
                self.fight.is_struck(number, part),
                number if gm else None,
                part if gm and len(parts) > 1 else None,
            )
            for part, events in parts.items()
            if (lines := self.lines(events))
        ]

    def _headed(self, lines: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
        """What a Strike out gives back would pass for healing, to those who may not read what was struck."""
        if not self.seat.gm and self.entry.has("struck") and self.knows_of_deed():
            return LogLine("title", "The GM strikes out an earlier entry"), *lines
        return lines

    def knows_of_deed(self) -> bool:
        """Whether the seat learns anything of the command itself, and not only of the time that it took."""
        return any(line for event, line in self._each_line(self.entry.events) if not event.upkeep)

    def shows_roll(self, name: str) -> bool:
        return any(seen.roll.name == name for line in self.lines(self.entry.events) for seen in line.rolls)

    def upkeep_in_sight(self) -> list[Event]:
        return [event for event, line in self._each_line(self.entry.events) if event.upkeep and line]

    def _each_line(self, events: Iterable[Event]) -> Iterator[tuple[Event, LogLine | None]]:
        unseen_deed = unseen_roll = False
        writers = self._around_appearances() if not self.seat.gm and self.entry.has(SHOWN) else {}
        for event in events:
            then = writers.get(id(event), self)
            if event.kind == "rolls":
                unseen_roll = (unseen_deed and not event.upkeep) or then._rolled_unseen(event)
                yield event, None if unseen_roll else then._rolls(event)
                continue
            yield event, None if unseen_roll and event.kind == REROLLED else then._words(event)
            phrase = self.system.phrases.get(event.kind)
            if phrase and phrase.style == "title":
                unseen_deed = then._unseen(event.who) or then._unseen(event.other)

    def _around_appearances(self) -> dict[int, "LogWriter"]:
        """For each event, by its identity, a writer to whom those who have yet to appear are unseen."""
        appearing = {event.who for event in self.entry.events if event.kind == SHOWN}
        unseen = {*self.entry.unseen, *appearing}
        writers, writer = {}, self._not_seeing(unseen)
        for event in self.entry.events:
            if event.kind == SHOWN:
                unseen.discard(event.who)
                writer = self._not_seeing(unseen)
            writers[id(event)] = writer
        return writers

    def _not_seeing(self, unseen: Iterable[str]) -> "LogWriter":
        return LogWriter(self.system, self.fight, self.seat, replace(self.entry, unseen=tuple(unseen)))

    def lines(self, events: Iterable[Event]) -> tuple[LogLine, ...]:
        lines: list[LogLine] = []
        for _, line in self._each_line(events):
            if (
                line
                and lines
                and line.style == lines[-1].style == "result"
                and line.subject == lines[-1].subject
            ):
                last = lines[-1]
                text = last.text if last.text.endswith(line.text) else f"{last.text} · {line.text}"
                lines[-1] = replace(
                    last, text=text, tone=last.tone or line.tone, moment=last.moment or line.moment
                )
            elif line:
                lines.append(line)
        return tuple(lines)

    def seen(self, roll: Roll) -> SeenRoll | None:
        """A roll, if it is this seat's to see."""
        if self._names_unseen(roll):
            return None
        if not roll.who:
            return SeenRoll("The GM", roll) if sees_dice_of(self.fight, self.seat, "") else None
        if not self._open(roll.who) or self._unseen(roll.who):
            return None
        return SeenRoll(self._roller(roll), roll)

    def _names_unseen(self, roll: Roll) -> bool:
        """A roll's name may hold the id of whoever it is made against."""
        return not self.seat.gm and any(map(self._unseen, roll.name.replace(":", ".").split(".")))

    def sees(self, who: str) -> bool:
        return not self._unseen(who)

    def _unseen(self, who: str) -> bool:
        """Whether they are hidden now or were then, since appearing does not give away earlier deeds."""
        if not who or self.seat.gm:
            return False
        combatant = self.fight.combatants.get(who)
        if combatant is None:
            return who in self.entry.unseen
        return not self.seat.controls(combatant) and (combatant.hidden or who in self.entry.unseen)

    def _open(self, who: str) -> bool:
        combatant = self.fight.combatants.get(who)
        return self.seat.sees_numbers(self.fight, combatant) if combatant else self.seat.gm or not who

    def _is_object(self, who: str) -> bool:
        combatant = self.fight.combatants.get(who)
        return combatant is not None and self.system.is_object(self.fight, combatant)

    def _name(self, who: str) -> str:
        # A paused command can name someone who joins only when it is done.
        return self.fight.combatants[who].name if who in self.fight.combatants else "the newcomer"

    def _roller(self, roll: Roll) -> str:
        """One member rolls initiative for a whole group."""
        cast = self.fight.combatants
        if roll.label != INITIATIVE or roll.who not in cast or not cast[roll.who].group:
            return self._name(roll.who)
        return place_name(
            [cast[who].name for who in sharing_place(self.fight, roll.who) if not self._unseen(who)]
        )

    def _rolled_unseen(self, event: Event) -> bool:
        """Someone who struggles against a hidden foe's hold still sees their own dice."""
        rolls = [self.rolls[name] for name in event.rolls]
        return self._unseen(event.other) or self._unseen(rolls[0].who) or any(map(self._names_unseen, rolls))

    def _rolls(self, event: Event) -> LogLine | None:
        seen = tuple(filter(None, (self.seen(self.rolls[name]) for name in event.rolls)))
        needs = event.amount if not event.other or self._open(event.other) else 0
        return LogLine("rolls", rolls=seen, needs=needs) if seen else None

    def _words(self, event: Event) -> LogLine | None:
        phrase = self.system.phrases.get(event.kind)
        if phrase is None or (phrase.gm_only and not self.seat.gm):
            return None
        if self._unseen(event.who) or (self._unseen(event.other) and not phrase.felt):
            return None
        who = self._name(event.who) if event.who else ""
        is_open = self._open(event.who) and (not phrase.joint or self._open(event.other))
        shown = phrase.text if is_open else phrase.veiled
        if phrase.of_object and self._is_object(event.who):
            shown = phrase.of_object
        text = shown.format(
            who=who, other=self._name(event.other), what=event.what, detail=event.detail, amount=event.amount
        )
        subject = who if phrase.style == "result" else ""
        if not text:
            return None
        # Only those whom the words name.
        first = event.who if subject or "{who}" in shown else ""
        other = event.other if "{other}" in shown else ""
        return LogLine(phrase.style, text.strip(), subject, phrase.tone, (), 0, phrase.moment, first, other)

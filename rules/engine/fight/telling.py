"""The log in words, for one seat. Use it through `sight.see`."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.events import Entry, Event
from rules.engine.fight.initiative import INITIATIVE, place_name, sharing_place
from rules.engine.fight.rolls import Roll
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnySystem


class SeenRoll(Struct, frozen=True):
    roller: str
    roll: Roll


class Line(Struct, frozen=True):
    style: str  # title, result, note, round or rolls
    text: str = ""
    subject: str = ""  # whose result it is
    tone: str = ""
    rolls: tuple[SeenRoll, ...] = ()  # one, or two opposed
    needs: int = 0  # the number that a lone roll had to reach
    moment: bool = False

    @property
    def words(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


class Told(Struct, frozen=True):
    lines: tuple[Line, ...]
    struck: bool = False
    number: int | None = None  # the GM's alone: a gap in the numbers would betray a hidden turn


def sees_dice_of(fight: AnyFight, seat: Seat, who: str) -> bool:
    """Nobody's dice, such as those of an effect put on by hand, are the GM's."""
    if not who:
        return seat.gm or fight.table.open_numbers
    return seat.sees_numbers(fight, fight.combatants[who])


class Teller:
    def __init__(self, system: AnySystem, fight: AnyFight, seat: Seat, entry: Entry) -> None:
        self.system, self.fight, self.seat, self.entry = system, fight, seat, entry
        self.rolls = {roll.name: roll for roll in entry.rolls}

    def told(self) -> Told:
        lines: list[Line] = []
        unseen_deed = False
        for event in self.entry.events:
            if event.kind == "rolls":
                line = None if unseen_deed and not event.upkeep else self._rolls(event)
            else:
                line = self._words(event)
                phrase = self.system.phrases.get(event.kind)
                if phrase and phrase.style == "title":
                    unseen_deed = self._unseen(event.who) or self._unseen(event.other)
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
        number = self.entry.number
        return Told(tuple(lines), number in self.fight.struck, number if self.seat.gm else None)

    def seen(self, roll: Roll) -> SeenRoll | None:
        """A roll, if it is this seat's to see."""
        if not roll.who:
            return SeenRoll("The GM", roll) if sees_dice_of(self.fight, self.seat, "") else None
        # Its name may hold the id of whoever it is made against.
        named = roll.who, *roll.name.replace(":", ".").split(".")
        if not self._open(roll.who) or any(map(self._unseen, named)):
            return None
        return SeenRoll(self._roller(roll), roll)

    def _unseen(self, who: str) -> bool:
        """Hidden now, or hidden then: appearing does not give away what they did before."""
        if not who or self.seat.gm:
            return False
        combatant = self.fight.combatants.get(who)
        if combatant is None:
            return who in self.entry.unseen
        return not self.seat.controls(combatant) and (combatant.hidden or who in self.entry.unseen)

    def _open(self, who: str) -> bool:
        combatant = self.fight.combatants.get(who)
        return self.seat.sees_numbers(self.fight, combatant) if combatant else self.seat.gm or not who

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

    def _rolls(self, event: Event) -> Line | None:
        rolls = [self.rolls[name] for name in event.rolls]
        if self._unseen(event.other) or any(self._unseen(roll.who) for roll in rolls):
            return None
        seen = tuple(filter(None, map(self.seen, rolls)))
        needs = event.amount if not event.other or self._open(event.other) else 0
        return Line("rolls", rolls=seen, needs=needs) if seen else None

    def _words(self, event: Event) -> Line | None:
        phrase = self.system.phrases.get(event.kind)
        if phrase is None or (phrase.gm_only and not self.seat.gm):
            return None
        if self._unseen(event.who) or (self._unseen(event.other) and not phrase.felt):
            return None
        if event.kind == "round" and not self.seat.gm and event.amount > self.fight.clock.shown.round:
            return None
        who = self._name(event.who) if event.who else ""
        is_open = self._open(event.who) and (not phrase.joint or self._open(event.other))
        text = (phrase.text if is_open else phrase.veiled).format(
            who=who, other=self._name(event.other), what=event.what, detail=event.detail, amount=event.amount
        )
        subject = who if phrase.style == "result" else ""
        return Line(phrase.style, text.strip(), subject, phrase.tone, moment=phrase.moment) if text else None

"""What a finished fight came to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.board import moving
from rules.engine.fight.events import ACTED, Event, LogEntry
from rules.engine.fight.play import sides_standing
from rules.engine.fight.seat import Seat
from rules.engine.fight.secrets import without_secrets
from rules.engine.fight.sight import CombatantRow, known_to, see
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.striking import stands
from rules.engine.fight.system import AnyCombatRules
from rules.engine.fight.telling import LogLine, LogWriter


class DamageTotals(Struct, frozen=True):
    row: CombatantRow
    dealt: int | None  # None where it would give a foe's numbers away
    taken: int | None

    @property
    def ending(self) -> str:
        return self.row.fate or self.row.word.capitalize()


class BigMoment(Struct, frozen=True):
    round: int
    deed: str
    subject: str
    result: str


class BystanderFate(Struct, frozen=True):
    name: str
    down: bool


class Summary(Struct, frozen=True):
    rounds: int
    winner: Side | None
    tallies: tuple[DamageTotals, ...]
    moments: tuple[BigMoment, ...]
    saved: tuple[BystanderFate, ...] = ()
    not_saved: tuple[BystanderFate, ...] = ()

    @property
    def bystanders(self) -> int:
        return len(self.saved) + len(self.not_saved)


def summarize(system: AnyCombatRules, fight: AnyFight, seat: Seat, entries: Sequence[LogEntry]) -> Summary:
    """`entries` is the whole journal, oldest first."""
    start = next((place for place, entry in enumerate(entries) if entry.has("started")), 0)
    known = known_to(system, fight, seat, entries[start:])
    blows, corrected = _blows(system, fight, known)
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for blow in blows:
        taken[blow.who] += blow.amount
        dealt[blow.other] += blow.amount
    moments: list[BigMoment] = []
    this_round = rounds = 1
    for entry in known:
        teller = LogWriter(system, fight, seat, entry)
        for begins, events in _by_round(entry):
            this_round = begins or this_round
            standing = [
                event
                for event in events
                if stands(fight, entry, event)
                and not (_is_moment(system, event) and (entry.number, event.who) in corrected)
            ]
            found = _moments(teller.lines(standing), this_round)
            # A last blow that also ended its round does not add another, and nor does a hidden turn.
            if found or any(event.kind == ACTED and teller.sees(event.who) for event in events):
                rounds = this_round
            moments += found
    sight = see(system, fight, seat)
    # What someone dealt is what their foes lost, so it is the GM's to share.
    tallies = tuple(
        DamageTotals(row, dealt[row.id] if seat.gm else None, taken[row.id] if row.open else None)
        for row in (*sight.rows, *sight.removed)
        if row.side is not Side.BYSTANDERS or (row.open and taken[row.id])
    )
    sides = sides_standing(system, fight) & {row.side for row in sight.rows if not row.down}
    winner = sides.pop() if len(sides) == 1 else None
    saved, not_saved = _bystanders(system, fight, seat)
    if winner is Side.HEROES and not_saved:  # to be left standing is then no victory
        winner = None
    return Summary(rounds, winner, tallies, tuple(moments), saved, not_saved)


def _bystanders(
    system: AnyCombatRules, fight: AnyFight, seat: Seat
) -> tuple[tuple[BystanderFate, ...], tuple[BystanderFate, ...]]:
    """The saved and the rest. With no safe place to bring them to, the saved are those still standing.

    A rescue still counts after the GM has taken its token off, or put the board away.
    """
    scene = without_secrets(fight, seat).scene
    if not (rules := system.board) or not (scene.board or scene.places):
        return (), ()
    fight = replace(fight, scene=replace(scene, put_away=False))
    has_refuge = scene.board and any(each.safe and not each.state.hidden for each in scene.places)
    saved: list[BystanderFate] = []
    rest: list[BystanderFate] = []
    for each in map(fight.combatants.__getitem__, fight.order):
        if seat.sees(each) and moving.is_to_be_saved(rules, fight, each):
            is_rescued, down = moving.is_rescued(rules, fight, each), system.is_down(fight, each)
            if is_rescued or not each.removed:
                (saved if is_rescued or not (has_refuge or down) else rest).append(
                    BystanderFate(each.name, down)
                )
    return tuple(saved), tuple(rest)


def _blows(
    system: AnyCombatRules, fight: AnyFight, entries: Sequence[LogEntry]
) -> tuple[list[Event], set[tuple[int, str]]]:
    """All the harm that stands. What the GM gives back by hand corrects the latest, and is not healing.

    With it come the entries whose fall or rise of someone was only a mistake and its correction.
    """
    blows: defaultdict[tuple[str, str], list[tuple[int, Event]]] = defaultdict(list)
    corrected = set()
    for entry in entries:
        for event in (each for each in entry.events if stands(fight, entry, each)):
            if event.kind == "harm":
                blows[event.who, event.what].append((entry.number, event))
            elif event.kind == "relief" and entry.has("ruling"):
                left, earlier = event.amount, blows[event.who, event.what]
                rises = any(each.who == event.who and _is_moment(system, each) for each in entry.events)
                while left and earlier:
                    number, blow = earlier.pop()
                    if rises:
                        corrected |= {(number, event.who), (entry.number, event.who)}
                    if blow.amount > left:
                        earlier.append((number, replace(blow, amount=blow.amount - left)))
                    left = max(0, left - blow.amount)
    return [blow for each in blows.values() for _, blow in each], corrected


def _by_round(entry: LogEntry) -> list[tuple[int, list[Event]]]:
    """The entry's events, split where a round begins, with that round's number."""
    runs: list[tuple[int, list[Event]]] = [(0, [])]
    for event in entry.events:
        if event.kind == "round":
            runs.append((event.amount, []))
        runs[-1][1].append(event)
    return runs


def _is_moment(system: AnyCombatRules, event: Event) -> bool:
    return event.kind in system.phrases and system.phrases[event.kind].moment


def _moments(lines: Iterable[LogLine], this_round: int) -> list[BigMoment]:
    moments, deed = [], ""
    for line in lines:
        if line.style == "title":
            deed = line.text
        elif line.moment:
            moments.append(BigMoment(this_round, deed, line.subject, line.text))
    return moments

"""What a finished fight came to."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from rules.engine.fight.events import ACTED, Entry
from rules.engine.fight.play import sides_standing
from rules.engine.fight.seat import Seat
from rules.engine.fight.sight import Row, see
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.system import AnySystem
from rules.engine.fight.telling import Teller


class Tally(Struct, frozen=True):
    row: Row
    dealt: int | None  # None where it would give a foe's numbers away
    taken: int | None


class BigMoment(Struct, frozen=True):
    round: int
    deed: str
    subject: str
    result: str


class Summary(Struct, frozen=True):
    rounds: int
    winner: Side | None
    tallies: tuple[Tally, ...]
    moments: tuple[BigMoment, ...]


def summarize(system: AnySystem, fight: AnyFight, seat: Seat, entries: Sequence[Entry]) -> Summary:
    """`entries` is the whole journal, oldest first."""
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    moments: list[BigMoment] = []
    this_round = rounds = 1
    for entry in entries:
        stands = entry.number not in fight.struck and all(event.kind != "struck" for event in entry.events)
        if stands:
            for event in entry.events:
                if event.kind == "harm":
                    taken[event.who] += event.amount
                    dealt[event.other] += event.amount
            moments += _moments(system, fight, seat, entry, this_round)
        # A last blow that also ended its round does not add another, and nor does a hidden turn.
        if any(event.kind == ACTED and (seat.gm or event.who not in entry.unseen) for event in entry.events):
            rounds = this_round
        this_round = max([this_round, *(event.amount for event in entry.events if event.kind == "round")])
    sight = see(system, fight, seat)
    # What someone dealt is what their foes lost, so it is the GM's to share.
    tallies = tuple(
        Tally(row, dealt[row.id] if seat.gm else None, taken[row.id] if row.open else None)
        for row in (*sight.rows, *sight.removed)
        if row.side is not Side.BYSTANDERS or (row.open and taken[row.id])
    )
    standing = sides_standing(system, fight) & {row.side for row in sight.rows if not row.down}
    winner = standing.pop() if len(standing) == 1 else None
    return Summary(rounds, winner, tallies, tuple(moments))


def _moments(
    system: AnySystem, fight: AnyFight, seat: Seat, entry: Entry, this_round: int
) -> list[BigMoment]:
    moments, deed = [], ""
    for line in Teller(system, fight, seat, entry).told().lines:
        if line.style == "title":
            deed = line.text
        elif line.moment:
            moments.append(BigMoment(this_round, deed, line.subject, line.text))
    return moments

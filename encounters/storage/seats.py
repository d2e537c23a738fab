"""A revision and a turn token of each seat's own, which move only when what that seat sees does.

So neither a poll nor a stale command tells one player that another's hidden hero has acted.
"""

from collections.abc import Iterable
from hashlib import blake2s

import msgspec
from django.db.models import Q
from msgspec import Struct

from encounters import stored
from encounters.models import Encounter, new_turn_token
from encounters.storage.seat_view import SeatView, seat_view
from encounters.storage.snapshots import in_sorted_order
from rules.engine.fight.events import LogEntry
from rules.engine.fight.seat import ONLOOKER, Seat
from rules.engine.fight.sight import see, tell
from rules.engine.fight.state import AnyFight
from rules.engine.fight.system import AnyCombatRules
from rules.engine.fight.telling import LogWriter

# A player's seat goes by their account's id. This one is the TV's, and any player's who has held nobody.
TABLE = 0


class SeatRevision(Struct, frozen=True):
    revision: int = 0
    turn: str = "first"
    digest: str = ""


_VIEWS = msgspec.json.Decoder(dict[int, SeatRevision])


def revision_of(views: str, player: int) -> SeatRevision:
    """A player's revision and turn token, from the encounter's `views` column."""
    return _of(_VIEWS.decode(views or "{}"), player)


def shown_revision(views: str, handovers: int, player: int) -> int:
    """The revision on a seat's page, which counts the hand-overs that `views` does not have yet."""
    return revision_of(views, player).revision + handovers


def _of(views: dict[int, SeatRevision], player: int) -> SeatRevision:
    return views.get(player) or views.get(TABLE) or SeatRevision()


def refresh(
    encounter: Encounter,
    system: AnyCombatRules,
    fight: AnyFight,
    pause: stored.Pause | None,
    news: set[int],
    *,
    new_turn: bool,
) -> set[int]:
    """Advances and returns the seats whose view has changed. `news` are the seats whose log has."""
    views = _VIEWS.decode(encounter.views or "{}")
    changed = {}
    for player, digest in _digests(encounter, system, fight, pause, views).items():
        was = _of(views, player)
        if digest != was.digest or news & {TABLE, player}:
            changed[player] = SeatRevision(
                was.revision + 1, new_turn_token() if new_turn else was.turn, digest
            )
    encounter.views = stored.dump(views | changed)
    return set(changed)


def count_handovers(
    encounter: Encounter, system: AnyCombatRules, fight: AnyFight, pause: stored.Pause | None
) -> None:
    """Folds hand-overs into the seats' revisions, so that the next change does not count them again."""
    views, counted = _VIEWS.decode(encounter.views or "{}"), {}
    for player, digest in _digests(encounter, system, fight, pause, views).items():
        was = _of(views, player)
        counted[player] = SeatRevision(was.revision + encounter.handovers, was.turn, digest)
    encounter.views, encounter.handovers = stored.dump(counted), 0


def change_gm(encounter: Encounter, old: int, new: int) -> None:
    """Puts each one's revision past any that their pages showed from the other seat."""
    views = _VIEWS.decode(encounter.views or "{}")
    encounter.handovers += 1
    encounter.revision = max(encounter.revision, _of(views, new).revision + encounter.handovers) + 1
    encounter.views = stored.dump(views | {old: SeatRevision(encounter.revision, new_turn_token())})


def drop(encounter: Encounter, player: int) -> None:
    views = _VIEWS.decode(encounter.views or "{}")
    encounter.views = stored.dump({seat: each for seat, each in views.items() if seat != player})


def _digests(
    encounter: Encounter,
    system: AnyCombatRules,
    fight: AnyFight,
    pause: stored.Pause | None,
    known: Iterable[int],
) -> dict[int, str]:
    table = seat_view(system, fight, pause, ONLOOKER)
    sight = see(system, table.fight, ONLOOKER, table.so_far)
    shared = _digest(sight, fight.rules, encounter.name, encounter.shelf)
    private = {
        player: _private(system, seat_view(system, fight, pause, _seat(player))) for player in _players(fight)
    }
    return {player: _digest(shared, private.get(player)) for player in {TABLE, *known, *private}}


def _private(system: AnyCombatRules, view: SeatView) -> object:
    """The parts of a player's view that the rest of the table may not share."""
    fight, own, rolls = view.fight, view.own, view.rolls_to_finish
    # A second look at the whole fight is the costly part, and most players would see nothing more in it.
    sees_more = bool(rolls) or not all(ONLOOKER.sees_numbers(fight, each) for each in own)
    return (
        [(each, in_sorted_order(fight.sheets[each.sheet])) for each in own if not each.removed],
        view.acting,
        view.began_pause or bool(view.pause and view.acting),
        sees_more and see(system, fight, view.seat, (), rolls),
        tell(system, fight, view.seat, view.so_far),
    )


def _digest(*shown: object) -> str:
    return blake2s(msgspec.json.encode(shown, order="sorted"), digest_size=16).hexdigest()


def witnesses(system: AnyCombatRules, fight: AnyFight, entry: LogEntry) -> set[int]:
    """The whole table, or else the players who learn of this entry's deed."""

    def knows(seat: Seat) -> bool:
        return bool(fight.clock.round) and LogWriter(system, fight, seat, entry).knows_of_deed()

    return {TABLE} if knows(ONLOOKER) else {player for player in _players(fight) if knows(_seat(player))}


def listed(players: Iterable[int]) -> str:
    """The players, as an entry's `seen_by` stores them."""
    return "".join(f" {player} " for player in sorted(players))


def marks_of(seat: Seat) -> list[str]:
    """What `seen_by` has for each of the seat's players."""
    return [listed([player]) for player in seat.players]


def seen_from(marks: Iterable[str]) -> Q:
    """The journal entries that a seat other than the GM's knows of, given its `marks_of`."""
    known = Q(public=True)
    for mark in marks:
        known |= Q(seen_by__contains=mark)
    return known


def _players(fight: AnyFight) -> set[int]:
    return {each.player for each in fight.combatants.values() if each.player is not None}


def _seat(player: int) -> Seat:
    return Seat(players=frozenset({player}))

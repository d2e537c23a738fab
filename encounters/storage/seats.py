"""A revision and a turn token of each seat's own, which move only when what that seat sees does.

So neither a poll nor a stale command tells one player that another's hidden hero has acted.
"""

from collections.abc import Iterable
from hashlib import blake2s

import msgspec
from django.db.models import Q
from msgspec import Struct

from encounters.models import Encounter, new_turn_token
from encounters.storage import stored
from rules.engine.fight.events import LogEntry
from rules.engine.fight.hidden_turns import as_seen, is_hidden_turn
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


def view_of(views: str, player: int) -> SeatRevision:
    """`views` is the encounter's column."""
    return _view(_VIEWS.decode(views or "{}"), player)


def _view(views: dict[int, SeatRevision], player: int) -> SeatRevision:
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
    """Moves on the views that have changed, and returns their seats. `news` are those whose log has."""
    views = _VIEWS.decode(encounter.views or "{}")
    changed = {}
    for player, digest in _digests(encounter, system, fight, pause, views).items():
        was = _view(views, player)
        if digest != was.digest or news & {TABLE, player}:
            changed[player] = SeatRevision(
                was.revision + 1, new_turn_token() if new_turn else was.turn, digest
            )
    encounter.views = stored.dump(views | changed)
    return set(changed)


def count_handovers(
    encounter: Encounter, system: AnyCombatRules, fight: AnyFight, pause: stored.Pause | None
) -> None:
    """Every page has been drawn again for them, so the next change must not count them as its own news."""
    views, counted = _VIEWS.decode(encounter.views or "{}"), {}
    for player, digest in _digests(encounter, system, fight, pause, views).items():
        was = _view(views, player)
        counted[player] = SeatRevision(was.revision + encounter.handovers, was.turn, digest)
    encounter.views, encounter.handovers = stored.dump(counted), 0


def _digests(
    encounter: Encounter,
    system: AnyCombatRules,
    fight: AnyFight,
    pause: stored.Pause | None,
    known: Iterable[int],
) -> dict[int, str]:
    def shown(seat: Seat) -> tuple[AnyFight, stored.Pause | None]:
        return as_seen(system, fight, seat)[0], pause_seen(fight, pause, seat)

    in_sight, paused = shown(ONLOOKER)
    sight = see(system, in_sight, ONLOOKER, [paused.so_far] if paused else [])
    shared = _digest(sight, fight.rules, encounter.name, encounter.shelf)
    playing = _players(fight)
    return {
        player: _digest(
            shared, _private(system, *shown(_seat(player)), player) if player in playing else None
        )
        for player in {TABLE, *known, *playing}
    }


def _private(system: AnyCombatRules, fight: AnyFight, pause: stored.Pause | None, player: int) -> object:
    """All that a player's page is drawn from, apart from the log and what the whole table sees."""
    own = [each for each in fight.combatants.values() if each.player == player]
    seat, so_far = _seat(player), [pause.so_far] if pause else []
    asked = pause.so_far.rolls if pause and waited_for(fight, pause) == player else ()
    # A second look at the whole fight is the costly part, and most players would see nothing more in it.
    sees_more = bool(asked) or not all(ONLOOKER.sees_numbers(fight, each) for each in own)
    acting = any(each.id == fight.clock.actor for each in own)
    return (
        [(each, fight.sheets[each.sheet]) for each in own if not each.removed],
        acting,
        bool(pause and (acting or pause.author == player)),
        sees_more and see(system, fight, seat, (), asked),
        tell(system, fight, seat, so_far),
    )


def pause_seen(fight: AnyFight, pause: stored.Pause | None, seat: Seat) -> stored.Pause | None:
    """A hidden turn that waits for dice does not hold up the table, unless it waits for this player."""
    if pause and is_hidden_turn(fight, seat) and waited_for(fight, pause) not in seat.players:
        return None
    return pause


def _digest(*shown: object) -> str:
    return blake2s(msgspec.json.encode(shown, order="sorted"), digest_size=16).hexdigest()


def waited_for(fight: AnyFight, pause: stored.Pause) -> int | None:
    """The player who may finish it: for a roll, if they began it; for a decision, whoever began it."""
    lead = next(roll for roll in pause.so_far.rolls if roll.throw is None)
    player = fight.combatants[lead.who].player if lead.who in fight.combatants else None
    return player if lead.choice or player == pause.author else None


def witnesses(system: AnyCombatRules, fight: AnyFight, entry: LogEntry) -> set[int]:
    """The whole table, or else the players who learn of this entry's deed."""

    def knows(seat: Seat) -> bool:
        return bool(fight.clock.round) and LogWriter(system, fight, seat, entry).knows_of_deed()

    return {TABLE} if knows(ONLOOKER) else {player for player in _players(fight) if knows(_seat(player))}


def listed(players: Iterable[int]) -> str:
    """For an entry's `seen_by`."""
    return "".join(f" {player} " for player in sorted(players))


def seen_from(seat: Seat) -> Q:
    """The journal entries that a seat other than the GM's knows of."""
    known = Q(public=True)
    for player in seat.players:
        known |= Q(seen_by__contains=listed([player]))
    return known


def _players(fight: AnyFight) -> set[int]:
    return {each.player for each in fight.combatants.values() if each.player is not None}


def _seat(player: int) -> Seat:
    return Seat(players=frozenset({player}))

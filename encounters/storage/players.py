"""Who plays each combatant. It is kept beside the fight and never in it, so that no undo changes it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet
from msgspec.structs import replace

from encounters.models.encounter import Control, Encounter
from rules.engine.fight.state import AnyCombatant, AnyFight, Side
from weghero_site.common.prepared import prepared


class ControlRow(NamedTuple):
    """A combatant, as a row of `Control` has it."""

    source: str
    for_party: bool
    player_id: int | None


# By the combatant's id and their owner's.
Cast = Mapping[tuple[str, str], ControlRow]


@prepared
def _held(encounter_id: int) -> QuerySet[Any, Any]:
    rows = Control.objects.filter(encounter=encounter_id, player__isnull=False)
    return rows.values_list("combatant", "owner", "player")


def with_players(encounter: Encounter, fight: AnyFight) -> AnyFight:
    return _played_by(fight, {(who, owner): player for who, owner, player in _held(encounter.pk)})


def without_players(fight: AnyFight) -> AnyFight:
    return _played_by(fight, {})


def _played_by(fight: AnyFight, held: Mapping[tuple[str, str], int]) -> AnyFight:
    changed = {
        who: replace(each, player=player)
        for who, each in fight.combatants.items()
        if (player := held.get((who, each.owner))) != each.player
    }
    return replace(fight, combatants=fight.combatants | changed)


def cast_of(fight: AnyFight) -> dict[tuple[str, str], ControlRow]:
    cast = {}
    for who, each in fight.combatants.items():
        maker = _maker(fight, each)
        cast[who, each.owner] = ControlRow(
            maker.source, maker.side is Side.HEROES and not maker.hidden, each.player
        )
    return cast


def _maker(fight: AnyFight, combatant: AnyCombatant) -> AnyCombatant:
    while combatant.owner:
        combatant = fight.combatants[combatant.owner]
    return combatant


def record(encounter: Encounter, cast: Cast, known: Cast | None = None) -> None:
    """Stores what differs from `known`. The row of one who is gone stays, for a redo to find."""
    rows = [
        Control(encounter=encounter, combatant=who, owner=owner, **part._asdict())
        for (who, owner), part in cast.items()
        if known is None or part != known.get((who, owner))
    ]
    Control.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["encounter", "combatant", "owner"],
        update_fields=["source", "for_party", "player"],
    )

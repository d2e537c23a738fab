"""Who is in a scene that has not started: today's party, and a cast to suit its size."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from characters.models import Campaign, Hero
from characters.systems import plugin_of
from encounters.adventure.script import Role, ScriptedScene
from encounters.tracker.extras import extras
from encounters.tracker.fight_plugin import FightPlugin
from encounters.tracker.joining import joins
from rules.engine.fight.command import Command
from rules.engine.fight.roster import Remove, Restore
from rules.engine.fight.scene import Footing
from rules.engine.fight.state import AnyFight
from weghero_site.common.prepared import prepared, prepared_models

MAX_PARTY = 12  # who join by themselves


def party_of(campaign: Campaign) -> list[Hero]:
    heroes = campaign.heroes.in_play().filter(gms_own=False).order_by("pk")
    return list(plugin_of(campaign).without_linked_sheets(heroes))


def recasting(
    game: FightPlugin, campaign: Campaign, scene: ScriptedScene, fight: AnyFight, back: Collection[str] = ()
) -> Iterator[Command]:
    """Nothing unless the party has changed, so that the GM's own changes to the cast stay.

    A hero who was removed stays out, unless their reference is in `back`.
    """
    in_play = dict(_in_play(campaign.pk))
    there = [each for each in fight.present if each.party and each.source]
    gone = tuple(each.id for each in there if each.source not in in_play)
    known = {each.source for each in fight.combatants.values() if not (each.removed and each.source in back)}
    staying = len(there) - len(gone)
    any_new = any(not gms_own and reference not in known for reference, gms_own in in_play.items())
    party = party_of(campaign) if any_new else []
    new = [hero for hero in party if hero.reference not in known][: max(0, MAX_PARTY - staying)]
    if gone:
        yield Remove(gone)
    if new:
        yield from joins(game, new)
    if gone or new or not fight.combatants:
        for role in scene.cast:
            yield from _filling(game, campaign, fight, role, role.copies_for(staying + len(new)))


@prepared
def _in_play(campaign_id: int) -> QuerySet[Any, Any]:
    return Hero.objects.in_play().filter(campaign=campaign_id).values_list("reference", "gms_own")


def _filling(
    game: FightPlugin, campaign: Campaign, fight: AnyFight, role: Role, wanted: int
) -> Iterator[Command]:
    named = re.compile(rf"{re.escape(role.name)}( \d+)?")
    cast = [each for each in fight.combatants.values() if named.fullmatch(each.name) and not each.party]
    if spare := tuple(each.id for each in cast[wanted:] if not each.removed):
        yield Remove(spare)
    yield from (Restore(each.id) for each in cast[:wanted] if each.removed)
    if (more := wanted - len(cast)) > 0:
        alongside = cast[0].id if cast and role.grouped else ""
        yield from _joining(game, campaign, fight, role, more, len(cast), alongside)


def _joining(
    game: FightPlugin, campaign: Campaign, fight: AnyFight, role: Role, more: int, had: int, alongside: str
) -> Sequence[Command]:
    """A foe whom the GM has renamed or deleted is passed over, as is a vehicle with no board."""
    choices = {"grouped": role.grouped, "alongside": alongside}
    if role.stock:
        stock = (replace(each, name=role.name) for each in extras(game, fight) if each.key == role.stock)
        return [each.join(more, role.spots[had:], **choices) for each in stock]
    footings = tuple(map(Footing, role.spots[had : had + more]))
    return joins(game, _foe_named(campaign.pk, role.name), copies=more, footings=footings, **choices)


@prepared_models
def _foe_named(campaign_id: int, name: str) -> QuerySet[Hero]:
    return (
        Hero.objects.in_play()
        .filter(campaign=campaign_id, gms_own=True, name=name)
        .select_related("campaign")[:1]
    )

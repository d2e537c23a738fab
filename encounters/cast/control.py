"""Keeping combatants in the right hands when a player leaves or a hero changes owner.

Neither is a move in a fight. So each is made in the whole journal too, and no undo brings the old hands back.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import Q
from msgspec.structs import replace

from characters.models import Hero, Membership, Revision
from encounters.access import Visitor
from encounters.cast.joining import players_of
from encounters.models import Encounter
from encounters.storage import journal, stored
from rules.engine.fight.changes import Parts, with_parts
from rules.engine.fight.state import AnyCombatant, AnyFight, Side
from weghero_site.accounts.models import User

# Given a combatant (for one who was summoned, their maker) and who held them at some moment: who should have.
Heir = Callable[[AnyCombatant, int | None], int | None]


def player_left(instance: Membership, origin: object, **_: Any) -> None:
    """A hero that they had borrowed goes home, and any other to the GM."""
    if not isinstance(origin, Membership):
        return  # the whole campaign or account is going
    owners = players_of(list(Hero.objects.filter(campaign_id=instance.campaign_id)))

    def heir(combatant: AnyCombatant, player: int | None) -> int | None:
        return owners.get(combatant.source) if player == instance.user_id else player

    mark = f'"player":{instance.user_id}'
    theirs = Q(snapshot__contains=mark) | Q(entries__before__contains=mark) | Q(entries__after__contains=mark)
    for pk in set(
        Encounter.objects.filter(theirs, campaign=instance.campaign_id).values_list("pk", flat=True)
    ):
        _hand_over(pk, instance.user, heir)


def hero_moved(instance: Revision, created: bool, **_: Any) -> None:
    """Its new player takes over where it fights for the party. A foe made from it stays the GM's."""
    if not created or instance.kind != Revision.Kind.MOVED or instance.author is None:
        return
    hero = instance.hero
    owner = players_of([hero]).get(hero.reference)

    def heir(campaign_id: int, combatant: AnyCombatant, player: int | None) -> int | None:
        in_party = player is not None or (combatant.side is Side.HEROES and not combatant.hidden)
        if combatant.source != hero.reference or not in_party:
            return player
        return owner if campaign_id == hero.campaign_id else None

    fights = Encounter.objects.filter(snapshot__contains=hero.reference)
    for pk, campaign_id in fights.values_list("pk", "campaign_id"):
        _hand_over(pk, instance.author, partial(heir, campaign_id))


def _maker(fight: AnyFight, who: str) -> AnyCombatant:
    combatant = fight.combatants[who]
    return _maker(fight, combatant.owner) if combatant.owner else combatant


def _hand_over(encounter_id: int, by: User, heir: Heir) -> None:
    def change(held: journal.Journal) -> None:
        fight = cast = held.fight
        for row in held.encounter.entries.defer("story").order_by("number"):
            before, after = (stored.load(text, Parts, row.format) for text in (row.before, row.after))
            if row.number > held.encounter.head:
                cast = with_parts(held.system, cast, after)  # a redo may bring in someone new
            if _reassign(before, cast, heir) | _reassign(after, cast, heir):
                row.format, row.before, row.after = stored.FORMAT, stored.dump(before), stored.dump(after)
                row.save(update_fields=["format", "before", "after"])
        combatants = {
            who: replace(each, player=heir(_maker(fight, who), each.player))
            for who, each in fight.combatants.items()
        }
        held.fight = replace(fight, combatants=combatants)

    journal.write(encounter_id, Visitor(by, gm=False), change)


def _reassign(parts: Parts, cast: AnyFight, heir: Heir) -> bool:
    """In place. Returns whether anything changed."""
    changed = False
    for who, part in parts.combatants.items():
        if part and (player := heir(_maker(cast, who), part.get("player"))) != part.get("player"):
            part["player"], changed = player, True
    return changed

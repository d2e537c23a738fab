"""The ground that Darkness or Change Environment covers: it holds whoever is inside, while they are."""

from hashlib import blake2s

from rules.engine.fight.board import terrain
from rules.engine.fight.scene import KeptGround, Place
from rules.engine.fight.space import Outline
from rules.engine.weghero.combat import powers
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.plan import AttackPlan, plan_attack
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.fighter import Ability


def keep_ground(draft: HeroDraft, plan: AttackPlan) -> None:
    """One that is not a radius, or is used with no board, holds only those whom it first caught."""
    if not plan.kind.is_kept_up(plan.effect):
        return
    user, layout = draft[plan.attacker.id], plan.layout
    grounds = {power: each for power, each in user.footing.grounds.items() if power != plan.ability.id}
    if layout and (footprint := layout.footprint) and footprint.shape == "radius":
        inside = {each.id for each, at in terrain.tokens(draft.fight) if footprint.holds(at)}
        spares = tuple(sorted(inside.difference(layout.caught)))
        grounds[plan.ability.id] = KeptGround(footprint.origin, footprint.size + footprint.slack, spares)
    draft.set_footing(user.id, grounds=grounds)


def settle(draft: HeroDraft) -> None:
    fight = draft.fight
    kept = [
        place for who in fight.order if fight.combatants[who].footing.grounds for place in _places(draft, who)
    ]
    if not (kept or fight.scene.places):
        return
    places = (*(each for each in draft.fight.scene.places if not each.power), *(place for place, _ in kept))
    if places != draft.fight.scene.places:
        draft.set_scene(places=places)
    for place, power in kept:
        for combatant, at in terrain.tokens(draft.fight):
            held = [
                each for each in combatant.effects if (each.source, each.power) == (place.kept_by, power.id)
            ]
            if not place.holds(at):
                for effect in held:
                    draft.end_effect(combatant.id, effect)
            elif not (held or combatant.id in place.spares or is_object(draft.fight, combatant)):
                _take_hold(draft, draft[place.kept_by], power, combatant.id)


def _places(draft: HeroDraft, who: str) -> list[tuple[Place, Ability]]:
    """Each with its power. The ground of one that is no longer kept up is forgotten."""
    fight, user = draft.fight, draft[who]
    kept = [
        (each, user.footing.grounds[each.id])
        for each in active_sheet(fight, user).abilities
        if each.id in user.footing.grounds and each.kind in AIMED and powers.keeps_up(fight, user, each.id)
    ]
    if len(kept) < len(user.footing.grounds):
        draft.set_footing(who, grounds={power.id: ground for power, ground in kept})
    return [(_place(fight, user, power, ground), power) for power, ground in kept]


def _place(fight: HeroFight, user: HeroCombatant, power: Ability, ground: KeptGround) -> Place:
    center, radius = ground.center, ground.radius
    return Place(
        # The id is shown, so the user's cannot be read from it. None of the GM's places has a dash.
        "kept-" + blake2s(f"{fight.salt}{user.id}/{power.id}".encode(), digest_size=5).hexdigest(),
        "Something strange" if user.hidden else power.name,
        Outline(center.east, center.south, radius=radius),
        ceiling=center.height + radius + 1,
        kept_by=user.id,
        power=power.id,
        spares=ground.spares,
    )


def _take_hold(draft: HeroDraft, user: HeroCombatant, power: Ability, who: str) -> None:
    for planned in plan_attack(draft.fight, user, power).hits_on(draft.fight, draft[who])[:1]:
        if not planned.harmless and AIMED[power.kind].is_kept_up(planned.hit.effect):
            AIMED[power.kind].land(draft, planned.hit, 0, 0)

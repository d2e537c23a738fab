"""A combatant's pools as they stand at this moment of the fight."""

from collections.abc import Callable, Collection, Iterable, Sequence

from rules.engine.fight.order import actions_declared_for
from rules.engine.fight.rolls import RollRequest
from rules.engine.fight.turns import SURPRISED
from rules.engine.weghero.bonuses import ALL_STATS, SURPRISE, TO_ACT
from rules.engine.weghero.combat import chart
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, is_out
from rules.engine.weghero.combat.d6 import D6
from rules.engine.weghero.combat.powers import bonuses_to, changes_to, running, with_change
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, Term
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import BOUGHT_DEFENSES, DEFENSES, Ability, Split
from rules.engine.weghero.pools import trait_pool

HELPED = "helped"


def hand(fight: HeroFight, pool: Pool) -> D6:
    return D6(pool, fight.rules.wild_die)


def ask_for(draft: HeroDraft, name: str, who: str, pool: Pool, label: str = "") -> RollRequest:
    """A roll of `pool`, labelled by the trait or power behind it unless told otherwise. It uses up Help."""
    for term in pool.changes:
        if term.reason == HELPED and who and (helped := draft[who].effect(HELPED)):
            draft.end_effect(who, helped, quietly=True)
    return draft.ask(name, label or pool.base.reason, who, D6(pool, draft.fight.rules.wild_die))


def pool_of(
    fight: HeroFight, combatant: HeroCombatant, trait: str, on: Sequence[Ability] | None = None
) -> Pool:
    """A stat, skill or defense, with its boosts, penalties and adjustments."""
    fighter = active_sheet(fight, combatant)
    skill = fighter.skills.get(trait)
    traits = (trait, skill.stat) if skill else (trait,)
    if on is None:
        powered = fighter.powered_traits
        on = running(fight, combatant) if ALL_STATS in powered or not powered.isdisjoint(traits) else []
    changes: list[Term] = []
    if combatant.effects or combatant.condition.marks:
        exempt = trait in BOUGHT_DEFENSES or (fight.rules.defenses_exempt and trait in DEFENSES)
        changes = changes_to(combatant, *traits) if exempt else changes_to(combatant, ALL_STATS, *traits)
        if trait in BOUGHT_DEFENSES and any(ability.key == trait for ability in on):
            changes = []  # the power of that name has taken them already
        if not exempt and (wound := combatant.condition.wound):
            changes.append(Term("wounded", -PIPS_PER_DIE * wound.penalty_dice))
    return trait_pool(fighter, trait, on, changes)


def skill_or(fight: HeroFight, combatant: HeroCombatant, skill: str, otherwise: str) -> Pool:
    """The better of the two, for a skill that not everyone has. What helps or hinders it goes to either."""
    known = active_sheet(fight, combatant).skills.get(skill)
    pool = with_bonuses(fight, combatant, pool_of(fight, combatant, otherwise), skill)
    if not (known and known.usable):
        return pool
    return max(pool_of(fight, combatant, skill), pool, key=lambda each: each.pips)


def with_bonuses(fight: HeroFight, combatant: HeroCombatant, pool: Pool, roll: str) -> Pool:
    terms = bonuses_to(fight, combatant, roll)
    return Pool(pool.base, (*pool.changes, *terms)) if terms else pool


def action_penalty(actions: int) -> int:
    return -PIPS_PER_DIE * max(0, actions - 1)


def to_act(fight: HeroFight, combatant: HeroCombatant, pool: Pool, actions: int | None = None) -> Pool:
    """A roll to act takes the penalty for the `actions` declared."""
    pool = with_bonuses(fight, combatant, pool, TO_ACT)
    actions = actions_declared_for(fight, combatant.id) if actions is None else actions
    return pool.adjusted("actions", action_penalty(actions))


def levels(combatant: HeroCombatant) -> Split:
    return Split() if combatant.effects and combatant.effect(SURPRISED) else combatant.condition.split


def ocv_pool(
    fight: HeroFight, combatant: HeroCombatant, *, mental: bool = False, actions: int | None = None
) -> Pool:
    pool = pool_of(fight, combatant, "eocv" if mental else "ocv")
    return to_act(
        fight, combatant, pool if mental else pool.adjusted("levels", levels(combatant).ocv), actions
    )


def dcv_pool(fight: HeroFight, combatant: HeroCombatant, *, mental: bool = False) -> Pool:
    pool = pool_of(fight, combatant, "edcv" if mental else "dcv")
    if not mental:
        pool = pool.adjusted("levels", levels(combatant).dcv)
        if combatant.effects and combatant.effect(SURPRISED):
            pool = pool.adjusted("surprised", -PIPS_PER_DIE)
            watchful = bonuses_to(fight, combatant, SURPRISE)
            if best := max(watchful, key=lambda term: term.pips, default=None):
                pool = pool.adjusted(best.reason, min(PIPS_PER_DIE, best.pips))
    return pool.emptied("knocked out") if is_out(fight, combatant) else pool


def defense_pool(
    fight: HeroFight,
    combatant: HeroCombatant,
    defense: str,
    *,
    piercing: int = 0,
    failed: Collection[str] = (),
    pierced: Callable[[int], int] = chart.pierced,
    reason: str = "Armor Piercing",
) -> Pool:
    """A defense, less the powers that `failed`. Armor Piercing halves all that is not Hardened."""
    solidity = active_sheet(fight, combatant).solidity
    on = running(fight, combatant)
    if failed:
        on = [ability for ability in on if ability.id not in failed]
    pool = pool_of(fight, combatant, defense, on) if solidity is None else Pool(Term("Defense", solidity))
    if not piercing or (solidity is not None and _wall_hardness(fight, combatant) >= piercing):
        return pool
    hardened = sum(
        ability.pips or 0 for ability in on if guards(ability, defense) and ability.play.hardened >= piercing
    )
    soft = max(0, pool.pips - hardened)
    return pool.adjusted(reason, pierced(soft) - soft)


def is_hardened(on: Iterable[Ability], defense: str, levels: int) -> bool:
    return any(guards(each, defense) and each.pips and each.play.hardened >= levels for each in on)


def _wall_hardness(fight: HeroFight, wall: HeroCombatant) -> int:
    owners = active_sheet(fight, fight.combatants[wall.owner]).abilities if wall.owner else ()
    return next((each.play.hardened for each in owners if each.id == wall.condition.made_by), 0)


def guards(ability: Ability, defense: str) -> bool:
    return any(defense in each.raises and KINDS[each.kind].adds == "worn" for each in ability.effects)


def reduces(ability: Ability, defense: str) -> int:
    effect = ability.effects[0]
    return effect.percent if effect.against == defense else 0


def feels_nothing(fight: HeroFight, combatant: HeroCombatant) -> bool:
    """Whether only wounds can stop them."""
    return bool(with_change(fight, combatant, "unstunnable"))


def reduction_percent(
    fight: HeroFight, combatant: HeroCombatant, defense: str, failed: Collection[str] = ()
) -> int:
    """Two reductions do not add: the better applies."""
    for ability in active_sheet(fight, combatant).abilities:
        if ability.effects[0].percent or ability.play.unstunnable:
            if feels_nothing(fight, combatant):
                return 100
            on = running(fight, combatant)
            return max((reduces(each, defense) for each in on if each.id not in failed), default=0)
    return 0

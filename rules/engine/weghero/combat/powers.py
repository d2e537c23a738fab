"""Which of a combatant's powers are on, and how strong each is just now."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from rules.engine.fight.effects import CUSTOM
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, is_out
from rules.engine.weghero.dice import Pool, Term
from rules.engine.weghero.effects.kind import AIMED, KINDS, USED
from rules.engine.weghero.fighter import Ability, Fighter

POINTS_PER_PIP = 5
HAND_TO_HAND = "hth-damage"


def changes_to(combatant: HeroCombatant, *traits: str) -> list[Term]:
    """What timed effects do to these traits. Two of a kind do not add: the largest each way applies."""
    if not combatant.effects:
        return []
    largest: dict[tuple[str, str, bool], Term] = {}
    for effect in combatant.effects:
        for change in effect.changes:
            if change.trait in traits:
                custom = effect.kind == CUSTOM
                key = effect.id if custom else effect.kind, change.trait, change.amount > 0
                if key not in largest or abs(change.amount) > abs(largest[key].pips):
                    largest[key] = Term(effect.label if custom else effect.kind, change.amount)
    return list(largest.values())


def is_switched(ability: Ability) -> bool:
    """Whether it works by being on, and not by being used."""
    return KINDS[ability.effects[0].kind].is_switched(ability)


def is_kept_up(ability: Ability) -> bool:
    """Whether it is used once and then lasts while it stays on, as Darkness and a Force Wall do."""
    first = ability.effects[0]
    return KINDS[first.kind].is_kept_up(first)


def is_hand_weapon(ability: Ability) -> bool:
    """A boost of Hand-to-hand Damage alone. Its charges and Activation Roll go by the blow."""
    return ability.effects[0].raises == (HAND_TO_HAND,) and KINDS[ability.kind].adds == "own"


def rolls_each_time(ability: Ability) -> bool:
    """Whether its Activation Roll comes whenever it matters, and not as it is switched on."""
    return KINDS[ability.kind].guards or is_hand_weapon(ability)


def is_usable(ability: Ability) -> bool:
    """Whether an action that is not aimed can be spent on it."""
    return ability.kind in USED or gm_applies(ability)


def gm_applies(ability: Ability) -> bool:
    return KINDS[ability.kind].needs_gm(ability)


def shown_as(ability: Ability) -> str:
    """What anyone can see of a power that is on, if anything."""
    return ability.effects[0].named or KINDS[ability.kind].shown_as


def power_pool(combatant: HeroCombatant, ability: Ability) -> Pool:
    """A power's dice. Being shaken or wounded does not lower them."""
    pips = combatant.condition.dialed.get(ability.id, ability.pips or 0)
    return Pool(Term(ability.name, pips), tuple(changes_to(combatant, ability.key)))


def why_lost(combatant: HeroCombatant, ability: Ability) -> str:
    """Why they are without this power for now, if they are."""
    if ability.play.focus and ability.play.focus in combatant.condition.taken:
        return f"{ability.play.focus} has been taken away"
    if ability.play.charges is not None and is_hand_weapon(ability) and not charges_left(combatant, ability):
        return "it has no charges left"
    if ability.pips is None and combatant.effects:
        drained = -sum(change.pips for change in changes_to(combatant, ability.key))
        if drained > 0 and drained * POINTS_PER_PIP >= ability.active:
            return "it is drained"
    return ""


def charges_left(combatant: HeroCombatant, ability: Ability) -> int | None:
    if ability.play.charges is None:
        return None
    condition = combatant.condition
    return max(0, ability.play.charges - condition.used.get(condition.charge_key(ability.id), 0))


def is_at_hand(combatant: HeroCombatant, ability: Ability) -> bool:
    return not why_lost(combatant, ability) and charges_left(combatant, ability) != 0


def running(fight: HeroFight, combatant: HeroCombatant) -> list[Ability]:
    """The powers at work, each at its present strength. Only persistent ones outlast a knockout."""
    on = combatant.condition.on
    if not on:
        return []
    out = is_out(fight, combatant)
    abilities = []
    for ability in active_sheet(fight, combatant).abilities:
        if ability.id not in on or (out and ability.duration != "persistent") or why_lost(combatant, ability):
            continue
        if ability.pips and (combatant.effects or combatant.condition.dialed):
            pips = power_pool(combatant, ability).pips
            ability = ability if pips == ability.pips else replace(ability, pips=pips)
        abilities.append(ability)
    return abilities


def keeps_up(fight: HeroFight, combatant: HeroCombatant, power: str) -> bool:
    return not combatant.removed and any(each.id == power for each in running(fight, combatant))


def is_intangible(fight: HeroFight, combatant: HeroCombatant) -> bool:
    # Whether it is on the sheet at all is far quicker to learn than whether it is running.
    for ability in active_sheet(fight, combatant).abilities:
        if KINDS[ability.effects[0].kind].bars_attacks:
            return any(KINDS[each.kind].bars_attacks and each.pips != 0 for each in running(fight, combatant))
    return False


def drawn(fighter: Fighter, reserve: str, on: Collection[str], dialed: Mapping[str, int]) -> int:
    """What these slots take of a reserve. A flexible one takes its share, rounded up."""
    return sum(
        -(-slot.draw * dialed[slot.id] // slot.pips) if slot.pips and slot.id in dialed else slot.draw
        for slot in fighter.abilities
        if slot.reserve == reserve and slot.id in on
    )


def overdrawn(fighter: Fighter, on: Collection[str], dialed: Mapping[str, int]) -> str:
    """Which reserve these slots would overdraw, in words, if any."""
    for reserve in fighter.reserves:
        if (points := drawn(fighter, reserve.id, on, dialed)) > reserve.points:
            return f"That takes {points} points of {reserve.name}, which has {reserve.points}."
    return ""


def leaders(abilities: Collection[Ability]) -> set[str]:
    """The abilities not linked to another of these. Only they take others along, so no chain strands one."""
    ids = {ability.id for ability in abilities}
    return {ability.id for ability in abilities if ability.linked_to not in ids}


def with_links(fighter: Fighter, on: Collection[str]) -> tuple[str, ...]:
    """A power linked to one that is switched is on exactly when that one is."""
    follows = {each.id: each.linked_to for each in fighter.abilities if each.linked_to and is_switched(each)}
    if follows:
        leads = leaders([ability for ability in fighter.abilities if is_switched(ability)])
        follows = {follower: leader for follower, leader in follows.items() if leader in leads}
    return tuple(ability.id for ability in fighter.abilities if follows.get(ability.id, ability.id) in on)


def starting_on(fighter: Fighter) -> tuple[str, ...]:
    """Defenses, boosts and persistent powers start on. Of slots, defenses do, as far as the reserve goes.

    A pool that is slow to change then takes the attacks that fit, so that it is of use in the first round.
    """
    slow = {reserve.id for reserve in fighter.reserves if reserve.slow}

    def starts_on(ability: Ability) -> bool:
        kind = KINDS[ability.kind]
        lasting = kind.starts_on or (ability.duration == "persistent" and is_switched(ability))
        return kind.adds == "worn" if ability.reserve else lasting

    attacks = (each for each in fighter.abilities if each.reserve in slow and each.kind in AIMED)
    on: tuple[str, ...] = ()
    for ability in (*filter(starts_on, fighter.abilities), *attacks):
        if not overdrawn(fighter, more := with_links(fighter, (*on, ability.id)), {}):
            on = more
    return on

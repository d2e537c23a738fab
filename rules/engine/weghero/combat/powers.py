"""Which of a combatant's powers are on, and how strong each is just now."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from rules.engine.fight.effects import CUSTOM
from rules.engine.weghero.combat.condition import (
    ENVIRONMENT,
    FOOLED,
    GRABBED,
    HELD,
    LENT,
    LOCKED_OUT,
    PROMPTED,
    HeroCombatant,
    HeroFight,
    active_sheet,
    is_out,
)
from rules.engine.weghero.dice import Pool, Term
from rules.engine.weghero.effects.kind import AIMED, BARRING_ATTACKS, KINDS, USED
from rules.engine.weghero.fighter import Ability, Fighter, once_a_sheet
from rules.engine.weghero.pools import bonus_terms

POINTS_PER_PIP = 5
HAND_TO_HAND = "hth-damage"
FIRST_ABLATIVE_ROLL = 15  # after one hit has got through. Each further one makes it 1 harder
_CALLED_BY_LABEL = (CUSTOM, ENVIRONMENT, FOOLED, PROMPTED)


def changes_to(combatant: HeroCombatant, *traits: str) -> list[Term]:
    """What timed effects do to these traits. Two of a kind do not add: the largest each way applies."""
    if not combatant.effects:
        return []
    largest: dict[tuple[str, str, bool], Term] = {}
    for effect in combatant.effects:
        for change in effect.changes:
            if change.trait in traits:
                reason = effect.label if effect.kind in _CALLED_BY_LABEL else effect.kind
                key = effect.id if effect.kind == CUSTOM else reason, change.trait, change.amount > 0
                if key not in largest or abs(change.amount) > abs(largest[key].pips):
                    largest[key] = Term(reason, change.amount)
    return list(largest.values())


def bonuses_to(fight: HeroFight, combatant: HeroCombatant, roll: str) -> list[Term]:
    """What powers that are on, and timed effects, add to one of `bonuses.ROLLS`."""
    terms = changes_to(combatant, roll) if combatant.effects else []
    if roll in active_sheet(fight, combatant).powered_traits:
        terms += (term for each in running(fight, combatant) for term in bonus_terms(each, roll))
    return terms


def is_shield(ability: Ability) -> bool:
    return ability.play.shield and ability.effects[0].kind in AIMED


def is_continuous(ability: Ability) -> bool:
    """Whether an attack lands again each round. One that lasts anyway, or is a shield, does not."""
    if not ability.play.continuous or ability.play.shield or ability.kind not in AIMED:
        return False
    first = ability.effects[0]
    return AIMED[first.kind].is_attack(first) and AIMED[first.kind].is_rolled(first)


def is_switched(ability: Ability) -> bool:
    """Whether it works by being on, and not by being used."""
    return is_shield(ability) or KINDS[ability.effects[0].kind].is_switched(ability)


def is_kept_up(ability: Ability) -> bool:
    """Whether it is used once and then lasts while it stays on, as Darkness and a Force Wall do."""
    first = ability.effects[0]
    return KINDS[first.kind].is_kept_up(first) or is_continuous(ability)


def is_hand_weapon(ability: Ability) -> bool:
    """A boost of Hand-to-hand Damage alone. Its charges and Activation Roll go by the blow."""
    return ability.effects[0].raises == (HAND_TO_HAND,) and KINDS[ability.kind].adds == "own"


def rolls_each_time(ability: Ability) -> bool:
    """Whether its Activation Roll comes whenever it matters, and not as it is switched on."""
    return KINDS[ability.kind].guards or is_hand_weapon(ability) or is_shield(ability)


def is_risky_to_start(ability: Ability) -> bool:
    """Whether switching it on takes a roll, or brings its Side Effects."""
    play = ability.play
    if play.can_fail and rolls_each_time(ability):
        return play.side_effect_always
    return play.can_fail or play.side_effect > 0


def is_usable(ability: Ability) -> bool:
    """Whether an action that is not aimed can be spent on it."""
    return ability.kind in USED or needs_gm(ability) or (bool(ability.play.delay) and is_switched(ability))


def needs_gm(ability: Ability) -> bool:
    return KINDS[ability.kind].needs_gm(ability)


def shown_as(ability: Ability) -> str:
    """What anyone can see of a power that is on, if anything."""
    return ability.name if is_shield(ability) else ability.effects[0].named or KINDS[ability.kind].shown_as


def power_pool(combatant: HeroCombatant, ability: Ability) -> Pool:
    """A power's dice. Being shaken or wounded does not lower them."""
    pips = combatant.condition.dialed.get(ability.id, ability.pips or 0)
    changes = _adjustments(combatant, ability) if _is_adjusted(combatant, ability) else ()
    return Pool(Term(ability.name, pips), tuple(changes))


def _is_adjusted(combatant: HeroCombatant, ability: Ability) -> bool:
    for effect in combatant.effects:
        for change in effect.changes:
            if change.trait == ability.key:
                return True
    return False


def _adjustments(combatant: HeroCombatant, ability: Ability) -> list[Term]:
    changes = changes_to(combatant, ability.key)
    if halvings := min(ability.play.steadfast, 20):
        changes = [
            each if each.pips > 0 else Term(each.reason, -(-each.pips >> halvings)) for each in changes
        ]
        return [each for each in changes if each.pips]
    return changes


def why_lost(combatant: HeroCombatant, ability: Ability) -> str:
    """Why they are without this power for now, if they are."""
    play, condition = ability.play, combatant.condition
    if play.focus and (condition.taken or condition.dropped):
        if play.focus in condition.taken:
            return f"{play.focus} has been taken away"
        if play.focus in condition.dropped:
            return f"{play.focus} has been dropped"
    if condition.failing and (unmet := [each for each in play.conditions if each in condition.failing]):
        return f"it is stopped by {unmet[0]}"
    if play.grounded and combatant.footing.aloft:
        return f"{combatant.name} is off the ground"
    if play.charges is not None and is_hand_weapon(ability) and not charges_left(combatant, ability):
        return "it has no charges left"
    return _why_hindered(combatant, ability) if combatant.effects else ""


def _why_hindered(combatant: HeroCombatant, ability: Ability) -> str:
    for effect in combatant.effects:
        if effect.kind in (HELD, GRABBED) and ability.play.needs_hands:
            return f"{combatant.name} is {effect.label.lower()}"
        if effect.kind == LENT and effect.power == ability.id:
            return "it is lent"
        if effect.kind == LOCKED_OUT and ability.duration != "persistent":
            is_natural = ability.id.startswith(":")
            if not is_natural and effect.power not in (ability.id, ability.linked_to):
                return f"{effect.detail} locks it out"
    if ability.pips is None and _is_adjusted(combatant, ability):
        drained = -sum(change.pips for change in _adjustments(combatant, ability))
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


def running(fight: HeroFight, combatant: HeroCombatant) -> Sequence[Ability]:
    """The powers at work, each at its present strength. Only persistent ones outlast a knockout."""
    if not combatant.condition.on:
        return ()
    # One action asks many times over. A combatant never changes, so the same one has the same answer.
    fighter = active_sheet(fight, combatant)
    latest: tuple[HeroCombatant, Sequence[Ability]] | None = fighter.kept.get(running)
    if latest is None or latest[0] is not combatant:
        latest = fighter.kept[running] = combatant, _running(fight, fighter, combatant)
    return latest[1]


def _running(fight: HeroFight, fighter: Fighter, combatant: HeroCombatant) -> Sequence[Ability]:
    condition = combatant.condition
    out = is_out(fight, combatant)
    adjusted = [change.trait for effect in combatant.effects for change in effect.changes]
    abilities = []
    for ability in fighter.among(condition.on):
        if (out and ability.duration != "persistent") or why_lost(combatant, ability):
            continue
        if ability.pips and (condition.dialed or ability.key in adjusted):
            pips = power_pool(combatant, ability).pips
            ability = ability if pips == ability.pips else replace(ability, pips=pips)
        if ability.play.ablative and (hits := condition.worn.get(ability.id)):
            worn = max(0, FIRST_ABLATIVE_ROLL + 1 - hits)
            activation = worn if ability.play.activation is None else min(worn, ability.play.activation)
            ability = replace(ability, play=replace(ability.play, activation=activation))
        abilities.append(ability)
    return abilities


def of_kind(fight: HeroFight, combatant: HeroCombatant, kind: str) -> list[Ability]:
    """The powers of one kind that are at work."""
    if kind not in active_sheet(fight, combatant).features:
        return []
    return [each for each in running(fight, combatant) if each.kind == kind and each.pips != 0]


def with_change(fight: HeroFight, combatant: HeroCombatant, change: str) -> list[Ability]:
    """The powers at work that have this field of `CombatModifiers` set."""
    if change not in active_sheet(fight, combatant).features:
        return []
    return [each for each in running(fight, combatant) if getattr(each.play, change)]


def is_ready(fight: HeroFight, combatant: HeroCombatant, power: str) -> bool:
    """Whether they have the power in this form, with its slot on if it is one."""
    abilities, on = active_sheet(fight, combatant).abilities, combatant.condition.on
    return any(each.id == power and (not each.reserve or power in on) for each in abilities)


def can_go_on_with(fight: HeroFight, combatant: HeroCombatant, power: str) -> bool:
    abilities = active_sheet(fight, combatant).abilities
    is_lost = any(each.id == power and why_lost(combatant, each) for each in abilities)
    return not is_lost and is_ready(fight, combatant, power)


def keeps_up(fight: HeroFight, combatant: HeroCombatant, power: str) -> bool:
    return not combatant.removed and any(each.id == power for each in running(fight, combatant))


def intangibility(fight: HeroFight, combatant: HeroCombatant) -> list[Ability]:
    if BARRING_ATTACKS.isdisjoint(active_sheet(fight, combatant).features):
        return []
    return [each for each in running(fight, combatant) if each.kind in BARRING_ATTACKS and each.pips != 0]


def is_intangible(fight: HeroFight, combatant: HeroCombatant) -> bool:
    """One that protects against only some descriptors leaves its user solid."""
    return any(not each.play.only_against for each in intangibility(fight, combatant))


def _draw_of(slot: Ability, dialed: Mapping[str, int]) -> int:
    """A flexible slot takes its share, rounded up."""
    return -(-slot.draw * dialed[slot.id] // slot.pips) if slot.pips and slot.id in dialed else slot.draw


def drawn(fighter: Fighter, reserve: str, on: Collection[str], dialed: Mapping[str, int]) -> int:
    """What these slots take of a reserve."""
    return sum(
        [_draw_of(slot, dialed) for slot in fighter.abilities if slot.reserve == reserve and slot.id in on]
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


@once_a_sheet
def _followed(fighter: Fighter) -> dict[str, str]:
    """A power linked to one that is switched is on exactly when that one is."""
    follows = {each.id: each.linked_to for each in fighter.abilities if each.linked_to and is_switched(each)}
    if not follows:
        return follows
    leads = leaders([ability for ability in fighter.abilities if is_switched(ability)])
    return {follower: leader for follower, leader in follows.items() if leader in leads}


def with_links(fighter: Fighter, on: Collection[str]) -> tuple[str, ...]:
    follows, chosen = _followed(fighter), set(on)
    return tuple([each.id for each in fighter.abilities if follows.get(each.id, each.id) in chosen])


@once_a_sheet
def _slots_by_leader(fighter: Fighter) -> Mapping[str, Sequence[Ability]]:
    """The slots that each power brings on: itself if it is one, and those that follow it."""
    reserves, follows = {each.id for each in fighter.reserves}, _followed(fighter)
    slots: dict[str, list[Ability]] = {}
    for each in fighter.abilities:
        if each.reserve in reserves:
            slots.setdefault(follows.get(each.id, each.id), []).append(each)
    return slots


class PowersOn:
    """Powers being switched on, each with those linked to it, and the points that they leave."""

    def __init__(self, fighter: Fighter, dialed: Mapping[str, int]) -> None:
        self._fighter, self._dialed = fighter, dialed
        self._left = {each.id: each.points for each in fighter.reserves}
        self._chosen: set[str] = set()
        self._slots_of = _slots_by_leader(fighter)

    @property
    def on(self) -> tuple[str, ...]:
        return with_links(self._fighter, self._chosen)

    @property
    def is_overdrawn(self) -> bool:
        return min(self._left.values(), default=0) < 0

    def add(self, *powers: str, regardless: bool = False) -> bool:
        """Adds all of them if no reserve is then overdrawn, or else none."""
        new = set(powers) - self._chosen
        left = dict(self._left)
        for power in new:
            for slot in self._slots_of.get(power, ()):
                left[slot.reserve] -= _draw_of(slot, self._dialed)
        if fits := regardless or min(left.values(), default=0) >= 0:
            self._chosen |= new
            self._left = left
        return fits


def starting_on(fighter: Fighter) -> tuple[str, ...]:
    """Defenses, boosts and persistent powers start on. Of slots, defenses and then shields, if they fit.

    A pool that is slow to change then takes the attacks that fit, so that it is of use in the first round.
    """
    slow = {reserve.id for reserve in fighter.reserves if reserve.slow}

    def starts_on(ability: Ability) -> bool:
        kind = KINDS[ability.kind]
        if not is_switched(ability):
            return False
        play, persists = ability.play, ability.duration == "persistent"
        if play.always_on:
            return True
        # One that is hard to switch on would cost nothing, if every fight found it on already.
        if (
            play.lockout
            or is_risky_to_start(ability)
            or (not persists and (play.delay or play.concentration))
        ):
            return False
        return play.shield or (kind.adds == "worn" if ability.reserve else kind.starts_on or persists)

    attacks = (each for each in fighter.abilities if each.reserve in slow and each.kind in AIMED)
    loadout = PowersOn(fighter, {})
    standing = sorted(
        filter(starts_on, fighter.abilities), key=lambda each: (not each.play.always_on, each.play.shield)
    )
    for ability in (*standing, *attacks):
        loadout.add(ability.id)
    return loadout.on

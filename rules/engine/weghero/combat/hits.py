"""What a hit does, by the kind of effect."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.effects import Expiry, TimedEffect, TraitChange
from rules.engine.fight.order import expiry_after_rounds
from rules.engine.weghero.combat import chart, harm
from rules.engine.weghero.combat.arsenal import GRAB, PRESENCE_RUNGS
from rules.engine.weghero.combat.condition import HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.pools import ALL_STATS, TO_ACT, reduction_percent
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, die_code, pip_change
from rules.engine.weghero.fighter import Ability, Effect, EffectKind
from rules.engine.weghero.pools import trait_name

SHAKEN, LADDER, PRESENCE = "shaken", "ladder", "presence"
DRAINED, AIDED, BLINDED, HELD, GRABBED = "drained", "aided", "blinded", "held", "grabbed"
HEALING = "Healing"
_OFF_GUARD = TraitChange("dcv", -PIPS_PER_DIE)
_SIGHTLESS = TraitChange("ocv", -PIPS_PER_DIE), _OFF_GUARD
BLINDNESS = TimedEffect(BLINDED, "Blinded", "−1D OCV and DCV", changes=_SIGHTLESS, obvious=True)
_GRIP = TimedEffect(GRABBED, "Grabbed", changes=(_OFF_GUARD,), obvious=True)


class Hit(Struct, frozen=True, gc=False):
    """One effect of one power, landing on one target."""

    attacker: str
    target: str
    ability: Ability
    effect: Effect
    pool: Pool
    defense: Pool | None = None  # None if nothing is rolled against it
    lethal: bool = False
    vulnerability: int = 100  # percent
    failed: tuple[str, ...] = ()  # the target's powers that did not activate against it

    @property
    def rolled(self) -> bool:
        """Whether the power's dice are thrown now. A hold keeps them for when the victim struggles."""
        return not self.effect.sustained and self.effect.kind in _ROLLED


def shaken(level: int, end: Expiry | None = None) -> TimedEffect:
    penalty = TraitChange(ALL_STATS, -PIPS_PER_DIE * level)
    return TimedEffect(SHAKEN, "Shaken", pip_change(penalty.amount), end, (penalty,))


def entangled(pips: int) -> TimedEffect:
    return replace(_GRIP, kind=HELD, label="Entangled", detail=die_code(pips), strength=pips)


def stun_dealt(fight: HeroFight, hit: Hit, damage: int, defense: int) -> int:
    stun = damage if hit.ability.play.nnd is not None else chart.margin(damage, defense)
    reduction = reduction_percent(fight, fight.combatants[hit.target], hit.effect.against, hit.failed)
    return chart.scaled_stun(stun, hit.vulnerability, reduction)


def _damage(draft: HeroDraft, hit: Hit, damage: int, defense: int) -> None:
    if is_object(draft.fight, draft[hit.target]):
        if chart.breaks(damage, defense):
            harm.break_object(draft, hit.target, by=hit.attacker)
        else:
            draft.log("unbroken", hit.target, other=hit.attacker)
        return
    stun, level = stun_dealt(draft.fight, hit, damage, defense), chart.chart_level(damage, defense)
    if not stun and not level:
        draft.log("no-damage", hit.target, other=hit.attacker)
        return
    draft.log("hit", hit.target, other=hit.attacker)
    harm.lose_stun(draft, hit.target, stun, by=hit.attacker)
    if level:
        draft.begin_effect(hit.target, shaken(level, expiry_after_rounds(draft.fight, hit.attacker)))
    if hit.effect.kind is EffectKind.DAMAGE:
        if wound := chart.wound_dealt(damage, defense, draft.fight.rules):
            harm.mark_wound(draft, hit.target, "lethal" if hit.lethal else "pulled", wound)
        if level:
            draft.log("knockback", hit.target, amount=level * chart.KNOCKBACK_METRES)


def _ladder(draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
    level = chart.rung(roll, defense)
    if not level:
        draft.log("resisted", hit.target, other=hit.attacker)
        return
    for earlier in draft[hit.target].effects:
        if (earlier.kind, earlier.source, earlier.power) == (LADDER, hit.attacker, hit.ability.id):
            draft.end_effect(hit.target, earlier, quietly=True)
    rung = hit.effect.rungs[level - 1] if level <= len(hit.effect.rungs) else f"level {level}"
    # Even the catalogue's name for a power may have been made up for its hidden user.
    known = "" if draft[hit.attacker].hidden else hit.ability.key
    power = trait_name(active_sheet(draft.fight, draft[hit.target]), known or "influence")
    effect = TimedEffect(
        LADDER,
        f"{power}: {rung}",
        die_code(hit.pool.pips) if hit.pool.pips else "",
        obvious=True,
        source=hit.attacker,
        power=hit.ability.id,
        level=level,
        strength=hit.pool.pips,
        against=hit.effect.against,
    )
    draft.begin_effect(hit.target, effect)


def count_presence_try(draft: HeroDraft, target: str, from_hiding: str, more: int) -> None:
    """A try from hiding counts only against its maker, or the next in plain sight would betray it."""
    if from_hiding:
        tried = draft[from_hiding].condition.tried_unseen
        draft.set_condition(from_hiding, tried_unseen={**tried, target: tried.get(target, 0) + more})
    else:
        draft.set_condition(target, daunted=draft[target].condition.daunted + more)


def _presence(draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
    from_hiding = hit.attacker if draft[hit.attacker].hidden else ""
    count_presence_try(draft, hit.target, from_hiding, 1)
    draft.log("daunted", hit.target, other=from_hiding)
    level = chart.rung(roll, defense)
    if not level:
        draft.log("resisted", hit.target, other=hit.attacker)
        return
    effect = TimedEffect(
        PRESENCE,
        f"{'Awed' if hit.ability.key == 'awe' else 'Daunted'}: {PRESENCE_RUNGS[level - 1]}",
        end=expiry_after_rounds(draft.fight, hit.attacker),
        changes=(TraitChange(TO_ACT, -PIPS_PER_DIE),) if level == 2 else (),
        hinders="last" if level == 1 else "" if level == 2 else "idle",
        obvious=True,
        level=level,
    )
    draft.begin_effect(hit.target, effect)


def _adjust(draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
    pips = chart.pips_adjusted(roll, defense)
    if not pips:
        draft.log("resisted", hit.target, other=hit.attacker)
        return
    if hit.effect.against:
        _begin_adjustment(draft, hit.target, hit.effect.lowers, -pips)
    for trait in hit.effect.raises:
        # What a Transfer takes goes to its user.
        _begin_adjustment(draft, hit.attacker if hit.effect.against else hit.target, trait, pips)


def _begin_adjustment(draft: HeroDraft, who: str, trait: str, pips: int) -> None:
    kind = AIDED if pips > 0 else DRAINED
    label = f"{trait_name(active_sheet(draft.fight, draft[who]), trait)} {kind}"
    changes = (TraitChange(trait, pips),)
    draft.begin_effect(who, TimedEffect(kind, label, pip_change(pips), changes=changes, helpful=pips > 0))


def treat(draft: HeroDraft, who: str, treatment: str) -> None:
    draft.set_condition(who, treated=(*draft[who].condition.treated, treatment))
    draft.log("treated", who, ref=treatment)


def _heal(draft: HeroDraft, hit: Hit, roll: int, _defense: int) -> None:
    condition = draft[hit.target].condition
    mends = roll >= chart.GREAT_HEALING and condition.wound
    spent = HEALING in condition.treated or condition.wound is chart.Wound.DEAD
    if spent or not (mends or (roll and condition.lost)):
        draft.log("nothing-healed", hit.target, other=hit.attacker)
        return
    treat(draft, hit.target, HEALING)
    harm.regain_stun(draft, hit.target, roll)
    if mends:
        harm.mark_wound(draft, hit.target, "mended")


def _blind(draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
    if hit.effect.sustained:
        draft.begin_effect(hit.target, replace(BLINDNESS, source=hit.attacker, power=hit.ability.id))
    elif rounds := chart.rounds_blind(roll, defense):
        draft.begin_effect(
            hit.target, replace(BLINDNESS, end=expiry_after_rounds(draft.fight, hit.attacker, rounds))
        )
    else:
        draft.log("resisted", hit.target, other=hit.attacker)


def _hold(draft: HeroDraft, hit: Hit, _roll: int, _defense: int) -> None:
    if hit.ability is GRAB:
        draft.begin_effect(hit.target, replace(_GRIP, source=hit.attacker))
    elif pips := hit.pool.pips:
        draft.begin_effect(hit.target, replace(entangled(pips), source=hit.attacker, power=hit.ability.id))
    else:
        draft.log("no-effect", hit.target, other=hit.attacker)


def _named(draft: HeroDraft, hit: Hit, _roll: int, _defense: int) -> None:
    """A second effect with no rule of its own shows on the target until the GM ends it."""
    draft.begin_effect(hit.target, TimedEffect("named", hit.effect.named or "Affected", obvious=True))


_LANDINGS: dict[EffectKind, Callable[[HeroDraft, Hit, int, int], None]] = {
    EffectKind.DAMAGE: _damage,
    EffectKind.MENTAL_DAMAGE: _damage,
    EffectKind.LADDER: _ladder,
    EffectKind.PRESENCE: _presence,
    EffectKind.ADJUST: _adjust,
    EffectKind.HEAL: _heal,
    EffectKind.BLIND: _blind,
    EffectKind.HOLD: _hold,
}
_ROLLED = _LANDINGS.keys() - {EffectKind.HOLD}


def land(draft: HeroDraft, hit: Hit, roll: int = 0, defense: int = 0) -> None:
    _LANDINGS.get(hit.effect.kind, _named)(draft, hit, roll, defense)

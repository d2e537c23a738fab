"""The campaign's caps: judging a sheet by them, and the gauges that show it."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd, inf

from rules.engine.weghero.dice import FLOOR, Pool, Term, die_code
from rules.engine.weghero.effects.kind import AIMED, KINDS
from rules.engine.weghero.fighter import DEFENSES, Ability, Fighter
from rules.engine.weghero.pools import trait_name, trait_pool
from rules.engine.weghero.sheet.appraisal import Appraisal
from rules.engine.weghero.sheet.effects import is_attack
from rules.engine.weghero.sheet.options import PRESETS, Caps
from rules.engine.weghero.sheet.sheet import CapGauge, PowerLine

ATTACK_TRAITS = ("hth-damage", "ocv", "dcv", "eocv", "edcv", "awe", "terrify")
_WATCHED_DEFENSES = ("pd", "ed", "mental-defense")
_GAUGES = {"ocv": "OCV", "dcv": "DCV", "damage": "Damage", "pd": "PD", "ed": "ED", "mental-defense": "Mental"}
_UNCAPPED_BAR = PRESETS[400].caps or Caps()
_Slots = tuple[tuple[int, int], ...]  # the gain and the draw of each


def unhindered(pool: Pool) -> int:
    """The pips with no power's penalty, such as Growth's to DCV, since the power can be switched off."""
    if not pool.changes:
        return pool.pips
    return pool.base.pips + sum(term.pips for term in pool.changes if term.pips > 0 and term.reason != FLOOR)


def most_pips(fighter: Fighter, trait: str, standing: Pool) -> int:
    """A trait with all that can be on together: the standing powers, and the best of each reserve."""
    pips = unhindered(standing)
    stat = fighter.skills[trait].stat if trait in fighter.skills else trait
    for reserve in fighter.reserves:
        slots = [
            ability
            for ability in fighter.abilities
            if ability.reserve == reserve.id
            and (ability.bonuses or any(trait in one.raises or stat in one.raises for one in ability.effects))
        ]
        if slots:
            alone = trait_pool(fighter, trait, ()).pips
            gains = [(trait_pool(fighter, trait, (slot,)).pips - alone, slot) for slot in slots]
            pips += best_use(reserve.points, [(gain, slot) for gain, slot in gains if gain > 0])
    return pips


def best_use(points: int, gains: Sequence[tuple[int, Ability]]) -> int:
    """A knapsack of the fixed slots, with flexible ones filling what is left, cheapest pips first."""
    if sum(slot.draw for _, slot in gains) <= points:
        return sum(gain for gain, _ in gains)
    fixed = tuple((gain, slot.draw) for gain, slot in gains if not slot.flexible and slot.draw <= points)
    flexible = [(gain, slot.draw) for gain, slot in gains if slot.flexible]
    return _packed(points, fixed, tuple(sorted(flexible, key=lambda pair: pair[1] / pair[0])))


@lru_cache(maxsize=256)
def _packed(points: int, fixed: _Slots, flexible: _Slots) -> int:
    unit = gcd(*(draw for _, draw in fixed)) or 1
    best: list[float] = [0] + [-inf] * (points // unit)  # the most pips for each number of units drawn
    for gain, draw in fixed:
        at = draw // unit
        best[at:] = [
            new if (new := old + gain) > had else had for had, old in zip(best[at:], best, strict=False)
        ]
    most = 0
    for units, packed in enumerate(best):
        if packed == -inf:
            continue
        left, pips = points - units * unit, int(packed)
        for gain, draw in flexible:
            taken = min(gain, left * gain // draw)
            left -= -(-draw * taken // gain)
            pips += taken
        most = max(most, pips)
    return most


def check_caps(
    appraisal: Appraisal, caps: Caps, fighter: Fighter, pools: dict[str, Pool], lines: Sequence[PowerLine]
) -> None:
    waived = appraisal.hero.waivers
    attack = None if "attack" in waived else caps.attack_pips
    defense = None if "defense" in waived else caps.defense_pips
    active = None if "active-points" in waived else caps.active_points

    for traits, cap in ((ATTACK_TRAITS, attack), (DEFENSES, defense)):
        for trait in traits:
            pips = most_pips(fighter, trait, pools[trait])
            name = trait_name(fighter, trait)
            if cap is not None and pips > cap:
                verb = "can reach" if pips > pools[trait].pips else "is"
                appraisal.error(
                    "over-cap", f"{name} {verb} {die_code(pips)}, and the cap is {die_code(cap)}.", trait
                )
            if trait in _WATCHED_DEFENSES and 2 * pips < (caps.defense_pips or 0):
                words = f"{name} is {die_code(pips)}, under half its cap. Attacks against it will hurt."
                appraisal.warn("weak-defense", words, trait)

    for line in lines:
        if line.ability and any(is_attack(effect) for effect in line.ability.effects):
            if attack is not None and (line.pips or 0) > attack:
                words = f"{line.name} is {line.dice}, and the cap is {die_code(attack)}."
                appraisal.error("over-cap", words, line.id)
            if active is not None and line.active > active:
                words = f"{line.name} has {line.active} active points, and the cap is {active}."
                appraisal.error("over-cap", words, line.id)
        if line.ability and KINDS[line.ability.kind].body == "extra" and "extra-bodies" not in waived:
            appraisal.error(
                "over-cap", f"{line.name} adds a body to the fight, which needs the GM’s leave.", line.id
            )

    levels = None if "combat-levels" in waived else caps.combat_levels
    if levels is not None and fighter.combat_levels > levels:
        words = f"There are {fighter.combat_levels} combat levels, and the cap is {levels}."
        appraisal.error("over-cap", words, "combat_levels")


def gauges_of(
    caps: Caps | None, waived: Sequence[str], pools: dict[str, Pool], lines: Sequence[PowerLine]
) -> tuple[CapGauge, ...]:
    damage = pools["hth-damage"]
    for line in lines:
        hurts = line.ability and line.ability.kind in AIMED and AIMED[line.ability.kind].stuns
        if hurts and line.pips and line.pips > damage.pips:
            damage = Pool(Term(line.name, line.pips))
    shown = pools | {"damage": damage}
    return tuple(_gauge(caps, waived, key, name, shown[key]) for key, name in _GAUGES.items())


def mental_gauges_of(
    caps: Caps | None, waived: Sequence[str], pools: dict[str, Pool], lines: Sequence[PowerLine]
) -> tuple[CapGauge, ...]:
    if not any(line.ability and line.ability.effects[0].mental for line in lines):
        return ()
    return tuple(_gauge(caps, waived, key, key.upper(), pools[key]) for key in ("eocv", "edcv"))


def _gauge(caps: Caps | None, waived: Sequence[str], key: str, name: str, pool: Pool) -> CapGauge:
    field, waiver = ("defense_pips", "defense") if key in DEFENSES else ("attack_pips", "attack")
    cap = None if caps is None or waiver in waived else getattr(caps, field)
    full = max(cap or getattr(_UNCAPPED_BAR, field), pool.pips)
    return CapGauge(key, name, pool, cap, 100 * pool.pips // full)

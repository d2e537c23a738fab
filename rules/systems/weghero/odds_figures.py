"""An attack's headline figures, worded the same on the odds page and in the tracker."""

from collections.abc import Iterator

from rules.engine.core.percentages import percent
from rules.engine.weghero.combat import chart
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.fighter import EffectKind
from rules.engine.weghero.odds.attack import AttackOdds, EffectOdds
from rules.engine.weghero.odds.inputs import AttackInputs
from rules.engine.weghero.odds.totals import at_least, mean
from rules.odds.charts import Figure

_UNITS = {
    EffectKind.LADDER: "Rung",
    EffectKind.PRESENCE: "Rung",
    EffectKind.ADJUST: "Pips",
    EffectKind.BLIND: "Rounds",
    EffectKind.HEAL: "Healing",
}
_VERBS = {EffectKind.BLIND: "blind", EffectKind.HOLD: "hold", EffectKind.DAMAGE: "break it"}


def hit_figure(setup: AttackInputs, odds: AttackOdds) -> Figure:
    words = [f"{percent(odds.hit, 1)}."]
    if setup.activation:
        words.append("That includes the Activation Roll.")
    if setup.to_hit and setup.to_hit.shots > 1:
        words.append(f"When any shot lands, {odds.mean_hits:.1f} do on average.")
    return Figure(percent(odds.hit), "to hit" if setup.to_hit else "to activate", " ".join(words))


def worse_wounds(setup: AttackInputs) -> list[Wound]:
    """The steps worth listing. One blow cannot wound someone unhurt twice."""
    blows = len(setup.cases[0][1]) * (setup.to_hit.shots if setup.to_hit else 1)
    skipped = Wound.WOUNDED_TWICE if blows == 1 and not setup.victim.wound else None
    return [each for each in Wound if each > setup.victim.wound and each is not skipped]


def harm_figures(setup: AttackInputs, odds: AttackOdds) -> Iterator[Figure]:
    harm = odds.harm
    shaken = (
        f"Shaken −{level}D or worse: {percent(chance)}" for level, chance in enumerate(harm.shaken) if level
    )
    average = f"On average. Counting misses, {odds.expected_stun:.1f} a try."
    yield Figure(f"{harm.mean_stun:.1f}", "STUN on a hit", "\n".join([average, *shaken]))
    if any(blow.harms and blow.kind is EffectKind.DAMAGE for blow in setup.cases[0][1]):
        worse = (f"{each.label}: {percent(harm.wound[each])}" for each in worse_wounds(setup))
        a_try = f"Counting misses, {percent(odds.hit * harm.wounding)} of tries.\nOn a hit, this or worse:"
        yield Figure(percent(harm.wounding), "of hits wound", "\n".join([a_try, *worse]))
    if setup.victim.stun is not None:
        words = f"By STUN or by a wound. Counting misses, {percent(odds.knockout)} of tries."
        yield Figure(percent(harm.knockout), "of hits knock out", words)


def unit_of(result: EffectOdds) -> str:
    """What its amounts count, if they are more than yes and no."""
    return "" if result.blow.certain else _UNITS.get(result.blow.kind, "")


def effect_figures(setup: AttackInputs, odds: AttackOdds) -> Iterator[Figure]:
    for result in odds.results:
        kind, tails = result.blow.kind, at_least(result.amounts)
        if kind is EffectKind.HEAL:
            yield Figure(
                f"{mean(result.amounts):.1f}", "to heal with", "On average. STUN stops at its maximum."
            )
            if setup.victim.wound:
                yield Figure(percent(sum(result.amounts[chart.GREAT_HEALING :])), "to mend a wound")
            continue
        verb = _VERBS.get(kind, "take effect")
        yield Figure(percent(result.chance), f"of hits {verb}" if setup.to_hit else f"to {verb}")
        if unit_of(result) == "Rung":
            rungs = [f"Rung {rung} or higher: {percent(chance)}" for rung, chance in enumerate(tails) if rung]
            yield Figure(percent(sum(result.amounts[3:])), "reach rung 3", "\n".join(rungs))
        elif unit := unit_of(result):
            yield Figure(f"{mean(result.amounts):.1f}", f"{unit.lower()} on average")

"""Ladder: one of four named rungs, which lasts until its victim breaks free."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from rules.engine.core.percentages import percent
from rules.engine.fight.effects import TimedEffect
from rules.engine.weghero.combat import chart, pools
from rules.engine.weghero.combat.condition import HeroDraft, active_sheet
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool, Term, die_code
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIM, AimedKind, Fault, OddsFigure, Prospect, register
from rules.engine.weghero.fighter import Effect
from rules.engine.weghero.pools import trait_name

LADDER = "ladder"
RUNGS = 4

# In play the GM says what a rung means. To the tactics, these powers put their victim out from this rung.
MIND_CONTROL = "mind-control"
OVERCOMING = (MIND_CONTROL, "mental-illusions", "transform")
OVERCOME_AT = 3
TURNED_AT = 4  # Mind Control alone: they attack their own side


def breaks_free(will: int, power: int) -> bool:
    return will >= power


def pips_for_tries(tries: int) -> int:
    return PIPS_PER_DIE * tries


class RungsKind(AimedKind):
    """A kind whose amount is a rung of the shaken chart."""

    scale = "multiple"
    most = RUNGS
    unit = "Rung"

    def amount(self, roll: int, defense: int) -> int:
        return chart.rung(roll, defense)

    def amount_figures(self, amounts: Sequence[float]) -> Iterator[OddsFigure]:
        rungs = (f"Rung {rung} or higher: {percent(sum(amounts[rung:]))}" for rung in range(1, len(amounts)))
        yield percent(sum(amounts[3:])), "reach rung 3", "\n".join(rungs)


@register
class Ladder(RungsKind):
    key = LADDER
    label = "Ladder: one of four named effects"
    rule = "ladder-powers"
    settings = ("against", "rungs", *AIM)
    questions = custom_questions = ("against",)
    custom_label = "Sways a mind"
    custom_settings = {
        "against": "mental-defense",
        "mental": True,
        "ranged": True,
        "rungs": ("Slight effect", "Clear effect", "Strong effect", "Total effect"),
    }
    latest_stands = True
    leaves = (LADDER,)
    ending = "until free"
    is_resisted_each_round = True

    def faults(self, effect: Effect, asked: Collection[str]) -> Iterator[Fault]:
        yield from super().faults(effect, asked)
        if len(effect.rungs) != RUNGS:
            yield "rungs", f"A ladder has {RUNGS} rungs, one to a line. This has {len(effect.rungs)}."

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        level = self.amount(roll, defense)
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

    def resist(self, draft: HeroDraft, who: str, effect: TimedEffect) -> None:
        will = pools.pool_of(draft.fight, draft[who], effect.against)
        name = f"{who}.{effect.id}.{effect.tries}"
        draft.log("struggles", who)
        totals = draft.contest(
            pools.ask_for(
                draft, f"will.{name}", who, will.adjusted("earlier tries", pips_for_tries(effect.tries))
            ),
            pools.ask_for(draft, f"grip.{name}", effect.source, Pool(Term("Power", effect.strength))),
            unasked=True,
        )
        draft.log("broke-free" if breaks_free(*totals) else "still-held", who)
        if breaks_free(*totals):
            draft.end_effect(who, effect, quietly=True)
        else:
            draft.change_effect(who, replace(effect, tries=effect.tries + 1))

    def worth(self, prospect: Prospect) -> float:
        hit, amounts = prospect.hit, prospect.amounts
        if hit.ability.key not in OVERCOMING:
            return 0.0
        turned = sum(amounts[TURNED_AT:]) if hit.ability.key == MIND_CONTROL else 0.0
        held, rounds, will = 1.0, 0.0, hit.defense.pips if hit.defense else 0
        for tries in range(prospect.rounds_ahead):
            held *= 1 - prospect.chance_that(breaks_free, will + pips_for_tries(tries), hit.pool.pips)
            rounds += held
        return prospect.lost_round * rounds * (sum(amounts[OVERCOME_AT:]) + turned / 2)

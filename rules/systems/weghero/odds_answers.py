"""What the odds page says to each question."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.engine.core.percentages import percent
from rules.engine.weghero.dice import MAX_PIPS, die_code, pip_change
from rules.engine.weghero.odds import rolls
from rules.engine.weghero.odds.attack import chance_to_land, odds_of
from rules.engine.weghero.odds.inputs import AttackInputs, ToHit
from rules.engine.weghero.odds.totals import mean, totals
from rules.odds.charts import ChanceMeter, Figure, chart_of, meter, table_of
from rules.systems.weghero.odds_figures import harm_figures, hit_figure, worse_wounds
from rules.systems.weghero.odds_forms import AttackQuestion, RollQuestion

DIFFICULTIES = range(5, 31, 5)
_NEARBY = (-6, -3, -1, 0, 1, 3, 6)


def _nearby(pips: int, chance: Callable[[int], float]) -> list[ChanceMeter]:
    """The same chance with a little more or less in the pool."""
    return [
        meter(f"{die_code(pips + by)} ({pip_change(by) if by else 'now'})", chance(pips + by), now=not by)
        for by in _NEARBY
        if not by or 0 < pips + by <= MAX_PIPS
    ]


def _against(pips: int, number: int | None) -> str:
    return die_code(pips) if number is None else f"the number {number}"


def _chance_to_hit(inputs: AttackInputs, to_hit: ToHit) -> float:
    return chance_to_land(replace(inputs, to_hit=to_hit))


def attack_answer(question: AttackQuestion) -> dict[str, Any]:
    inputs = question.inputs()
    odds, (blow,), to_hit = odds_of(inputs), inputs.cases[0][1], inputs.to_hit
    assert to_hit
    harm, stun = odds.harm, odds.harm.stun.tolist()
    figures = [hit_figure(inputs, odds), *harm_figures(inputs, odds)]
    figures.append(Figure(f"{odds.expected_stun:.1f}", "STUN a try", "On average, counting a miss as 0."))
    return {
        "asked": f"OCV {die_code(to_hit.ocv)} against {_against(to_hit.dcv, to_hit.number)}, "
        f"then {die_code(blow.pips)} against {die_code(blow.defense)}",
        "figures": figures,
        "title": "STUN on a hit",
        "chart": chart_of(stun, "STUN", decisive=inputs.victim.stun),
        "legend": {
            "none": "No STUN",
            "": "STUN gets through",
            "decisive": inputs.victim.stun and "Knocked out",
        },
        "table": table_of(stun),
        "lists": [
            (
                "Shaken",
                "on a hit, this or worse",
                [meter(f"−{level}D", chance) for level, chance in enumerate(harm.shaken) if level],
            ),
            (
                "Wounds",
                "on a hit, this or worse",
                [meter(each.label, harm.wound[each]) for each in worse_wounds(inputs)],
            ),
            (
                "With other OCV",
                "chance to hit",
                _nearby(to_hit.ocv, lambda ocv: _chance_to_hit(inputs, replace(to_hit, ocv=ocv))),
            ),
        ],
    }


def roll_answer(question: RollQuestion) -> dict[str, Any]:
    pips, against, wild = (question.cleaned_data[name] for name in ("pool", "against", "wild"))
    rolled, number = totals(pips, wild), against.number

    def succeeds(pool: int) -> float:
        if number is None:
            return rolls.chance_to_hit(pool, against.pips, wild)
        return rolls.chance_to_reach(pool, number, wild)

    figures = [
        Figure(percent(succeeds(pips)), "to succeed", f"{percent(succeeds(pips), 2)}. A tie succeeds.")
    ]
    if number is None:
        lose, tie, win = rolls.lose_tie_win(pips, against.pips, wild)
        ways = (win, "to roll higher"), (tie, "to tie"), (lose, "to roll lower")
        figures += [Figure(percent(chance), label, percent(chance, 2)) for chance, label in ways]
    figures.append(Figure(f"{mean(rolled):.1f}", "on average"))
    by_difficulty = [
        meter(str(each), rolls.chance_to_reach(pips, each, wild), now=each == number) for each in DIFFICULTIES
    ]
    return {
        "asked": f"{die_code(pips)} against {_against(against.pips, number)}",
        "figures": figures,
        "title": f"What {die_code(pips)} rolls",
        "chart": chart_of(rolled.tolist(), "Total", counts_from=number or 0),
        "legend": {"none": "Falls short", "": "Succeeds"} if number else {},
        "table": table_of(rolled.tolist()),
        "lists": [
            ("With other dice", "chance to succeed", _nearby(pips, succeeds)),
            ("By difficulty", "chance to reach it", by_difficulty),
        ],
    }

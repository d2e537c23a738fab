"""What the MEGS resolver and comparison say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import mean
from typing import Any

from rules.engine.core.percentages import percent
from rules.engine.fight.rolls import Throw
from rules.engine.megs.action import aim_in_words, resolve, signed
from rules.engine.megs.methods import Method
from rules.engine.megs.odds import DRIFT_APS, Drift, Odds, drift, odds_of, under_every_method
from rules.odds.charts import Chart, ChartBar, Figure
from rules.systems.megs.odds_forms import ActionQuestion, ResolverQuestion

_UNSEEN = 0.01  # the charts end where no method has this much left
_MOST_BARS = 36
_HEADROOM = 1.25  # for the label of a 0 bar that is taller than the chart
_LABEL_EVERY = 5


def figures_of(odds: Odds, method: Method, working: Sequence[str] = ()) -> list[Figure]:
    needs = [] if odds.target is None else [signed(odds.target)]
    return [
        *(Figure(each, f"needed on {method.dice.code}", "\n".join(working)) for each in needs),
        Figure(percent(odds.success), "to succeed", percent(odds.success, 2)),
        Figure(
            f"{odds.mean_on_success:.1f}",
            "RAPs on a success",
            f"{odds.mean_raps:.2f} a try, with a failure as 0.",
        ),
    ]


def resolver_answer(question: ResolverQuestion, rng: Random | None) -> dict[str, Any]:
    """With `rng`, any dice left blank are thrown."""
    action, rules = question.action(), question.rules()
    odds = odds_of(action, rules)
    throws = {}
    for name in question.dice:
        if typed := question.cleaned_data[name]:
            throws[question[name].label] = Throw(typed, typed=True)
        elif rng:
            throws[question[name].label] = rules.method.dice.throw(rng)
    rolled = len(throws) == len(question.dice)
    result = resolve(action, rules, *(throw.total for throw in throws.values())) if rolled else None
    return {
        "result": result,
        "throws": throws if rolled else {},
        "steps": result.steps if result else aim_in_words(action, rules),
        "figures": figures_of(odds, rules.method),
    }


def comparison_answer(question: ActionQuestion) -> dict[str, Any]:
    action, rules = question.action(), question.rules()
    everyone = under_every_method(action, rules)
    groups, cells = _groups(everyone), drift(action, rules)
    chances = {method: _chances(odds, groups) for method, odds in everyone.items()}
    peak = max(chance for each in chances.values() for chance in each[1:]) * _HEADROOM or 1.0
    return {
        "methods": [
            {
                "label": method.label,
                "needs": "–" if odds.target is None else signed(odds.target),
                "success": percent(odds.success, 1),
                "mean": f"{odds.mean_raps:.1f}",
                "on_success": f"{odds.mean_on_success:.1f}",
                "chart": _chart(groups, chances[method], peak),
            }
            for method, odds in everyone.items()
        ],
        "table": [
            (start, [percent(odds.at_least(start), 1) for odds in everyone.values()]) for start in groups[1:]
        ],
        "mapped": rules.method.label,
        "maps": [
            _heat_map(
                "Chance of success", "points", cells, lambda cell: 100 * cell.success, action.av, action.ov
            ),
            _heat_map("Mean RAPs", "RAPs", cells, lambda cell: cell.mean_raps, action.av, action.ov),
        ],
    }


def _groups(everyone: Mapping[Method, Odds]) -> list[int]:
    """The RAPs at which each bar starts. All the charts share them, so that they can be compared."""
    likely = [raps for odds in everyone.values() for raps, _ in odds.raps if odds.at_least(raps) > _UNSEEN]
    top = max([_LABEL_EVERY, *likely])
    return [0, *range(1, top + 1, -(-top // _MOST_BARS))]


def _chances(odds: Odds, groups: list[int]) -> list[float]:
    tails = [1.0, *map(odds.at_least, groups[1:]), 0.0]
    return [max(0.0, tails[at] - tails[at + 1]) for at in range(len(groups))]


def _chart(groups: list[int], chances: list[float], peak: float) -> Chart:
    bars = []
    for at, (start, stop, chance) in enumerate(zip(groups, [*groups[1:], None], chances, strict=True)):
        amounts = f"{start}+" if stop is None else str(start) if stop == start + 1 else f"{start}–{stop - 1}"
        height, tick = (
            round(100 * min(1.0, chance / peak)),
            "" if at % _LABEL_EVERY else str(start) if stop else amounts,
        )
        bars.append(
            ChartBar(amounts, percent(chance, 1), height, "" if start else "none", tick, chance > peak)
        )
    return Chart("RAPs", tuple(bars), percent(peak))


@dataclass(frozen=True, slots=True)
class ComparisonCell:
    words: str
    value: str
    sign: str  # blank where the drift is slight
    tone: str
    heat: int  # percent
    here: bool


def _heat_map(
    title: str, unit: str, cells: list[list[Drift]], measure: Callable[[Drift], float], av: int, ov: int
) -> dict[str, Any]:
    everywhere = [cell for row in cells for cell in row]
    worst = max(everywhere, key=lambda cell: abs(measure(cell)))
    most = abs(measure(worst)) or 1.0

    def drawn(cell: Drift) -> ComparisonCell:
        amount = measure(cell)
        value, heat = f"{round(amount, 1) + 0:+.1f}".replace("-", "−"), round(100 * abs(amount) / most)
        words = f"AV {cell.av}, OV {cell.ov}: {value} {unit}"
        return ComparisonCell(
            words,
            value,
            value[0] * (heat >= 15),
            "more" if amount > 0 else "less",
            heat,
            (cell.av, cell.ov) == (av, ov),
        )

    labelled = [aps for aps in DRIFT_APS if aps == DRIFT_APS[0] or not aps % _LABEL_EVERY]
    return {
        "title": title,
        "summary": f"Off by {mean(abs(measure(cell)) for cell in everywhere):.1f} {unit} on average. "
        f"The most is at {drawn(worst).words}.",
        "rows": [(row[0].av if row[0].av in labelled else "", list(map(drawn, row))) for row in cells],
        "columns": [aps if aps in labelled else "" for aps in DRIFT_APS],
        "labelled": labelled,
        "samples": [
            (row[0].av, [drawn(cell).value for cell in row if cell.ov in labelled])
            for row in cells
            if row[0].av in labelled
        ],
    }

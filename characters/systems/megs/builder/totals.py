"""How the sheet adds up: against the budget while building, and in Hero Points to spend once in play."""

from typing import Any

from characters.editing.rows import explained
from rules.engine.megs.action import signed
from rules.engine.megs.sheet.difference import LABELS
from rules.engine.megs.sheet.items import own_items
from rules.engine.megs.sheet.purchases import Purchases, stage_of

_COLORS = {"Attributes": "stats", "Advantages": "talents"}  # as the shared meter names them
_ALWAYS = ("Attributes", "Powers", "Skills")


def score_of(purchases: Purchases, owed: int) -> dict[str, Any]:
    """What the bar and the side both show. `owed` is what fights have spent and not yet taken."""
    sheet = purchases.sheet
    subtotals, left = sheet.subtotals, sheet.left
    whole = max(sheet.budget or 0, sum(max(0, points) for points in subtotals.values()), 1)
    parts = [
        {
            "key": _COLORS.get(name, name.lower()),
            "name": name,
            "points": signed(points),
            "percent": f"{100 * max(0, points) / whole:.1f}",
        }
        for name, points in subtotals.items()
        if points or name in _ALWAYS
    ]
    return {
        "stage": stage_of(purchases.block).value,
        "total": signed(sheet.total),
        "budget": sheet.budget,
        "left": left,
        "over": max(0, -(left or 0)),
        "parts": parts if sheet.is_bought and not purchases.start else [],
        "errors": sum(each.level == "error" for each in sheet.problems),
        "to_spend": purchases.to_spend(owed) if purchases.start else 0,
        "owed": owed_in_words(owed),
    }


def owed_in_words(owed: int) -> str:
    if owed < 0:
        return f"with {-owed:,} from a fight that is not settled yet"
    return f"after {owed:,} spent in a fight that is not settled yet" if owed else ""


def play_so_far(purchases: Purchases) -> dict[str, Any]:
    if not (purchases.start and purchases.block.in_play):
        return {}
    names = {item.id: f"{item.name}, shed" for item in own_items(purchases.start.block)}
    names |= {item.id: item.name for item in own_items(purchases.sheet.block)}
    return {
        "built_for": purchases.start.total,
        "kept": purchases.block.in_play.kept,
        "growth": [
            (names.get(id) or LABELS.get(id, id.upper()), price.cost, explained(price.steps))
            for id, price in purchases.grown.items()
        ],
        "growth_cost": purchases.growth_cost,
    }

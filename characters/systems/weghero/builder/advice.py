"""The builder's card on how a hero fares. It is fetched after each edit, so that the edit itself is quick."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from characters.systems.weghero.sheets import PricingContext
from rules.data.starters.field import field_for
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused
from rules.engine.core.work import MAX_WORK, QUICK_WORK, WorkBudget
from rules.engine.weghero.dice import die_code
from rules.engine.weghero.fighter import Fighter
from rules.engine.weghero.odds.sparring import Exchange, Sparring, bout, controls, typical_foe
from rules.engine.weghero.odds.spending import Purchase, purchases
from rules.engine.weghero.odds.weak_spot import weak_spot
from rules.engine.weghero.sheet.appraise import work_of
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.options import Options, nearest_preset
from rules.engine.weghero.sheet.sheet import Sheet
from rules.odds.slow import turn_for_slow_odds

IN_SIGHT = 3


@dataclass(frozen=True, slots=True)
class MatchupRow:
    name: str
    hit: str
    result: str  # the STUN of a try, or the chance that it takes hold
    working: str


@dataclass(frozen=True, slots=True)
class PurchaseRow:
    purchase: Purchase
    gain: str
    affordable: bool


@lru_cache(maxsize=64)
def _yardstick(options: Options) -> tuple[Fighter, Sparring]:
    """Made from the archetypes that anyone may read, and never from a campaign's own characters."""
    foe = typical_foe(field_for(options), options)
    return foe, bout(foe, foe, options.fight_rules, WorkBudget())


def _aim(exchange: Exchange) -> str:
    dodge = "the area" if exchange.dcv is None else die_code(exchange.dcv)
    return f"{die_code(exchange.ocv)} to hit, against {dodge}"


def _fare(exchange: Exchange) -> MatchupRow:
    odds = exchange.odds
    working = (
        f"{_aim(exchange)}\n"
        f"{die_code(exchange.damage)} damage, against {die_code(exchange.defense)}\n"
        f"{odds.harm.mean_stun:.1f} of {exchange.stun} STUN on a hit, "
        f"and {percent(odds.harm.wounding)} of hits wound"
    )
    return MatchupRow(exchange.ability.name, percent(odds.hit), f"{odds.expected_stun:.1f}", working)


def _control(exchange: Exchange) -> MatchupRow:
    working = f"{_aim(exchange)}\n{die_code(exchange.damage)} of effect, against {die_code(exchange.defense)}"
    return MatchupRow(
        exchange.ability.name, percent(exchange.odds.hit), percent(exchange.takes_hold), working
    )


def _gain(purchase: Purchase) -> str:
    by = f" with {purchase.attack}" if purchase.attack else ""
    gains = {
        f"deal {purchase.deals:.0%} more{by}": purchase.deals,
        f"last {purchase.lasts:.0%} longer": purchase.lasts,
    }
    return ", ".join(words for words, gain in gains.items() if round(gain, 2) > 0)


def advice_context(sheet: Sheet, pricing: PricingContext) -> dict[str, Any]:
    """Any usual sheet is weighed whole on the smaller budget, so only a huge one is the worse for it."""
    with turn_for_slow_odds() as mine:
        return _weighed(sheet, pricing, WorkBudget(MAX_WORK if mine else QUICK_WORK))


def _weighed(sheet: Sheet, pricing: PricingContext, budget: WorkBudget) -> dict[str, Any]:
    foe, par = _yardstick(sheet.options)
    try:
        now = bout(sheet.fighter, foe, sheet.options.fight_rules, budget)
        holds = controls(sheet.fighter, foe, sheet.options.fight_rules, budget)
    except Refused as refusal:
        return {"refusal": str(refusal)}
    work = work_of(sheet.hero, *sheet.hero.sheets.values(), *pricing.linked.values())

    def reappraise(hero: Hero) -> Sheet:
        budget.spend(work)
        return pricing.trial(hero)

    catalogue = pricing.catalogue.carrying(sheet.hero.entries)
    found, left_out = purchases(sheet, now, foe, catalogue, reappraise, budget)
    left = sheet.left_of_target
    buys = [
        PurchaseRow(each, _gain(each), left is None or each.cost <= left) for each in found if not each.barred
    ]
    return {
        "preset": nearest_preset(sheet.options.points).points,
        "attacking": [_fare(each) for each in (now.attacking, now.other) if each],
        "controls": [_control(each) for each in holds[:IN_SIGHT]],
        "attacked": [_fare(each) for each in now.attacked.values()],
        "weak_spot": weak_spot(now, par, holds),
        "best_buys": buys[:IN_SIGHT],
        "other_buys": buys[IN_SIGHT:],
        "barred": [each for each in found if each.barred],
        "left_out": left_out,
    }

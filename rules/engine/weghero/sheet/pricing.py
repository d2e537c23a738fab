"""From a base cost and its modifiers to active points, cost and dice."""

from decimal import Decimal

from msgspec import Struct

from rules.engine.weghero.dice import die_code, pip_change
from rules.engine.weghero.sheet.points import (
    QUARTERS,
    round_points,
    shown_points,
    shown_quarters,
    with_advantages,
    with_limitations,
)
from rules.engine.weghero.sheet.sheet import PriceStep

STAT_RATE = 5
SKILL_RATE = 2
COMBAT_LEVEL_RATE = 4
EXTRA_STUN_RATE = 1


class Price(Struct, frozen=True, gc=False):
    active: int
    cost: int
    pips: int | None
    limitations: int  # the quarters that divide the cost: none when they moved the dice instead
    working: str
    steps: tuple[PriceStep, ...]


def factor(quarters: int) -> str:
    """1 + A, or 1 + L."""
    return shown_quarters(QUARTERS + quarters)


def price(
    base: Decimal,
    terms: list[PriceStep],
    pips: int | None,
    advantages: int,
    limitations: int,
    *,
    pip_shift: bool,
    naked: bool = False,
) -> Price:
    """`terms` add up to `base`. A naked advantage costs only what it adds to a power bought elsewhere."""
    shown = shown_points(base)
    steps = [*terms, PriceStep("Base cost", "", shown)] if len(terms) != 1 else [*terms]
    working = terms[0].working if len(terms) == 1 and terms[0].working else f"{shown} base"
    active = round_points(base)

    if pip_shift and pips is not None and (advantages or limitations):
        shifted = max(0, pips - advantages + limitations)
        changes = [("advantages", -advantages), ("limitations", limitations)]
        shift = ", ".join([die_code(pips), *(f"{why} {pip_change(by)}" for why, by in changes if by)])
        steps += [PriceStep("Cost", "", str(active)), PriceStep("Dice rolled", shift, die_code(shifted))]
        return Price(active, active, shifted, 0, f"{working}, rolls {die_code(shifted)}", tuple(steps))

    if advantages or naked:
        added = with_advantages(base, advantages)
        active = max(1, added - active) if naked else added
        product = f"{shown} × {factor(advantages)}" + (f" − {shown}" if naked else "")
        steps.append(PriceStep("Active points", product, str(active)))
        working = f"{product} = {active}"
    elif active != base:
        steps.append(PriceStep("Active points", f"{shown}, rounded", str(active)))
        working = f"{working} = {active}"
    cost = active
    if limitations:
        cost = with_limitations(active, limitations)
        steps.append(PriceStep("Cost", f"{active} ÷ {factor(limitations)}", str(cost)))
        working = f"{working if advantages else active} active ÷ {factor(limitations)} = {cost}"
    return Price(active, cost, pips, limitations, working, tuple(steps))

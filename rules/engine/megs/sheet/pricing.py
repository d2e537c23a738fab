"""What each part of a bought character costs, gadgets included."""

from collections.abc import Sequence
from functools import lru_cache

from rules.engine.core.appraising import PriceStep
from rules.engine.core.words import counted
from rules.engine.megs.action import signed
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    BARE_VALUES,
    Ability,
    Feature,
    Gadget,
    Modifier,
    StatBlock,
)
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.entry import Entry, Section
from rules.engine.megs.sheet.prices import (
    ATTRIBUTE_FACTORS,
    LINKING,
    WEALTH_FACTOR,
    Price,
    Term,
    price_of_aps,
)
from rules.engine.megs.sheet.resolving import (
    ABILITIES_KEPT,
    Owner,
    entry_of,
    modifiers_of,
    subskills_kept,
    subskills_open,
)

WEALTH = "wealth"
BARE_BASE_COST = 5
BARE_FACTOR = 1
SUBSTITUTING = 2
HARDENING = 2
RELIABILITY_CHANGES = {0: 3, 2: 2, 3: 1, 5: 0, 7: -1, 9: -2, 11: -3}
AMMUNITION_VALUES = {1: 20, 4: 10, 5: 8, 6: 6, 8: 5, 10: 4, 12: 3, 15: 2, 20: 1}  # by shots
DIVISORS = {True: 4, False: 2}  # by whether the gadget can be taken away


def prices_of(block: StatBlock, catalogue: Catalogue) -> dict[str, Price]:
    """The block's linked APs must be set already. A gadget's parts are priced before it is divided."""
    prices = {str(key): price_of_aps(block.stat(key), ATTRIBUTE_FACTORS[key]) for key in ATTRIBUTES}
    prices[WEALTH] = price_of_aps(block.wealth, WEALTH_FACTOR)
    prices |= _items(block, catalogue)
    for gadget in block.gadgets:
        parts = _gadget_parts(gadget, catalogue)
        prices |= parts | {gadget.id: _gadget(gadget, [part.cost for part in parts.values()])}
    return prices


def factor_change_of(modifier: Modifier, entry: Entry | None) -> int:
    """A typed change takes the sign of its section, so "2" on a Limitation is −2."""
    if entry is None:
        return modifier.factor_change
    if not entry.variable:
        return entry.factor_cost
    return abs(modifier.factor_change) * (1 if entry.section is Section.BONUS else -1)


def _items(owner: Owner, catalogue: Catalogue, changes: tuple[Term, ...] = ()) -> dict[str, Price]:
    abilities = {each.id: _ability(each, catalogue, changes) for each in owner.abilities}
    return abilities | {each.id: _feature(each, catalogue) for each in owner.features}


@lru_cache(maxsize=ABILITIES_KEPT)
def _ability(ability: Ability, catalogue: Catalogue, others: tuple[Term, ...]) -> Price:
    if (entry := entry_of(ability, catalogue)) is None:
        return Price(0)
    dropped = len(subskills_open(ability, catalogue)) - len(subskills_kept(ability, catalogue))
    modifiers = modifiers_of(ability, catalogue)
    changes = [
        (f"Linked to {entry.link.upper()}", LINKING if ability.linked and entry.link else 0),
        (f"{counted(dropped, 'subskill')} dropped", -dropped),
        *((each.name, factor_change_of(each, listed)) for each, listed in modifiers),
        ("Other Bonuses and Limitations", ability.factor_change),
        *others,
    ]
    bonuses = [each for _, each in modifiers if each and each.base_cost]
    bases = [("Base Cost", entry.base_cost), *((each.name, each.base_cost) for each in bonuses)]
    return price_of_aps(ability.aps, entry.factor_cost, changes, bases)


def _feature(feature: Feature, catalogue: Catalogue) -> Price:
    if (entry := entry_of(feature, catalogue)) is None:
        return Price(0)
    size = feature.price if entry.variable else entry.base_cost
    cost = -size if entry.section is Section.DRAWBACK else size
    return Price(
        cost, (PriceStep("Agreed with the GM" if entry.variable else "Flat price", "", signed(cost)),)
    )


def _gadget_parts(gadget: Gadget, catalogue: Catalogue) -> dict[str, Price]:
    reliability = (f"Reliability {gadget.reliability}", RELIABILITY_CHANGES[gadget.reliability])
    parts = {}
    for key in filter(gadget.stat, ATTRIBUTES):
        changes = [
            ("Its user may substitute it", SUBSTITUTING * (key in gadget.substitutes)),
            ("Hardened", HARDENING * (key == "body" and gadget.hardened)),
            reliability,
        ]
        parts[gadget.id_of(key)] = price_of_aps(gadget.stat(key), ATTRIBUTE_FACTORS[key], changes)
    for value in BARE_VALUES:
        if aps := getattr(gadget, value):
            bases = [("Base Cost", BARE_BASE_COST)]
            parts[gadget.id_of(value)] = price_of_aps(aps, BARE_FACTOR, [reliability], bases)
    return parts | _items(gadget, catalogue, (reliability,))


def ammunition_value(shots: int) -> int:
    """A number between two rows takes the row with more shots."""
    return next((value for most, value in AMMUNITION_VALUES.items() if 0 < shots <= most), 0)


def _gadget(gadget: Gadget, costs: Sequence[int]) -> Price:
    whole = sum(cost for cost in costs if cost > 0)
    steps = [PriceStep("Its parts", " + ".join(str(cost) for cost in costs if cost > 0), str(whole))]
    drawbacks = {
        f"Only {counted(gadget.shots, 'shot')}": ammunition_value(gadget.shots),
        "Drawbacks": -sum(cost for cost in costs if cost < 0),
    }
    net = whole
    for label, value in drawbacks.items():
        if value:
            steps.append(PriceStep(label, f"{signed(net)} − {value}", signed(net - value)))
            net -= value
    if net < (half := -(-whole // 2)):
        net = half
        steps.append(PriceStep("Drawbacks take off half at most", f"{whole} ÷ 2", str(net)))
    divisor = DIVISORS[gadget.can_be_taken]
    cost = -(-net // divisor)
    label = f"It {'can' if gadget.can_be_taken else 'cannot'} be taken away"
    return Price(cost, (*steps, PriceStep(label, f"{net} ÷ {divisor}", str(cost))))

"""Defense powers. HERO buys several defenses in one power, and here each is a power of its own."""

from rules.engine.weghero.conversion.choices import chosen
from rules.engine.weghero.conversion.draft import Container, Conversion, nearest
from rules.engine.weghero.conversion.powers import dice_of, put
from rules.engine.weghero.conversion.source import SourceElement
from rules.engine.weghero.sheet.hero import Power

POINTS_A_PIP = 3
_FIELDS = {"PDLEVELS": "pd", "EDLEVELS": "ed", "MDLEVELS": "mental-defense", "POWDLEVELS": "power-defense"}
_NEGATED = {"PHYSICAL": "pd", "ENERGY": "ed", "MENTAL": "mental-defense"}


def armor_or_field(draft: Conversion, element: SourceElement, place: Container) -> None:
    account = place.account
    switched = any(
        one.code in ("COSTSEND", "NONPERSISTENT") for one in (*element.modifiers, *place.modifiers)
    )
    field = element.code == "FORCEFIELD" and (draft.edition == 5 or switched)
    if element.code == "FORCEFIELD" and not field:
        account.by_rule("Resistant Protection that is always on is Armor.")
    points = {defense: int(element.figure(name)) for name, defense in _FIELDS.items()}
    if not any(points.values()):
        account.doubt("The file does not split it between PD and ED, so each has half.")
        points = {"pd": element.levels - element.levels // 2, "ed": element.levels // 2}
    found = chosen(draft.catalogue["force-field" if field else "armor"], element)
    for adder in found.lost:
        if adder.code == "FLASHDEFENSE" and adder.levels:
            points["flash-defense"] = points.get("flash-defense", 0) + adder.levels
        else:
            account.doubt(f"“{adder.words}” is not an option here, and is kept in its notes.")
    account.by_rule("A pip for each 3 points of defense.")
    used = tuple(one for one in element.modifiers if field and one.code == "NONPERSISTENT")
    for defense in [defense for defense, amount in points.items() if amount > 0] or ["pd"]:
        dice = dice_of(nearest(points.get(defense, 0), POINTS_A_PIP), place)
        power = Power(key="force-field", protects=defense, dice=dice, adders=found.adders)
        put(draft, power if field else _always_on(defense, dice), element, place, used)


def damage_negation(draft: Conversion, element: SourceElement, place: Container) -> None:
    place.account.doubt("There is no Damage Negation. Each damage class that it stops is a pip of defense.")
    stopped = {_NEGATED[one.code]: one.levels for one in element.adders() if one.code in _NEGATED}
    for defense in [defense for defense, classes in stopped.items() if classes > 0] or ["pd"]:
        put(draft, _always_on(defense, dice_of(stopped.get(defense, 0), place)), element, place)


def _always_on(defense: str, dice: str) -> Power:
    if defense in ("pd", "ed"):
        return Power(key="armor", protects=defense, dice=dice)
    if defense == "mental-defense":
        return Power(key="boost", raises=defense, dice=dice)
    return Power(key=defense, dice=dice)

"""Killing attacks, hand-to-hand attacks, and a weapon's reach."""

import re

from msgspec.structs import replace

from rules.engine.weghero.conversion.draft import Container, Conversion, nearest
from rules.engine.weghero.conversion.modifiers import is_advantage
from rules.engine.weghero.conversion.powers import from_catalogue
from rules.engine.weghero.conversion.source import SourceElement
from rules.engine.weghero.sheet.catalogue import Entry

CODES = ("RKA", "HKA", "HANDTOHANDATTACK")
_NO_RANGE = SourceElement("MODIFIER", {"XMLID": "NORANGE", "ALIAS": "No Range", "BASECOST": "-0.5"})
_REACH = re.compile(r"(?:\w+ )?\((\d{1,2}) ?m\) reach", re.IGNORECASE)


def blow(draft: Conversion, scale: Entry, element: SourceElement, place: Container) -> None:
    if element.code != "HANDTOHANDATTACK":
        place.account.by_rule("A killing die is 3 pips.")
    if element.code == "RKA":
        from_catalogue(draft, draft.catalogue["energy-blast"], element, place, scale)
    elif any(
        is_advantage(draft, one) or one.code == "NOSTRBONUS" for one in (*element.modifiers, *place.modifiers)
    ):
        _as_blast(draft, scale, element, place)
    else:
        if element.says("INPUT", "ed"):
            place.account.doubt("Hand-to-hand damage is against PD here, and this was against ED.")
        plain = replace(element, fields=element.fields | {"INPUT": ""})
        from_catalogue(draft, draft.catalogue["hand-to-hand-attack"], plain, place, scale)


def _as_blast(draft: Conversion, scale: Entry, element: SourceElement, place: Container) -> None:
    """A boost takes no advantages. A blast does."""
    place.account.doubt("To keep its modifiers it is an Energy Blast.")
    codes = {one.code for one in (*element.modifiers, *place.modifiers)}
    without = {"RANGED", "HANDTOHANDATTACK", "NOSTRBONUS"}  # a blast is all of these already
    children = tuple(one for one in element.children if one.code not in without)
    blast = replace(
        element,
        fields=element.fields | {"INPUT": element.text("INPUT") or "PD"},
        children=children if "RANGED" in codes else (*children, _NO_RANGE),
    )
    place = replace(place, modifiers=tuple(one for one in place.modifiers if one.code not in without))
    strength = 0 if "NOSTRBONUS" in codes else draft.stats["str"]
    if strength:
        place.account.doubt("STR does not add to one, so its dice include STR, up to doubling them.")
    from_catalogue(draft, draft.catalogue["energy-blast"], blast, place, scale, strength)


def reach_of(element: SourceElement) -> SourceElement | None:
    """Weapons often carry a custom power called “Medium (1m) Reach”. This is it as Stretching."""
    match = _REACH.fullmatch(element.text("NAME") or element.label)
    if match is None:
        return None
    return replace(element, fields=element.fields | {"LEVELS": str(max(1, nearest(int(match[1]), 2)))})

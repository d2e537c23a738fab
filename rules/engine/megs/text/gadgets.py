"""Gadgets as write-ups give them: "Pistol [BODY 03, Projectile weapons: 04, Ammo: 08, R#03]"."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.engine.core.report import ReportLineDraft
from rules.engine.core.stat_blocks.lines import split
from rules.engine.megs.sheet.block import ATTRIBUTES, BARE_VALUES, RELIABILITIES
from rules.engine.megs.text.details import Fields
from rules.engine.megs.text.names import FIGURES, figures_in, listed

MOST_BARE_ATTRIBUTES = 4  # with more, and no brackets, it is another character
_VALUES = {key: FIGURES[key] for key in ATTRIBUTES} | {
    "av": "av",
    "ev": "ev",
    "range": "range",
    "shots": "ammo|ammunition|shots|uses|charges",
    "reliability": "r ?#|r|reliability(?: number| ?#)?",
}
# Slashes or asterisks stand for the italics that mark an attribute as one that its user may use.
_VALUE = re.compile(
    rf"(?P<italic>[/*_])?(?:{'|'.join(f'(?P<{key}>{name})' for key, name in _VALUES.items())})[/*_]?"
    r"(?P<hardened> ?\(hardened[a-z ]{0,9}\))?[ :=#]{0,4}(?P<figure>\d{1,4})(?: ?aps?\b)?[/*_]?"
    r"(?: ?\((?P<remark>.*)\))?\.?",
    re.IGNORECASE,
)
# "EV 05 (10 w/STR, 12 w/Martial Artist)" is a weapon's own EV, and then its EV in its owner's hands.
_WITH_STR = re.compile(
    r"(?:ev[ :]{0,2})?(\d{1,4})(?: ?aps?)? ?(?:w/ ?|w\. ?|with )(?:h(?:is|er) )?str(?:ength)?\.?",
    re.IGNORECASE,
)
_SQUARE = r"\[(?:[^\[\]]|\[[^\[\]]*+])*+]"
_BRACKETS = re.compile(_SQUARE)
_ANY_BRACKETS = re.compile(rf"{_SQUARE}|\((?:[^()\[]|\([^()]*+\))*+\)|\{{[^{{}}]*+}}")
_TELLING = re.compile(r"\b(?:body?|ev)\b[/*_]?(?: ?\(hardened\))?[ :=]{0,3}\d", re.IGNORECASE)
_BARE = re.compile(r"([^\[(:]{1,60}?(?: ?\(x?\d{1,3}\))?)(?::+| -) (.*)")
_LAST_BREAK = re.compile(r".*(?:[,;]|(?<=[a-z]{3})[.:]) (?![^()]{0,60}\))")
_ENDS_IN_APS = re.compile(r"[ :]\d{1,3}\*?$")
_MOST_WORDS_A_NAME = 8
_WORN = re.compile(r"armou?r|suit\b|costume|vest\b|mail\b", re.IGNORECASE)


class WrittenGadget(Struct, frozen=True):
    name: str
    inside: str  # what its brackets hold
    name_is_guessed: bool = False


def is_bare_gadget(words: str) -> bool:
    """Whether these are a gadget's values, though no brackets are round them."""
    starts_with_one = _VALUE.fullmatch(next(iter(listed(words[:200])), ""))
    return bool(starts_with_one and _TELLING.search(words)) and len(figures_in(words)) <= MOST_BARE_ATTRIBUTES


def gadgets_in(text: str, *, is_equipment: bool) -> Iterator[WrittenGadget | str]:
    """The gadgets, and the words between them. Outside the equipment, one must be plainly a gadget."""
    if is_equipment and (bare := _BARE.fullmatch(text)) and "[" not in text and is_bare_gadget(bare[2]):
        text = f"{bare[1]} [{bare[2]}]"
    start = 0
    for brackets in (_ANY_BRACKETS if is_equipment else _BRACKETS).finditer(text):
        inside = brackets[0][1:-1]
        if not (_TELLING.search(inside) or (is_equipment and re.match(r"\[[A-Z/].*[ :#]\d", brackets[0]))):
            continue
        words = re.sub(r"^(?:[ ,;]|\.(?!\d))*(?:and )?", "", text[start : brackets.start()])
        cut = found.end() if (found := _LAST_BREAK.match(words.rstrip(" :-"))) else 0
        before, name = words[:cut], words[cut:].strip(" :-")
        if not is_equipment and (not name or _ENDS_IN_APS.search(words.rstrip())):
            continue  # it is a remark on a power or an attribute
        if is_guessed := not 0 < len(name.split()) <= _MOST_WORDS_A_NAME:
            before, name = words, " ".join(name.split()[-2:]) or "Gadget"
        yield from filter(None, [before.strip(" ,;")])
        yield WrittenGadget(name, inside, is_guessed)
        start = brackets.end()
    yield from filter(None, [text[start:].lstrip(" ,;.")])


def take_value(part: str, gadget: Fields, account: ReportLineDraft) -> str | None:
    """Sets the value that this part of the brackets gives, if it is one, and returns any remark on it."""
    if re.fullmatch(r"(?:misc\.? advantage: )?hardened(?: defen[cs]es?)?\.?", part, re.IGNORECASE):
        gadget["hardened"] = True
        return ""
    if not (match := _VALUE.fullmatch(part)):
        return None
    key, figure = next(key for key in _VALUES if match[key]), int(match["figure"])
    holder = gadget.setdefault("stats", {}) if key in ATTRIBUTES else gadget
    if key in holder:
        return part
    holder[key] = figure
    if match["italic"] and key in ATTRIBUTES:
        gadget.setdefault("substitutes", []).append(key)
    remarks = list(filter(None, re.split(r" ?[,;] ?", match["remark"] or ""))) if key == "ev" else []
    if wielded := next(filter(None, map(_WITH_STR.fullmatch, remarks)), None):
        gadget[key] = max(figure, int(wielded[1]))
        account.by_rule(
            f"A gadget never adds to STR, so its EV is {gadget[key]}, as it is in its owner’s hands."
        )
        remarks.remove(wielded[0])
        return f"EV {', '.join(remarks)}" if remarks else ""
    if match["hardened"] or (match["remark"] or "").lower().startswith("hardened"):
        gadget["hardened"] = True
    elif match["remark"]:
        return part
    if key == "reliability" and figure not in RELIABILITIES:
        gadget[key] = max(each for each in RELIABILITIES if each < figure)
        account.doubt(f"There is no Reliability Number {figure}, so it is {gadget[key]}.")
    return ""


def parts_of(inside: str) -> list[str]:
    """A label such as "Limitation:" starts a part, even after a full stop."""
    return [
        part
        for sentence in split(re.sub(r"\. (?=[A-Z]\w+:)", "; ", inside), ";")
        for part in listed(sentence)
    ]


def settle(gadget: Fields, account: ReportLineDraft) -> None:
    """Fills in what a write-up says by leaving it out, and doubts what plain text cannot show."""
    if "reliability" not in gadget:
        gadget["reliability"] = 0
        account.by_rule("With no R#, it never fails.")
    if gadget["name"].partition("(")[0].isupper() and re.search(r"[A-Z]{4}", gadget["name"]):
        gadget["can_be_taken"] = False
        account.by_rule("Its name is in capitals, which marks a gadget that cannot be taken away.")
    stats = gadget.get("stats", {})
    if not gadget.get("substitutes") and (set(stats) - {"body"} or (stats and _WORN.search(gadget["name"]))):
        account.doubt(
            "Print has italics for the attributes that its user may use as their own, and this text "
            "has none. Tick any such on the sheet."
        )
    if not gadget.get("ev") and (idle := [key for key in BARE_VALUES if gadget.get(key)]):
        values = " and ".join("Range" if key == "range" else key.upper() for key in idle)
        account.doubt(f"It has no EV, so its powers attack by their own rules, whatever its {values}.")

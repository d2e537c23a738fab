"""Hero Designer's character files."""

import base64
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from msgspec.structs import replace

from rules.engine.core.refusal import Unreadable
from rules.engine.core.report import Imported, ReportLine
from rules.engine.weghero.conversion.character import convert_character
from rules.engine.weghero.conversion.source import SECTIONS, SourceCharacter, SourceElement
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero

MAX_ELEMENTS = 10_000
MAX_ENTRIES = 1_000  # with the parts of compound powers
MAX_DEPTH = 12
NEWEST_VERSION = 6

_CUT_SHORT = {
    expat.errors.codes[words]
    for words in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}
_STORY = ("BACKGROUND", "PERSONALITY", "QUOTE", "TACTICS", "CAMPAIGN_USE", "APPEARANCE")
_CM_AN_INCH, _KG_A_POUND = 2.54, 0.45359237


class _BoundedTree(ElementTree.TreeBuilder):
    """Stops the parser as soon as a file is past the limits."""

    elements = depth = 0

    def start(self, tag: str, attrs: dict[str, str]) -> ElementTree.Element:
        self.elements, self.depth = self.elements + 1, self.depth + 1
        if self.elements > MAX_ELEMENTS:
            raise Unreadable(f"The file has more than {MAX_ELEMENTS:,} entries, adders and modifiers.")
        if self.depth > MAX_DEPTH:
            raise Unreadable("This is not a Hero Designer character: it is nested too deeply.")
        return super().start(tag.upper(), {name.upper(): value for name, value in attrs.items()})

    def end(self, tag: str) -> ElementTree.Element:
        self.depth -= 1
        return super().end(tag.upper())


def read_hdc(text: str, catalogue: Catalogue, file_name: str) -> Imported[Hero]:
    root = _parsed(text)
    character = _character(root, file_name)
    hero, report = convert_character(character, catalogue)
    if picture := root.findtext("IMAGE", "").strip():
        try:
            hero = replace(hero, portrait=base64.b64decode(picture))
        except ValueError:
            reason = "That picture is damaged or cut short."
            report.append(
                ReportLine(id="", section="Story", entry="Portrait", outcome="dropped", reason=reason)
            )
    return Imported(f"Hero Designer, {character.edition}th edition", hero, report)


def _parsed(text: str) -> ElementTree.Element:
    parser = DefusedXMLParser(target=_BoundedTree())
    try:
        # As text, because an editor that saves it again leaves the old encoding in its first line.
        parser.feed(text.lstrip())
        root: ElementTree.Element = parser.close()
    except DefusedXmlException:
        raise Unreadable("The file declares XML entities, which are not allowed.") from None
    except ElementTree.ParseError as problem:
        if problem.code in _CUT_SHORT:
            raise Unreadable("The file is cut short. Save or download it again.") from None
        raise Unreadable(f"This is not a Hero Designer file, or its XML is damaged: {problem}.") from None
    except Unreadable:
        raise
    except (ValueError, LookupError):
        raise Unreadable("The file’s text is in an encoding that cannot be read. Save it as UTF-8.") from None
    if root.tag != "CHARACTER" or root.find("CHARACTERISTICS") is None:
        kind = "a prefab, which is a list of things to buy" if root.tag == "PREFAB" else "some other XML file"
        raise Unreadable(f"This is not a Hero Designer character. It is {kind}.")
    if (version := SourceElement("The file", root.attrib).figure("VERSION")) >= NEWEST_VERSION + 1:
        raise Unreadable(f"Its format, version {version:.1f}, is newer than this program can read.")
    return root


def _element(node: ElementTree.Element | None) -> SourceElement:
    if node is None:
        return SourceElement("")
    children = tuple(_element(child) for child in node if child.tag != "NOTES")
    return SourceElement(node.tag, node.attrib, node.findtext("NOTES", "").strip(), children)


def _character(root: ElementTree.Element, file_name: str) -> SourceCharacter:
    basics, info = _element(root.find("BASIC_CONFIGURATION")), _element(root.find("CHARACTER_INFO"))
    sections = {
        section: tuple(one for node in root.findall(section) for one in _element(node).children)
        for section in SECTIONS
    }
    if sum(1 + len(one.parts) for entries in sections.values() for one in entries) > MAX_ENTRIES:
        raise Unreadable(f"The character has more than {MAX_ENTRIES:,} entries.")
    name = info.text("CHARACTER_NAME") or file_name
    # A template of the player's own is a path, whose folders say nothing about the character.
    template = (root.get("TEMPLATE") or basics.text("TEMPLATE")).replace("\\", "/").rpartition("/")[2].lower()
    has = {one.code for one in sections["CHARACTERISTICS"]}
    for kind, own in (("vehicle", "SIZE"), ("base", "BASESIZE")):
        if template.startswith(f"builtin.{kind}") or own in has:
            raise Unreadable(f"{name[:200]} is a {kind}. Only characters can be imported.")
    sixth = "6e" in template if template.startswith("builtin.") else not has.isdisjoint(("OCV", "OMCV"))
    return SourceCharacter(
        name=name,
        edition=6 if sixth else 5,
        identity=info.text("ALTERNATE_IDENTITIES"),
        base_points=int(basics.figure("BASE_POINTS")),
        disadvantage_points=int(basics.figure("DISAD_POINTS")),
        experience=int(basics.figure("EXPERIENCE")),
        background="\n\n".join(_story(root, info)),
        notes="\n\n".join(
            filter(None, (root.findtext(f"CHARACTER_INFO/NOTES{at}", "").strip() for at in range(1, 6)))
        ),
        sections={section: _in_order(elements) for section, elements in sections.items()},
    )


def _in_order(elements: tuple[SourceElement, ...]) -> tuple[SourceElement, ...]:
    return tuple(sorted(elements, key=lambda element: element.figure("POSITION")))


def _story(root: ElementTree.Element, info: SourceElement) -> Iterator[str]:
    for part in _STORY:
        if words := root.findtext(f"CHARACTER_INFO/{part}", "").strip():
            yield words if part == "BACKGROUND" else f"{part.replace('_', ' ').capitalize()}: {words}"
    height, weight = float(info.figure("HEIGHT")), float(info.figure("WEIGHT"))
    looks = {
        "Height": height and f"{height * _CM_AN_INCH:.0f} cm",
        "Weight": weight and f"{weight * _KG_A_POUND:.0f} kg",
        "Hair": info.text("HAIR_COLOR"),
        "Eyes": info.text("EYE_COLOR"),
    }
    if any(looks.values()):
        yield " ".join(f"{label}: {words}." for label, words in looks.items() if words)

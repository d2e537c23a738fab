"""The whole builder, as the parts that its template lays out."""

import zlib
from collections.abc import Callable
from typing import Any

import msgspec
from django.utils.safestring import SafeString

from characters.editing.partials import PartialRenderer, joined
from characters.editing.repricing import price_note
from characters.editing.state import EditorState, undo_state
from characters.faces import emblem_of
from characters.heroes.flags import checklist
from characters.models import Hero
from characters.systems.weghero.builder.descriptor_fields import DescriptorFields, own_words
from characters.systems.weghero.builder.editors import ItemEditors
from characters.systems.weghero.builder.link_fields import LinkFields
from characters.systems.weghero.builder.rows import ItemRow, ItemRows
from characters.systems.weghero.linked.choosing import linkable_sheets
from characters.systems.weghero.sheets import PricingContext
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.sheet.edits.adding import MANEUVERS
from rules.engine.weghero.sheet.edits.difference import prices_of, repricings
from rules.engine.weghero.sheet.pricing import SKILL_RATE, STAT_RATE
from rules.engine.weghero.sheet.sheet import Sheet

_REPRICED_BY = "the catalogue, the campaign’s options or a linked sheet"


def price_stamp(sheet: Sheet, prices: dict[str, int] | None = None) -> str:
    """Changes when the catalogue or another sheet changes what this one shows, though nobody edited it."""
    lines = [(line.name, line.summary, line.working) for line in sheet.power_lines()]
    shown = (
        prices or prices_of(sheet),
        lines,
        sheet.budget,
        sheet.paid_by,
        sheet.problems,
        sheet.fighting_total,
    )
    return str(zlib.crc32(msgspec.json.encode(shown)))


def builder_context(hero: Hero, sheet: Sheet, pricing: PricingContext, view: EditorState) -> dict[str, Any]:
    catalogue = pricing.catalogue.carrying(sheet.hero.entries)
    links = LinkFields(view.control, pricing.linked, lambda: linkable_sheets(hero, view.user), view.question)
    descriptors = DescriptorFields(view.control, view.shown, lambda: own_words(hero, view.user))
    rows = ItemRows(ItemEditors(sheet, catalogue, view.control, links, descriptors), view)
    prices = prices_of(sheet)
    note = price_note(hero, [] if prices == hero.prices else repricings(hero.prices, sheet), _REPRICED_BY)
    parts = {
        **_overview(hero, sheet, pricing.payer, view),
        "repriced": _shared_part(view)("repriced", **note),
        **_traits(sheet, rows, _renderer(view)),
        **_lists(sheet, rows, view),
        **_story(hero, sheet, view),
    }
    view.say_if_unplaced()
    return {
        "hero": hero,
        "sheet": sheet,
        "view": view,
        "part": parts,
        "rates": (STAT_RATE, SKILL_RATE),
        "priced": price_stamp(sheet, prices),
    }


def _renderer(view: EditorState) -> PartialRenderer:
    return PartialRenderer("characters/weghero/builder", view.shown)


def _shared_part(view: EditorState) -> Callable[..., SafeString]:
    return PartialRenderer("characters/editing", view.shown).part


def _overview(hero: Hero, sheet: Sheet, payer: Hero | None, view: EditorState) -> dict[str, SafeString]:
    shared, part = _shared_part(view), _renderer(view).part
    stack = undo_state(hero, view.user)
    left, faults = sheet.left_of_target, sheet.faults
    score: dict[str, Any] = {
        "total": sheet.total,
        "target": sheet.target,
        "left": left,
        "over": max(0, -(left or 0)),
        "unearned": sheet.unearned,
        "needed": sheet.disadvantages_needed,
        "errors": len(faults),
        "parts": [share for share in sheet.parts if share.points or share.key != "talents"],
        "budget_working": sheet.budget_working,
    }
    bought = {*sheet.hero.skills, *(named.id for named in sheet.hero.named_skills)}
    return {
        "title": shared("title", name=view.control("text", "hero.name", "Hero’s name", sheet.name)),
        "undo": shared("undo", **stack),
        "bar": part("bar", **score, **stack),
        "total": part(
            "total",
            **score,
            place=hero.campaign.name if hero.campaign else "",
            payer=payer and (payer.name, payer.get_absolute_url()),
        ),
        "fight": part(
            "fight",
            gauges=(*sheet.gauges[:2], *sheet.mental_gauges, *sheet.gauges[2:]),
            cap=sheet.gauges[0].cap_dice,
            total=sheet.fighting_total,
            foci=[(focus.name, focus.losses) for focus in sheet.foci if focus.losses],
        ),
        # A skill that the catalogue has lost has no row, so its problem carries the way to remove it.
        "problems": shared(
            "problems",
            rule="legality",
            errors=faults,
            warnings=sheet.warnings,
            lost=sorted(bought - {line.key for stat in sheet.stats for line in stat.skills}),
        ),
        "imported": shared("imported", **checklist(hero)),
        "imported_note": shared("imported_note", left=hero.flags_left),
    }


def _traits(sheet: Sheet, rows: ItemRows, renderer: PartialRenderer) -> dict[str, SafeString]:
    stats = [
        renderer.part("stat", stat.key, traits=[rows.stat(stat), *rows.skills(stat)]) for stat in sheet.stats
    ]
    figures = (
        rows.figure("stun", "STUN", sheet.stun, sheet.stun.working),
        rows.figure("combat_levels", "Combat levels", sheet.combat_levels),
    )
    return {"traits": joined([*stats, *(renderer.part("stat", one.key, traits=[one]) for one in figures)])}


def _lists(sheet: Sheet, rows: ItemRows, view: EditorState) -> dict[str, Any]:
    shared, renderer = _shared_part(view), _renderer(view)

    def drawn(*lines: ItemRow) -> SafeString:
        return joined(shared("row", row.id, row=row) for row in lines)

    taken = {saved.name for saved in sheet.hero.maneuvers}
    offers = [
        (key, saved.name) for key, saved in MANEUVERS.items() if saved.name not in taken or not saved.dcv
    ]
    return {
        "powers": drawn(*map(rows.power, sheet.powers)),
        "frameworks": [
            (
                line.id,
                drawn(rows.framework(line)),
                drawn(*(rows.power(slot, line.framework) for slot in line.slots)),
            )
            for line in sheet.frameworks
        ],
        "foci": drawn(*(rows.focus(line) for line in sheet.foci if line.focus)),
        "talents": drawn(*map(rows.power, (*sheet.talents, *sheet.perks))),
        "disadvantages": drawn(*map(rows.disadvantage, sheet.disadvantages)),
        "maneuvers": drawn(*map(rows.maneuver, sheet.hero.maneuvers)),
        "maneuver_offers": renderer.part("maneuver_offers", offers=offers),
    }


def _story(hero: Hero, sheet: Sheet, view: EditorState) -> dict[str, SafeString]:
    document, control = sheet.hero, view.control
    fields = [control("text", "hero.identity", "Identity", document.identity, "Who is under the mask")]
    if hero.campaign_id is None:
        fields.append(control("count", "hero.experience", "Experience", document.experience))
    fields += [
        control("story", "hero.background", "Background", document.background),
        control("story", "hero.notes", "Notes on this hero", document.notes),
    ]
    upload = control("text", "hero.portrait", "Portrait", "")
    emblem = emblem_of(hero, WEG_HERO.looks(sheet.fighter, powers=True))
    who = _shared_part(view)(
        "who",
        portrait=hero.portrait_tag,
        emblem=emblem,
        identity=document.identity,
        background=document.background,
        notes=document.notes,
    )
    story = _shared_part(view)(
        "story",
        fields=fields,
        portrait=hero.portrait_tag,
        upload=upload,
        emblem=control("select", "hero.emblem", "Emblem", document.emblem),
        emblem_shown=emblem,
    )
    return {"who": who, "story": story}

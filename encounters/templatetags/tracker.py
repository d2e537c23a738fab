"""Markup that the tracker makes hundreds of times a page, where a template's loop is too slow."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from rules.engine.fight.command import Command
from rules.engine.fight.sight import CombatantRow
from rules.engine.fight.system import Tag
from rules.engine.fight.telling import LogLine, SeenRoll

register = template.Library()

MAX_PIPS_DRAWN = 4


@register.simple_tag
def remembered(name: str, **values: Hashable) -> SafeString:
    """A template drawn from these values alone, which are mostly as they were a turn ago."""
    return _drawn(name, **values)


@lru_cache(maxsize=256)
def _drawn(name: str, **values: Hashable) -> SafeString:
    return render_to_string(name, values)


@register.filter
def press(command: Command) -> str:
    """The value of a button named "press"."""
    return msgspec.json.encode(command).decode()


@register.filter
def logged(line: LogLine) -> SafeString:
    if line.style == "result":
        return format_html(
            '<p class="result {}"><small>{}</small> {}</p>', line.tone, line.subject, line.text
        )
    if line.style != "rolls":
        return format_html('<p class="{}">{}</p>', line.style, line.text)
    first, *others = line.rolls
    against = "".join(
        format_html("<span class='throw'><small>against</small> {}</span>", _thrown(each)) for each in others
    )
    if line.needs:
        against = format_html("<small>needs {}</small>", line.needs)
    label = first.roll.label if others or line.needs else f"{first.roller}’s {first.roll.label}"
    return format_html(
        '<p class="rolls"><small>{}</small> {} {}</p>', label, _thrown(first), mark_safe(against)
    )


def _thrown(seen: SeenRoll) -> SafeString:
    """Each die, then the total, which explains itself."""
    roll, throw = seen.roll, seen.roll.throw
    if throw is None:
        return SafeString()
    faces = "".join(
        f'<span class="die{" wild" * (place in throw.wild)}{" dropped" * (place in throw.dropped)}">'
        f"{face:d}</span>"
        for place, face in enumerate(throw.faces)
    )
    extra = (
        f"{roll.code} typed" if throw.typed else f"{throw.plus:+d}".replace("-", "−") if throw.plus else ""
    )
    return format_html(
        '<span class="throw">{}<small>{}</small> <b tabindex="0" data-explain="{}’s {}: {}">{}</b>{}</span>',
        mark_safe(faces),
        extra,
        seen.roller,
        roll.label,
        roll.working,
        throw.total,
        format_html('<span class="chip bad">{} cannot make this</span>', roll.code)
        if roll.impossible
        else "",
    )


@register.filter
def in_full(tag: Tag) -> str:
    """The condition in force, and then any of its kind that it outweighs."""
    return ". Also ".join(
        " ".join(filter(None, (each.label, each.detail, each.ends))) for each in (tag, *tag.others)
    )


@register.filter
def chip(tag: Tag, whose: str = "") -> SafeString:
    words = f"{whose and whose + ': '}{tag.label} {tag.detail}".strip()
    ends = format_html(" <small>{}</small>", tag.ends_briefly or tag.ends) if tag.ends else ""
    return format_html(
        '<span class="tag {}" data-explain="{}{}">{}{}</span>',
        tag.tone or "plain",
        whose and f"{whose}: ",
        in_full(tag),
        words,
        ends,
    )


@register.filter
def chips(tags: Iterable[Tag]) -> SafeString:
    """What hurts or helps comes before what is merely on."""
    return mark_safe(" ".join(map(chip, sorted(tags, key=lambda tag: not tag.tone))))


@register.filter
def gauges(row: CombatantRow) -> SafeString:
    """Draws a row's meters, or the one word that a player gets in their place."""
    if not row.meters:
        return format_html('<span class="word {0}">{0}</span>', row.word)
    if len(row.meters) > 1:
        return _small_gauges(row)
    (meter,) = row.meters
    return format_html(
        '<span class="gauge"><span><b>{}</b><small> / {} <span class="unit">{}</span></small></span>'
        '<span class="meter"><span style="width: {}%"></span></span></span>',
        str(meter.now).replace("-", "−"),
        meter.most,
        meter.name,
        meter.percent,
    )


def _small_gauges(row: CombatantRow) -> SafeString:
    worst = row.worst
    drawn = format_html_join(
        "",
        '<span class="gauge{0}" title="{1} of {2} {3}"><span><small>{4}</small> <b>{1}</b></span>'
        '<span class="meter"><span style="width: {5}%"></span></span></span>',
        (
            (
                " worst" * (meter is worst) + " reserve" * meter.reserve,
                str(meter.now).replace("-", "−"),
                meter.most,
                meter.name,
                meter.brief,
                meter.percent,
            )
            for meter in row.meters
        ),
    )
    return format_html('<span class="gauges">{}</span>', drawn)


@register.filter
def action_pips(row: CombatantRow) -> SafeString:
    left, declared = row.actions_left, row.declared
    if not declared:
        return SafeString('<span class="pips"></span>')
    drawn = '<i class="gone"></i>' * (declared - left) + "<i></i>" * left
    return format_html(
        '<span class="pips" role="img" aria-label="{0}" title="{0}">{1}</span>',
        f"{left} of {declared} actions left",
        mark_safe(drawn) if declared <= MAX_PIPS_DRAWN else f"{left}/{declared}",
    )

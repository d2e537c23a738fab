"""Tags that link to a rule from any page, and that write the rules pages. See docs/developers/pages.md."""

from functools import lru_cache

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from rules.engine.fight.rolls import Roll
from rules.rulebook.book import RulesTable
from rules.rulebook.contents import BOOKS, GATHERED, Rule, all_rules

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def rule_link(anchor: str, text: str = "") -> str:
    """A small "?", or `text`. It opens another tab, so that a fight or a half-filled form stays put."""
    found = all_rules()[anchor]
    if text:
        return format_html('<a href="{}" target="rules">{}</a>', found.url, text)
    return format_html(
        '<a class="rule-link" href="{0}" target="rules" title="Rules: {1}" aria-label="Rules: {1}"></a>',
        found.url,
        found.title,
    )


@register.simple_tag
def glossary_url(game: str) -> str:
    """Blank for a game with no rules pages."""
    return reverse("rules:terms", args=[game]) if game in BOOKS else ""


@register.simple_tag(takes_context=True)
def see(context: Context, anchor: str, text: str) -> str:
    """A link from one rules page to another."""
    if GATHERED in context:  # no rule has an address until they are all gathered
        return text
    return format_html('<a href="{}">{}</a>', all_rules()[anchor].url, text)


@register.simple_block_tag(takes_context=True)
def rule(context: Context, content: str, anchor: str, title: str, words: str = "") -> str:
    if GATHERED in context:
        context[GATHERED].append(Rule(context["book"], context["chapter"], anchor, title, words, content))
    markup = '<section class="card rule" id="{0}"><h2><a href="#{0}">{1}</a></h2>{2}</section>'
    return format_html(markup, anchor, title, content)


@register.simple_tag(takes_context=True)
def by(context: Context, origin: str) -> str:
    """Marks where the words before it come from."""
    mark = context["book"].origins[origin]
    return format_html('<span class="origin by-{}" title="{}">{}</span>', origin, mark.meaning, mark.label)


@register.simple_block_tag(takes_context=True)
def finer_points(context: Context, content: str) -> str:
    """List items that settle rare cases. They are folded away, unless a search led here."""
    return format_html(
        '<details class="finer"{}><summary>Finer points {}</summary><ul>{}</ul></details>',
        " open" if context.get("query") else "",
        by(context, "us"),
        content,
    )


@register.simple_tag
def thrown(roll: Roll) -> str:
    """A roll within a sentence: its dice, and their sum."""
    assert roll.throw
    dice = format_html_join(" ", '<span class="die">{}</span>', ((face,) for face in roll.throw.faces))
    plus = f" + {roll.throw.plus}" if roll.throw.plus else ""
    return format_html('<span class="dice-shown">{}{} = {}</span>', dice, plus, roll.throw.total)


@register.inclusion_tag("rules/table.html")
def table(shown: RulesTable) -> dict[str, RulesTable]:
    return {"table": shown}

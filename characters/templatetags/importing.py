"""The drop zone's words, which come from the games whose files can be read."""

from django import template
from django.utils.text import get_text_list

from rules.formats.registry import FILE_PLUGINS

register = template.Library()


@register.simple_tag
def importable_kinds() -> str:
    plugins = FILE_PLUGINS.values()
    foreign = [f"{each.name}s" for plugin in plugins for each in plugin.foreign_formats]
    blocks = get_text_list([plugin.block_name for plugin in plugins], "and")
    return ", ".join([*foreign, "hero files", f"or {blocks} stat blocks"])


@register.simple_tag
def stat_block_placeholder() -> str:
    return next((each.block_placeholder for each in FILE_PLUGINS.values() if each.block_placeholder), "")

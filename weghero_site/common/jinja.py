"""What is redrawn at every click is written in Jinja, which draws it several times faster than Django."""

from collections.abc import MutableMapping
from typing import Any

import jinja2
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template import Engine
from django.template.defaultfilters import capfirst, pluralize, truncatechars


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """They are copied at each drawing, and Jinja's own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}


def new_environment() -> jinja2.Environment:
    """It reads the same folders as Django. An app adds its own tags and filters."""
    django = Engine.get_default()
    environment = _Environment(
        loader=jinja2.FileSystemLoader(django.dirs),
        autoescape=True,
        auto_reload=django.debug,
        keep_trailing_newline=True,
        undefined=jinja2.ChainableUndefined,  # as in Django's templates, what is missing is blank
    )
    environment.filters |= {each.__name__: each for each in (capfirst, intcomma, pluralize, truncatechars)}
    return environment

"""What is redrawn at every click is written in Jinja, which draws it several times faster than Django."""

import jinja2
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template import Engine
from django.template.defaultfilters import capfirst, pluralize, truncatechars


def new_environment() -> jinja2.Environment:
    """It reads the same folders as Django. An app adds its own tags and filters."""
    django = Engine.get_default()
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(django.dirs),
        autoescape=True,
        auto_reload=django.debug,
        keep_trailing_newline=True,
        undefined=jinja2.ChainableUndefined,  # as in Django's templates, what is missing is blank
    )
    environment.filters |= {each.__name__: each for each in (capfirst, intcomma, pluralize, truncatechars)}
    return environment

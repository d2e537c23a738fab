from functools import cached_property
from typing import Any

from django.forms.renderers import Jinja2, TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Gives `{{ form }}` and `{{ field.as_field_group }}` the product's look."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def get_template(self, template_name: str) -> Any:
        """Django has its widgets in Jinja too, which draws them several times faster."""
        if template_name.startswith("django/forms/widgets/"):
            return self._jinja.get_template(template_name)
        return super().get_template(template_name)

    @cached_property
    def _jinja(self) -> Jinja2:
        return Jinja2()

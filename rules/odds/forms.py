"""The form behind an odds page. Every value is in the address, so a link carries the whole question."""

from django import forms
from django.http import QueryDict


class Question(forms.Form):
    """An odds page's form. It is always bound: whatever the address leaves out has its initial value."""

    use_required_attribute = False

    def __init__(self, asked: QueryDict) -> None:
        self.defaults = {
            name: "" if field.initial is None else str(field.initial)
            for name, field in self.base_fields.items()
        }
        super().__init__({name: asked.get(name, default) for name, default in self.defaults.items()})

    @property
    def query(self) -> str:
        """The query string, without initial values unless their field is `always_in_link`."""
        query = QueryDict(mutable=True)
        for name, value in self.data.items():
            if value != self.defaults[name] or getattr(self.fields[name], "always_in_link", False):
                query[name] = value.strip()
        return query.urlencode()

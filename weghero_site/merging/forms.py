"""A form that saves only what its user changed, so that a page left open takes back nobody's work."""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from weghero_site.merging.texts import ON_ONE_LINE, merged


class MergingForm(forms.Form):
    """Its `initial` must be what is stored now, even when it is bound. Draw `opened_with` in its template."""

    opened_with = forms.JSONField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "opened_with":
            return {name: self.initial[name] for name in self.fields if name in self.initial}
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        opened_with = self.cleaned_data.pop("opened_with", None)
        for name, was in opened_with.items() if isinstance(opened_with, dict) else ():
            if name in self.cleaned_data and name in self.initial:
                try:
                    self.cleaned_data[name] = self._merged(name, was)
                except ValidationError as problem:
                    self.add_error(name, [f"Someone has changed this to “{self.initial[name]}”.", problem])

    def _merged(self, name: str, was: object) -> object:
        field, mine, stored = self.fields[name], self.cleaned_data[name], self.initial[name]
        if json.dumps(mine) == json.dumps(was):
            return stored
        if isinstance(field, forms.MultipleChoiceField) and isinstance(was, list):
            kept = [one for one in stored if one in mine or one not in was]
            return kept + [one for one in mine if one not in was and one not in kept]
        if isinstance(field, forms.CharField) and isinstance(was, str):
            between = "\n" if isinstance(field.widget, forms.Textarea) else ON_ONE_LINE
            return field.clean(merged([was], mine, stored, between))
        return mine

"""A form that saves only what its user changed, so that a page left open takes back nobody's work."""

from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from weghero_site.common.merging.texts import ON_ONE_LINE, merged

_Value = str | int | bool | list[str] | None


class MergingForm(forms.Form):
    """Its `initial` must be what is stored now, even when it is bound. Draw `opened_with` in its template."""

    opened_with = forms.CharField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "opened_with":
            values = {name: self.initial[name] for name in self.fields if name in self.initial}
            return msgspec.json.encode(values).decode()
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        try:
            opened_with = msgspec.json.decode(
                self.cleaned_data.pop("opened_with", ""), type=dict[str, _Value]
            )
        except msgspec.DecodeError:
            return  # a page that does not say how it began saves all that it has
        for name, was in opened_with.items():
            if name in self.cleaned_data and name in self.initial:
                try:
                    self.cleaned_data[name] = self._merged(name, was)
                except ValidationError as problem:
                    self.add_error(name, [f"Someone has changed this to “{self.initial[name]}”.", problem])

    def _merged(self, name: str, was: _Value) -> object:
        field, mine, stored = self.fields[name], self.cleaned_data[name], self.initial[name]
        if msgspec.json.encode(mine) == msgspec.json.encode(was):
            return stored
        if isinstance(field, forms.MultipleChoiceField) and isinstance(was, list):
            kept = [one for one in stored if one in mine or one not in was]
            return kept + [one for one in mine if one not in was and one not in kept]
        if isinstance(field, forms.CharField) and isinstance(was, str):
            between = "\n" if isinstance(field.widget, forms.Textarea) else ON_ONE_LINE
            return field.clean(merged([was], mine, stored, between))
        return mine

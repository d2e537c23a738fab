from django import forms

from rules.engine.dice import die_code
from rules.engine.sheet.options import PRESETS, Options


def _preset_label(options: Options) -> str:
    cap = options.caps and options.caps.attack_pips
    attacks = f", attacks up to {die_code(cap)}" if cap else ""
    return f"{options.points} points ({options.base_points} + {options.max_disadvantages}){attacks}"


class CampaignNameForm(forms.Form):
    name = forms.CharField(max_length=100)


class NewCampaignForm(CampaignNameForm):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"autofocus": True}))
    preset = forms.TypedChoiceField(
        label="Power level",
        choices=[(points, _preset_label(options)) for points, options in PRESETS.items()],
        coerce=lambda points: PRESETS[int(points)],
        initial=min(PRESETS),
        widget=forms.RadioSelect,
        help_text="Base points, plus the most from disadvantages. You can change every figure later.",
    )

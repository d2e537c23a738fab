from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from characters.access.campaigns import membership_or_404
from characters.models import Campaign
from characters.systems.weghero.campaigns.forms import CAPS, OptionsForm, flat
from characters.systems.weghero.campaigns.option_changes import OptionChange, change_options, preview
from characters.systems.weghero.stored import options_of
from rules.engine.weghero.sheet.options import PRESETS
from rules.systems.weghero.store import current_catalogue
from weghero_site.accounts.signed_in import SignedInRequest

PRESET_FIELDS = ("base_points", "max_disadvantages", *CAPS)


def _form(campaign: Campaign, data: Any = None) -> OptionsForm:
    return OptionsForm(data, campaign.name, options_of(campaign), current_catalogue(campaign.pk).shown)


def _preview(campaign: Campaign, form: OptionsForm) -> dict[str, Any]:
    if not form.is_valid():
        return {}
    was = {"Name": campaign.name, **form.in_words(form.start)}
    now = {"Name": form.cleaned_data["name"], **form.in_words(form.options())}
    outcomes = preview(campaign, form.options())
    return {
        "shifts": [OptionChange(what, was[what], now[what]) for what in was if was[what] != now[what]],
        "affected": [outcome for outcome in outcomes if outcome.affected],
        "unaffected": [outcome.hero for outcome in outcomes if not outcome.affected],
    }


def options_page(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    posted = request.method == "POST"
    membership = membership_or_404(request.user, campaign_id, as_gm=posted)
    campaign = membership.campaign
    form = _form(campaign, request.POST if posted else None)
    if form.is_valid():
        change_options(campaign, form.cleaned_data["name"], form.options(), request.user)
        messages.success(request, "The options are changed.")
        return redirect("characters:campaign_options", campaign.pk)
    context = {"membership": membership, "campaign": campaign, "form": form, "presets": PRESETS}
    if membership.is_gm:
        context["try_offer"] = "try-total" in request.GET
        return render(request, "characters/campaigns/options.html", context)
    return render(
        request,
        "characters/campaigns/options_read.html",
        context | {"words": form.in_words(form.start), "rule": "options"},
    )


@require_safe
def options_preview(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """The form as it stands, with what applying it would do. It stores nothing."""
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    data = request.GET.copy()
    if preset := {str(points): each for points, each in PRESETS.items()}.get(data.get("preset", "")):
        for field in PRESET_FIELDS:
            data[field] = str(OptionsForm.base_fields[field].prepare_value(flat(preset)[field]))
    if offer := data.get("offer"):
        data["fighting_total"] = offer
    form = _form(campaign, data)
    context = {"campaign": campaign, "form": form, "presets": PRESETS, **_preview(campaign, form)}
    return render(request, "characters/weghero/options_form.html", context)

from contextlib import ExitStack
from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from characters.access.campaigns import membership_or_404
from characters.models.revision import DamagedVersion
from characters.packing.shapes import TooLarge
from encounters.campaign_file.shapes import MAX_FILE_BYTES, SUFFIX
from encounters.campaign_file.whole import import_campaign
from encounters.campaign_file.writing import write_campaign
from rules.engine.core.refusal import Unreadable
from weghero_site.accounts.signed_in import SignedInRequest

NAMED = 20


class CampaignFileForm(forms.Form):
    file = forms.FileField(
        label="Campaign file",
        help_text=f"Its name ends in {SUFFIX}. Up to {MAX_FILE_BYTES // 1_000_000} MB.",
        allow_empty_file=True,  # so that the reader says so, in its own words
    )


def _some_of(names: list[str]) -> str:
    more = len(names) - NAMED
    return ", ".join(names[:NAMED]) + (f" and {more:,} more" if more > 0 else "")


@require_safe
def export(request: SignedInRequest, campaign_id: int) -> FileResponse | HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    name = slugify(campaign.name, allow_unicode=True)[:60] or "campaign"
    # All of it is written before any is sent, so a failure is a message and never a file that is cut off.
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        try:
            write_campaign(campaign, request.user, file)
        except TooLarge as problem:
            words = f"{problem} Nothing was exported. A backup of the installation holds all of it."
            messages.error(request, words)
            return redirect(campaign)
        except DamagedVersion as damage:
            messages.error(request, f"Nothing was exported. {damage}")
            return redirect(campaign)
        file.seek(0)
        unless_sent.pop_all()
    return FileResponse(file, as_attachment=True, filename=f"{name}{SUFFIX}")


def import_page(request: SignedInRequest) -> HttpResponse:
    form = CampaignFileForm(request.POST, request.FILES) if request.method == "POST" else CampaignFileForm()
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            arrival = import_campaign(upload.file, request.user)
        except Unreadable as problem:
            form.add_error("file", str(problem))
        else:
            messages.success(request, f"{arrival.campaign} is here, and you are its GM.")
            if arrival.players:
                whose = _some_of([f"{hero} was {player}’s" for hero, player in arrival.players])
                messages.info(request, f"Invite the players, then assign each their hero. {whose}.")
            if arrival.listed:
                names = _some_of(arrival.listed)
                messages.info(request, f"The catalogue now offers it its home-made entries: {names}.")
            if arrival.unlisted:
                names = _some_of(arrival.unlisted)
                messages.info(
                    request,
                    f"The catalogue here does not offer it these home-made entries: {names}. "
                    "Its characters keep them, and a catalogue editor can add them for new ones.",
                )
            return redirect(arrival.campaign)
    return render(request, "encounters/import_campaign.html", {"form": form})

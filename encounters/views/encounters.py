"""The list of encounters, and making, naming, copying and shelving one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.campaigns import membership_or_404
from characters.models import Campaign, Membership
from characters.systems import plugin_of
from encounters.access import Visitor, encounter_or_404, encounters_of
from encounters.cast import preparing
from encounters.listing import listed
from encounters.models import Encounter
from encounters.storage import journal
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.merging.forms import MergingForm

Shelf = Encounter.Shelf
NAME_LENGTH = 100
SHELVED = {
    Shelf.PAUSED: "{} is paused, just as it stands. Resume it whenever you next play.",
    Shelf.ARCHIVE: "{} is in the archive. You can bring it back from there.",
    Shelf.BIN: "{} is in the bin. You can bring it back from there.",
}


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        help_text="Players see it once the fight starts.",
        widget=forms.TextInput({"autofocus": True, "placeholder": "Pier 9 break-in"}),
    )


class RenameForm(MergingForm, NameForm):
    """Two who rename at once both keep what they typed."""


class NewEncounterForm(NameForm):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        party = plugin_of(campaign).without_linked_sheets(campaign.heroes.in_play().filter(gms_own=False))
        if party:
            self.fields["party"] = forms.ModelMultipleChoiceField(
                party,
                label="Who is there",
                initial=party,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )


@require_safe
def encounter_list(request: SignedInRequest) -> HttpResponse:
    shelf = request.GET.get("shelf", "")
    shelves = [shelf] if shelf in (Shelf.ARCHIVE, Shelf.BIN) else [Shelf.NONE, Shelf.PAUSED]
    encounters = listed(encounters_of(request.user).filter(shelf__in=shelves))
    seats = request.user.memberships.select_related("campaign").order_by("campaign__name", "pk")
    groups = [(seat, [each for each in encounters if each.campaign_id == seat.campaign_id]) for seat in seats]
    in_play = len(shelves) > 1
    context = {
        "shelf": "" if in_play else shelf,
        "groups": [(seat, some) for seat, some in groups if (in_play and not seat.campaign.archived) or some],
        "runs_any": any(seat.role == Membership.Role.GM for seat in seats),
    }
    return render(request, "encounters/table/list.html", context)


def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    form = NewEncounterForm(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, party = form.cleaned_data["name"], list(form.cleaned_data.get("party", ()))
        try:
            return redirect(preparing.new_encounter(campaign, name, party, Visitor(request.user, gm=True)))
        except Refused as refusal:
            form.add_error("party", str(refusal))
    return render(request, "encounters/table/new.html", {"form": form, "campaign": campaign})


def rename(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, gm = encounter_or_404(request.user, encounter_id, as_gm=True)
    form = RenameForm(request.POST if request.method == "POST" else None, initial={"name": encounter.name})
    if not form.is_valid():
        return render(request, "encounters/table/rename.html", {"form": form, "encounter": encounter})

    def change(locked: journal.Journal) -> None:
        locked.encounter.name = form.cleaned_data["name"]

    return redirect(journal.write(encounter.pk, gm, change).encounter)


@require_POST
def copy(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, _ = encounter_or_404(request.user, encounter_id, as_gm=True)
    made = preparing.copy_encounter(encounter, f"{encounter.name[: NAME_LENGTH - 7]} (copy)")
    return redirect("encounters:rename", made.pk)


@require_POST
def shelve(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    """Pause, archive or bin an encounter. With no shelf, resume it or bring it back."""
    encounter, gm = encounter_or_404(request.user, encounter_id, as_gm=True)
    if (shelf := request.POST.get("shelf", "")) not in Shelf.values:
        raise BadRequest

    def change(locked: journal.Journal) -> None:
        locked.encounter.shelf = shelf
        if not shelf and locked.encounter.phase == Encounter.Phase.RUNNING:
            locked.encounter.mark_played()

    journal.write(encounter.pk, gm, change)
    if not shelf:
        return redirect(encounter)
    messages.success(request, SHELVED[Shelf(shelf)].format(encounter))
    return redirect("encounters:list")

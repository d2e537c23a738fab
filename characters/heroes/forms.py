from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Campaign, Membership
from rules.engine.sheet.edits.entered import MAX_NAME
from rules.engine.sheet.options import PRESETS, Options
from weghero_site.accounts.models import User


class Place:
    """Somewhere that a user can keep a hero: a campaign of theirs, or a preset."""

    def __init__(self, options: Options, campaign: Campaign | None = None, *, gms_own: bool = False) -> None:
        self.options, self.campaign, self.gms_own = options, campaign, gms_own

    @property
    def key(self) -> str:
        if self.campaign is None:
            return f"preset-{self.options.points}"
        return f"{'own' if self.gms_own else 'campaign'}-{self.campaign.pk}"

    @property
    def label(self) -> str:
        if self.campaign is None:
            return f"No campaign, {self.options.points} points"
        return f"{self.campaign}, {'the GM’s own' if self.gms_own else f'{self.options.points} points'}"


def places_for(user: User, system: str = "weghero") -> dict[str, Place]:
    seats = Membership.objects.filter(user=user, campaign__archived=False, campaign__system=system)
    places = []
    for seat in seats.select_related("campaign").order_by("campaign__name", "pk"):
        options = seat.campaign.read_options()
        places.append(Place(options, seat.campaign))
        if seat.is_gm:
            places.append(Place(options, seat.campaign, gms_own=True))
    return {place.key: place for place in (*places, *map(Place, PRESETS.values()))}


class NewHeroForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME,
        required=False,
        widget=forms.TextInput({"autofocus": True, "placeholder": "You can change it later"}),
    )
    place = forms.ChoiceField(label="Built for", widget=forms.RadioSelect)

    def __init__(self, data: Any, places: dict[str, Place], asked: QueryDict) -> None:
        campaign_id = asked.get("campaign")
        own = f"own-{campaign_id}" if asked.get("gms_own") else ""
        played = [key for key in places if key.startswith("campaign-") and f"own{key[8:]}" not in places]
        wanted = (own, f"campaign-{campaign_id}", *played, f"preset-{min(PRESETS)}")
        super().__init__(data, initial={"place": next(key for key in wanted if key in places)})
        self.fields["place"].choices = [(key, place.label) for key, place in places.items()]  # type: ignore[attr-defined]

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Campaign, Hero, Membership
from characters.systems import CHARACTER_PLUGINS, DEFAULT
from rules.engine.core.limits import MAX_NAME
from weghero_site.accounts.models import User


@dataclass(frozen=True)
class HeroHome:
    """Somewhere that a user can keep a hero: a campaign of theirs, or a preset."""

    key: str
    label: str
    options: Any  # the game system's own
    campaign: Campaign | None = None
    gms_own: bool = False


def places_for(user: User, system: str = DEFAULT) -> dict[str, HeroHome]:
    plugin = CHARACTER_PLUGINS[system]
    seats = Membership.objects.filter(user=user, campaign__archived=False, campaign__system=system)
    places = []
    for seat in seats.select_related("campaign").order_by("campaign__name", "pk"):
        campaign, options = seat.campaign, plugin.options_of(seat.campaign)
        label = f"{campaign}, {plugin.describe_place(options)}"
        places.append(HeroHome(f"campaign-{campaign.pk}", label, options, campaign))
        if seat.is_gm:
            places.append(
                HeroHome(f"own-{campaign.pk}", f"{campaign}, the GM’s own", options, campaign, True)
            )
    for key, options in plugin.presets.items():
        places.append(HeroHome(f"preset-{key}", f"No campaign, {plugin.describe_place(options)}", options))
    return {place.key: place for place in places}


class PlacingForm(forms.Form):
    """A new character in any system."""

    name = forms.CharField(
        max_length=MAX_NAME,
        required=False,
        widget=forms.TextInput({"autofocus": True, "placeholder": "You can change it later"}),
    )
    place = forms.ChoiceField(label="Built for", widget=forms.RadioSelect)
    start = forms.CharField(required=False)  # the key of the ready-made character, if any

    def __init__(self, data: Any, places: dict[str, HeroHome], asked: QueryDict) -> None:
        self.places = places
        campaign_id = asked.get("campaign")
        own = f"own-{campaign_id}" if asked.get("gms_own") else ""
        played = [key for key, place in places.items() if place.campaign and not self._runs(place)]
        wanted = (
            own,
            f"campaign-{campaign_id}",
            *played,
            *(key for key in places if not places[key].campaign),
        )
        super().__init__(data, initial={"place": next(key for key in wanted if key in places)})
        self.fields["place"].choices = [(key, place.label) for key, place in places.items()]  # type: ignore[attr-defined]
        self.foes_first = own in places

    def _runs(self, place: HeroHome) -> bool:
        return any(other.gms_own and other.campaign == place.campaign for other in self.places.values())

    def save(self, owner: User) -> Hero:
        raise NotImplementedError

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from characters.heroes.writing import create_hero
from characters.models import Campaign, Hero, Membership
from characters.systems import DEFAULT, RULESETS
from rules.data.starters import archetypes, quick_foes
from rules.engine.sheet.edits.entered import MAX_NAME
from rules.engine.sheet.hero import new_hero
from rules.engine.sheet.options import PRESETS
from weghero_site.accounts.models import User


@dataclass(frozen=True)
class Place:
    """Somewhere that a user can keep a hero: a campaign of theirs, or a preset."""

    key: str
    label: str
    options: Any  # the game system's own
    campaign: Campaign | None = None
    gms_own: bool = False


def places_for(user: User, system: str = DEFAULT) -> dict[str, Place]:
    ruleset = RULESETS[system]
    seats = Membership.objects.filter(user=user, campaign__archived=False, campaign__system=system)
    places = []
    for seat in seats.select_related("campaign").order_by("campaign__name", "pk"):
        campaign, options = seat.campaign, ruleset.options_of(seat.campaign)
        label = f"{campaign}, {ruleset.describe_place(options)}"
        places.append(Place(f"campaign-{campaign.pk}", label, options, campaign))
        if seat.is_gm:
            places.append(Place(f"own-{campaign.pk}", f"{campaign}, the GM’s own", options, campaign, True))
    for key, options in ruleset.presets.items():
        places.append(Place(f"preset-{key}", f"No campaign, {ruleset.describe_place(options)}", options))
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

    def __init__(self, data: Any, places: dict[str, Place], asked: QueryDict) -> None:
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

    def _runs(self, place: Place) -> bool:
        return any(other.gms_own and other.campaign == place.campaign for other in self.places.values())

    def save(self, owner: User) -> Hero:
        raise NotImplementedError


class NewHeroForm(PlacingForm):
    def __init__(self, data: Any, places: dict[str, Place], asked: QueryDict) -> None:
        super().__init__(data, places, asked)
        self.archetypes = archetypes(min(PRESETS))
        self.foes = quick_foes() if any(place.gms_own for place in places.values()) else ()

    def clean(self) -> None:
        chosen = self.cleaned_data
        if "place" not in chosen:
            return
        place, start = self.places[chosen["place"]], chosen.get("start", "")
        # With the GM's own figures, the strongest version that the budget allows.
        preset = max((points for points in PRESETS if points <= place.options.points), default=min(PRESETS))
        heroes = {"": new_hero("New hero")} | {one.key: one.hero for one in archetypes(preset)}
        foes = {f"foe-{one.key}": one.hero for one in self.foes}
        if start in foes and place.campaign and not self._runs(place):
            self.add_error("place", f"Only the GM of {place.campaign} can add a foe to it.")
        elif start not in heroes | foes:
            self.add_error("place", "That starting point is no longer offered. Choose another.")
        else:
            chosen["document"], chosen["gms_own"] = (heroes | foes)[start], place.gms_own or start in foes

    def save(self, owner: User) -> Hero:
        chosen = self.cleaned_data
        place, document = self.places[chosen["place"]], chosen["document"]
        named = replace(document, name=chosen["name"] or document.name)
        return create_hero(owner, named, place.campaign, preset=place.options, gms_own=chosen["gms_own"])

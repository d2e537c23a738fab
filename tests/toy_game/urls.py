"""The toy game's forms for a new campaign and a new character."""

from functools import partial

from django import forms

from characters.heroes.forms import PlacingForm
from characters.systems import CHARACTER_PLUGINS
from characters.views.campaigns import new_campaign
from characters.views.heroes import new_hero
from tests.toy_game.engine import KEY, Options, Wrestler


class CampaignForm(forms.Form):
    name = forms.CharField()
    vigor = forms.IntegerField(min_value=1)

    def options(self):
        return Options(self.cleaned_data["vigor"])


class WrestlerForm(PlacingForm):
    def save(self, owner):
        place, wrestler = self.places[self.cleaned_data["place"]], Wrestler(name=self.cleaned_data["name"])
        return CHARACTER_PLUGINS[KEY].create(owner, wrestler, place.campaign, gms_own=place.gms_own)


PAGES = {
    "new_campaign": partial(new_campaign, form_type=CampaignForm, system=KEY),
    "new_hero": partial(new_hero, form_type=WrestlerForm, system=KEY),
}

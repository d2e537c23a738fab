"""The demo campaign: three heroes, three villains and their thugs, with a fight ready to start.

The sheets are the files beside this one, in the form that `rules.data.starters` reads.
"""

from pathlib import Path

from django.db import transaction
from msgspec.structs import replace

from characters.campaigns.seats import start_campaign
from characters.heroes.writing import create_hero
from characters.models import Membership
from encounters.access import Visitor
from encounters.joining import joins
from encounters.journal import Journal, open_encounter, write
from encounters.models import Encounter
from rules.data.starters import quick_foes, read_starters
from rules.engine.sheet.hero import Hero as HeroFile
from rules.engine.sheet.options import PRESETS
from weghero_site.accounts.models import User

CAMPAIGN = "Gannet Bay (demo)"
FIGHT = "The Customs House job"
OPTIONS = PRESETS[250]
THUGS = 3


def heroes() -> list[HeroFile]:
    return _sheets("heroes")


def villains() -> list[HeroFile]:
    return _sheets("villains")


def thug() -> HeroFile:
    return replace(next(foe.hero for foe in quick_foes() if foe.key == "thug"), name="Wharf rat")


def _sheets(folder: str) -> list[HeroFile]:
    return [starter.hero for starter in read_starters(Path(__file__).parent / folder)]


@transaction.atomic
def create_demo(user: User) -> Encounter:
    """The demo's fight, with `user` as its GM. While they have one unfinished, it is that one."""
    User.objects.select_for_update().get(pk=user.pk)  # so that a second click waits, and finds the first's
    if waiting := _unfinished_demo(user):
        return waiting
    campaign = start_campaign(user, CAMPAIGN, OPTIONS)
    cast = [create_hero(user, sheet, campaign) for sheet in heroes()]
    cast += [create_hero(user, sheet, campaign, gms_own=True) for sheet in villains()]
    gang = create_hero(user, thug(), campaign, gms_own=True)

    def bring_in(journal: Journal) -> None:
        for join in joins(cast, campaign.system) + joins([gang], campaign.system, copies=THUGS, grouped=True):
            journal.play(join)

    return write(open_encounter(campaign, FIGHT).pk, Visitor(user, gm=True), bring_in)


def _unfinished_demo(user: User) -> Encounter | None:
    demos = Encounter.objects.filter(
        name=FIGHT,
        campaign__name=CAMPAIGN,
        campaign__archived=False,
        campaign__memberships__user=user,
        campaign__memberships__role=Membership.Role.GM,
    )
    return demos.exclude(phase=Encounter.Phase.OVER).first()

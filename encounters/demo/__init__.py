"""A demo campaign for each game: three heroes, some villains and their thugs, with a fight ready to start."""

from django.db import transaction

from characters.campaigns.seats import start_campaign
from characters.models import Membership
from characters.systems import CHARACTER_PLUGINS, DEFAULT
from encounters.access import Visitor
from encounters.cast.joining import joins
from encounters.demo.base import THUGS, Demo
from encounters.models import Encounter
from encounters.storage.journal import Journal, open_encounter, write
from encounters.systems.megs import demo as megs
from encounters.systems.weghero import demo as weghero
from weghero_site.accounts.models import User

DEMOS = {demo.system: demo for demo in (weghero.DEMO, megs.DEMO)}


@transaction.atomic
def create_demo(user: User, system: str = DEFAULT) -> Encounter:
    """The demo's fight, with `user` as its GM. While they have one unfinished, it is that one."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # a second click waits, and finds this one
    demo = DEMOS[system]
    if waiting := _unfinished_demo(user, demo):
        return waiting
    campaign = start_campaign(user, demo.campaign, demo.options, system)
    sheets, create = demo.cast(), CHARACTER_PLUGINS[system].create
    cast = [create(user, sheet, campaign) for sheet in sheets.heroes]
    cast += [create(user, sheet, campaign, gms_own=True) for sheet in sheets.villains]
    gang = create(user, sheets.thug, campaign, gms_own=True)

    def bring_in(journal: Journal) -> None:
        for join in joins(cast, campaign.system) + joins([gang], campaign.system, copies=THUGS, grouped=True):
            journal.play(join)

    return write(open_encounter(campaign, demo.fight).pk, Visitor(user, gm=True), bring_in)


def _unfinished_demo(user: User, demo: Demo) -> Encounter | None:
    demos = Encounter.objects.filter(
        name=demo.fight,
        campaign__name=demo.campaign,
        campaign__archived=False,
        campaign__memberships__user=user,
        campaign__memberships__role=Membership.Role.GM,
    )
    return demos.exclude(phase=Encounter.Phase.OVER).first()

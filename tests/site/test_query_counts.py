"""No list, and no export, makes more queries for having more rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.campaigns import approval
from characters.heroes.portraits import replace_portrait
from characters.models import Hero
from characters.systems.weghero.campaigns import rulings
from encounters.notebook.notes import add_note
from rules.engine.fight.turns import Skip, Start
from tests.encounters.campaign_log.table import AtTable
from tests.encounters.notebook.pad import Pad, browser
from tests.factories.campaigns import CampaignFactory, MembershipFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, hero_file
from tests.factories.megs import BlockFactory
from tests.factories.stories import edit


def character(campaign, **how):
    if campaign.system == "megs":
        return BlockFactory(campaign=campaign, **how)
    form = HeroFactory(campaign=campaign, **how)
    document = hero_file(powers=[{"key": "multiform", "sheet": form.reference}])
    return HeroFactory(campaign=campaign, document=document, **how)


def add_one_of_everything(campaign, gm, player):
    other = CampaignFactory(gm=gm, players=[player], system=campaign.system, options={})
    character(other, owner=player)
    EncounterFactory(campaign=other)
    foe = character(campaign, owner=gm, gms_own=True)
    for owner in (player, MembershipFactory(campaign=campaign).user):
        hero = edit(character(campaign, owner=owner), notes="Approved like this")
        for image in (b"earlier", b"present"):
            replace_portrait(hero, image)
        hero.save()
        approval.record(hero, "approved", gm, hero.revisions.latest("number"))
    first = Hero.objects.filter(campaign=campaign, owner=player).earliest("pk")
    approval.record(first, "sent", player, edit(first, notes=str(hero.pk)).revisions.latest("number"))
    if campaign.system == "weghero":
        rulings.award(campaign, [hero], 1, "", by=gm, request_id=str(hero.pk))
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    table.add(hero, initiative=9)
    table.add(foe, initiative=5)
    table.play(Start())
    table.play(Skip(who=table.fight.clock.actor))
    table.undo()
    AtTable(campaign, player).say("Hello")
    Pad(campaign, gm).show(add_note(campaign, "Letter"))
    return first


@pytest.mark.parametrize("system", ["weghero", "megs"])
def test_more_rows_take_no_more_queries(gm, player, system):
    campaign = CampaignFactory(gm=gm, players=[player], system=system, options={})
    add_one_of_everything(campaign, gm, player)
    hero = add_one_of_everything(campaign, gm, player)
    lists = ["characters:home", "characters:campaigns", "characters:heroes", "encounters:list"]
    of_campaign = ["characters:campaign", "characters:party", "encounters:table"]
    gms = ["encounters:notebook", "encounters:export_campaign", "encounters:campaign_cards"]
    gms += ["characters:experience"] if system == "weghero" else []
    shared = [
        *map(reverse, lists),
        *(reverse(name, args=[campaign.pk]) for name in of_campaign),
        *(reverse(name, args=[hero.pk]) for name in ("characters:review", "characters:hero_history")),
    ]
    clients = {user: browser(user) for user in (gm, player)}
    visits = [(user, url) for user in clients for url in shared]
    visits += [(gm, reverse(name, args=[campaign.pk])) for name in gms]

    def counts():
        found = {}
        for user, url in visits:
            with CaptureQueriesContext(connection) as queries:
                assert clients[user].get(url, follow=True).status_code == 200, url
            found[user.username, url] = len(queries)
        return found

    few = counts()
    for _ in range(2):
        add_one_of_everything(campaign, gm, player)
    assert {visit: (few[visit], count) for visit, count in counts().items() if count > few[visit]} == {}

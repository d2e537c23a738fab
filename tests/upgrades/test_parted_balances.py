"""Data that release 0.1.0 wrote after its two balances had parted. Nobody's moves on an upgrade.

In Harbor Watch:
- Lapsed was given 40, lost it by moving out and back, and was given 5.
- Eaten was given 30, lost it likewise, was given 7, and lost that when the 30 were taken back.
- Away was given 9, and left.
- Veteran came with 12 and a waiver, and was given 3. He ended a fight Dead, which was carried.

In Paid once, Kite had 100 Hero Points, paid for the 34 of one fight, and has not paid for the 10 of another.
Imported is that campaign from its file. So is Paid twice, where the 34 were then paid again.
"""

from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from characters.heroes import placing
from characters.models import Campaign, Hero
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.stored import document_of
from encounters.campaign_file.whole import import_campaign
from rules.engine.weghero.combat.chart import Wound
from tests.encounters.megs.test_hero_points import PAY, Fight
from tests.encounters.table.test_carried_wounds import Saga
from tests.encounters.tracker.desk import words
from tests.factories.campaign_files import export_campaign
from tests.factories.encounters import Sitting
from tests.frozen.test_every_release import thawed
from weghero_site.accounts.models import User
from weghero_site.backups.restoring import restore

PARTED = Path(__file__).parent / "parted"


def check_experience(campaign, gm):
    def balances():
        sheets = [document_of(each) for each in campaign.heroes.all()]
        return {each.name: (each.experience, each.waivers) for each in sheets}

    as_they_were = {"Lapsed": (5, ()), "Eaten": (0, ()), "Veteran": (15, ("attack",))}
    assert balances() == as_they_were
    for hero in campaign.heroes.all():
        placing.bring_in(placing.take_out(hero, hero.owner).hero, campaign, hero.owner)
    assert balances() == as_they_were
    (client := Client()).force_login(gm)
    page = words(client.get(reverse("characters:experience", args=[campaign.pk])))
    assert "+40 Worth 40 Lapsed (has 0 of it)" in page
    for points in (40, 7):
        rulings.take_back(campaign.awards.get(points=points), gm)
    assert balances() == as_they_were


def check_wounds(campaign, gm):
    waiting, fought = (Sitting(each, gm) for each in campaign.encounters.order_by("pk"))
    saga = Saga(campaign.heroes.get(name="Veteran"), gm)
    assert saga.brings(waiting) == {Wound.DEAD}
    fought.undo()
    assert saga.brings(waiting) == {Wound.UNHURT}


def check_hero_points(campaign, gm, balance):
    paid, unpaid = (Fight(each, gm) for each in campaign.encounters.order_by("pk"))
    new = Fight.of(campaign.heroes.get())
    assert (new.on_the_sheet, new.left) == (balance, balance)
    assert (PAY in paid.summary, PAY in unpaid.summary) == (False, True)
    unpaid.pay()
    assert (new.on_the_sheet, new.left) == (balance - 10, balance - 10)


def test_in_a_database(tmp_path, transactional_db):
    restore(thawed(PARTED, "weghero.sqlite3", tmp_path))
    gm, harbor = User.objects.get(username="Morgan"), Campaign.objects.get(name="Harbor Watch")
    check_wounds(harbor, gm)
    check_experience(harbor, gm)
    away = Hero.objects.get(name="Away")
    assert document_of(placing.bring_in(away, harbor, away.owner).hero).experience == 9
    for name, balance in (("Paid once", 66), ("Imported", 66), ("Paid twice", 32)):
        check_hero_points(Campaign.objects.get(name=name), gm, balance)


@pytest.mark.parametrize("further_trips", [0, 1])
def test_in_campaign_files(gm, further_trips):
    def opened(system):
        campaign = import_campaign((PARTED / f"campaign-{system}.json.gz").read_bytes(), gm).campaign
        for _ in range(further_trips):
            campaign = import_campaign(export_campaign(campaign, gm), gm).campaign
        return campaign

    check_wounds(harbor := opened("weghero"), gm)
    check_experience(harbor, gm)
    check_hero_points(opened("megs"), gm, 66)

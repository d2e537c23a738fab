"""A MEGS hero has one balance of Hero Points, whichever fight or page shows it."""

import gzip
import json
import re

import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.campaigns.seats import start_campaign
from characters.heroes import history
from characters.heroes.revisions import Kind
from characters.systems.megs.writing import write_block
from encounters.access import Visitor
from encounters.campaign_file.whole import import_campaign
from encounters.systems import TRACKER_PLUGINS
from encounters.systems.megs import hero_points
from encounters.tracker.updating import as_of_today
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.rulings import Harm
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Finish, Start
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import InPlay, new_block
from tests.encounters.tracker.desk import Desk, words
from tests.factories.campaign_files import export_campaign
from tests.factories.encounters import EncounterFactory
from tests.factories.megs import KITE, BlockFactory

PAY = "Pay for spent Hero Points"


@pytest.fixture
def kite(gm):
    campaign = start_campaign(gm, "Gull Point", MegsOptions(), "megs")
    return BlockFactory(owner=gm, campaign=campaign, block=replace(KITE, hero_points=100))


class Fight(Desk):
    @classmethod
    def of(cls, hero, spending=0):
        fight = cls(EncounterFactory(campaign=hero.campaign), hero.owner)
        fight.add(hero)
        fight.play(Start())
        if spending:
            fight.spend(spending)
        return fight

    def spend(self, points):
        self.play(Harm((self["Kite"],), "hero-points", points))

    def pay(self, **data):
        if not self.fight.over:
            self.play(Finish())
        url = reverse("encounters:settle_hero_points", args=[self.encounter.campaign_id, self.pk])
        self.client.post(url, data)

    @property
    def left(self):
        return self.combatant("Kite").condition.hero_points

    @property
    def on_the_sheet(self):
        return self.encounter.campaign.heroes.get().document.get("hero_points", 0)

    @property
    def summary(self):
        return words(self.client.get(reverse("encounters:summary", args=[self.pk])))


def travelled(campaign, gm, change=lambda file: None):
    file = json.loads(gzip.decompress(export_campaign(campaign, gm)))
    change(file)
    new = import_campaign(json.dumps(file).encode(), gm).campaign
    return [Fight(each, gm) for each in new.encounters.order_by("pk")]


def test_what_was_paid_and_what_was_not_travel_in_a_campaign_file(kite, gm):
    Fight.of(kite, 34).pay()
    Fight.of(kite, 10).play(Finish())
    Fight.of(kite, 1)
    paid, unpaid, running = travelled(kite.campaign, gm)
    assert (PAY in paid.summary, PAY in unpaid.summary, running.left) == (False, True, 100 - 34 - 10 - 1)
    paid.pay(), unpaid.pay()
    assert paid.on_the_sheet == 100 - 34 - 10


@pytest.mark.parametrize("damage", [{"encounter": 1}, {"character": "nobody"}])
def test_a_payment_for_something_that_is_not_in_the_file_is_refused(kite, gm, damage):
    Fight.of(kite, 34).pay()
    with pytest.raises(Unreadable, match="damaged, in the payments"):
        travelled(kite.campaign, gm, lambda file: file["payments"][0].update(damage))


@pytest.mark.parametrize("spent", [34, 80])
def test_a_paid_fight_that_is_reopened_and_refreshed_is_not_charged_again(kite, spent):
    fight = Fight.of(kite, spent)
    fight.pay()
    fight.undo()
    fight.post("refresh", who=fight["Kite"])
    assert fight.left == 100 - spent
    fight.spend(2)
    fight.pay()
    assert fight.on_the_sheet == 100 - spent - 2


def test_spending_that_is_undone_after_it_was_paid_for_comes_back(kite):
    fight = Fight.of(kite, 34)
    fight.pay()
    fight.undo(), fight.undo()
    assert (fight.left, Fight.of(kite).left) == (100, 100)
    fight.play(Finish())
    assert "Kite gets back 34" in fight.summary
    fight.pay()
    assert fight.on_the_sheet == 100


def test_a_second_fight_starts_without_what_the_first_has_not_paid_for(kite):
    first = Fight.of(kite, 34)
    first.play(Finish())
    second = Fight.of(kite, 6)
    assert second.left == 60
    tab = words(first.client.get(reverse("encounters:hero_points", args=[kite.campaign_id])))
    assert f"Kite 100 spent 34 in {first.encounter} spent 6 in {second.encounter} 60" in tab
    first.pay()
    assert (second.left, second.on_the_sheet) == (60, 66)
    second.pay()
    assert second.on_the_sheet == 60


def test_two_open_fights_share_the_balance(kite):
    first, second = Fight.of(kite), Fight.of(kite)
    first.spend(70)
    second.spend(50)  # which takes the 30 that are left
    assert (first.left, second.left) == (0, 0)
    first.undo()
    assert (first.left, second.left) == (70, 70)
    second.undo()
    assert (first.left, second.left) == (100, 100)


@pytest.mark.parametrize("how", ["written off", "binned"])
def test_a_practice_fight_costs_nothing(kite, how):
    practice, real = Fight.of(kite, 34), Fight.of(kite)
    assert real.left == 66
    if how == "binned":
        practice.client.post(reverse("encounters:shelve", args=[practice.pk]), {"shelf": "bin"})
    else:
        practice.pay(write_off="")
        assert PAY not in practice.summary
    assert (real.left, real.on_the_sheet) == (100, 100)


def test_restoring_an_old_version_of_the_sheet_refunds_nothing(kite, gm):
    fight = Fight.of(kite, 34)
    fight.pay()
    history.restore(kite.revisions.get(number=1), gm)
    assert fight.on_the_sheet == 66


def test_a_prepared_fight_and_a_copy_show_what_is_left(kite, gm):
    waiting = Fight(EncounterFactory(campaign=kite.campaign), gm)
    waiting.add(kite)
    Fight.of(kite, 34).pay()
    running = Fight.of(kite, 6)
    running.client.post(reverse("encounters:copy", args=[running.pk]))
    for each in (waiting, Fight(kite.campaign.encounters.latest("pk"), gm)):
        shown = as_of_today(TRACKER_PLUGINS["megs"], each.encounter, each.fight)
        assert shown.present[0].condition.hero_points == 100 - 34 - 6


def test_every_page_shows_what_is_left(kite, gm):
    def begin_play(draft):
        draft.document = replace(draft.document, budget=1, in_play=InPlay(start=draft.document))

    def shown():
        pages = [
            reverse("characters:party", args=[kite.campaign_id]),
            kite.campaign.get_absolute_url(),
            reverse("characters:heroes"),
            *(
                reverse(f"characters:{page}", args=[kite.pk])
                for page in ("print_hero", "review", "share_hero")
            ),
            kite.get_absolute_url(),
        ]
        return [set(re.findall(r"\b7\d\d\d\b", words(fight.client.get(page)))) for page in pages]

    write_block(kite.pk, gm, begin_play, Kind.RULING)
    hero_points.award(Visitor(gm, gm=True), [kite], 7777 - 100, "rich")
    fight = Fight.of(kite, 34)
    assert shown() == [{"7743"}] * 7
    assert "after 34 spent in a fight" in words(fight.client.get(kite.get_absolute_url()))
    fight.pay()
    assert "Paid. Hero Points now: Kite 7743." in fight.summary
    fight.undo(), fight.undo()
    assert shown() == [{"7777"}] * 7
    assert "with 34 from a fight" in words(fight.client.get(kite.get_absolute_url()))


@pytest.mark.parametrize(
    ("slip", "said", "meant", "left"),
    [({"write_off": ""}, "not charged", {}, 66), ({}, "paid", {"write_off": ""}, 100)],
)
def test_settling_can_be_undone(kite, slip, said, meant, left):
    fight, other = Fight.of(kite, 34), Fight.of(kite)
    fight.pay(**slip)
    assert f"Hero Points {said}" in fight.summary
    fight.pay(undo=""), fight.pay(undo="")
    assert (PAY in fight.summary, fight.on_the_sheet, other.left) == (True, 100, 66)
    fight.pay(**meant)
    assert (fight.on_the_sheet, other.left) == (left, left)


def test_undoing_a_payment_gives_back_only_what_the_sheet_had(kite, gm):
    fight = Fight.of(kite, 34)
    fight.play(Finish())
    hero_points.award(Visitor(gm, gm=True), [kite], -80, "too many")
    fight.pay()
    (fight,) = travelled(kite.campaign, gm)
    assert fight.on_the_sheet == 0
    fight.pay(undo="")
    assert fight.on_the_sheet == 20


def test_a_fight_settled_with_no_record_of_what_was_taken_cannot_be_undone(kite):
    fight = Fight.of(kite, 34)
    fight.play(Finish())
    fight.encounter.payments.update(paid=34)  # as charging nothing used to be stored
    assert "settle it again" not in fight.summary
    fight.pay(undo="")
    assert (PAY in fight.summary, fight.on_the_sheet) == (False, 100)


def test_a_fight_that_cost_nothing_counts_again_while_it_is_reopened(kite, gm):
    fight, other = Fight.of(kite, 34), Fight.of(kite)
    fight.pay(write_off="")
    assert travelled(kite.campaign, gm)[1].left == 100
    fight.undo()
    assert (fight.left, fight.combatant("Kite").condition.purse, other.left) == (66, 100, 66)
    fight.play(Finish())
    assert (PAY in fight.summary, other.left) == (False, 100)
    fight.undo(), fight.undo()  # which must not give back what was never taken
    assert (fight.left, other.left) == (100, 100)


def test_an_award_is_taken_back_with_a_minus_sign(kite, gm, client):
    client.force_login(gm)
    url = reverse("encounters:hero_points", args=[kite.campaign_id])
    for points, said in ((500, "Kite 600."), (-450, "Taken back. Hero Points now: Kite 150."), (0, "than 0")):
        given = {"points": points, "heroes": kite.pk, "request_id": f"of{points}"}
        assert said in words(client.post(url, given, follow=True))
        client.post(url, given)  # as when an answer is lost
    table = client.get(reverse("encounters:table", args=[kite.campaign_id])).text
    told = re.findall(r"(?:Awarded|Taken back): [^<]*", table)
    assert sorted(told) == ["Awarded: 500 Hero Points to Kite.", "Taken back: 450 Hero Points from Kite."]


def test_the_set_up_and_the_forecast_name_a_hero_who_has_not_begun_play(kite, gm):
    wren = BlockFactory(owner=gm, campaign=kite.campaign, block=replace(new_block("Wren"), budget=450))
    fight = Fight(EncounterFactory(campaign=kite.campaign), gm)
    fight.add(kite), fight.add(wren)
    fight.add(BlockFactory(owner=gm, campaign=kite.campaign, gms_own=True), side=Side.FOES)
    pages = fight.encounter.get_absolute_url(), reverse("encounters:forecast", args=[fight.pk])

    def named():
        return [
            re.findall(r">([^<>]*) ha(?:s|ve) no Hero Points", fight.client.get(each).text) for each in pages
        ]

    assert named() == [["Wren"], ["Wren"]]
    fight.client.post(f"{wren.get_absolute_url()}set/hero.stage/", {"value": "in play"})
    assert named() == [[], []]

"""Rolls between fights. Arc Lamp has DEX 2d6+1. Kite has DEX 9, INT 7 and 30 Hero Points."""

import json
import re
from functools import partial
from html import unescape
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from encounters import stored
from encounters.campaign_file.log import checked_log_entry, pack_log
from encounters.campaign_log.reading import data_of
from encounters.demo import create_demo
from encounters.models import CampaignEntry, Screen
from encounters.rolls.calls import MAX_OPEN_CALLS
from encounters.rolls.cast import between_fights
from encounters.storage.reading import fight_of
from encounters.systems import TRACKER_PLUGINS
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.checks import CheckTerms, Difficulty
from rules.engine.fight.rolls import Dice
from rules.engine.fight.turns import Finish, Start
from rules.engine.megs.sheet.blockfile import load_block
from tests.encounters.campaign_log.table import AtTable
from tests.encounters.tracker.desk import Desk
from tests.factories.accounts import UserFactory
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.factories.megs import OX, BlockFactory

pytestmark = pytest.mark.django_db
GAMES = pytest.mark.parametrize("system", ["weghero", "megs"])


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("<", " <"))).split())


class Seat(AtTable):
    def roll(self, who, trait="dex", **fields):
        fields = {"who": getattr(who, "pk", who), "trait": trait, "go": "1", **fields}
        return self.post("table_roll", {f"roll-{name}": value for name, value in fields.items()})

    def preview(self, **fields):
        return words(self.get(**{f"roll-{name}": value for name, value in fields.items()}))

    def ask(self, trait="DEX", go="ask", **fields):
        fields = {"trait": trait, "go": go, **fields}
        return self.post("table_ask", {f"ask-{name}": value for name, value in fields.items()})

    def answer(self, place, **fields):
        key = self.campaign.log_entries.filter(kind="called").latest("number").key
        typed = {f"answer-{key}-{place}-{name}": value for name, value in fields.items()}
        return self.post("table_answer", {"call": key, "place": place, **typed})

    @property
    def log(self):
        return self.get("table_export").text


def seated(system="weghero", **options):
    gm, priya, quinn = UserFactory.create_batch(3)
    campaign = CampaignFactory(gm=gm, players=[priya, quinn], system=system, options=options)
    if system == "megs":
        hero, other = (
            BlockFactory(owner=priya, campaign=campaign),
            BlockFactory(owner=quinn, campaign=campaign, block=OX),
        )
        foe = BlockFactory(
            owner=gm, campaign=campaign, gms_own=True, block=msgspec.structs.replace(OX, name="Shade")
        )
    else:
        hero = HeroFactory(owner=priya, campaign=campaign, document=arc_lamp())
        other = HeroFactory(owner=quinn, campaign=campaign, name="Ox")
        foe = HeroFactory(owner=gm, campaign=campaign, gms_own=True, name="Shade")
    seats = {name: Seat(campaign, user) for name, user in (("gm", gm), ("priya", priya), ("quinn", quinn))}
    tv = reverse("encounters:screen", args=[Screen.objects.create(campaign=campaign).token])
    return SimpleNamespace(campaign=campaign, hero=hero, other=other, foe=foe, tv=tv, gm_user=gm, **seats)


def newest(table):
    return table.campaign.log_entries.latest("number")


def all_sent_to_players(table):
    pages = [each.get(view) for each in (table.priya, table.quinn) for view in ("table", "table_export")]
    pages += [Client().get(table.tv), table.priya.client.get(reverse("encounters:call"))]
    pages.append(table.priya.client.get(reverse("encounters:play_sheet", args=[table.hero.pk])))
    assert {page.status_code for page in pages} == {200}
    return [re.sub(r"\b\w{64}\b", "CSRF", page.text) for page in pages]


def hero_points(hero):
    hero.refresh_from_db()
    return load_block(hero.document).hero_points


@pytest.mark.parametrize(("modifier", "odds"), [("", "28%"), ("+1", "42%"), ("−1D", "0%")])
def test_the_odds_come_before_the_roll(modifier, odds):
    # 10 takes 9 on two dice (10 in 36), or 8 with one more pip (15 in 36). One die cannot make it.
    assert f" {odds} to succeed" in seated().priya.preview(trait="dex", difficulty="10", modifier=modifier)


@pytest.mark.parametrize(
    ("total", "outcome"), [(9, "Failure by 1"), (10, "Success on a tie"), (13, "Success by 3")]
)
def test_a_roll_reaches_the_whole_table(total, outcome):
    table = seated()
    assert table.priya.roll(table.hero, difficulty="10", roll=total).status_code == 200
    assert f"DEX against Easy (10): 2d6+1 (typed) = {total}, {outcome}" in table.quinn.log
    assert outcome in words(Client().get(table.tv))


@pytest.mark.parametrize(
    ("method", "fails", "succeeds", "outcome"),
    [
        ("standard", 10, 13, "Success with 3 RAPs"),  # EV 9 − RV 9, 2 to spare, and 9 ÷ 6
        ("realistic", 6, 9, "Success with 3 RAPs"),
        ("big-action", 12, 15, "Success with 3 RAPs"),
        ("tables", 10, 11, "Success"),
        ("underground", 2, 999, "Success with Grade A"),
    ],
)
def test_megs_rolls_by_the_campaigns_method(method, fails, succeeds, outcome):
    table = seated("megs", method=method)
    for total, expected in (fails, "Failure"), (succeeds, outcome):
        table.priya.roll(table.hero, difficulty="9", roll=total)
        assert f"= {total}, {expected}" in table.quinn.log


def test_hero_points_raise_the_roll_and_come_off_the_sheet_once():
    table = seated("megs")
    sent = {"roll-trait": "dex", "roll-difficulty": "9", "roll-av_points": "2", "roll-roll": "9"}
    for _ in range(2):
        table.priya.post("table_roll", sent, **{"X-Request-Id": "once"})
    assert table.quinn.log.count("= 9, Hero Points on AV: 2, Success") == 1  # AV 11 needs 9
    assert hero_points(table.hero) == 28
    assert table.priya.roll(table.hero, av_points="10").status_code == 422  # more than doubles it
    assert table.gm.roll(table.hero, av_points="1", secret="on").status_code == 422
    assert "has 0 Hero Points left" in words(table.quinn.roll(table.other, av_points="1"))
    assert (hero_points(table.hero), table.campaign.log_entries.count()) == (28, 1)


def test_a_roll_can_oppose_an_earlier_one():
    table = seated()
    table.gm.roll(table.foe, roll=10)
    against = f"{newest(table).key}:0"
    assert "28% to succeed" in table.priya.preview(trait="dex", against=against)
    table.priya.roll(table.hero, against=against, roll=12)
    assert "DEX against Shade’s DEX (10): 2d6+1 (typed) = 12, Success by 2" in table.quinn.log


def test_opposing_a_megs_foe_shows_none_of_its_sheet():
    table = seated("megs")
    table.gm.roll(table.foe, "str", roll=11)
    against = f"{newest(table).key}:0"
    assert "to succeed" not in table.priya.preview(trait="dex", against=against)
    table.priya.roll(table.hero, against=against, roll=13)  # STR 12 leaves her needing 14
    table.gm.roll(table.hero, against=f"rival:{table.foe.pk}", rival_trait="str", roll=14)
    assert re.findall("Failure|Success", table.priya.log) == ["Failure", "Success"]
    assert re.search("STR 12|OV 12", table.gm.text)
    assert not re.search("STR 12|[AOER]V 12", table.priya.text + Client().get(table.tv).text)


@GAMES
@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("difficulty", "hard"),
        ("difficulty", "9" * 5000),
        ("modifier", "x"),
        ("roll", "-1"),
        ("trait", "nope"),
    ],
    ids=lambda each: each[:10],
)
def test_a_mistake_is_shown_beside_its_field(system, field, text):
    table = seated(system)
    response = table.priya.roll(table.hero, **{field: text})
    assert response.status_code == 422
    assert re.search(rf'id="roll-{field}[-\d]*-error"', response.text)
    assert not table.campaign.log_entries.exists()


def test_a_player_rolls_only_for_their_own_and_never_in_secret():
    table = seated()
    assert table.priya.roll(table.other).status_code == table.priya.roll(table.foe).status_code == 422
    assert table.priya.roll(table.hero, against=f"rival:{table.foe.pk}").status_code == 422
    assert table.priya.roll(table.hero, secret="on").status_code == 409
    assert not table.campaign.log_entries.exists()


@GAMES
def test_a_call_gathers_one_answer_from_each_hero(system):
    table = seated(system)
    table.gm.ask(difficulty="9")
    assert "The GM asks for DEX against 9" in words(table.quinn.get())
    assert "to succeed" in words(table.quinn.get())
    assert table.quinn.answer(0).status_code == 409
    assert table.priya.answer(0, roll=11).status_code == 200
    assert "already rolled" in words(table.priya.answer(0, roll=12))
    assert "The GM asks" not in table.priya.text
    table.gm.answer(1, roll=3)
    assert re.findall(r"= (\d+), (\w+)", table.quinn.log) == [("11", "Success"), ("3", "Failure")]
    assert not table.campaign.log_entries.get().waiting


def test_a_call_to_some_heroes_can_be_closed_and_opened_again():
    table = seated()
    table.gm.ask("Deduction", hero=[table.other.pk])
    assert "The GM asks" not in table.priya.text
    table.gm.post("table_call", {"call": newest(table).key, "do": "close"})
    assert table.quinn.answer(0).status_code == 409
    assert "Ox: did not roll" in table.quinn.log
    table.gm.post("table_call", {"call": newest(table).key, "do": "reopen"})
    assert table.quinn.answer(0).status_code == 200
    statuses = [table.gm.ask().status_code for _ in range(MAX_OPEN_CALLS + 1)]
    assert statuses == [200] * MAX_OPEN_CALLS + [422]


@GAMES
def test_players_are_sent_the_same_whatever_the_secret_difficulty(system):
    table = seated(system)
    table.gm.ask(difficulty="1", hidden="on")
    key, call, sent = newest(table).key, data_of(newest(table)), []
    for number in 1, 77:  # one that she beats, and one that she does not
        difficulty = msgspec.structs.replace(call.difficulty, number=number)
        CampaignEntry.objects.update(data=stored.dump(msgspec.structs.replace(call, difficulty=difficulty)))
        pages = [
            *all_sent_to_players(table),
            table.priya.answer(0, roll=11).text,
            *all_sent_to_players(table),
        ]
        sent.append([re.sub(r'revision(="|=)\w+', "", page) for page in pages])
    assert sent[0] == sent[1]
    table.gm.post("table_call", {"call": key, "do": "tell"})
    assert re.search("against 77\n.*= 11, Failure", table.quinn.log)


@GAMES
def test_secret_rolls_change_no_byte_for_players_until_revealed(system):
    table = seated(system)
    desk = Desk(EncounterFactory(campaign=table.campaign), table.gm_user)
    desk.add(table.foe, initiative=10)
    desk.add(table.hero, initiative=5)
    desk.play(Start(keep_order=True))

    def sent():
        fight = table.priya.client.get(reverse("encounters:live", args=[desk.pk]))
        return [*all_sent_to_players(table), fight.text]

    before, in_fight = sent(), reverse("encounters:secret_roll", args=[desk.pk])
    assert table.gm.ask(go="secret", difficulty="10").status_code == 200
    assert table.gm.roll("dice", code="1d20", secret="on").status_code == 200
    assert table.gm.roll(table.hero, secret="on").status_code == 200
    rolled = table.gm.client.post(
        in_fight, {"roll-who": desk["Shade"], "roll-trait": "dex", "roll-roll": "11"}
    )
    assert re.search(r'roll-total">11<', rolled.text)
    assert sent() == before
    against = f"{newest(table).key}:0"
    assert table.priya.roll(table.hero, against=against).status_code == 422
    assert table.gm.roll(table.hero, against=against).status_code == 422
    table.gm.do("reveal", newest(table).key)
    assert re.search("Shade.*= 11", table.priya.log)


@pytest.mark.parametrize(
    ("system", "options", "skill", "total", "answer"),
    [
        ("weghero", {}, "Interrogation", 6, "Success"),  # nobody has it, so Ox rolls the stat
        ("weghero", {}, "Deduction", 6, "Success"),
        ("weghero", {"trained_only": ["deduction"]}, "Deduction", 6, "Failure"),
        ("megs", {}, "Detective", 16, "Failure"),  # INT 3 against 5 and two shifts: 9 − 3 + 11
        ("megs", {}, "Detective", 17, "Success"),
    ],
)
def test_a_hero_is_asked_for_a_skill_that_they_lack(system, options, skill, total, answer):
    table = seated(system, **options)
    table.gm.ask(skill, difficulty="5", hero=[table.other.pk])
    table.quinn.answer(0, roll=total)
    assert re.search(f"Ox: .*{answer}", table.quinn.log)


@GAMES
def test_every_trait_of_a_demo_character_rolls(system):
    heroes = list(create_demo(UserFactory(), system).campaign.heroes.all())
    rules, rolled = TRACKER_PLUGINS[system].check_rules, []
    for each in between_fights(heroes):
        for trait in rules.traits(each.roller):
            dice = Dice(Random(1), {"roll": 9}, hands={each.roller.who})
            rolled.append(rules.roll(each.roller, CheckTerms(trait, Difficulty(10)), dice))
    assert {each.made.total for each in rolled if each.made and each.made.rating} == {9}
    assert {each.success for each in rolled} <= {True, False}


@GAMES
def test_anyone_in_a_fight_can_roll_in_secret(system, client):
    """The demo has thugs, bystanders and a vehicle."""
    encounter = create_demo(gm := UserFactory(), system)
    client.force_login(gm)
    everyone, address = fight_of(encounter).order, reverse("encounters:secret_roll", args=[encounter.pk])
    for who in everyone:
        sent = {"roll-who": who, "roll-trait": "str", "roll-against": f"rival:{everyone[0]}"}
        client.post(
            address, sent | {"roll-against": "", "roll-difficulty": "5"} if who == everyone[0] else sent
        )
    assert encounter.campaign.log_entries.filter(kind="roll", secret=True).count() == len(everyone)


@pytest.mark.parametrize(("code", "status"), [("99d100+3", 200), ("100d8", 422), ("1d101", 422), ("", 422)])
def test_plain_dice_have_limits(code, status):
    assert seated().priya.roll("dice", code=code).status_code == status


def test_a_tap_on_the_sheet_goes_to_the_log():
    table = seated()
    table.priya.client.post(reverse("encounters:roll", args=[table.hero.pk]), {"line": "deduction"})
    assert "Deduction: 1d6+2" in table.quinn.log
    villain = table.gm.client.get(reverse("encounters:play_sheet", args=[table.foe.pk])).text
    assert 'name="roll-secret" checked' in villain


def test_a_hero_in_no_campaign_can_roll(client):
    hero = BlockFactory()
    client.force_login(hero.owner)
    sent = {"roll-trait": "dex", "roll-difficulty": "9", "roll-av_points": "1", "roll-roll": "10"}
    assert "Success" in client.post(reverse("encounters:roll", args=[hero.pk]), sent).text
    assert hero_points(hero) == 29
    assert not CampaignEntry.objects.exists()


@GAMES
def test_rolls_come_back_from_a_file_and_broken_ones_are_refused(system):
    table = seated(system)
    table.gm.roll(table.foe, against=f"rival:{table.hero.pk}", modifier="+1")
    table.gm.ask(difficulty="9", hidden="on")
    table.priya.answer(0)
    roll, call = packed = list(pack_log(table.campaign, str, []))
    rows = table.campaign.log_entries.order_by("number")
    assert [checked_log_entry(each, str, []).data for each in packed] == [row.data for row in rows]
    twice = json.loads(bytes(call.data))["asked"][:1] * 2
    for entry, change in (
        (roll, {"attempt": {"result": {"made": None}}}),
        (roll, {"opponent": None}),
        (call, {"asked": twice}),
        (call, {"difficulty": None}),
    ):
        data = msgspec.Raw(json.dumps(json.loads(bytes(entry.data)) | change))
        with pytest.raises(Unreadable):
            checked_log_entry(msgspec.structs.replace(entry, data=data), str, [])


def test_the_start_and_the_end_of_a_fight_close_the_calls_that_are_open():
    table = seated()
    desk = Desk(EncounterFactory(campaign=table.campaign), table.gm_user)
    table.gm.ask()
    desk.thug("Ogre: STR 3d6", 5)
    assert "The GM asks" in table.priya.text
    for command in (Start(), Finish()):
        table.gm.ask()
        table.priya.answer(0, roll=11)
        desk.play(command)
        assert "The GM asks" not in table.quinn.text
        assert "has yet to roll" not in table.quinn.log
    assert table.quinn.log.count("= 11") == 2
    assert "tv-order" in Client().get(table.tv).text


def test_an_older_call_does_not_come_back_on_the_tv():
    table = seated()
    table.gm.ask("Deduction")
    table.gm.ask(hero=[table.hero.pk])
    table.priya.answer(0)
    assert Client().get(table.tv).context["lead"].key == newest(table).key


@GAMES
def test_the_preview_warns_of_a_total_that_the_dice_cannot_make(system, gm, player):
    campaign = CampaignFactory(system=system, gm=gm, players=[player])
    factory = BlockFactory if system == "megs" else partial(HeroFactory, document=arc_lamp())
    hero, seat = factory(owner=player, campaign=campaign), Seat(campaign, player)
    warning = "2D10 makes 2 or more." if system == "megs" else "2d6+1 makes 3 to 13."
    for total, is_warned in (1, True), (7, False):
        page = seat.get(**{"roll-who": hero.pk, "roll-trait": "dex", "roll-roll": total})
        assert (warning in page.text) == is_warned


@GAMES
def test_the_cards_of_a_table_page_share_each_heros_roller(system, monkeypatch):
    table, worked_out = seated(system), []
    table.gm.ask()

    def watched(heroes):
        worked_out.extend(heroes)
        return between_fights(heroes)

    monkeypatch.setattr("encounters.campaign_log.visit.between_fights", watched)
    table.gm.preview(who=table.hero.pk, against=f"rival:{table.foe.pk}")
    assert sorted(hero.pk for hero in worked_out) == [table.hero.pk, table.other.pk, table.foe.pk]

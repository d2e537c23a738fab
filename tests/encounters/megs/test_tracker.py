"""MEGS through the shared tracker, over HTTP. Kite is up, then Ox."""

import re
from urllib.parse import urljoin

import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.models import Campaign
from encounters.demo import create_demo
from encounters.models import Screen
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import SetMeter
from rules.engine.fight.turns import Finish
from rules.engine.megs.combat.actions import Brace, Hasten, JustRoll, Recover
from rules.engine.megs.combat.system import MEGS
from tests.encounters.tracker.desk import Desk, words
from tests.factories.encounters import EncounterFactory
from tests.factories.megs import OX, BlockFactory


@pytest.fixture
def phone(desk, player):
    return Desk(desk.encounter, player)


def left(desk, name):
    return [meter.now for meter in MEGS.status(desk.fight, desk.combatant(name)).meters]


def test_the_odds_show_before_the_roll_but_not_to_a_player(desk, phone):
    figures = desk.look(option="physical", ov_shifts="2").odds.figures  # OV 9 against AV 9
    assert [each.value for each in figures[:2]] == ["11", "59%"]
    assert not phone.look().odds.figures


def test_every_option_can_be_played(desk):
    turn = desk.look().turn
    for choice in (*turn.handy, *turn.more):
        desk.act({"roll": 2}, option=choice.option.key)
        assert desk.up == (1, "Ox"), choice.option.label
        desk.undo()


@pytest.mark.parametrize(
    ("typed", "message"),
    [("-1", "greater than or equal to 0"), ("x", "whole number"), ("10", "at most double")],
)
def test_bad_hero_points_get_a_message_beside_their_field(desk, typed, message):
    turn = desk.look(option="physical", av_points=typed).turn
    assert message in next(each.error for each in turn.settings if each.field.name == "av_points")


def test_typed_thugs_are_hit_together_and_attack_as_a_team(desk):
    desk.thug("2 Tough: DEX 4, BODY 6, Club 5", 20)
    desk.act({"roll": 11}, option="physical", several="on", foe="Tough 1, Tough 2")
    assert left(desk, "Tough 1") == left(desk, "Tough 2") == [6 - (6 - 8 + 3 + 1), 2, 2]  # needs 6 − 9 + 11
    desk.press(Brace(who=desk["Kite"], last_ditch="never"))
    desk.act({"roll": 16}, team="2")  # needs 7 − 4 + 11
    assert left(desk, "Kite")[0] == 5 - (5 - 5 + 2)


def test_an_effect_of_the_gms_own_counts_and_ends(desk):
    desk.post("effect", name="Mired", targets=[desk["Ox"]], rounds=1, trait0="ov", by0="−3")
    assert desk.look(option="physical").odds.figures[0].value == "4"
    desk.skip(2)
    assert desk.look(option="physical").odds.figures[0].value == "7"


def test_a_player_decides_last_ditch_against_a_hidden_foe_and_learns_nothing(desk, phone, campaign, client):
    desk.play(Edit(desk["Ox"], name="Lurker", hidden=True))
    desk.skip()
    desk.act({"roll": 15})
    screen = Screen.objects.create(campaign=campaign).get_absolute_url()
    pages = [phone.get().text, client.get(screen).text]
    assert "9 RAPs against current BODY 5. Cancel 5 to stay conscious." in pages[0]
    phone.post("resume", 422, **{f"roll-last-ditch.{desk['Kite']}": 6})
    pages.append(phone.post("resume", **{f"roll-last-ditch.{desk['Kite']}": 5}).text)
    pages += [
        client.get(screen).text,
        phone.client.get(reverse("encounters:export_log", args=[desk.pk])).getvalue().decode(),
    ]
    assert left(desk, "Kite") == [1, 5, 6, 25]
    for secret in ("Lurker", desk["Lurker"], "STR 12", "OV 9 − AV"):
        assert not any(secret in page for page in pages), secret


def test_a_fallen_hero_buys_a_recovery_from_the_phone(desk, phone):
    desk.play(SetMeter(desk["Kite"], "body", 0))
    assert "Recover BODY for 15 Hero Points" in phone.get().text
    phone.press(Recover(who=desk["Kite"], pool="body"), 409)
    phone.press(Recover(who=desk["Kite"], pool="body", desperate=True), **{"roll-roll": 6})
    assert left(desk, "Kite") == [5, 5, 6, 15]


def test_a_player_prepares_and_rolls_between_turns(desk, phone):
    desk.skip()
    for command in (Hasten(who=desk["Kite"], points=5), JustRoll(desk["Kite"], "acro")):
        phone.press(command)
    phone.press(Brace(who=desk["Ox"], ov_step=1), 409)
    assert left(desk, "Kite")[3] == 25
    assert "Kite uses Acrobatics" in words(desk.get())


def test_the_gm_allows_a_rest_and_a_free_roll(desk):
    desk.play(SetMeter(desk["Ox"], "body", -2))
    desk.post("rest", who=desk["Ox"], pool="body", **{"roll-roll": 5})  # needs 2 − 8 + 11; 8 − 2 + 0 + 1
    assert left(desk, "Ox")[0] == 5
    reply = desk.post("check", who=desk["Ox"], av="dex", ev="str", ov=5, rv=9, **{"roll-roll": 12})
    assert "6 RAPs" in words(reply)  # 12 − 9 + 1 + 2
    assert desk.up == (1, "Kite")


def prepared(campaign, gm):
    later = Desk(EncounterFactory(campaign=campaign), gm)
    later.add(campaign.heroes.get(name="Kite"))
    return later


def on_the_sheet(campaign):
    return campaign.heroes.get(name="Kite").document.get("hero_points", 0)


def settle(desk, campaign):
    url = reverse("encounters:settle_hero_points", args=[campaign.pk, desk.pk])
    return words(desk.client.post(url, follow=True))


def award(desk, campaign, points, request_id="once"):
    given = {"points": points, "heroes": campaign.heroes.get(name="Kite").pk, "request_id": request_id}
    return words(desk.client.post(reverse("encounters:hero_points", args=[campaign.pk]), given, follow=True))


@pytest.mark.parametrize(("choice", "mind"), [({"carry": ""}, 2), ({}, 5)])
def test_spent_points_stay_spent_whether_injuries_carry_or_heal(desk, campaign, gm, choice, mind):
    waiting = prepared(campaign, gm)
    desk.play(SetMeter(desk["Kite"], "mind", 2))
    desk.press(Hasten(who=desk["Kite"], points=10))
    desk.press(Finish())
    assert "Kite spent 10" in words(desk.client.get(reverse("encounters:summary", args=[desk.pk])))
    assert "Kite spent" not in settle(desk, campaign)
    desk.client.post(reverse("encounters:carry_wounds", args=[desk.pk]), choice)
    assert left(waiting, "Kite") == left(prepared(campaign, gm), "Kite") == [5, mind, 6, 20]


def test_a_fight_is_paid_for_once_even_if_it_is_reopened(desk, campaign):
    desk.press(Hasten(who=desk["Kite"], points=10))
    settle(desk, campaign)
    assert on_the_sheet(campaign) == 30  # it is not over yet
    desk.press(Finish())
    award(desk, campaign, 15)
    settle(desk, campaign)
    settle(desk, campaign)
    assert on_the_sheet(campaign) == 30 + 15 - 10
    desk.undo()
    desk.press(Hasten(who=desk["Kite"], points=2))
    desk.press(Finish())
    settle(desk, campaign)
    assert on_the_sheet(campaign) == 30 + 15 - 12


def test_an_award_counts_once_and_refunds_nothing(desk, campaign, gm):
    waiting = prepared(campaign, gm)
    desk.press(Hasten(who=desk["Kite"], points=10))
    award(desk, campaign, 15)
    assert "Kite 45" in award(desk, campaign, 15)
    assert "past 9,999" in award(desk, campaign, 9990, "again")
    desk.post("refresh", who=desk["Kite"])
    assert (left(desk, "Kite")[3], left(waiting, "Kite")[3]) == (30 + 15 - 10,) * 2


FOREIGN = re.compile(
    r"\b(STUN|pips?|[OD]CV|\dd6|wound\w*|lethal|archetypes?"
    r"|disadvantages?|combat levels?|\d{3}[- ]points?)\b"
)
# Ways out to the other game, and pages that are the whole site's.
ELSEWHERE = re.compile(r"^/(odds|rules)/$|system=weghero|^/(admin|static|password)")


def test_a_megs_gm_meets_none_of_weg_heros_terms(client, stranger):
    fight = Desk(create_demo(stranger, "megs"), stranger)
    fight.post("act")
    pages = {
        name: fight.get(dialog=name).text
        for name in ("add", "harm", "effect", "table", f"who:{fight['Ballast']}")
    }
    over = Desk(
        EncounterFactory(campaign=Campaign.objects.get(system="megs", memberships__user=stranger)), stranger
    )
    over.thug("Tough", 1)
    over.post("act")
    over.press(Finish())

    client.force_login(stranger)
    waiting, kinds = ["/"], set()
    while waiting:
        url = waiting.pop()
        if ELSEWHERE.search(url) or (kind := re.sub(r"\d+", "", url)) in kinds:
            continue
        kinds.add(kind)
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        pages[url] = "" if response.streaming else response.text
        links = re.findall(r'<a [^>]*href="([^"#]+)', pages[url])
        waiting += [urljoin(url, link.replace("&amp;", "&")) for link in links if "://" not in link]
    assert len(kinds) > 25
    found = {url: set(FOREIGN.findall(words(page))) for url, page in pages.items()}
    assert {url: terms for url, terms in found.items() if terms} == {}


def test_a_multi_attack_does_not_offer_its_own_maker(desk):
    turn = desk.look(option="physical", several="on").turn
    assert (turn.several, [row.name for row, *_ in turn.candidates]) == (True, ["Ox"])


def test_a_phone_says_so_while_its_attack_waits_on_the_gm(desk, phone, campaign, gm):
    lucky = replace(OX, name="Lucky", hero_points=20)
    desk.add(BlockFactory(owner=gm, campaign=campaign, block=lucky, gms_own=True), initiative=1)
    assert "Waiting on the table" in words(phone.act({"roll": 15}, option="physical", foe="Lucky"))


def test_a_hidden_foes_hit_cannot_be_called_off_and_puts_ones_own_result_away(desk, phone):
    desk.thug("Tough: DEX 2", 1)
    desk.play(Edit(desk["Ox"], hidden=True))
    assert 'id="own-roll"' in phone.act({"roll": 3}, option="physical", foe="Tough").text
    assert "Call it off" in desk.act({"roll": 15}, foe="Kite").text
    asked = phone.get()
    assert "Last Ditch Defense" in asked.text
    assert ("Call it off" in asked.text, asked.context["may_undo"]) == (False, False)
    assert 'id="own-roll"' not in phone.post("resume", **{f"roll-last-ditch.{desk['Kite']}": 5}).text


@pytest.mark.parametrize("open_numbers", [False, True])
def test_the_tv_tells_of_points_on_both_values_and_of_the_knockback(desk, campaign, client, open_numbers):
    desk.play(Edit(desk["Ox"], revealed=open_numbers))
    desk.act({"roll": 17}, option="physical", av_points=3, ev_points=2)
    screen = words(client.get(Screen.objects.create(campaign=campaign).get_absolute_url()))
    for told in ("3 Hero Points on AV", "2 Hero Points on EV", "Ox is knocked back"):
        assert told in screen

"""Two fights that differ only in what is secret give players and the TV the same bytes."""

import re
from types import SimpleNamespace

import msgspec
import pytest
from django.db import transaction
from django.urls import get_resolver

from encounters.models import Screen
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import AddEffect, Harm, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Declare, Finish, Skip, Start
from rules.engine.weghero.combat.actions import Check
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.guarding import Abort, Defend, SetLevels
from rules.engine.weghero.fighter import Split
from tests.access.test_every_url import DOORS
from tests.encounters.table.browsing import Browser
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, hero_file

# Every page of this app that a player or the TV may open. `looks` reads them all, and `roll` reads no fight.
READ = {"list", "call", "tracker", "live", "command", "summary", "export_log", "screen", "play_sheet", "roll"}
READ |= {"slow_odds", "face", "screen_face"}  # test_faces.py asks for the last two
READ |= {"working"}  # test_long_entries.py for this
READ |= {"picture", "screen_picture"}  # and scenes/test_pictures.py for these
READ |= {"table", "table_live", "table_say", "table_entry", "table_export"}  # the first four draw one region
# These read nothing of a fight in play. What they keep secret is tested with their own features.
APART = {"demo", "import_campaign", "take_over", "delete_hero", "delete_account"}
APART |= {
    "empty_hero_bin",
    "empty_encounter_bin",
    "log_face",
    "screen_log_face",
    "table_roll",
    "table_answer",
}
APART |= {"handout", "handout_picture", "screen_handout_picture"}


def anonymized(text, known):
    """Random tokens and ids become their order of first appearance, so a change of one still shows."""
    text = re.sub(r'value="\w{64}"', "CSRF", text)
    text = re.sub(r"\b\d\d?:\d\d\b( [ap]\.m\.)?|\w+day, \w+ \d+, \d{4}", "WHEN", text)
    return re.sub(
        r"\b(?:[0-9a-f]{16}|[0-9a-f]{10})\b", lambda m: f"#{known.setdefault(m[0], len(known))}", text
    )


@pytest.fixture
def stage(campaign, gm, player, cast):
    encounter = EncounterFactory(campaign=campaign, name="Pier 9")
    return SimpleNamespace(
        gm=Sitting(encounter, gm),
        priya=Sitting(encounter, player),
        browsers=(Browser(player), Browser(cast.quinn)),
        tv=Browser(None),
        token=Screen.objects.create(campaign=campaign).token,
        campaign=campaign,
        cast=cast,
    )


def press(browser, seat, command):
    return browser.post("command", seat.pk, press=msgspec.json.encode(command).decode(), turn=seat.turn)


def looks(stage, secret):
    """All that can be read just now, and the answers to asking about someone hidden."""
    gm, priya, pk = stage.gm, stage.browsers[0], stage.gm.pk
    responses = [stage.tv.get("screen", stage.token), priya.get("play_sheet", stage.cast.arc_lamp.pk)]
    for browser in stage.browsers:
        responses += [browser.get(page, pk) for page in ("tracker", "live", "summary", "export_log")]
        responses += [browser.get("list"), browser.get("call")]
        responses += [browser.client.get(url) for url in ("/", stage.campaign.get_absolute_url())]
    responses += [priya.get(page, stage.campaign.pk) for page in ("table_live", "table_export")]
    key = re.search(r'name="plan-for" value="([^"]*)"', responses[3].text)
    aimed = {"plan-for": key[1] if key else "", "plan-option": ":punch"}
    responses += [
        priya.get(
            "live",
            pk,
            **aimed,
            **{"plan-foe": gm["Dredger"], "log-length": 2000},
            dialog=f"who:{gm['Dredger']}",
        ),
        priya.get("live", pk, **aimed, **{"plan-foe": secret}, dialog=f"who:{secret}"),
        *(priya.get("slow_odds", pk, **aimed, **{"plan-foe": who}) for who in (secret, gm["Dredger"])),
        priya.post("command", pk, do="act", turn=stage.priya.turn, **aimed, **{"plan-foe": secret}),
        priya.post("command", pk, do="act", turn="stale"),
        priya.post("command", pk, do="meter", who=gm["Dredger"], meter="stun", value=999),
        priya.post("command", pk, do="redo"),
    ]
    for who in (secret, gm["Dredger"]):
        responses += [
            press(priya, stage.priya, each) for each in (Declare(who=who, step=99), Check(who, "dex"))
        ]
    return [f"{each.status_code} {each.text}" for each in responses]


def play(stage, *, other):
    """Returns what was read after each step. In the `other` fight, all that is secret is different."""
    gm, cast, known, read = stage.gm, stage.cast, {}, []

    def either(first, second):
        return second if other else first

    def foe(document):
        return HeroFactory(owner=gm.user, campaign=stage.campaign, gms_own=True, document=document)

    def look():
        read.append([anonymized(text, known) for text in looks(stage, secret)])

    def punch(who, target, *totals):
        typed = dict(zip(("ocv", "dcv", "damage", "defense"), totals, strict=False))
        gm.play(Attack(who=who, using=":punch", targets=(target,)), typed)
        look()

    def hidden_turn():
        """However much goes on in it, nothing changes until it is over."""
        look()
        if other:
            gm.play(Check(secret, "perception"))
            gm.play(AddEffect((secret,), "Smouldering", rounds=5, obvious=True))
            gm.play(Harm((secret,), "stun", 1))
            gm.play(Attack(who=secret, using=":punch", targets=(arc_lamp,)), {"ocv": 30, "dcv": 5})
        look()
        assert read[-1] == read[-2]
        if other:
            gm.undo()
            gm.play(Attack(who=secret, using=":punch", targets=(arc_lamp,)), {"ocv": 2, "dcv": 9})
        while gm.fight.combatants[gm.fight.clock.actor].hidden:
            gm.play(either(Skip(who=gm.fight.clock.actor), Defend(who=gm.fight.clock.actor, guard="dodge")))
        look()

    dice, field = (
        either("3d6", "5d6+1"),
        either([], [{"key": "force-field", "dice": "2d6", "protects": "ed"}]),
    )
    holds = [{"id": key, "key": key, "dice": dice} for key in ("entangle", "mind-control")]
    stats = dict.fromkeys(("str", "con", "dex"), dice)
    gm.add(cast.arc_lamp, initiative=14)
    lurker = foe(hero_file(either("Shade", "Wraith"), stats=stats))
    gm.add(lurker, initiative=either(11, 12), hidden=True, copies=either(1, 3), grouped=True)
    gm.add(
        foe(hero_file("Dredger", stats=stats, combat_levels=4, powers=field + holds)), initiative=either(9, 7)
    )
    gm.add(cast.bulwark, initiative=5)
    arc_lamp, dredger, bulwark = gm["Arc Lamp"], gm["Dredger"], gm["Bulwark"]
    secret = next(each.id for each in gm.fight.present if each.hidden)
    gm.play(SetTable(TableSettings(players_act=True)))
    gm.play(Start())
    look()
    gm.play(SetLevels(who=dredger, split=either(Split(4, 0, 0), Split(0, 1, 3))))
    if other:
        gm.play(Edit(secret, name="The Pilot"))
    stage.priya.play(Attack(who=arc_lamp, using=":punch", targets=(dredger,)), {"ocv": 99})
    look()
    stage.priya.undo()
    punch(arc_lamp, dredger, 15, either(4, 9), 9, either(5, 7))
    mistake = gm.encounter.head
    hidden_turn()
    assert press(stage.browsers[0], stage.priya, Abort(arc_lamp, "dodge")).status_code == 200
    punch(dredger, bulwark, either(12, 20), 6)
    gm.resume({"damage": 12, "defense": 9})
    look()
    gm.write(lambda held: held.strike(mistake))
    punch(bulwark, dredger, 5, either(6, 18))
    hidden_turn()
    gm.play(Attack(who=dredger, using="entangle", targets=(bulwark,)), {"ocv": 9, "dcv": 4})
    look()
    gm.undo()
    typed = {"ocv": 9, "dcv": 4, "damage": either(9, 10), "defense": 5}
    gm.play(Attack(who=dredger, using="mind-control", targets=(arc_lamp,)), typed)
    look()
    gm.play(Harm((dredger,), "stun", either(40, 99)))
    gm.play(Finish())
    look()
    return read


def test_players_and_the_tv_cannot_tell_two_such_fights_apart(stage):
    fights = []
    for other in (False, True):
        with transaction.atomic():
            fights.append(play(stage, other=other))
            transaction.set_rollback(True)
    for step, (first, second) in enumerate(zip(*fights, strict=True)):
        for place, (one, another) in enumerate(zip(first, second, strict=True)):
            assert one.splitlines() == another.splitlines(), (step, place)
    everything = "".join(text for step in fights[1] for text in step)
    assert not re.search("Wraith|The Pilot|Smouldering|5d6", everything)
    assert "Dredger punches Bulwark" in everything


def test_that_comparison_reads_every_page_that_a_player_may():
    ours = get_resolver().namespace_dict["encounters"][1].reverse_dict
    open_to_players = {door.name.partition(":")[2] for door in DOORS if "player" in door.allowed}
    assert {name for name in open_to_players if name in ours} - APART == READ


def test_a_revealed_foes_numbers_do_show(table, player):
    def page():
        return Browser(player).get("live", table.gm.pk).text

    table.gm.play(Harm((table.gm["Dredger"],), "stun", 5))
    assert "<b>13</b>" not in page()
    table.gm.play(Edit(table.gm["Dredger"], revealed=True))
    assert "<b>13</b>" in page()

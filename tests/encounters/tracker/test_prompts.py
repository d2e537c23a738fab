"""What the tracker asks, offers and says about the entries that need more than a pool."""

import re

import pytest

from rules.engine.fight.roster import Edit, Join
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import Side, TableSettings
from rules.engine.weghero.combat.guarding import ShieldAlly
from tests.encounters.tracker.desk import Desk, words
from tests.rules.fight.game import fighter, power
from tests.rules.weghero.sheet.building import modifier

HIT = {"ocv": 20, "dcv": 5, "damage": 12, "defense": 10}
FIRE = power("energy-blast", "4d6", descriptors=["fire"])
RUNNER = {"skills": {"running": 9}}


@pytest.fixture
def scene(empty, player):
    """The player's Wren is up, then the foes Ogre and Troll. Players take their own turns."""

    def scene(wren=None, ogre=None):
        empty.play(
            Join(sheet=wren or fighter(), name="Wren", side=Side.HEROES, player=player.pk, initiative=9)
        )
        empty.play(Join(sheet=ogre or fighter(**RUNNER), name="Ogre", side=Side.FOES, initiative=5))
        empty.play(Join(sheet=fighter(**RUNNER), name="Troll", side=Side.FOES, initiative=1))
        empty.play(SetTable(TableSettings(players_act=True)))
        empty.post("act")
        return empty, Desk(empty.encounter, player)

    return scene


def answers(desk, **choices):
    questions = desk.look(**choices).turn.questions
    return {each.offer.label: each.offer.command for asked in questions for each in asked.answers}


def test_a_player_adds_a_deadly_blow_with_one_click(scene):
    _, phone = scene(fighter(talents=[{"key": "deadly-blow", "levels": 1}]))
    assert (phone.pools()[1], answers(phone, option=":dodge")) == ("3d6", {})
    phone.press(answers(phone)["Add it"])
    assert (phone.pools()[1], answers(phone)) == ("4d6", {})


def test_a_condition_is_asked_about_and_is_a_switch_on_the_row(scene):
    desk, phone = scene(fighter(power("energy-blast", "4d6", "conditional-power")))
    fails = answers(phone)["It fails"]
    phone.press(fails)
    assert "stopped by" in str(phone.look(option="energy-blast").refusal)
    assert (list(answers(phone)), list(answers(desk))) == ([], ["It works again"])
    assert f"{fails.condition}: the power works" in words(desk.get(dialog=f"who:{desk['Wren']}"))
    desk.post("limitation", who=desk["Wren"], condition=fails.condition, works="on")
    assert phone.look(option="energy-blast").refusal is None


def test_only_the_gm_is_asked_about_a_rage_or_shown_the_notes(scene):
    troubles = [{"key": "enraged", "subject": "Mockery"}]
    desk, phone = scene(ogre=fighter(disadvantages=troubles, notes="Flees at dawn"))
    desk.play(Edit(desk["Ogre"], revealed=True))
    desk.act(HIT, foe="Ogre")
    assert desk.look().turn.briefing == ["Flees at dawn", "Enraged: Mockery"]
    assert not re.search("Mockery|dawn", phone.get().text)
    (asked,) = desk.look().turn.questions
    yes = asked.answers[0]
    desk.press(yes.offer.command, **{yes.rolls[0].name: 18})
    assert ("Enraged" in phone.row("Ogre"), answers(desk)) == (True, {})


def test_the_sheet_shows_what_could_help_a_roll(scene):
    _, phone = scene(fighter(talents=[{"key": "eidetic-memory"}, {"key": "comeliness", "levels": 3}]))
    (own,) = phone.get().context["own"]
    assert "Eidetic Memory may help" in words(phone.get())
    phone.press(own.questions[0].answers[0].offer.command)
    assert "Roll PRE 4d6" in phone.get().text


def test_each_target_of_an_area_can_dive(scene):
    desk, _ = scene(fighter(power("energy-blast", "4d6", "area-of-effect")))
    ogre, troll = desk.look(foe="Ogre, Troll").turn.reactions
    assert [(each.offer.group, each.offer.label) for each in (ogre, troll)] == [
        ("Dive for cover", "Ogre"),
        ("Dive for cover", "Troll"),
    ]
    desk.press(ogre.offer.command, **{"roll-dive": 10})
    assert "Ogre: no effect (a dive for cover)" in desk.look(foe="Ogre, Troll").odds.notes


def test_no_two_offers_share_an_id(scene):
    desk, phone = scene()
    desk.play(Join(sheet=fighter(), name="Troll", side=Side.FOES, copies=2))
    desk.play(Join(sheet=fighter(), name="Pal", side=Side.HEROES, copies=2, initiative=2))
    desk.skip()
    for page in (desk.get(dialog=f"who:{desk['Wren']}"), phone.get()):
        ids = re.findall(r' id="([^"]*offer[^"]+)"', page.text)
        assert ("Shield someone" in page.text, [each for each in ids if ids.count(each) > 1]) == (True, [])


def test_a_shielders_numbers_stay_out_of_a_players_odds(scene):
    desk, phone = scene()
    desk.play(Edit(desk["Ogre"], revealed=True))
    assert phone.look(foe="Ogre").odds.figures
    desk.press(ShieldAlly(desk["Troll"], desk["Ogre"]))
    assert not phone.look(foe="Ogre", advice="on").odds.figures
    assert "Counts Troll taking the hit." in desk.look(foe="Ogre").odds.notes
    desk.play(Edit(desk["Ogre"], hidden=True))
    assert "Ogre" not in phone.get().text


@pytest.mark.parametrize(
    ("wren", "ogre", "option", "said"),
    [
        (
            [FIRE],
            {"disadvantages": [{"key": "vulnerability", "descriptors": ["fire"]}]},
            "",
            "Counts Vulnerability",
        ),
        ([power("energy-blast", "4d6", "penetrating")], {}, "", "Counts Penetrating, at least 4 STUN."),
        ([power("energy-blast", "4d6", "continuous")], {}, "", "Leaves out its later rounds."),
        ([FIRE], {"powers": [power("absorption", "2d6")]}, "", "Leaves out Ogre’s Absorption."),
        ([power("luck", "1d6")], {}, "", "Leaves out Wren’s Luck."),
        ([power("luck", "1d6")], {}, ":skill", "Leaves out Wren’s Luck."),
        ([], {"powers": [power("energy-blast", "2d6", "damage-shield")]}, "", "Energy Blast striking back."),
        ([], {}, ":maneuver/move-through", "Leaves out the Move Through’s recoil."),
        (
            [FIRE],
            {"powers": [power("desolidification", None, "always-on")]},
            "",
            "stopped by Desolidification.",
        ),
    ],
)
def test_the_odds_say_what_they_count_and_leave_out(scene, wren, ogre, option, said):
    desk, _ = scene(fighter(*wren), fighter(**ogre))
    assert said in " ".join(desk.look(foe="Ogre", option=option).odds.notes)


def test_the_ticks_follow_the_attack_that_a_maneuver_is_made_with(scene):
    touch = power("energy-blast", "2d6", "no-range", "no-normal-defense")
    desk, _ = scene(fighter(touch))

    def ticks(using):
        settings = desk.look(option=":maneuver/move-by", foe="Ogre", **{"with": using}).turn.settings
        return [each.field.name for each in settings if each.field.name.startswith("immune")]

    assert (ticks(":punch"), ticks("energy-blast")) == ([], [f"immune-{desk['Ogre']}"])


def test_a_slow_power_is_begun_and_goes_off_with_an_action_of_its_own(scene):
    desk, _ = scene(fighter(power("energy-blast", "4d6", "extra-time")))
    begun = desk.look().turn
    assert (begun.option.verb, begun.reactions) == ("Begin", [])
    assert "Wren begins Energy Blast" in words(desk.act())
    desk.skip(2)
    turn = desk.look().turn
    assert (turn.action, turn.option.verb, len(turn.handy), turn.more) == ("ready to go off", "Attack", 1, [])
    desk.act(HIT, foe="Troll")
    assert ("28 / 30" in desk.row("Troll"), desk.up) == (True, (2, "Wren"))
    assert len({begun.key, turn.key, desk.look().turn.key}) == 3


def test_a_follow_through_does_not_start_on_the_fallen_foe(scene):
    desk, _ = scene(fighter(talents=[{"key": "follow-through-attack"}]))
    desk.act({**HIT, "damage": 40}, foe="Ogre")
    turn = desk.look().turn
    assert (turn.action, [row.name for row in turn.targets]) == ("following through", ["Troll"])


def test_a_dropped_focus_is_picked_up_or_handed_back(scene):
    desk, _ = scene(ogre=fighter(power("energy-blast", "4d6", modifier("focus", type="oaf"), name="Wand")))
    assert "Drops Wand" in words(desk.act(HIT, option=":maneuver/disarm", foe="Ogre"))
    assert "Ogre picks up Wand" in words(desk.act(option=":pick-up/0"))
    desk.undo()
    assert "Hand back Wand" in words(desk.get(dialog=f"who:{desk['Ogre']}"))
    desk.post("dropped", who=desk["Ogre"], focus="Wand")
    assert "Dropped" not in desk.row("Ogre")


def test_a_maneuver_is_not_made_with_a_slow_power_unless_that_is_chosen(scene):
    desk, _ = scene(fighter(power("energy-blast", "4d6", "extra-time")))
    assert "Wren tries a Disarm" in words(desk.act(foe="Ogre", option=":maneuver/disarm"))


@pytest.mark.parametrize(("kind", "status"), [("oaf", 200), ("iaf", 409)])
def test_a_player_can_disarm_only_a_focus_that_is_obvious(scene, kind, status):
    _, phone = scene(ogre=fighter(power("energy-blast", "4d6", modifier("focus", type=kind), name="Wand")))
    reply = words(phone.act({"ocv": 1}, status, option=":maneuver/disarm", foe="Ogre"))
    assert ("You have seen no such gear on Ogre" in reply) == (kind == "iaf")
    assert kind == "oaf" or "Wand" not in reply


def test_each_field_for_real_dice_says_what_they_can_make(scene):
    _, phone = scene(fighter(power("energy-blast", "4d6")))
    assert 'data-least="4" data-most="24" hidden>4d6 makes 4 to 24.' in phone.get().text

"""What a seat sees. A secret is kept if changing only that changes nothing in sight."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.play import rehearse
from rules.engine.fight.rolls import record
from rules.engine.fight.roster import Edit, Remove
from rules.engine.fight.rulings import AddEffect, Harm, SetMeter
from rules.engine.fight.sight import see
from rules.engine.fight.summary import summarize
from rules.engine.fight.turns import Declare, Skip, Start, Wait
from rules.engine.weghero.combat.actions import Check, FirstAid, Recover, UseSkill
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.guarding import Defend
from rules.engine.weghero.combat.overruling import SetWound
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import GM, PLAYER, TV, Game, fighter, power

HERO = fighter(
    power("energy-blast", "4d6", "area-of-effect", id="bomb"),
    power("energy-blast", "2d6", {"key": "no-normal-defense", "name": "Life Support"}, id="gas"),
    power("healing", "3d6"),
    every="5d6",
    extra_stun=500,
)


def seen(game):
    """All that the player and the shared screen get. How the log's lines fall into entries is left out."""
    views = []
    for seat in (PLAYER, TV):
        sight = game.sight(seat)
        lines = [line for told in sight.log for line in told.lines]
        views += [replace(sight, log=()), lines, summarize(WEG_HERO, game.fight, seat, game.entries)]
    return views


def other(game):
    return "B" if game.up == "A" else "A"


IN_SIGHT = {
    "skip": lambda game, _: game.do(Skip),
    "dodge": lambda game, _: game.do(Defend, guard="dodge"),
    "punch": lambda game, _: game.attack(other(game), damage=12, defense=10),
    "awe": lambda game, also: game.attack(other(game) + also, ":awe", 0, 0),
    "bomb": lambda game, also: game.attack(also + other(game), "bomb", 12, 10),
}
IN_SECRET = {
    "skip": lambda game: game.do(Skip),
    "wait": lambda game: game.do(Skip if game.fight.clock.cutting_in else Wait),
    "recover": lambda game: game.do(Recover),
    "dodge": lambda game: game.do(Defend, guard="dodge"),
    "miss": lambda game: game.attack("A", dice={"ocv": 0, "dcv": 9}),
    "graze": lambda game: game.attack("A", damage=3, defense=9),
    "ruling": lambda game: (
        game.do(AddEffect, targets="H", name="Prone", obvious=True, rounds=1),
        game.skip(),
    ),
}


@given(
    st.sampled_from([99, 85, 5]),
    st.lists(st.tuples(*map(st.sampled_from, (list(IN_SIGHT), list(IN_SECRET)))), max_size=8),
)
def test_someone_hidden_changes_nothing_in_sight(initiative, script):
    plain, haunted = (Game(start=False, A=HERO, B=HERO) for _ in range(2))
    haunted.join("H", HERO, hidden=True, initiative=initiative)
    for game in (plain, haunted):
        game.do(Start)
    assert seen(haunted)[3:] == seen(plain)[3:]
    for open_deed, secret_deed in [*script, ("skip", "skip")]:
        while haunted.up == "H":
            IN_SECRET[secret_deed](haunted)
        assert seen(haunted) == seen(plain)
        IN_SIGHT[open_deed](plain, "")
        IN_SIGHT[open_deed](haunted, "H")


FOES = st.builds(
    lambda dice, stun, grip: fighter(power("entangle", f"{grip}d6"), every=f"{dice}d6", extra_stun=stun),
    st.integers(4, 9),
    st.integers(300, 900),
    st.integers(1, 9),
)
# Each takes a number that is the foe's alone, from 5 to 11, and comes out the same to an onlooker.
EXCHANGES = {
    "A": [
        lambda game, n: game.attack("B", damage=12, defense=n, dice={"ocv": 12, "dcv": n}),
        lambda game, n: game.attack("B", dice={"ocv": 4, "dcv": n}),
        lambda game, n: game.attack("B", ":awe", 4, n),
        lambda game, n: game.do(UseSkill, trait="dex", versus="B", dice={"skill": 12, "versus": n}),
    ],
    "B": [
        lambda game, n: game.attack("A", damage=n, defense=12, dice={"ocv": n, "dcv": 5}),
        lambda game, n: game.attack("A", "entangle", dice={"ocv": n, "dcv": 5}),
        lambda game, n: game.attack("A", dice={"ocv": n, "dcv": 12}, given={"push": n % 3}),
        lambda game, n: (game.do(Check, trait="dex", dice={"skill": n}), game.skip()),
    ],
}


@given(FOES, FOES, st.lists(st.tuples(st.integers(0, 3), st.integers(5, 11), st.integers(5, 11)), max_size=8))
def test_a_foes_numbers_change_nothing_in_sight(one, another, script):
    games = [Game(A=HERO, B=foe) for foe in (one, another)]
    for game in games:
        game.do(Harm, targets="B", meter="stun", amount=1)
    for exchange, *numbers in script:
        for game, number in zip(games, numbers, strict=True):
            EXCHANGES[game.up][exchange](game, number)
        assert seen(games[0]) == seen(games[1])


def test_the_dice_offered_do_not_tell_whether_a_foe_is_immune():
    offered = []
    for foe in (fighter(), fighter(power("life-support"))):
        game = Game(A=HERO, B=foe)
        asks = rehearse(WEG_HERO, game.fight, game.command(Attack, using="gas", targets="B"))
        offered.append(see(WEG_HERO, game.fight, PLAYER, rolls=map(record, asks)).rolls)
    assert offered[0] == offered[1]
    assert [each.roll.label for each in offered[0]] == ["OCV", "Damage"]


def test_the_dice_offered_leave_out_those_against_someone_hidden():
    game = Game("ABC")
    game.do(Edit, "C", hidden=True)
    asks = rehearse(WEG_HERO, game.fight, game.command(Attack, using=":awe", targets="BC"))
    assert len(see(WEG_HERO, game.fight, PLAYER, rolls=map(record, asks)).rolls) == 1


def refusal(game, kind, **fields):
    with pytest.raises(Refused) as refused:
        game.do(kind, seat=PLAYER, **fields)
    return str(refused.value), refused.value.field


def test_someone_hidden_is_refused_in_the_same_words_as_nobody():
    game = Game("ABC", table={"players_act": True})
    game.do(Edit, "B", hidden=True)
    game.do(Remove, targets="C")
    assert len({refusal(game, Attack, using=":punch", targets=who) for who in "BCZ"}) == 1
    assert len({refusal(game, Declare, who=who, actions=2) for who in "BCZ"}) == 1


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (FirstAid, {"patient": "B"}),
        (Attack, {"using": "healing", "targets": "B"}),
        (UseSkill, {"trait": "dex", "versus": "B", "versus_trait": "stealth"}),
    ],
)
def test_a_refusal_does_not_tell_a_foes_wound_or_skills(kind, fields):
    answers = set()
    for wound in Wound:
        game = Game(A=HERO, B=fighter(skills={"stealth": wound % 2}), table={"players_act": True})
        game.do(SetWound, "B", wound=wound)
        answers.add(refusal(game, kind, **fields))
    assert len(answers) == 1


def test_first_aid_on_a_foe_does_not_show_what_it_needed():
    game = Game()
    game.do(SetWound, "B", wound=Wound.MORTALLY_WOUNDED)
    game.do(FirstAid, patient="B")
    assert [max(line.needs for line in game.sight(seat).log[-1].lines) for seat in (GM, PLAYER)] == [20, 0]


def test_numbered_copies_leave_no_gap_for_the_hidden():
    game = Game("A")
    game.join("Thug", copies=2)
    game.join("Thug", copies=2, hidden=True)
    game.join("Thug", copies=1)
    assert sorted(row.name for row in game.sight(PLAYER).rows) == ["A", "Thug 1", "Thug 2", "Thug 3"]
    assert len({row.name for row in game.sight().rows}) == 6


def test_a_hit_from_hiding_is_felt_and_names_nobody_even_after_they_appear():
    game = Game("BA")
    game.do(Edit, "B", hidden=True)
    game.attack("A", damage=15, defense=10)
    assert game.told(PLAYER) == ["5 STUN · Shaken −1D"]
    assert game.row("A", PLAYER).tags[0].ends == "until the end of round 2"
    game.do(Edit, "B", hidden=False)
    assert "punches" not in repr(game.sight(PLAYER))


@pytest.mark.parametrize(
    ("stun", "word"), [(30, "unhurt"), (29, "hurt"), (16, "hurt"), (15, "reeling"), (0, "down")]
)
def test_a_foe_is_a_word(stun, word):
    game = Game()
    game.do(SetMeter, "B", meter="stun", value=stun)
    row = game.row("B", PLAYER)
    assert (row.word, row.meters, row.tags, row.initiative) == (word, (), (), None)


@pytest.mark.parametrize(("revealed", "open_numbers"), [(True, False), (False, True)])
def test_the_gm_can_open_a_foes_numbers(revealed, open_numbers):
    game = Game(table={"open_numbers": open_numbers})
    game.do(Edit, "B", revealed=revealed)
    assert game.row("B", PLAYER).meters[0].now == 30


def test_a_player_acts_only_if_the_gm_allows_and_never_rules():
    game = Game()
    game.do(Declare, seat=PLAYER, actions=2)
    for kind, fields in ((Skip, {}), (Declare, {"actions": 1, "overrule": True}), (Edit, {"name": "Z"})):
        game.refuses("Only the GM", kind, seat=PLAYER, **fields)

"""Nothing that a player is shown or told differs because of a hidden token or place."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight import play
from rules.engine.fight.board.destinations import destinations
from rules.engine.fight.board.editing import SetPlace
from rules.engine.fight.board.moves import Carry, MoveTo, Put, Step
from rules.engine.fight.hidden_turns import as_seen
from rules.engine.fight.rolls import Dice
from rules.engine.fight.scene import Countdown, Hazard
from rules.engine.fight.sight import see
from rules.engine.fight.space import Point
from rules.engine.fight.state import Side
from rules.engine.weghero.combat import measuring
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.bodies import an_object
from rules.engine.weghero.combat.menu.commands import WegHeroMenu
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import Use
from tests.rules.fight import random_board
from tests.rules.fight.board.game import BoardGame, place
from tests.rules.fight.game import GM, PLAYER, TV, Faces, fighter, power
from tests.rules.fight.random_commands import Chooser

HERO = fighter(
    power("energy-blast", "4d6", id="bolt"),
    power("energy-blast", "2d6", "area-of-effect", id="bomb"),
    power("force-wall", "1d6"),
)
OPEN = {"players_act": True, "open_numbers": True, "always_ask": True}


def with_and_without_secrets(rng):
    """A fight with a lurker, a hidden crate and two hidden places, and the same fight with none of them."""
    game = BoardGame({"A": (0, 0), "B": (0, 0), "C": (0, 0)}, start=False, A=HERO, table=OPEN)
    choose = Chooser(rng, game.fight)
    places = [random_board.place(choose, [("", "")], id) for id in "abcd"]
    hide = (replace(each, state=replace(each.state, hidden=each.id in "cd")) for each in places)
    game.set_scene(*hide, size=(random_board.WIDTH, random_board.DEPTH))
    game.join("K", side=Side.BYSTANDERS)
    game.join("Lurker", hidden=True, initiative=1)
    game.join("Crate", an_object("Crate", 3), side=Side.BYSTANDERS, hidden=True)
    for name in game.ids:
        game.put(name, rng.randint(0, random_board.WIDTH), rng.randint(0, random_board.DEPTH))
    game.start()
    fight = game.fight
    cast = {who: each for who, each in fight.combatants.items() if not each.hidden}
    scene = replace(fight.scene, places=fight.scene.places[:2])
    return game, replace(fight, combatants=cast, order=tuple(filter(cast.get, fight.order)), scene=scene)


def tries(game, rng):
    def spot():
        return Point(rng.randint(0, random_board.WIDTH), rng.randint(0, random_board.DEPTH))

    who, foe = game.ids["A"], (game.ids["B"],)
    return [
        *(kind(who=who, to=spot()) for kind in (Step, Step, MoveTo)),
        Carry(who=who, load=game.ids["K"]),
        Use(who=who, using="force-wall", at=spot()),
        *(Attack(who=who, using=using, targets=foe) for using in (":punch", ":throw", "bolt", "bomb")),
        Attack(who=who, using="bomb", targets=(), circumstances=AttackOptions(at=spot())),
        Attack(who=who, using=":punch", targets=foe, circumstances=AttackOptions(maneuver="move-through")),
    ]


def outcome_of(work, *given):
    try:
        return work(*given)
    except Refused as refusal:
        return str(refusal)


def refusal_of(fight, command):
    """On the real fight, as when the button is pressed."""
    try:
        play.apply(WEG_HERO, fight, command, Dice(Faces(3), hands=PLAYER.hands(fight)))
    except Refused as refusal:
        return str(refusal)
    except play.Paused:
        pass
    return ""


def shown_to_player(fight, who, commands):
    seen, _ = as_seen(WEG_HERO, fight, PLAYER)
    bomb = Attack(who=who, using="bomb", targets=()).unmeasured(seen)
    return {
        "view": see(WEG_HERO, fight, PLAYER),
        "screen": see(WEG_HERO, fight, TV),
        "destinations": destinations(BOARD, seen, who, PLAYER),
        "best spot": measuring.best_spot(seen, bomb),
        "marks": [WegHeroMenu().marks(seen, who, each) for each in commands],
        "dice": [outcome_of(play.rehearse, WEG_HERO, seen, each) for each in commands],
        "refusals": [refusal_of(fight, each) for each in commands],
    }


@pytest.mark.parametrize("seed", range(25))
def test_a_players_view_lists_previews_and_refusals_are_the_same_without_the_secrets(seed):
    rng = Random(seed)
    game, without = with_and_without_secrets(rng)
    who, commands = game.ids["A"], tries(game, rng)
    assert shown_to_player(game.fight, who, commands) == shown_to_player(without, who, commands)


def test_what_an_area_does_to_someone_hidden_goes_to_the_gm_alone():
    told, pauses = [], []
    for east in 98, 200:
        wall = place("Wall", 96, 51, 1, 9, defense=30)
        game = BoardGame({"A": (110, 50), "B": (100, 49)}, wall, A=HERO, table=OPEN)
        game.add("Lurker", (east, 52), side=Side.FOES, hidden=True, initiative=1)
        given = {"at": Point(100, 50)}
        game.attack("", "bomb", dice={"ocv": 10, "damage": 21}, given=given, seat=PLAYER)
        told.append(game.sight(PLAYER).log[-1])
        pauses.append(game.pauses)
        assert ("Slams into Wall" in " ".join(game.told(GM))) == (east == 98)
    assert (told[0], pauses[0]) == (told[1], pauses[1])


@pytest.mark.parametrize(("deed", "hero", "foe"), [("move", 14, 12), ("shot", 10, 20), ("knockback", 10, 14)])
def test_a_hidden_barrier_is_revealed_when_it_stops_someone(deed, hero, foe):
    spots = {"A": (10, 50), "B": (20 if deed == "shot" else 12, 50)}
    game = BoardGame(spots, place("Screen", 15, 0, 1, 100, defense=30, hidden=True), A=HERO)
    assert game.sight(PLAYER).scene.places == ()
    if deed == "move":
        game.do(Step, to=(20, 50), by="running")
    else:
        game.attack("B", "bolt", 21, 5)
    assert [each.name for each in game.sight(PLAYER).scene.places] == ["Screen"]
    assert (game.at("A"), game.at("B"), bool(game.hurt())) == ((hero, 50), (foe, 50), deed == "knockback")


def test_nobody_is_picked_up_through_a_hidden_barrier():
    game = BoardGame({"A": (10, 50), "B": (50, 50)}, place("Cage", 11, 45, 9, 9, defense=30, hidden=True))
    game.add("K", (12, 50))
    game.do(Carry, load="K")
    assert (game.at("K"), game.told(PLAYER)[-2:]) == ((12, 50), ["Cage is revealed", "Cage stops A"])


def test_someone_hidden_gives_no_hidden_place_away():
    gas, screen = place("Gas", 22, 50, 1, hazard=Hazard(9)), place("Screen", 25, 0, 1, 100, defense=30)
    game = BoardGame({"A": (10, 50)}, gas, screen, table=OPEN)
    game.add("Lurker", (20, 50), side=Side.FOES, hidden=True, initiative=1)
    for id in "Gas", "Screen":
        game.do(SetPlace, place=id, hidden=True)
    game.go_through(Step, "A", to=(11, 50))
    game.skip()
    game.go_through(Step, "Lurker", to=(30, 50), by="running")
    assert game.at("Lurker") == (24, 50)
    assert not any(word in repr(game.sight(PLAYER)) for word in ("Gas", "Screen", "Lurker"))


def test_someone_whom_a_countdown_reveals_gives_no_hidden_hazard_away():
    gas = place("Gas", 20, 50, 1, hazard=Hazard(9), hidden=True)
    game = BoardGame({"A": (10, 50)}, start=False)
    game.join("Lurker", hidden=True, initiative=1)
    ambush = Countdown("c", "Ambush", 1, each_round=True, reveals=(game.ids["Lurker"],))
    game.set_scene(gas, countdowns=(ambush,))
    game.put("Lurker", 20, 50)
    game.start()
    game.skip()
    game.skip()
    assert "Lurker appears" in game.told(PLAYER)
    assert "Gas" not in repr(game.sight(PLAYER))
    assert "Lurker is in Gas" in game.told(GM)


def test_someone_whom_a_countdown_reveals_is_told_of_only_from_then_on():
    game = BoardGame({"A": (10, 50)}, start=False, table={"open_numbers": True})
    game.join("Lurker", hidden=True, initiative=1)
    ambush = Countdown("c", "Ambush", 1, each_round=True, reveals=(game.ids["Lurker"],))
    game.set_scene(place("Fire", 20, 50, 1, hazard=Hazard(9)), countdowns=(ambush,))
    game.put("Lurker", 20, 50)
    game.start()
    game.skip()
    game.skip()
    assert {"Lurker skips", "Lurker is caught in Fire"} <= {*game.told(GM)}
    for seat in (PLAYER, TV):
        lines = [line for entry in game.sight(seat).log for line in entry.lines]
        assert next(line.text for line in lines if "Lurker" in repr(line)) == "Lurker appears"


def test_a_countdown_reveals_nobody_ahead_of_time():
    game = BoardGame({"A": (10, 50)}, start=False)
    game.join("Lurker", hidden=True, initiative=1)
    game.set_scene(countdowns=(Countdown("c", "Ambush", 1, each_round=True, reveals=(game.ids["Lurker"],)),))
    game.start()
    game.skip()
    assert (game.up, [row.name for row in game.sight(PLAYER).rows]) == ("Lurker", ["A"])


# Faults that users of other boards report


def test_two_drags_of_one_token_leave_one_position_that_every_seat_sees():
    game = BoardGame({"A": (10, 50), "B": (20, 50)})
    game.do(Put, "A", to=(100, 50))
    game.refuses("That takes 85 m", Step, "A", to=(15, 50), seat=PLAYER)
    game.do(Step, "A", to=(105, 50), seat=PLAYER)
    assert {game.sight(seat).scene.tokens[0].at for seat in (GM, PLAYER, TV)} == {Point(105, 50)}


def test_being_inside_a_place_is_derived_from_the_position_so_undo_puts_it_right():
    game = BoardGame({"A": (10, 50), "B": (20, 50)}, place("Fire", 10, 50, 2, hazard=Hazard(3)))
    game.do(Step, to=(15, 50))
    assert game.sight().scene.places[0].exposed == ()
    game.undo()
    assert game.sight().scene.places[0].exposed == (game.ids["A"],)


@pytest.mark.parametrize(("to", "metres"), [((13, 54), 5), ((12, 52), 3), ((19, 59), 13)])
def test_a_move_costs_what_the_ruler_and_the_range_say(to, metres):
    game = BoardGame({"A": (10, 50), "B": to}, A=HERO)
    plan = game.command(Attack, using="bolt", targets="B").plan(game.fight)
    game.do(Step, to=to)
    assert (plan.layout.metres, 13 - game.free_move("A")) == (metres, metres)


def test_a_move_that_a_hidden_barrier_stops_costs_only_the_metres_made():
    game = BoardGame({"A": (10, 50), "B": (5, 50)}, place("Screen", 15, 0, 1, 100, defense=30, hidden=True))
    game.do(Step, to=(20, 50), by="running")
    assert (game.at("A"), game.free_move("A")) == ((14, 50), 13 - 4)

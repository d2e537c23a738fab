"""The turn panel on a board. Wren, a player's hero, is up at 10,50, and runs 26 m in a move."""

import re

import pytest
from msgspec.structs import replace

from rules.engine.fight.board.editing import SavePlace, SetScene, SetVehicle
from rules.engine.fight.board.moves import GetIn, MoveTo, Put, SetDown, Step
from rules.engine.fight.roster import Join
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.scene import Board, Hazard, Place, PlaceState, Scene, Vehicle
from rules.engine.fight.space import Outline, Point, distance
from rules.engine.fight.state import Side, TableSettings
from rules.engine.fight.turns import Start
from rules.engine.weghero.combat.bodies import an_object
from tests.encounters.tracker.desk import Desk, words
from tests.rules.fight.game import PLAIN, fighter, power
from tests.rules.weghero.sheet.building import modifier

BLAST = power("energy-blast", "4d6", id="blast")
BOMB = power("energy-blast", "4d6", "area-of-effect", id="bomb")  # 60 points, so 12 m of radius
FLIGHT = power("flight", "2d6")
QUAY = Place("quay", "the Quay", Outline(0, 80, 40, 10), safe=True)
VAULT = Place("vault", "the Vault", Outline(0, 30, 20, 10), defense=6)
MISS = {"ocv": 0}


class BoardDesk(Desk):
    def at(self, name):
        return self.combatant(name).footing.at

    def stand(self, name, east, south, sheet=PLAIN, side=Side.FOES, height=0, **more):
        self.play(Join(sheet=sheet, name=name, side=side, source=name, **{"initiative": 5, **more}))
        self.play(Put(self[name], Point(east, south, height)))

    def key(self, label):
        turn = self.look().turn
        return next(each.option.key for each in (*turn.handy, *turn.more) if each.option.label == label)

    def listed(self, **choices):
        return [label for _, label in self.look(**choices).turn.board.spots[0].choices]

    def drawn(self, **choices):
        """The panel's markup, less the tokens that differ from one request to the next."""
        page = self.get(**self.plan(**choices)).text
        return re.search(r'<section class="card raised panel".*?</section>', page, re.DOTALL)[0]


@pytest.fixture
def scene(empty, player):
    def scene(*powers, places=(), foes=(("Ash", 20, 50),), stats=None, **table):
        desk = BoardDesk(empty.encounter, empty.user)
        desk.play(SetScene(Scene(Board(200, 100), places=places)))
        desk.stand(
            "Wren", 10, 50, fighter(*powers, stats=stats), Side.HEROES, player=player.pk, initiative=20
        )
        for foe in foes:
            desk.stand(*foe)
        desk.play(SetTable(TableSettings(**{"players_act": True, **table})))
        desk.play(Start(keep_order=True))
        desk.phone = BoardDesk(empty.encounter, player)
        return desk

    return scene


def caught(panel):
    return [(row.name, row.warning) for row in panel.odds.caught]


# Moving


def test_a_step_is_free_and_the_panel_goes_back_to_the_attack(scene):
    desk = scene(places=(Place("hall", "the Hall", Outline(0, 40, 40, 20)),))
    assert "In the Hall · 13 m of free move left" in words(desk.get())
    move = desk.key("Move")
    assert desk.listed(option=move)[0] == "next to Ash, 8 m (free)"
    assert desk.look(option=move).turn.verb == "Step"

    after = desk.act(option=move).context["panel"]
    assert (desk.at("Wren"), desk.up) == (Point(18, 50), (1, "Wren"))
    assert after.turn.option.label == "Punch"
    assert "5 m of free move left" in after.turn.board.where


def test_a_move_past_the_free_one_takes_the_action_and_says_where_it_stops(scene):
    desk = scene(places=(QUAY,), foes=[("Ash", 62, 50)])
    move = desk.key("Move")
    assert {"next to Ash, 50 m (over a move)", "to the Quay, 30 m"} <= {*desk.listed(option=move)}
    assert desk.look(option=move).marks.note == "39 m by Running · stops 11 m short · takes the action"
    desk.act(option=move, to="place/quay")
    assert QUAY.holds(desk.at("Wren"))
    assert desk.up == (1, "Ash")


def test_height_is_typed_and_a_pointed_spot_outranks_the_list(scene):
    desk = scene(FLIGHT)
    desk.act(option=desk.key("Move"), to=desk["Ash"], height="4", **{"to-spot": "13,50"})
    assert desk.at("Wren") == Point(13, 50, 4)
    assert desk.look().turn.board.where.startswith("4 m up · ")


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"to-spot": "201,50"}, "off the board"),
        ({"to-spot": "here"}, "Choose where to go"),
        ({"to-spot": "9" * 40 + ",1"}, "Choose where to go"),
        ({"to": "place/gone"}, "Choose where to go"),
        ({"height": "1001"}, "less than or equal to 1000"),
        ({"height": "4", "by": "running"}, "Running keeps to the ground"),
    ],
)
def test_a_bad_spot_is_refused_in_words(scene, choices, said):
    desk = scene()
    assert said in words(desk.act(option=desk.key("Move"), status=409, **choices))
    assert desk.at("Wren") == Point(10, 50)


@pytest.mark.parametrize(("who", "to", "free"), [("Wren", 15, 8), ("Wren", 90, 13), ("Ash", 21, 13)])
def test_the_gms_drop_is_a_step_only_for_the_actor_within_the_free_move(scene, who, to, free):
    desk = scene()
    desk.post("drop", who=desk[who], to=f"{to},50")
    assert (desk.at(who), desk.look().marks.free_move) == (Point(to, 50), free)


def test_a_players_long_drop_waits_for_them_to_confirm_it(scene):
    desk = scene()
    page = desk.phone.post("drop", who=desk["Wren"], to="40,50", **desk.phone.plan(option=":dodge"))
    assert page.context["panel"].command == MoveTo(who=desk["Wren"], to=Point(40, 50), by="running")
    assert desk.at("Wren") == Point(10, 50)
    desk.phone.act(option=desk.key("Move"), **{"to-spot": "40,50,0"})
    assert desk.at("Wren") == Point(40, 50)


def test_a_player_moves_only_their_own_hero_and_only_within_the_rules(scene):
    desk = scene(players_act=False)
    phone, wren, ash = desk.phone, desk["Wren"], desk["Ash"]
    assert "Tell the GM" in words(phone.post("drop", 409, who=wren, to="40,50"))
    phone.post("drop", 409, who=ash, to="21,50")
    phone.press(Step(who=ash, to=Point(21, 50)), 409)
    phone.press(Step(who=wren, to=Point(24, 50)), 409)
    phone.press(MoveTo(who=wren, to=Point(24, 50)), 409)
    phone.press(Put(wren, Point(24, 50)), 422)
    phone.post("drop", who=wren, to="12,50")
    desk.skip()
    assert "on their own turn" in words(phone.post("drop", 422, who=wren, to="13,50"))
    assert (desk.at("Wren"), desk.at("Ash")) == (Point(12, 50), Point(20, 50))


# Attacks


def test_a_blow_includes_its_step(scene):
    desk = scene()
    panel = desk.look()
    assert (panel.marks.path[-1], panel.marks.note) == (Point(18, 50), "First a step of 8 m by Running")
    assert "Ash, 10 m" in words(desk.get())
    desk.act(MISS)
    assert desk.at("Wren") == Point(18, 50)


@pytest.mark.parametrize(("east", "charges"), [(40, ["Move By", "Move Through"]), (90, [])])
def test_a_short_blow_says_by_how_much_and_offers_what_gets_there(scene, east, charges):
    desk = scene(foes=[("Ash", east, 50)])
    panel = desk.look()
    assert f"{east - 25} m short" in str(panel.refusal)
    assert [each.label for each in panel.turn.board.charges] == charges
    desk.press(panel.turn.board.nearer[0].command)
    assert desk.at("Wren") == Point(min(east - 2, 49), 50)


def test_a_gang_that_falls_short_moves_up_in_one_press(scene):
    desk = scene(foes=())
    desk.play(Join(sheet=PLAIN, name="Rat", side=Side.FOES, copies=2, grouped=True, initiative=5))
    rats = [each.id for each in desk.fight.present if each.group]
    for rat in rats:
        desk.play(Put(rat, Point(45, 50)))
    desk.skip()
    _, together = desk.look().turn.board.nearer
    desk.press(together.command)
    assert [distance(desk.fight.combatants[rat].footing.at, Point(10, 50)) <= 4 for rat in rats] == [True] * 2


def test_only_someone_near_enough_is_offered_to_shield_a_bystander(scene):
    desk = scene(BLAST, foes=[("Ash", 20, 50), ("Birch", 90, 50)])
    desk.stand("Clerk", 26, 50, side=Side.BYSTANDERS)
    [shield] = desk.look(foe="Clerk").turn.reactions
    desk.press(shield.offer.command)
    assert desk.at("Ash") == Point(24, 50)


def test_a_move_by_ends_where_it_is_told_to(scene):
    desk = scene()
    ends = {
        end: desk.look(option=":maneuver/move-by", end=end).marks.path[-1] for end in ("", "stop", "back")
    }
    assert ends == {"": Point(36, 50), "stop": Point(18, 50), "back": Point(10, 50)}


def test_the_suggested_target_is_one_that_can_be_reached(scene):
    desk = scene(BLAST, places=(VAULT,), foes=[("Ash", 10, 38), ("Birch", 60, 50)])
    assert desk.look().command.targets == (desk["Birch"],)


def test_range_and_cover_are_measured_and_only_the_gm_overrules_them(scene):
    desk = scene(
        BLAST, places=(Place("bar", "the Bar", Outline(45, 45, 10, 10), cover=1),), foes=[("Ash", 50, 50)]
    )
    ruled = {"ruled-range": "0", "ruled-cover": "0"}
    assert desk.look().marks.note == "40 m, long range · half cover"
    assert desk.pools()[0] == desk.pools(range="2", cover="2")[0] == desk.phone.pools(**ruled)[0] == "1d6"
    assert desk.pools(**ruled)[0] == "3d6"


# Areas


@pytest.fixture
def heist(scene):
    def heist(bomb=BOMB, **table):
        desk = scene(bomb, foes=[("Ash", 30, 50), ("Birch", 32, 50)], **table)
        desk.stand("Clerk", 35, 50, side=Side.BYSTANDERS)
        return desk

    return heist


def test_an_area_starts_on_the_best_spot_and_repeats_with_one_key(heist):
    desk = heist()
    assert desk.listed()[0] == "Best spot: 2 foes, no bystander"
    assert caught(desk.look()) == [("Ash", ""), ("Birch", "")]
    desk.post("act", **{"roll-ocv": 0})
    while desk.up[1] != "Wren":
        desk.skip()
    assert caught(desk.look()) == [("Ash", ""), ("Birch", "")]


def test_an_area_placed_by_hand_warns_and_gives_each_their_own_odds(heist):
    desk = heist()
    desk.stand("Rock", 33, 52, fighter(stats={"str": "6d6", "con": "6d6"}), Side.HEROES)
    panel = desk.look(at=desk["Birch"])
    assert sorted(caught(panel)) == [
        ("Ash", ""),
        ("Birch", ""),
        ("Clerk", "a bystander"),
        ("Rock", "a friend"),
    ]
    assert "It catches 1 bystander and 1 friend." in words(desk.phone.drawn(at=desk["Birch"]))
    assert caught(desk.look(**{"at-spot": "47,50"})) == [("Clerk", "a bystander")]
    assert "It catches nobody" in words(desk.drawn(**{"at-spot": "90,50"}))

    stun = {row.name: row.figures[0].value for row in panel.odds.caught}
    # 4d6 against 3d6: the mean of what is left, as the odds of one target have it with no board.
    desk.play(SetScene(Scene()))
    for name in ("Ash", "Rock"):
        assert stun[name] == desk.look(option="bomb", foe=name).odds.figures[1].value
    assert stun["Ash"] != stun["Rock"]


def test_a_selective_area_catches_whom_its_user_ticks(heist):
    desk = heist(power("energy-blast", "4d6", modifier("area-of-effect", targets="selective"), id="bomb"))
    ash, birch = (f"catch-{desk[name]}" for name in ("Ash", "Birch"))
    assert caught(desk.look(option="bomb", at=desk["Birch"])) == [("Ash", ""), ("Birch", "")]
    assert caught(desk.look(option="bomb", **{ash: ""})) == [("Birch", "")]
    assert "Tick whom" in str(desk.look(option="bomb", **{ash: "", birch: ""}).refusal)


def test_an_area_of_any_shape_takes_targets(heist):
    desk = heist(power("energy-blast", "4d6", modifier("area-of-effect", shape="any"), id="bomb"))
    panel = desk.look(option="bomb", foe="Ash, Clerk")
    assert caught(panel) == [("Clerk", "a bystander"), ("Ash", "")]
    assert panel.marks.note.endswith("2 of 6 spots")


def test_a_dive_goes_to_the_nearest_spot_outside(heist):
    desk = heist()
    dives = {each.offer.label: each.offer.command for each in desk.look(at=desk["Ash"]).turn.reactions}
    desk.press(dives["Birch"], **{"roll-dive": 30})
    assert desk.at("Birch") == Point(43, 50)


# Secrets


def test_nothing_hidden_changes_a_players_panel(heist):
    desk = heist(open_numbers=True)
    move = desk.key("Move")
    asked = [{}, {"option": "bomb", "at-spot": "30,55"}, {"option": move}, {"option": ":punch"}]
    asked.append({"option": move, "to-spot": "10,35"})
    before = [desk.phone.drawn(**each) for each in asked]
    desk.stand("Shade", 26, 50, hidden=True, initiative=1)
    desk.stand("Hostage", 27, 52, side=Side.BYSTANDERS, hidden=True)
    desk.play(SavePlace(replace(VAULT, state=PlaceState(hidden=True))))
    assert [desk.phone.drawn(**each) for each in asked] == before
    assert ("Shade", "") in caught(desk.look(at=desk["Ash"]))
    for choices in {"option": "bomb", "at": desk["Shade"]}, {"option": move, "to": desk["Shade"]}:
        named = desk.phone.look(**choices)
        assert (named.command, named.marks.aim, named.marks.path) == (None, None, ())


def test_the_best_spot_for_a_hero_whom_the_gm_plays_ignores_the_hidden(heist):
    desk = heist()
    before = desk.look().marks.footprint
    for east in (70, 72, 74):
        desk.stand(f"Shade {east}", east, 50, hidden=True, initiative=1)
    assert desk.look().marks.footprint == before


def test_a_player_gets_the_chance_to_hit_but_no_hidden_numbers(heist):
    odds = heist().phone.look().odds
    assert [each.label for each in odds.figures] == ["to hit"]
    assert [(row.name, row.figures) for row in odds.caught] == [("Ash", []), ("Birch", [])]


def test_what_an_area_does_to_someone_hidden_goes_to_the_gm_alone(heist):
    desk = heist()
    desk.stand("Shade", 28, 50, hidden=True, initiative=1)
    page = desk.phone.act({"ocv": 20, "damage": 30}, option="bomb", at=desk["Ash"])
    assert desk.combatant("Shade").condition.lost
    assert "Shade" not in page.text
    assert desk["Shade"] not in page.text


# Things and places


def offers(desk):
    return {each.offer.label: each.offer.command for each in desk.look().turn.board.offers}


def test_a_bystander_is_picked_up_carried_to_safety_and_set_down(scene):
    desk = scene(places=(replace(QUAY, drawn=Outline(0, 60, 40, 10)),))
    desk.stand("Clerk", 10, 54, side=Side.BYSTANDERS)
    assert "Carry" in [each.option.label for each in desk.look().turn.handy]
    desk.phone.act(option=desk.key("Carry"))
    while desk.up[1] != "Wren":
        desk.skip()
    assert offers(desk) == {"Set down Clerk": SetDown(who=desk["Wren"], load=desk["Clerk"])}
    assert "rescued" in words(desk.phone.act(option=desk.key("Move")))
    assert not desk.combatant("Clerk").footing.carried_by


def test_an_attack_on_a_bystander_warns_and_offers_to_pick_them_up(scene):
    desk = scene()
    desk.stand("Clerk", 10, 54, side=Side.BYSTANDERS)
    desk.stand("Crate", 12, 50, an_object("Crate", 3), Side.BYSTANDERS)
    for name in "Ash", "Crate":
        assert "This attacks" not in words(desk.phone.get(**desk.plan(foe=name)))
    page = words(desk.phone.get(**desk.plan(foe="Clerk")))
    assert "This attacks a bystander. Pick up Clerk" in page
    desk.phone.press(desk.phone.look(foe="Clerk").turn.board.rescues[0].command)
    assert desk.combatant("Clerk").footing.carried_by == desk["Wren"]


def test_with_no_foe_in_sight_the_panel_suggests_each_step_of_a_rescue(scene):
    desk = scene(places=(QUAY,), foes=())
    desk.stand("Lurker", 90, 50, hidden=True)
    desk.stand("Clerk", 30, 50, side=Side.BYSTANDERS)
    assert desk.phone.look().turn.option.label == "Move"
    desk.phone.press(Step(who=desk["Wren"], to=Point(22, 50)))
    assert desk.phone.look().turn.verb == desk.look().turn.verb == "Pick up"
    desk.play(Put(desk["Clerk"], into=desk["Wren"]))
    assert desk.phone.look().turn.board.spots[0].picked == "place/quay"
    desk.stand("Ash", 24, 50)
    assert desk.phone.look().turn.verb == "Attack"


def test_a_driver_moves_at_the_vehicles_speed_and_rams_with_it(scene):
    desk = scene(foes=[("Ash", 80, 50)])
    desk.stand("Van", 12, 50, an_object("Van", 15), Side.BYSTANDERS)
    desk.play(SetVehicle(desk["Van"], Vehicle(60, 2)))
    assert offers(desk) == {"Get in Van": GetIn(who=desk["Wren"], vehicle=desk["Van"])}
    desk.phone.press(offers(desk)["Get in Van"])
    assert desk.look().turn.board.where == "driving Van · 30 m of free move left"
    assert list(offers(desk)) == ["Get out"]
    assert "5d6" in desk.pools(option=":maneuver/move-through")
    desk.phone.act(MISS, option=":maneuver/move-through")
    assert desk.at("Van") == Point(78, 50)


def test_a_throw_is_debris_unless_an_object_is_chosen(scene):
    desk = scene()
    desk.stand("Crate", 12, 50, an_object("Crate", 3), Side.BYSTANDERS)
    assert desk.phone.pools(option=":throw", thing="a car", kg="100")[1] == "2d6"
    assert desk.pools(option=":throw", object=desk["Crate"])[2] == "3d6"
    desk.phone.act(MISS, option=":throw", object=desk["Crate"])
    assert desk.combatant("Crate").removed


def test_a_thrown_car_is_an_area_once_it_is_at_hand(scene):
    desk = scene(stats={"str": "8d6"})
    desk.stand("Car", 10, 60, an_object("Car", 9), Side.BYSTANDERS)
    throw = {"option": ":throw", "object": desk["Car"]}
    assert str(desk.look(**throw).refusal) == "Move next to Car first."
    desk.play(Put(desk["Car"], Point(10, 52)))
    assert desk.listed(**throw)[0] == "Best spot: 1 foe, no bystander"
    desk.act(MISS, **throw)
    assert desk.combatant("Car").removed


def test_a_wall_starts_halfway_to_the_nearest_foe(scene):
    desk = scene(power("force-wall", "2d6"))
    ends = Point(15, 44), Point(15, 56)
    assert desk.look(option=":use/force-wall").marks.wall == ends
    desk.act(option=":use/force-wall")
    assert [(each.footing.at, each.footing.wall_to) for each in desk.fight.present if each.owner] == [ends]


def test_telekinesis_moves_whom_it_holds(scene):
    desk = scene(power("telekinesis", "4d6"))
    desk.act({"ocv": 20, "dcv": 0}, option=":maneuver/grab")
    while desk.up[1] != "Wren":
        desk.skip()
    move = desk.key("Move")
    by = next(key for key, label in desk.look(option=move).turn.settings[0].field.choices if "Ash" in label)
    desk.phone.act(option=move, by=by, to="way/up")
    assert (desk.at("Wren"), desk.at("Ash")) == (Point(10, 50), Point(20, 50, 4))


def test_a_player_may_attack_a_sealed_place_or_a_hazard_that_is_in_plain_sight(scene):
    fire = Place("fire", "the Fire", Outline(30, 50, radius=4), hazard=Hazard(6, "ed"))
    gas = Place("gas", "the Gas", Outline(40, 50, radius=4), hazard=Hazard(6), state=PlaceState(hidden=True))
    desk = scene(BLAST, places=(VAULT, fire, gas))
    listed = [seat.look(option=":place").turn.settings[0].field.choices for seat in (desk, desk.phone)]
    assert listed == [
        (("vault", "the Vault, 10 m"), ("fire", "the Fire, 16 m"), ("gas", "the Gas, 26 m")),
        (("vault", "the Vault, 10 m"), ("fire", "the Fire, 16 m")),
    ]
    desk.phone.act({"damage": 24}, option=":place", place="fire", **{"with": "blast"})
    assert not desk.fight.scene.place("fire").is_hazardous  # 2d6 is beaten by 6 or more, and it had 4 m
    desk.skip()
    desk.phone.act({"damage": 24}, option=":place")
    assert not desk.fight.scene.place("vault").is_sealed


def test_the_board_takes_no_key_that_the_turn_has(scene):
    keys = " ".join(re.findall(r'data-key="([^"]*)"', scene(BLAST).get().text)).split()
    assert {"+", "-", "0"} < set(keys)
    assert [key for key in keys if keys.count(key) > 1] == []

"""A fight on a board goes into a campaign file and comes out whole, and one that is unfit is refused."""

import gzip
import json
from random import Random

import pytest

from characters.campaigns.seats import start_campaign
from encounters.campaign_file.whole import import_campaign
from encounters.systems import TRACKER_PLUGINS
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.board.editing import SetBoard, SetPlace, SetScene
from rules.engine.fight.board.moves import Put, Step
from rules.engine.fight.roster import Join
from rules.engine.fight.scene import Board, Countdown, Hazard, Place, Scene
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.state import Side
from rules.engine.fight.turns import NextRound, Start
from rules.engine.megs.methods import MegsOptions
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.using import Use
from tests.encounters.campaign_file.test_bad_files import FIGHT, JOURNAL, put
from tests.encounters.campaign_file.test_round_trip import moved, unowned
from tests.factories.campaign_files import export_campaign
from tests.factories.encounters import EncounterFactory, Sitting
from tests.rules.fight.game import fighter, power

SCENE = Scene(
    Board(100, 60),
    places=(
        Place("vault", "Vault", Outline(70, 40, 10, 10), defense=6),
        Place("fire", "Fire", Outline(90, 5, radius=2), hazard=Hazard(3, grows=1)),
    ),
    countdowns=(Countdown("lock", "Time lock", 4, each_round=True, opens="vault"),),
)


def played(campaign, gm, sheet=None):
    """Its last entries are a step, the vault's opening, a round's end, a smaller board, and an undone Put."""
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    game = TRACKER_PLUGINS[campaign.system]
    sheet = sheet or game.read_thug("Thug", table.fight.rules)[0].sheet()
    table.play(SetScene(SCENE))
    for name, side, initiative in ("Ann", Side.HEROES, 90), ("Bob", Side.BYSTANDERS, 0), ("Cy", Side.FOES, 1):
        table.play(Join(sheet=sheet, name=name, side=side, initiative=initiative))
    table.play(Put(table["Bob"], into=table["Ann"]))
    table.play(Start())
    table.play(Step(who=table["Ann"], to=Point(21, 30)))
    table.play(SetPlace("vault", opened=True))
    table.play(NextRound(), rng=Random(1))
    table.play(SetBoard(Board(50, 50)))
    table.play(Put(table["Cy"], Point(5, 5, 8)))
    table.undo()
    return table


@pytest.mark.parametrize("system", ["weghero", "megs"])
def test_a_board_travels_with_its_undo_history(campaign, gm, stranger, system):
    if system == "megs":
        campaign = start_campaign(gm, "Gull Point", MegsOptions(), system)
    here = played(campaign, gm)
    there = Sitting(moved(campaign, gm, stranger).encounters.get(), stranger)
    assert there.combatant("Bob").footing.at == Point(21, 30)
    assert there.fight.scene.places[1].outline.radius == 3
    here.redo(), there.redo()
    assert there.combatant("Cy").footing.at == Point(5, 5, 8)
    while here.encounter.head:
        assert unowned(there.fight) == unowned(here.fight)
        here.undo(), there.undo()
    assert there.fight.scene == Scene()


def test_a_wall_and_a_darkness_travel(campaign, gm, stranger):
    table = played(campaign, gm, fighter(power("darkness", "2d6"), power("force-wall", "4d6")))
    table.play(
        Attack(who=table["Ann"], using="darkness", circumstances=AttackOptions(at=Point(40, 40)), targets=()),
        rng=Random(1),
    )
    table.play(Use(who=table["Cy"], using="force-wall", at=Point(49, 5)))
    assert table.fight.scene.places[-1].kept_by == table["Ann"]
    assert any(each.footing.wall_to for each in table.fight.present)
    there = Sitting(moved(campaign, gm, stranger).encounters.get(), stranger)
    assert unowned(there.fight) == unowned(table.fight)


def test_an_unfit_board_is_refused_with_its_cause(campaign, gm, stranger):
    table = played(campaign, gm, fighter(power("flight", "2d6")))
    ann, bob = table["Ann"], table["Bob"]
    footing, scene = f"{FIGHT}.combatants.{ann}.footing", f"{FIGHT}.scene"
    ground = {"id": "g", "name": "Fog", "drawn": {"east": 1, "south": 1, "radius": 3}, "power": "flight"}

    def change(of, field, before, who=ann):
        made = {"type": "Replaced", "who": who, "of": of, "field": field, "before": before}
        return f"{JOURNAL}.6.story.changes", [made]

    damage = [
        (f"{footing}.at", [51, 0, 0], "Ann is off the board"),
        (f"{footing}.at", [5, 5, -1], "Ann is off the board"),
        (f"{footing}.at", None, "Ann is off the board"),
        (f"{footing}.wall_to", [10**8, 0, 0], "Ann is off the board"),
        (f"{footing}.carried_by", "ghost", "carried by a stranger"),
        (f"{footing}.carried_by", ann, "carried by whoever they carry"),
        (f"{footing}.carried_by", bob, "carried by whoever they carry"),
        (f"{footing}.vehicle", {"metres": -5, "seats": 2}, "move or seats"),
        (f"{scene}.board.width", 2001, "width"),
        (f"{scene}.places.0.drawn.width", 0, "width"),
        (f"{scene}.places.0.id", "fire", "one id"),
        (f"{scene}.places.1.hazard.strength", 0, "A hazard has from"),
        (f"{scene}.places.1.hazard.kind", "summon", "effect is one of"),
        (f"{scene}.countdowns.0.filled", 5, "segments filled"),
        (f"{scene}.places", [ground], "kept up by nobody"),
        (f"{scene}.places", [ground | {"kept_by": "ghost"}], "kept up by nobody"),
        (f"{scene}.places", [ground | {"kept_by": ann}], "covers no ground"),
        (
            f"{scene}.places",
            [ground | {"kept_by": ann, "hazard": {"strength": 1}}],
            "not ground that a power",
        ),
        (f"{JOURNAL}.6.step.combatants.{ann}.footing.at", [101, 0, 0], "Ann is off the board"),
        (*change("footing", "carried_by", "ghost"), "carried by a stranger"),
        (*change("footing", "at", [0, 0, 1001]), "off the board"),
        (*change("footing", "at", "here"), "nobody can undergo"),
        (*change("place", "locked", True, "vault"), "nobody can undergo"),
    ]
    file = gzip.decompress(export_campaign(campaign, gm))
    for path, value, cause in damage:
        put(damaged := json.loads(file), path, value)
        with pytest.raises(Unreadable, match=cause):
            import_campaign(json.dumps(damaged).encode(), stranger)
    assert not stranger.memberships.exists()

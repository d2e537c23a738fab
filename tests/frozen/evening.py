"""What releases since 0.2.0 also store: for each game, a board, a log, notes and a long history."""

from random import Random

from django.urls import reverse
from msgspec.structs import replace

from characters.campaigns.seats import start_campaign
from characters.heroes import history
from characters.heroes.revisions import Kind
from characters.systems import plugin_of
from encounters.notebook.notes import add_note
from encounters.scenes import pictures
from rules.data.megs.heroes import ready_made_heroes
from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.board.moves import Put, Step
from rules.engine.fight.scene import Board, Countdown, Hazard, Place, Scene
from rules.engine.fight.space import Outline, Point
from rules.engine.fight.turns import NextRound, Start
from rules.engine.megs.methods import MegsOptions
from rules.engine.weghero.sheet.options import PRESETS
from tests.encounters.campaign_log.test_rolls import Seat
from tests.encounters.notebook.pad import Pad, browser, picture
from tests.encounters.tracker.desk import Desk
from tests.factories.campaigns import MembershipFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.factories.megs import BlockFactory

NAMES = {"weghero": "Gull Point", "megs": "Night Shift"}
CHAPTERS = 150
PLACES = (
    Place("vault", "Vault", Outline(70, 40, 10, 10), defense=6),
    Place("fire", "Fire", Outline(90, 5, radius=2), hazard=Hazard(3, grows=1)),
)


def story(chapters):
    return "".join(f"Chapter {number}: a night at the café ☕.\n" for number in range(chapters))


def set_the_scene(gm, player):
    for system, options in ("weghero", PRESETS[250]), ("megs", MegsOptions()):
        campaign = start_campaign(gm, NAMES[system], options, system)
        MembershipFactory(campaign=campaign, user=player)
        if system == "megs":
            bought = next(iter(ready_made_heroes().values())).block
            hero = BlockFactory(owner=player, campaign=campaign, block=bought)
        else:
            hero = HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
        for chapters in range(1, CHAPTERS + 1):
            _write_notes(hero, story(chapters))
        _talk(campaign, gm, hero)
        _fight(campaign, gm, hero)


def _write_notes(hero, notes):
    def change(draft):
        draft.document = replace(draft.document, notes=notes)

    plugin_of(hero).write(hero.pk, hero.owner, change, Kind.EDIT)


def _talk(campaign, gm, hero):
    theirs, gms = Seat(campaign, hero.owner), Seat(campaign, gm)
    theirs.say("We go in by the roof.")
    theirs.roll(hero, difficulty="2", roll=11)
    gms.say("The guard is a spy.", secret="on")
    gms.ask()
    add_note(campaign, "Plot", "The mayor did it.")
    Pad(campaign, gm).show(add_note(campaign, "Letter", "Come alone.", picture=picture()))


def _fight(campaign, gm, hero):
    """The hero has stepped east and a round has ended. Then the thug was moved, and that was undone."""
    pictures.store(floor := pictures.read_picture(picture("gray", (100, 60))), campaign)
    desk = Desk(EncounterFactory(campaign=campaign, name="The vault"), gm)
    lock = Countdown("lock", "Time lock", 4, each_round=True, opens="vault")
    desk.play(SetScene(Scene(Board(100, 60, picture=floor.key), places=PLACES, countdowns=(lock,))))
    desk.add(hero, initiative=90)
    desk.thug("Thug", 1)
    desk.play(Put(desk[hero.name], Point(20, 30)))
    desk.play(Start())
    desk.play(Step(who=desk[hero.name], to=Point(21, 30)))
    desk.play(NextRound(), rng=Random(1))
    desk.play(Put(desk["Thug"], Point(5, 5)))
    desk.undo()


def check(campaign, gm):
    hero, desk = campaign.heroes.get(), Desk(campaign.encounters.get(), gm)
    for chapters in 1, CHAPTERS // 2, CHAPTERS:
        history.restore(hero.revisions.get(number=chapters + 1), gm)
        assert campaign.heroes.get().document["notes"] == story(chapters)
    if campaign.system == "megs":
        assert "430" in desk.client.get(hero.get_absolute_url()).text

    reader = MembershipFactory(campaign=campaign).user
    told = "by the roof", "= 11", "DEX", "Letter", "is a spy"
    assert [words in Seat(campaign, gm).log for words in told] == [True] * 5
    assert [words in Seat(campaign, reader).log for words in told] == [True] * 4 + [False]
    assert campaign.notes.get(title="Plot").text == "The mayor did it."
    letter = reverse("encounters:handout_picture", args=[campaign.pk, campaign.handouts.get().key])
    assert browser(reader).get(letter).status_code == 200

    assert desk.client.get(pictures.picture_url(desk.pk, desk.fight.board.picture)).status_code == 200
    assert desk.combatant(hero.name).footing.at == Point(21, 30)
    assert desk.fight.scene.places[1].outline.radius == 3
    desk.redo()
    assert desk.combatant("Thug").footing.at == Point(5, 5)
    return desk

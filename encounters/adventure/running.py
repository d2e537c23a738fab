"""Adding the adventure to a campaign, and moving through it. Its scenes are ordinary encounters."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from characters.models import Campaign, Hero
from characters.systems import plugin_of
from encounters.access import Visitor
from encounters.adventure.casting import recasting
from encounters.adventure.script import ADVENTURES, Adventure, ScriptedScene, billing_of
from encounters.campaign_log.readers import TV
from encounters.campaign_log.writing import LockedLog
from encounters.cast import carrying
from encounters.cast.preparing import empty_encounter
from encounters.models import Carried, Encounter
from encounters.notebook import handouts
from encounters.notebook.notes import add_note, locked
from encounters.storage.journal import Journal, write
from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Finish
from weghero_site.common.transactions import wide_change

Phase, Shelf = Encounter.Phase, Encounter.Shelf


class Staged(NamedTuple):
    number: int
    scene: ScriptedScene
    encounter: Encounter


def staged_in(campaign: Campaign) -> list[Staged]:
    """The adventure's scenes that the campaign has, in order."""
    if campaign.system not in ADVENTURES:
        return []
    encounters = campaign.encounters.exclude(scripted="").defer("snapshot", "pause", "undone", "views")
    billed = ((billing_of(each), each) for each in encounters)
    by_number = {
        billing.number: Staged(billing.number, billing.scene, each) for billing, each in billed if billing
    }
    return [by_number[number] for number in sorted(by_number)]


def current(staged: Sequence[Staged]) -> Staged | None:
    """The scene being fought, or else the first that is not in the archive or the bin. None at the ending."""
    left = [each for each in staged if each.encounter.shelf in (Shelf.NONE, Shelf.PAUSED)]
    fought = [each for each in left if each.encounter.phase == Phase.RUNNING and not each.encounter.shelf]
    return next(iter(fought or left), None)


@wide_change()
def add_adventure(campaign: Campaign, gm: Visitor) -> list[Staged]:
    """A campaign that has it already is left as it is. So is a foe that it has of the same name."""
    adventure, plugin = ADVENTURES[campaign.system], plugin_of(campaign)
    with locked(campaign):
        if not staged_in(campaign):
            known = set(campaign.heroes.in_play().filter(gms_own=True).values_list("name", flat=True))
            for foe in adventure.foes(plugin.options_of(campaign)):
                if foe.name not in known:
                    plugin.create(gm.user, foe, campaign, gms_own=True)
            for scene in reversed(adventure.script.scenes):  # lists put the newest first
                _stage(campaign, adventure, scene, gm)
    return staged_in(campaign)


def _stage(campaign: Campaign, adventure: Adventure, scene: ScriptedScene, gm: Visitor) -> None:
    game = TRACKER_PLUGINS[campaign.system]

    def set_up(journal: Journal) -> None:
        assert game.scene_terms
        journal.encounter.scripted = scene.key
        journal.play(SetTable(TableSettings(players_act=True)))
        journal.play(SetScene(scene.setting.scene(game.scene_terms)))
        _recast(journal)

    encounter = write(empty_encounter(campaign, scene.name).pk, gm, set_up).encounter
    for title, text in adventure.notes(scene):
        add_note(campaign, title, text, encounter=encounter)


def _recast(journal: Journal, back: Collection[str] = ()) -> None:
    encounter, fight = journal.encounter, journal.fight
    if (billing := billing_of(encounter)) and not fight.clock.round:
        game = TRACKER_PLUGINS[encounter.system]
        for command in recasting(game, encounter.campaign, billing.scene, fight, back):
            journal.play(command)


@wide_change()
def go_to(campaign: Campaign, key: str, gm: Visitor) -> None:
    """Earlier scenes are ended and archived, and the rest come back. A key of no scene's is the ending."""
    staged = staged_in(campaign)
    goal = next((each for each in staged if each.scene.key == key), None)
    if goal == current(staged):
        return
    for each in staged:
        if each.encounter.shelf != Shelf.BIN or each == goal:
            behind = goal is None or each.number < goal.number
            write(each.encounter.pk, gm, _leave if behind else partial(_bring_back, now=each == goal))
    if goal and goal.scene.rested and goal.encounter.phase == Phase.PREPARED:
        hurt = Carried.objects.filter(campaign=campaign, hero__gms_own=False).in_force()
        carrying.heal(campaign, [each.hero for each in hurt.select_related("hero")], gm)
    handouts.put_away(campaign)
    LockedLog(campaign, None, TV).stop_waiting()


def _leave(journal: Journal) -> None:
    if journal.pause:
        journal.undo()
    if journal.fight.clock.round and not journal.fight.over:
        journal.play(Finish(), turn=journal.encounter.turn)
    journal.encounter.shelf = Shelf.ARCHIVE


def _bring_back(journal: Journal, *, now: bool) -> None:
    is_waiting = journal.encounter.phase == Phase.RUNNING and not now
    journal.encounter.shelf = Shelf.PAUSED if is_waiting else Shelf.NONE


@wide_change()
def set_playing(campaign: Campaign, hero: Hero, playing: bool, gm: Visitor) -> None:
    """A hero who is left out waits in the archive, where no roll is asked of them either."""
    together = [hero, *plugin_of(hero).linked_sheets_of(hero)]
    campaign.heroes.filter(pk__in=[each.pk for each in together]).update(archived=not playing)
    for each in staged_in(campaign):
        if each.encounter.phase == Phase.PREPARED:
            write(each.encounter.pk, gm, partial(_recast, back=[hero.reference]))


def put_away(campaign: Campaign) -> None:
    """Its encounters, notes and foes stay, as ordinary ones."""
    campaign.encounters.exclude(scripted="").update(scripted="")

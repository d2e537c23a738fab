"""Taking a scene into a fight: a ready one, or that of another encounter."""

from django.db.models import QuerySet
from msgspec.structs import replace

from characters.models import Membership
from encounters.access import encounters_of
from encounters.models import Encounter
from encounters.storage.reading import back_to_the_start
from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.scene import Place, Scene
from rules.engine.fight.state import AnyFight
from weghero_site.accounts.models import User


def with_scenes(gm: User, besides: Encounter) -> QuerySet[Encounter]:
    """Their other encounters that have a board, in the same game, since strengths are in its terms."""
    theirs = encounters_of(gm).filter(role=Membership.Role.GM, system=besides.system)  # type: ignore[misc]
    others = theirs.exclude(pk=besides.pk).exclude(shelf=Encounter.Shelf.BIN)
    return others.filter(snapshot__contains='"board":{')


def as_set_up(encounter: Encounter) -> Scene:
    """The scene as the fight started. If the board came later, each part is as it was when it came."""
    scenes = [fight.scene for fight in back_to_the_start(encounter)]
    scene = scenes[-1] if scenes[-1].board else scenes[0]
    first_states = {(each.id, each.name): each.state for earlier in scenes for each in earlier.places}
    return Scene(
        scene.board,
        places=tuple(
            replace(each, state=replace(first_states[each.id, each.name], grown=0, shrunk=0, stopped=False))
            for each in scene.places
            if not each.power
        ),
        countdowns=tuple(
            each if scene is scenes[-1] else replace(each, filled=0) for each in scene.countdowns
        ),
    )


def taking(scene: Scene, fight: AnyFight) -> SetScene:
    """A first board joins the hazards and countdowns that the fight has. Any later one replaces them."""
    places = [_with_ticks_for(fight, each) for each in scene.places]
    countdowns = [
        replace(each, reveals=tuple(who for who in each.reveals if who in fight.combatants))
        for each in scene.countdowns
    ]
    if fight.scene.board is None:
        ids = {each.id for each in places} | {each.id for each in countdowns}
        places += [each for each in fight.scene.places if each.id not in ids]
        countdowns += [each for each in fight.scene.countdowns if each.id not in ids]
    return SetScene(replace(scene, places=tuple(places), countdowns=tuple(countdowns)))


def _with_ticks_for(fight: AnyFight, place: Place) -> Place:
    if not place.hazard:
        return place
    ticked = tuple(who for who in place.hazard.ticked if who in fight.combatants)
    return replace(place, hazard=replace(place.hazard, ticked=ticked))

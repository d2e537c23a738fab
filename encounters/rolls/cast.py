"""The characters who can roll: stored heroes between fights, or the combatants of a fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from characters.models import Campaign, Hero
from encounters.campaign_log.speakers import Speaker, speakers_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.joining import joins
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.fight import play
from rules.engine.fight.checks import Roller
from rules.engine.fight.rolls import Dice
from rules.engine.fight.state import AnyFight, Fight, Side


@dataclass(frozen=True, slots=True)
class RollingCharacter:
    speaker: Speaker
    roller: Roller
    hero: Hero | None = None  # whose sheet pays for any points; with none, no points can be spent


@dataclass(frozen=True, slots=True)
class RollingCast:
    game: TrackerPlugin
    rules: Any
    names: Mapping[str, str]  # by the value that a form sends
    load: Callable[[str], RollingCharacter]


def _rules_of(hero: Hero) -> Any:
    campaign = hero.campaign or Campaign(system=hero.system, options=hero.preset)
    return TRACKER_PLUGINS[hero.system].rules_of(campaign)


def between_fights(heroes: Sequence[Hero]) -> list[RollingCharacter]:
    """Each is in a fight of one that is never stored, so that they roll what they would in a real one."""
    if not heroes:
        return []
    game, rules, rollers = TRACKER_PLUGINS[heroes[0].system], _rules_of(heroes[0]), {}
    for hero, join in zip(heroes, joins(game, heroes), strict=True):
        fight: AnyFight = play.apply(game.engine, Fight(rules), join, Dice(Random())).fight
        rollers[hero] = Roller(fight, fight.order[0])
    rollers, speakers = game.with_points_in_hand(rollers), speakers_of(heroes)
    return [RollingCharacter(each, rollers[hero], hero) for hero, each in zip(heroes, speakers, strict=True)]


def cast_of(
    heroes: Sequence[Hero],
    campaign: Campaign | None,
    rolling: Callable[[Sequence[Hero]], list[RollingCharacter]] = between_fights,
) -> RollingCast:
    """With no campaign there is one hero."""
    game = TRACKER_PLUGINS[(campaign or heroes[0]).system]
    rules = game.rules_of(campaign) if campaign else _rules_of(heroes[0])
    by_value = {str(hero.pk): hero for hero in heroes}
    names = {value: hero.name for value, hero in by_value.items()}
    return RollingCast(game, rules, names, lambda value: rolling([by_value[value]])[0])


def cast_in(fight: AnyFight, system: str) -> RollingCast:
    def load(who: str) -> RollingCharacter:
        each = fight.combatants[who]
        return RollingCharacter(
            Speaker(each.name, each.source, foe=each.side is Side.FOES), Roller(fight, who)
        )

    return RollingCast(
        TRACKER_PLUGINS[system], fight.rules, {each.id: each.name for each in fight.present}, load
    )

"""Which powers count only if the tactics use them, and what explains it when they never did."""

from collections.abc import Iterable

from rules.engine.fight.command import Command
from rules.engine.forecast.playbook import WhyUnused, standing
from rules.engine.megs.combat.board_rules import moving_of
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.sheet.block import STAND_INS, Ability, SavedAttack, SavedDefense, StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.resolving import owners_in
from rules.engine.megs.sheet.usable import play_of, usable
from rules.engine.megs.tactics.matchups import Matchups

_ONLY_WITH_A_FOE_FOR_IT = {Kind.ADD, Kind.SUBSTITUTE}


def _powers(block: StatBlock) -> list[Ability]:
    """With those of gadgets, and without skills."""
    skills = {each.id for owner in owners_in(block) for each in owner.skills}
    return [each for each in usable(block) if each.id not in skills]


def _named_in(saved: Iterable[SavedAttack | SavedDefense]) -> set[str]:
    return {getattr(each, field, "") for each in saved for field in STAND_INS}


def _others(fight: MegsFight, me: MegsCombatant, *, friends: bool) -> list[MegsCombatant]:
    return [each for each in standing(MEGS, fight) if (each.side is me.side) == friends and each.id != me.id]


def waiting_for_use(fight: MegsFight, me: MegsCombatant) -> list[str]:
    """The rest work unasked, or are in a value that a foe's attack or their own would meet."""
    block, matchups = fight.sheets[me.sheet], Matchups()
    in_values: set[str] = set()
    for enemy in _others(fight, me, friends=False):
        values = [value for each in matchups.shots(fight, me, enemy) for value in (each.aim.av, each.aim.ev)]
        for shot in matchups.shots(fight, enemy, me):
            values += shot.aim.ov, shot.aim.rv, shot.aim.ov_shifts
        in_values.update(name for value in values for name, _ in value.terms)
    defending = _named_in(each for each in block.defenses if each.id not in me.condition.off)

    def is_at_work(power: Ability) -> bool:
        play = play_of(power)
        is_unasked = (
            Kind.HIDE in play.kinds or play.initiative or (Kind.HEAL in play.kinds and play.mode != "other")
        )
        counts = power.name in in_values and _ONLY_WITH_A_FOE_FOR_IT.intersection(play.kinds)
        return bool(power.id in defending or is_unasked or counts)

    return [each.name for each in _powers(block) if not is_at_work(each)]


def powers_behind(fight: MegsFight, command: Command) -> list[str]:
    if not (using := getattr(command, "using", "")):
        return []
    block = fight.sheets[fight.combatants[getattr(command, "who", "")].sheet]
    ids = {using, *_named_in(each for each in block.attacks if each.id == using)}
    return [each.name for each in usable(block) if each.id in ids]


def why_unused(fight: MegsFight, me: MegsCombatant, name: str) -> WhyUnused:
    block = fight.sheets[me.sheet]
    power = next(each for each in _powers(block) if each.name == name)
    kinds, enemies = set(play_of(power).kinds), _others(fight, me, friends=False)
    if power.id in _named_in((*block.attacks, *block.defenses)):
        return WhyUnused.NOT_CHOSEN
    if moving_of(power):  # a board has no water, and no walls to climb
        return WhyUnused.NO_OCCASION if fight.board else WhyUnused.NEEDS_POSITIONS
    is_unlisted = any(each.id == power.id and each.play is None for each in block.powers)
    if is_unlisted or power.play is None or kinds == {Kind.CHECK}:
        return WhyUnused.PROMPTED
    if not kinds:
        return WhyUnused.STORY
    lacks_occasion = (
        kinds <= _ONLY_WITH_A_FOE_FOR_IT
        or (Kind.HEAL in kinds and not _others(fight, me, friends=True))
        or (Kind.WEAKEN in kinds and not any(fight.sheets[each.sheet].powers for each in enemies))
    )
    return WhyUnused.NO_OCCASION if lacks_occasion else WhyUnused.NOT_CHOSEN

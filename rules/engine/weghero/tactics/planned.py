"""One profile's attack, as far as it can be worked out with no target."""

from collections.abc import Hashable
from functools import cached_property

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.weghero.combat import arsenal, maneuvers, powers
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack_checks import check_choices
from rules.engine.weghero.combat.condition import HeroFight
from rules.engine.weghero.combat.plan import AttackPlan, plan_attack
from rules.engine.weghero.effects.presence import Presence
from rules.engine.weghero.effects.weakness import FindWeakness
from rules.engine.weghero.fighter import Ability
from rules.engine.weghero.tactics import backlash
from rules.engine.weghero.tactics.plain import open_trait
from rules.engine.weghero.tactics.profiles import (
    NO_ADVANTAGES,
    ONE,
    OTHER,
    Profile,
    Profiles,
    alone,
    face_off,
)
from rules.engine.weghero.tactics.repertoire import blows_of


class PlannedAttack:
    def __init__(self, profiles: Profiles, attacker: Profile, ability: Ability, given: AttackOptions) -> None:
        self.attacker, self.ability, self.given = attacker, ability, given
        fight, play = alone(attacker), ability.play
        self.plan = plan = self._planned(fight)
        self.allowed, self.brings = _is_allowed(fight, plan), _brought(fight, plan)
        self.adds_levels, self.area, self.mental = plan.adds_levels, plan.area, plan.effect.mental
        self.spreads, self.is_presence = plan.kind.spreads, ability.kind == Presence.key
        self.only_harms = all(kind.stuns for kind in plan.kinds)
        self.is_disarm = given.maneuver == maneuvers.DISARM.key
        # A routine attack needs no rehearsal.
        self.is_routine = not (given.maneuver or play.delay or play.side_effect or play.shield)
        # What it does to the attacker's DCV, and how it leaves them, until their next turn.
        self.dcv, left_with = plan.dcv_penalty[1] - play.concentration, backlash.left_with(fight, plan)
        self.exposed = profiles.changed(attacker, *left_with) if left_with else attacker

    def against(self, target: Profile) -> tuple[HeroFight, AttackPlan]:
        """A plan holds its attacker, and so any advantages that they have over this target."""
        pair = face_off(self.attacker, target)
        return pair, self.plan if target.foes is NO_ADVANTAGES else self._planned(pair)

    def _planned(self, fight: HeroFight) -> AttackPlan:
        me, given = fight.combatants[ONE], self.given
        if self.ability.kind == FindWeakness.key:
            given = replace(given, trait=arsenal.piercing(fight, me)[0].id)
        elif trait := open_trait(self.ability):
            given = replace(given, trait=trait)
        return plan_attack(fight, me, self.ability, given)

    @cached_property
    def can_be_pushed(self) -> bool:
        return self.ability.pips != 0 and self.plan.can_be_pushed

    @cached_property
    def can_be_haymaker(self) -> bool:
        return self.adds_levels and not self.plan.why_no_haymaker(alone(self.attacker))

    @cached_property
    def must_be_let_go(self) -> bool:
        """Whether it lasts only while its slot is on, and their hardest blow needs that slot's points."""
        if not (self.ability.reserve and powers.is_kept_up(self.ability)):
            return False
        return bool(
            powers.overdrawn(self.attacker.fighter, (self.ability.id, blows_of(self.attacker)[0][0].id), {})
        )


def _is_allowed(fight: HeroFight, plan: AttackPlan) -> bool:
    try:
        check_choices(fight, plan)
    except Refused:
        return False
    return not powers.why_lost(plan.attacker, plan.ability)


def _brought(fight: HeroFight, plan: AttackPlan) -> Hashable | None:
    """The same for attacks whose hits do the same to anyone. None if more of the attacker counts."""
    if plan.steps or any(kind.minds_its_user for kind in plan.kinds):
        return None
    hits = (
        (hit.ability.id, hit.pool.pips, hit.descriptors, hit.plus, hit.found)
        for _, hit in plan.hits_at(fight, OTHER)
    )
    return id(fight.sheets[ONE]), plan.circumstances.maneuver, plan.circumstances.trait, *hits

"""The attack: pay for it, roll to hit, then land each effect."""

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action
from rules.engine.fight.limits import within
from rules.engine.fight.order import first_turn_next_round
from rules.engine.fight.roster import check_name
from rules.engine.fight.state import AnyFight, LastAttack
from rules.engine.weghero.combat import (
    aftermath,
    arsenal,
    closing_in,
    costs,
    maneuvers,
    measuring,
    perception,
    powers,
    preparing,
    switching,
    weights,
)
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack_checks import check_blows_in_all, check_choices, check_targets
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.hitting import roll_to_hit
from rules.engine.weghero.combat.landing import take_steps
from rules.engine.weghero.combat.plan import USUAL, AttackPlan, plan_attack
from rules.engine.weghero.effects.disarm import foci_in_hand
from rules.engine.weghero.effects.hit import Stage
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.fighter import Ability
from rules.engine.weghero.pools import lift_kg

MAX_KG = 10**15


class Attack(Action, frozen=True, kw_only=True):
    """Aim anything at one or more targets: a punch, a power, a Grab, Awe, and Healing or Aid too."""

    using: str
    targets: tuple[str, ...]
    lethal: bool | None = None  # None leaves the switch where it was
    circumstances: AttackOptions = USUAL
    # For a Throw, the thing and its weight. For an improvised attack, its name, dice and defense.
    name: str = ""
    kg: int = 0
    pips: int = 0
    against: str = "pd"

    def open_to(self, fight: AnyFight) -> str:
        ruled = self.using == arsenal.IMPROVISED or self.circumstances.needs_gm
        return "" if ruled else Action.open_to(self, fight)

    def suits(self, fight: AnyFight, power: str) -> bool:
        talents = powers.with_change(fight, fight.combatants[self.who], "follow_through")
        if any(each.id == power for each in talents):
            return not self.circumstances.maneuver and maneuvers.is_blow(self.plan(fight).ability)
        return self.using == power

    def aimed_at(self) -> tuple[str, ...]:
        thing = self.circumstances.thing
        return (*self.targets, thing) if thing and self._throws else self.targets

    def examines(self, fight: AnyFight) -> tuple[str, ...]:
        abilities = active_sheet(fight, fight.combatants[self.who]).abilities
        heals = any(
            each.id == self.using and each.kind in AIMED and AIMED[each.kind].mends for each in abilities
        )
        return self.targets if heals else ()

    def gear_unseen_on(self, fight: AnyFight) -> tuple[str, ...]:
        """An obvious Focus is plain to see, used or not."""
        if self.circumstances.maneuver != maneuvers.DISARM.key:
            return ()
        return tuple(
            who
            for who in self.targets
            if self.circumstances.trait not in foci_in_hand(fight, fight.combatants[who], only_obvious=True)
        )

    def plan(self, fight: HeroFight) -> AttackPlan:
        """On a board it is measured, and raises Refused if it cannot reach."""
        plan = self.unmeasured(fight)
        if not (fight.board and plan.attacker.footing.at):
            return plan
        named = filter(None, map(fight.combatants.get, dict.fromkeys(self.targets)))
        targets = [each for each in named if each.footing.at]
        if thing := plan.circumstances.thing:
            measuring.require_at_hand(fight, plan, fight.combatants[thing], targets)
        return measuring.measured(fight, plan, targets, self._kg(fight))

    def unmeasured(self, fight: HeroFight) -> AttackPlan:
        attacker, given = fight.combatants[self.who], self.circumstances
        if given != USUAL:
            given.check()
        if self.name:
            check_name(self.name)
        if self.using == arsenal.IMPROVISED:
            ability = arsenal.improvised(self.name, self.pips, self.against)
        elif given.maneuver == maneuvers.MOVE_THROUGH.key and (ram := arsenal.ram(fight, attacker)):
            ability = ram
        elif given.maneuver:
            ability = _for_maneuver(fight, attacker, given.maneuver, self.using)
        else:
            ability = arsenal.find_attack(fight, attacker, self.using)
        if self._throws:
            kg = self._kg(fight)
            push, is_car = self._push_left(fight, ability, kg), kg >= arsenal.CAR_KG
            debris = fight.board is not None and not (given.thing or is_car)
            given = replace(given, push=push, area=given.area or is_car, debris=debris)
        elif given.thing:
            given = replace(given, thing="")
        lethal = attacker.condition.lethal if self.lethal is None else self.lethal
        return plan_attack(fight, attacker, ability, given, lethal)

    @property
    def _throws(self) -> bool:
        return self.using == arsenal.THROW.id or self.circumstances.maneuver == maneuvers.THROW_AFAR.key

    def _kg(self, fight: HeroFight) -> int:
        """What is thrown weighs, whether it is typed or is an object on the board."""
        if not (self._throws and self.circumstances.thing):
            return within(self.kg, 0, MAX_KG, "The weight in kg", "kg")
        thing = fight.combatants.get(self.circumstances.thing)
        if thing is None or thing.removed or thing.footing.wall_to or not is_object(fight, thing):
            raise Refused("Choose an object to throw.", "thing")
        return weights.kg_of(fight, thing)

    def _push_left(self, fight: HeroFight, ability: Ability, kg: int) -> int:
        """A Push goes to Lifting if the thing is too heavy without it, and to damage otherwise."""
        attacker, push = fight.combatants[self.who], self.circumstances.push
        lifting = arsenal.lifting_pips(fight, attacker, ability)
        if kg <= lift_kg(lifting):
            return push
        if kg <= (most := lift_kg(lifting + push)):
            return 0
        raise Refused(f"{attacker.name} can lift {most:,} kg.", "kg")

    def act(self, draft: HeroDraft) -> None:
        targets = [draft.present(who, "targets") for who in dict.fromkeys(self.targets)]
        plan = self.plan(draft.fight)
        check_choices(draft.fight, plan)
        if plan.layout and plan.layout.footprint:
            targets = [draft[who] for who in plan.layout.caught]
        else:
            check_targets(draft.fight, plan, targets)
        if len(targets) > 1:
            check_blows_in_all(plan, targets)
        if preparing.takes_time(draft.fight, self.who, plan.ability):
            preparing.begin(draft, self.who, plan.ability)
            return
        self._announce(draft, plan, targets)
        if plan.layout and not closing_in.close_in(draft, plan, plan.layout):
            return
        if plan.layout and plan.circumstances.thing:  # an object that is thrown is used up
            draft.set(plan.circumstances.thing, removed=True)
        _pay(draft, plan)
        if self.circumstances.push:
            costs.pay_push(draft, self.who, self.circumstances.push)
        label, pips = plan.dcv_penalty
        if pips:
            end = None if plan.maneuver else first_turn_next_round(draft.fight, self.who)
            costs.leave_open(draft, self.who, label, pips, end)
        if plan.steps and take_steps(draft, plan.steps, Stage.BEFORE_ROLL):
            return
        if powers.is_kept_up(plan.ability) and plan.ability.id not in (on := draft[self.who].condition.on):
            draft.set_condition(self.who, on=(*on, plan.ability.id))
        reached = closing_in.not_screened(draft, plan, plan.layout, targets) if plan.layout else targets
        if reached is not None:
            scored = (
                roll_to_hit(draft, plan, reached) if plan.rolls_to_hit else {each.id: 1 for each in reached}
            )
            if scored or plan.steps:  # a hand weapon spends its charge on a miss too
                aftermath.strike(draft, plan, scored)
        if plan.layout:
            closing_in.run_on(draft, plan, plan.layout)
        if plan.is_hostile and not plan.ability.play.unseen:
            perception.give_place_away(draft, self.who)

    def _announce(self, draft: HeroDraft, plan: AttackPlan, targets: list[HeroCombatant]) -> None:
        if self._throws:
            by = f" with {plan.ability.name}" if plan.maneuver else ""
            thrown = draft.fight.combatants.get(self.circumstances.thing)
            name = thrown.name if thrown and not thrown.hidden else self.name
            kind, what = "throws", (name or "something") + by
        elif plan.maneuver is maneuvers.LEND:
            kind, what = "lends", plan.ability.name
        elif plan.maneuver:
            by = "" if plan.ability.id == arsenal.PUNCH.id else f" with {plan.ability.name}"
            kind, what = "maneuvers", plan.maneuver.name + by
        elif plan.ability in (arsenal.PUNCH, arsenal.GRAB):
            kind, what = "punches" if plan.ability is arsenal.PUNCH else "grabs", ""
        else:
            kind, what = "attacks" if plan.rolls_to_hit else "uses", plan.ability.name
        # Told the same way for one target as for many, in case the others are hidden.
        if not plan.spreads:
            draft.log(kind, self.who, other=targets[0].id, what=what)
        else:
            draft.log(
                "throws-wide" if kind == "throws" else "uses-wide", self.who, what=what or plan.ability.name
            )
        habit = LastAttack(self.using, self.targets)
        if habit != plan.attacker.habit and not _is_one_off(plan):
            draft.set(self.who, habit=habit)
        if plan.lethal != plan.attacker.condition.lethal:
            draft.set_condition(self.who, lethal=plan.lethal)


def _is_one_off(plan: AttackPlan) -> bool:
    """Whether it is seldom done twice running, and so should not be what the next turn starts on."""
    own_power = plan.ability.id not in (*arsenal.NATURAL, arsenal.IMPROVISED)
    return bool(plan.maneuver) or not plan.is_hostile or not (own_power or plan.ability is arsenal.PUNCH)


def _for_maneuver(fight: HeroFight, attacker: HeroCombatant, key: str, using: str) -> Ability:
    if (maneuver := maneuvers.MANEUVERS.get(key)) is None:
        raise Refused("There is no such maneuver.", "using")
    for ability in maneuver.attacks_of(active_sheet(fight, attacker)):
        if ability.id == using:
            return ability
    raise Refused(f"{attacker.name} cannot use that for {maneuver.name}.", "with")


def _pay(draft: HeroDraft, plan: AttackPlan) -> None:
    who, used = plan.attacker.id, plan.abilities
    if plan.linked:
        switching.switch_to(draft, who, used)
    for each in used:
        costs.ready(draft, who, each, plan.shots if each is plan.ability else 1)
    for each in plan.left_out:
        reserves = active_sheet(draft.fight, plan.attacker).reserves
        reserve = next(reserve for reserve in reserves if reserve.id == each.reserve)
        draft.log("left-out", who, what=each.name, detail=reserve.name)
    if plan.way and plan.way.ability and plan.metres:
        costs.ready(draft, who, plan.way.ability)
    if plan.way and not plan.layout:
        draft.log("covers", who, what=plan.way.name, amount=plan.metres)
    if plan.is_hostile:
        switching.commit(draft, who, used)

"""The attack: pay for it, roll to hit, then land each effect."""

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.limits import within
from rules.engine.fight.order import first_turn_next_round
from rules.engine.fight.roster import check_name
from rules.engine.fight.state import AnyFight, LastAttack
from rules.engine.weghero.combat import arsenal, chart, costs, pools, powers, switching
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.landing import land_all, take_steps
from rules.engine.weghero.combat.plan import BLOCKING, SHIELD_MARGIN, USUAL, AttackPlan, plan_attack
from rules.engine.weghero.effects.hit import Stage
from rules.engine.weghero.effects.hold import held_as_cover
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.pools import lift_kg

MAX_KG = 10**15
MAX_BLOWS = 200  # shots, times the effects of each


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

    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def examines(self, fight: AnyFight) -> tuple[str, ...]:
        abilities = active_sheet(fight, fight.combatants[self.who]).abilities
        heals = any(
            each.id == self.using and each.kind in AIMED and AIMED[each.kind].mends for each in abilities
        )
        return self.targets if heals else ()

    def plan(self, fight: HeroFight) -> AttackPlan:
        attacker, given = fight.combatants[self.who], self.circumstances
        if given != USUAL:
            given.check()
        if self.name:
            check_name(self.name)
        if self.using == arsenal.IMPROVISED:
            ability = arsenal.improvised(self.name, self.pips, self.against)
        else:
            ability = arsenal.find_attack(fight, attacker, self.using)
        if ability is arsenal.THROW:
            given = replace(given, push=self._push_left(fight), area=given.area or self.kg >= arsenal.CAR_KG)
        lethal = attacker.condition.lethal if self.lethal is None else self.lethal
        return plan_attack(fight, attacker, ability, given, lethal)

    def _push_left(self, fight: HeroFight) -> int:
        """A Push goes to Lifting if the thing is too heavy without it, and to damage otherwise."""
        attacker, push = fight.combatants[self.who], self.circumstances.push
        lifting = pools.pool_of(fight, attacker, "lifting").pips
        if within(self.kg, 0, MAX_KG, "The weight in kg", "kg") <= lift_kg(lifting):
            return push
        if self.kg <= (most := lift_kg(lifting + push)):
            return 0
        raise Refused(f"{attacker.name} can lift {most:,} kg.", "kg")

    def act(self, draft: HeroDraft) -> None:
        plan = self.plan(draft.fight)
        targets = [draft.present(who, "targets") for who in dict.fromkeys(self.targets)]
        _check_choices(draft.fight, plan)
        _check_targets(draft.fight, plan, targets)
        self._announce(draft, plan, targets)
        _pay(draft, plan)
        costs.pay_push(draft, self.who, self.circumstances.push)
        if self.circumstances.haymaker:
            draft.begin_effect(self.who, _left_open(draft.fight, draft[self.who]), quietly=True)
        if plan.steps and take_steps(draft, plan.steps, Stage.BEFORE_ROLL):
            return
        if powers.is_kept_up(plan.ability) and plan.ability.id not in (on := draft[self.who].condition.on):
            draft.set_condition(self.who, on=(*on, plan.ability.id))
        scored = _roll_to_hit(draft, plan, targets) if plan.rolls_to_hit else {each.id: 1 for each in targets}
        land_all(draft, plan, scored)

    def _announce(self, draft: HeroDraft, plan: AttackPlan, targets: list[HeroCombatant]) -> None:
        if plan.ability is arsenal.THROW:
            kind, what = "throws", self.name or "something"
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
    return plan.is_friendly or not (own_power or plan.ability is arsenal.PUNCH)


def _check_choices(fight: HeroFight, plan: AttackPlan) -> None:
    attacker, ability, given = plan.attacker, plan.ability, plan.circumstances
    if plan.is_friendly:
        costs.require_pool_behind(fight, attacker, "ocv")
    elif powers.is_intangible(fight, attacker):
        raise Refused(f"{attacker.name} cannot attack while intangible.", "using")
    if given.haymaker and (refusal := plan.why_no_haymaker(fight)):
        raise Refused(*refusal)
    if given.push and not plan.can_be_pushed:
        raise Refused(f"{ability.name} cannot be pushed.", "push")
    if (blows := min(ability.play.shots, chart.MOST_HITS) * len(plan.kinds)) > MAX_BLOWS:
        raise Refused(
            f"An attack can land up to {MAX_BLOWS} blows on one target, and this is {blows}.", "using"
        )
    if not given.trait and arsenal.leaves_trait_open(ability):
        raise Refused(f"Choose what {ability.name} changes.", "trait")


def _check_targets(fight: HeroFight, plan: AttackPlan, targets: list[HeroCombatant]) -> None:
    if not targets:
        raise Refused("Choose a target.", "targets")
    if len(targets) > 1 and not plan.spreads:
        raise Refused(f"{plan.ability.name} takes one target an action.", "targets")
    for target in targets:
        if target.id == plan.attacker.id and not (plan.area or plan.is_friendly):
            raise Refused("Choose someone else as the target.", "targets")
        if not plan.kind.wounds and is_object(fight, target):
            raise Refused(f"{target.name} is an object, so only damage affects it.", "targets")
        if reason := plan.kind.why_not(target):
            raise Refused(reason, "targets")
    if plan.circumstances.shielded and not held_as_cover(fight, targets[0].id, plan.attacker.id):
        raise Refused(f"{targets[0].name} holds nobody to use as cover.", "shielded")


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
    if not plan.is_friendly:
        switching.commit(draft, who, used)


def _left_open(fight: HeroFight, attacker: HeroCombatant) -> TimedEffect:
    penalty, end = TraitChange("dcv", -chart.HAYMAKER_PIPS), first_turn_next_round(fight, attacker.id)
    return TimedEffect("haymaker", "Haymaker", "−1D DCV", end, (penalty,), exposed_at=attacker.last_turn)


def _roll_to_hit(draft: HeroDraft, plan: AttackPlan, targets: list[HeroCombatant]) -> dict[str, int]:
    """How many hits land on each. There is one roll: only an area attack has several targets."""
    attacker, first = plan.attacker, targets[0]
    to_hit, to_beat = plan.to_hit(draft.fight), plan.to_beat(draft.fight, first)
    ocv = pools.ask_for(draft, "ocv", attacker.id, to_hit)
    if isinstance(to_beat, int):
        rolled, needed = draft.roll(ocv, to_beat), to_beat
    else:
        rolled, needed = draft.contest(ocv, pools.ask_for(draft, "dcv", first.id, to_beat))
    block = first.effect(BLOCKING) if plan.is_blocked(draft.fight, first) else None
    # A Block used up, or levels fixed, would tell a player that something unseen had attacked.
    if block and not attacker.hidden:
        draft.end_effect(first.id, block, quietly=True)
    this_round = draft.fight.clock.round
    for target in () if attacker.hidden else targets:
        draft.reaffirm(target.id, "attacked_in")
        if target.condition.attacked_in != this_round:
            draft.set_condition(target.id, attacked_in=this_round)
    if to_hit.pips and (count := chart.hits_scored(rolled, needed, plan.shots)):
        return {target.id: count for target in targets}
    for target in targets:
        draft.log("blocked" if block else "missed", target.id, other=attacker.id)
    if to_hit.pips and plan.circumstances.shielded and needed - rolled <= SHIELD_MARGIN:
        shield = held_as_cover(draft.fight, first.id, attacker.id)
        return {shield.id: 1} if shield else {}
    return {}

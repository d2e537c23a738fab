"""Powers that are not aimed: switching them, using them, and changing form."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action, Choice
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.limits import MAX_NUMBER, within
from rules.engine.fight.rulings import after_rounds, bestow
from rules.engine.fight.space import Point
from rules.engine.fight.state import AnyFight
from rules.engine.weghero.combat import costs, pools, powers, preparing, switching, walls
from rules.engine.weghero.combat.actions import require_free_to_move, roll_against
from rules.engine.weghero.combat.condition import (
    Condition,
    HeroDraft,
    HeroFight,
    active_sheet,
    form_of,
    is_out,
)
from rules.engine.weghero.dice import Pool
from rules.engine.weghero.effects.barrier import Barrier
from rules.engine.weghero.effects.form import forms_of
from rules.engine.weghero.effects.kind import KINDS, USED
from rules.engine.weghero.fighter import Ability, Fighter, Split, once_a_sheet


def in_form(sheet: Fighter, condition: Condition, form: str = "") -> Condition:
    """The condition on entering a form, or the fight: its usual powers on, and its first maneuver."""
    fighter = form_of(sheet, form)
    split = next(
        (each.split for each in fighter.maneuvers if each.split.levels <= fighter.combat_levels), Split()
    )
    return replace(condition, form=form, on=powers.starting_on(fighter), dialed={}, split=split, committed={})


def can_switch(ability: Ability) -> bool:
    return bool(ability.reserve or switching.is_lasting(ability)) and not stays_on(ability)


@once_a_sheet
def _switches(fighter: Fighter) -> frozenset[str]:
    return frozenset(each.id for each in fighter.abilities if can_switch(each))


def stays_on(ability: Ability) -> bool:
    if ability.play.always_on:
        return switching.is_lasting(ability)
    is_innate = KINDS[ability.kind].is_innate and ability.duration == "persistent"
    has_a_cost = ability.play.lockout or ability.play.extra_end > 1 or powers.is_risky_to_start(ability)
    return is_innate and not (ability.reserve or has_a_cost)


class Switch(Choice, frozen=True, kw_only=True):
    """Say which powers and slots are `on`. It is free on one's own turn, unless it changes a slow pool."""

    on: tuple[str, ...]
    dialed: dict[str, int] = {}  # pips, for flexible slots at less than full strength

    def open_to(self, fight: AnyFight) -> str:
        if self.who in fight.combatants and self._changes_pool(fight):
            return ChangePool(who=self.who, on=self.on).open_to(fight)
        return Choice.open_to(self, fight)

    def _changes_pool(self, fight: HeroFight) -> bool:
        combatant = fight.combatants[self.who]
        pool = switching.pool_to_change(active_sheet(fight, combatant), combatant.condition.on, self.on)
        return bool(pool and fight.clock.round and not self.overrule)

    def perform(self, draft: HeroDraft) -> None:
        draft.present(self.who)
        if not self.overrule and (reason := switching.why_no_switch(draft.fight, self.who)):
            raise Refused(reason, "on")
        if self._changes_pool(draft.fight):
            ChangePool(who=self.who, on=self.on, dialed=self.dialed).perform(draft)
        else:
            draft.log("switches", self.who)
            switch(draft, self.who, self.on, self.dialed, overrule=self.overrule)


class ChangePool(Action, frozen=True, kw_only=True):
    """A Switch that takes an action, because it puts a new power into a Variable Power Pool."""

    on: tuple[str, ...]
    dialed: dict[str, int] = {}

    def act(self, draft: HeroDraft) -> None:
        combatant = draft[self.who]
        pool = switching.pool_to_change(active_sheet(draft.fight, combatant), combatant.condition.on, self.on)
        if pool is None:
            raise Refused("That takes no action. Switch it under Powers.", "on")
        costs.require_pool_behind(draft.fight, combatant, "ocv")
        draft.log("changes-pool", self.who, what=pool.name)
        switch(draft, self.who, self.on, self.dialed)


def switch(
    draft: HeroDraft,
    who: str,
    wanted: Collection[str],
    strengths: Mapping[str, int],
    *,
    overrule: bool = False,
    forced: bool = False,
) -> None:
    """One that is `forced` on them only switches off, and is never refused."""
    fighter, before = active_sheet(draft.fight, draft[who]), draft[who].condition
    switches = _switches(fighter)
    on = powers.with_links(fighter, switches.intersection(wanted) | (set(before.on) - switches))
    dialed = _dialed(fighter, on, strengths)
    if set(on) == set(before.on) and dialed == before.dialed and not forced:
        raise Refused("Those powers are on already.", "on")
    if reason := powers.overdrawn(fighter, on, dialed):
        raise Refused(reason, "on")
    if not overrule and (reason := switching.why_kept_off(draft, who, on, dialed)):
        raise Refused(reason, "on")
    failed = set()
    for ability in fighter.abilities:
        if ability.id in before.on and ability.id not in on:
            draft.log("switched-off", who, what=ability.name)
        elif ability.id in on and ability.id not in before.on:
            # Switching is free, so without this an Activation Roll could be tried until it worked.
            if not overrule and before.fizzled.get(ability.id) == draft[who].last_turn:
                raise Refused(f"{ability.name} has just failed. Try it again next turn.", "on")
            if (
                not overrule
                and draft.fight.clock.round
                and ability.play.delay
                and powers.is_switched(ability)
            ):
                raise Refused(f"{ability.name} takes time to switch on. Choose it as an action.", "on")
            if not _turn_on(draft, who, ability):
                failed.add(ability.id)
    fizzled = before.fizzled | dict.fromkeys(failed, draft[who].last_turn)
    draft.set_condition(who, on=powers.with_links(fighter, set(on) - failed), dialed=dialed, fizzled=fizzled)


def _turn_on(draft: HeroDraft, who: str, ability: Ability) -> bool:
    if powers.is_switched(ability):
        if not powers.is_hand_weapon(ability):
            costs.spend_charges(draft, who, ability)
        if not (powers.rolls_each_time(ability) or costs.activates(draft, who, ability, unasked=True)):
            return False
        costs.bear_limitations(draft, who, ability)
    draft.log("switched-on", who, what=ability.name)
    return True


def _dialed(fighter: Fighter, on: tuple[str, ...], strengths: Mapping[str, int]) -> dict[str, int]:
    dialed = {}
    for slot in fighter.abilities:
        pips = strengths.get(slot.id, slot.pips)
        if slot.id in on and pips is not None and pips != slot.pips:
            if not (slot.flexible and 0 < pips < (slot.pips or 0)):
                raise Refused(f"{slot.name} cannot run at that strength.", "on")
            dialed[slot.id] = pips
    return dialed


class Use(Action, frozen=True, kw_only=True):
    """Use a movement, utility, barrier or summoning power.

    With a `difficulty`, or `roll`, its dice are thrown. With `lasts`, it shows on the `targets`, or
    its user, for `rounds` or until the GM ends it.
    """

    using: str
    targets: tuple[str, ...] = ()
    push: int = 0
    roll: bool = False
    difficulty: int = 0
    lasts: bool = False
    rounds: int | None = None
    at: Point | None = None  # on a board, the middle of a wall

    def suits(self, fight: AnyFight, power: str) -> bool:
        return self.using == power

    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def act(self, draft: HeroDraft) -> None:
        user = draft[self.who]
        found = [
            each
            for each in active_sheet(draft.fight, user).abilities
            if each.id == self.using and powers.is_usable(each)
        ]
        if not found:
            raise Refused(f"{user.name} has no such power to use.", "using")
        ability = found[0]
        kind = USED.get(ability.kind)
        moves = kind is not None and kind.moves
        if self.push and (ability.pips is None or ability.play.no_push or (kind and not kind.can_be_pushed)):
            raise Refused(f"{ability.name} cannot be pushed.", "push")
        within(self.difficulty, 0, MAX_NUMBER, "The difficulty", "difficulty")
        for who in self.targets:
            draft.present(who, "targets")
        rolls = ability.pips is not None and (self.roll or self.difficulty > 0)
        if moves:
            require_free_to_move(draft, self.who)
        if ability.kind == Barrier.key and draft.fight.board:
            walls.wall_ends(
                draft.fight, user, ability, self.at
            )  # so that a bad spot is refused before any roll
        if not rolls:
            costs.require_pool_behind(draft.fight, user, "running" if moves else "ocv")
        if preparing.takes_time(draft.fight, self.who, ability):
            preparing.begin(draft, self.who, ability)
            return
        if len(self.targets) == 1 and not draft[self.targets[0]].hidden:
            draft.log("uses", self.who, other=self.targets[0], what=ability.name)
        else:
            draft.log("uses-wide", self.who, what=ability.name)
        costs.ready(draft, self.who, ability)
        costs.pay_push(draft, self.who, self.push)
        if not costs.activates(draft, self.who, ability):
            if powers.is_switched(ability):
                draft.set_condition(self.who, on=user.condition.on)
            return
        pool = powers.power_pool(user, ability).adjusted("push", self.push)
        if rolls:
            ask = pools.ask_for(draft, "power", self.who, pools.to_act(draft.fight, user, pool))
            if not roll_against(draft, ask, self.difficulty):
                return
        self._take_effect(draft, ability, pool)

    def _take_effect(self, draft: HeroDraft, ability: Ability, pool: Pool) -> None:
        effect = ability.effects[0]
        if powers.needs_gm(ability):
            draft.log("gm-applies", self.who)
        elif ability.kind in USED:
            USED[ability.kind].use(draft, self.who, ability, pool)
            if ability.kind == Barrier.key and draft.fight.board:
                walls.stand_wall(draft, self.who, ability, self.at)
        if self.lasts:
            end = None if self.rounds is None else after_rounds(draft, self.rounds)
            friendly = all(draft[who].side is draft[self.who].side for who in self.targets)
            named = TimedEffect(
                "named", effect.named or ability.name, end=end, obvious=True, helpful=friendly
            )
            if draft[self.who].hidden and self.targets and not effect.named:
                named = replace(named, label="Affected", detail=ability.name, source=self.who, private=True)
            bestow(draft, self.targets or (self.who,), named)


class ChangeForm(Action, frozen=True, kw_only=True):
    """Into the Multiform named by `form`, or with none back to their own shape."""

    form: str = ""

    def suits(self, fight: AnyFight, power: str) -> bool:
        return self.form == power

    def act(self, draft: HeroDraft) -> None:
        combatant = draft[self.who]
        sheet = draft.fight.sheets[combatant.sheet]
        forms = {power.id: power for power, _ in forms_of(sheet)}
        if self.form == combatant.condition.form or (self.form and self.form not in forms):
            raise Refused(f"{combatant.name} has no such form to change into.", "form")
        if switching.is_exposed(draft, self.who):
            raise Refused(
                f"{combatant.name} has attacked, and keeps this form until each foe has had a turn.", "form"
            )
        costs.require_pool_behind(draft.fight, combatant, "ocv")
        if self.form and preparing.takes_time(draft.fight, self.who, forms[self.form]):
            preparing.begin(draft, self.who, forms[self.form])
            return
        # The way to any form is through their own shape, which holds the power, its slot and its charges.
        if combatant.condition.form:
            draft.set(self.who, condition=in_form(sheet, combatant.condition))
        if not self.form or self._activates(draft, forms[self.form]):
            name = form_of(sheet, self.form).name
            draft.log("changes-form", self.who, what=name)
            draft.set(self.who, condition=in_form(sheet, draft[self.who].condition, self.form))
        if is_out(draft.fight, draft[self.who]):
            draft.log("knocked-out", self.who)

    def _activates(self, draft: HeroDraft, power: Ability) -> bool:
        if power.play.can_fail:
            draft.log("tries", self.who, what=power.name)
        costs.ready(draft, self.who, power)
        return costs.activates(draft, self.who, power)

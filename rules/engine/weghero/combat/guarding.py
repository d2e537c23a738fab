"""Staying out of harm's way: combat levels, Dodge, Block, diving, shielding, aborting and cutting in."""

from typing import ClassVar, Literal

from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.fight.board import moving, terrain, trips
from rules.engine.fight.command import Action, Command, GroupChoice
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.space import Point, distance, toward
from rules.engine.fight.state import AnyFight
from rules.engine.fight.turns import require_started, require_waiting
from rules.engine.weghero.bonuses import DIVE
from rules.engine.weghero.combat import costs, pools, ways
from rules.engine.weghero.combat.actions import require_calm, require_free_to_move, roll_against
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet
from rules.engine.weghero.combat.plan import BLOCKING, DIVING, SHIELDING
from rules.engine.weghero.dice import PIPS_PER_DIE, Pool
from rules.engine.weghero.fighter import Split

DODGING = "dodging"
DODGE_PIPS = PIPS_PER_DIE
DIVE_DIFFICULTY = 5  # and 1 more for each metre
DIVE_METRES = 5  # to an area's edge, where nothing measures it
Guard = Literal["dodge", "block"]


def why_levels_fixed(fight: HeroFight, combatant: HeroCombatant) -> str:
    this_round = fight.clock.round
    if this_round and order.has_used_action(fight, combatant.id):
        return f"{combatant.name} has acted, so their levels stay until next round."
    if this_round and combatant.condition.attacked_in == this_round:
        return f"{combatant.name} has been attacked, so their levels stay until next round."
    return ""


class SetLevels(GroupChoice, frozen=True, kw_only=True):
    """A whole `split`, or with `step` that much more than now."""

    split: Split
    step: bool = False

    def perform(self, draft: HeroDraft) -> None:
        combatant = draft.present(self.who)
        now = combatant.condition.split if self.step else Split()
        split = Split(now.ocv + self.split.ocv, now.dcv + self.split.dcv, now.damage + self.split.damage)
        most = active_sheet(draft.fight, combatant).combat_levels
        if min(split.ocv, split.dcv, split.damage) < 0:
            raise Refused("Levels cannot go below 0.", "levels")
        if split.levels > most:
            raise Refused(f"{combatant.name} has {most} combat level{'' if most == 1 else 's'}.", "levels")
        if not self.overrule and (reason := why_levels_fixed(draft.fight, combatant)):
            raise Refused(reason, "levels")
        followers = [
            who
            for who in self.followers(draft)
            if split.levels <= active_sheet(draft.fight, draft[who]).combat_levels
            and not why_levels_fixed(draft.fight, draft[who])
        ]
        for who in (self.who, *followers):
            draft.set_condition(who, split=split)
        words = f"{split.ocv}/{split.dcv}/{split.damage}"
        draft.log("group-levels" if followers else "levels", self.who, detail=words)


def _take_guard(
    draft: HeroDraft, who: str, guard: Guard, actions: int, held: TimedEffect | None = None
) -> None:
    """`actions` is the declaration that pays for it, whose penalty a Block keeps."""
    require_calm(draft[who])
    end = order.first_turn_next_round(draft.fight, who, held)
    if guard == "dodge":
        costs.require_pool_behind(draft.fight, draft[who], "dcv", actions)
        bonus = (TraitChange("dcv", DODGE_PIPS),)
        effect = TimedEffect(DODGING, "Dodging", "+1D DCV", end, bonus, obvious=True, helpful=True)
    else:
        effect = TimedEffect(BLOCKING, "Blocking", end=end, obvious=True, helpful=True, level=actions)
    draft.begin_effect(who, effect, quietly=True)


class Defend(Action, frozen=True, kw_only=True):
    guard: Guard

    def act(self, draft: HeroDraft) -> None:
        draft.log("defends", self.who, what=self.guard)
        _take_guard(draft, self.who, self.guard, order.actions_declared_for(draft.fight, self.who))


class OutOfTurn(Command, frozen=True):
    """Before an attack is rolled, spend the next action on staying out of its way, or getting in it."""

    turn_bound: ClassVar[bool] = True

    who: str

    def open_to(self, fight: AnyFight) -> str:
        return self.who if fight.table.players_act else ""

    def spend_action(self, draft: HeroDraft) -> tuple[int, TimedEffect | None]:
        """Returns the declaration that pays for it, and the waiting action if it was one."""
        require_started(draft)
        combatant, fight = draft.present(self.who), draft.fight
        if not order.can_act(draft.system, fight, combatant):
            raise Refused(f"{combatant.name} cannot act, so cannot abort.")
        if self.who == fight.clock.actor:
            raise Refused(f"It is {combatant.name}'s own turn: take the action.")
        require_calm(combatant)
        waiting = next(
            (each for each in combatant.effects if each.kind == order.WAITING and not each.power), None
        )
        if waiting:
            actions = waiting.level
            draft.end_effect(self.who, waiting, quietly=True)
        elif order.actions_left(draft.system, fight, self.who):
            actions = order.declared(fight, self.who)
            order.spend_action(draft, self.who)
        elif self.who in fight.clock.owed:
            raise Refused(f"{combatant.name} has already spent next round's first action.")
        else:
            actions = 1
            draft.set_clock(owed=(*fight.clock.owed, self.who))
        return actions, waiting


class Abort(OutOfTurn, frozen=True):
    guard: Guard

    def perform(self, draft: HeroDraft) -> None:
        actions, waiting = self.spend_action(draft)
        draft.log("aborts", self.who, what=self.guard)
        _take_guard(draft, self.who, self.guard, actions, waiting)


def dive_pool(fight: HeroFight, diver: HeroCombatant, actions: int) -> Pool:
    pool = pools.with_bonuses(fight, diver, pools.skill_or(fight, diver, "acrobatics", "dex"), DIVE)
    return pools.to_act(fight, diver, pool, actions)


class Dive(OutOfTurn, frozen=True):
    """Dive for cover, out of the area that is about to be rolled. Its edge is so many `metres` away."""

    metres: int = DIVE_METRES
    to: Point | None = None  # on a board, the nearest spot outside it, which only the GM's panel knows

    def open_to(self, fight: AnyFight) -> str:
        is_usual = self.to is None and self.metres == DIVE_METRES
        return OutOfTurn.open_to(self, fight) if is_usual else ""

    def perform(self, draft: HeroDraft) -> None:
        actions, _ = self.spend_action(draft)
        fight, diver = draft.fight, draft[self.who]
        to = self._end(fight, diver) if fight.board and diver.footing.at else None
        metres = distance(terrain.position(diver), to) if to and self.to else self.metres
        require_free_to_move(draft, self.who)
        if diver.effect(DIVING):
            raise Refused(f"{diver.name} has dived already.")
        half = ways.fastest_way(fight, diver).metres // 2
        if not 0 <= metres <= half:
            raise Refused(f"{diver.name} can dive {half} m at most.")
        draft.log("dives", self.who)
        ask = pools.ask_for(draft, "dive", self.who, dive_pool(fight, diver, actions))
        if roll_against(draft, ask, DIVE_DIFFICULTY + metres):
            if to:
                moving.dash(draft, self.who, to)
            dive = TimedEffect(
                DIVING,
                "Out of the area",
                end=order.this_turn(fight),
                obvious=True,
                helpful=True,
                fleeting=True,
            )
            draft.begin_effect(self.who, dive, quietly=True)

    def _end(self, fight: HeroFight, diver: HeroCombatant) -> Point:
        """A dive is level. With nowhere named, it is away from whoever is acting."""
        here, actor = terrain.position(diver), fight.combatants.get(fight.clock.actor)
        if diver.footing.carried_by:
            raise Refused(f"{diver.name} is being carried, and cannot dive.")
        if self.to:
            return terrain.require_on_board(fight, self.to).at_height(here.height)
        threat = actor.footing.at if actor and not actor.hidden else None
        away = toward(here, (threat or here).at_height(here.height), -self.metres)
        return terrain.board_of(fight).nearest(away)


def _get_beside(draft: HeroDraft, me: HeroCombatant, ally: HeroCombatant) -> bool:
    """Returns whether they got there. It is out of turn, and costs none of the round's free move."""
    fight, reach = draft.fight, BOARD.reach(draft.fight, me)
    if trips.is_within_reach(fight, terrain.position(me), ally, reach):
        return True
    own = [each for each in trips.ways_of(BOARD, fight, me) if each.usual and not each.moves]
    trip = trips.approach(fight, me, ally, reach, [each for each in own if each.travel != "jump"])
    if trip is None or trip.cost > trips.metres_in(trip.way, BOARD.free_move):
        raise Refused(f"{ally.name} is more than half a move from {me.name}.", "targets")
    moving.spend(draft, me.id, -trip.share)
    return moving.go(draft, me.id, trip)


class ShieldAlly(OutOfTurn, frozen=True):
    """The next hit on the `ally`, until the shielder's turn of next round, lands on the shielder."""

    ally: str

    def aimed_at(self) -> tuple[str, ...]:
        return (self.ally,)

    def perform(self, draft: HeroDraft) -> None:
        ally, me = draft.present(self.ally, "targets"), draft.present(self.who)
        if ally.id == self.who or me.effect(SHIELDING):
            raise Refused(f"{me.name} can shield one other person at a time.")
        if me.hidden or ally.hidden:
            raise Refused("Shielding someone is done in plain sight. Show them both first.")
        _, waiting = self.spend_action(draft)
        require_free_to_move(draft, self.who)
        draft.log("shields", self.who, other=ally.id)
        if draft.fight.board and not _get_beside(draft, me, ally):
            return
        end = order.first_turn_next_round(draft.fight, self.who, waiting)
        effect = TimedEffect(
            SHIELDING,
            f"Shielding {ally.name}",
            end=end,
            obvious=True,
            helpful=True,
            other=ally.id,
            veiled="Shielding someone",
        )
        draft.begin_effect(self.who, effect, quietly=True)


class CutIn(Command, frozen=True):
    """Roll DEX to use a waiting action ahead of the one being taken. The loser goes on waiting."""

    turn_bound: ClassVar[bool] = True

    who: str

    def perform(self, draft: HeroDraft) -> None:
        require_waiting(draft, self.who)
        fight = draft.fight
        if fight.clock.up in ("", self.who):
            raise Refused("There is nobody to cut in on.")
        draft.log("cuts-in", self.who, other=fight.clock.up)
        mine, theirs = draft.contest(
            *(
                pools.ask_for(draft, name, who, pools.pool_of(fight, draft[who], "dex"))
                for name, who in (("dex", self.who), ("their-dex", fight.clock.up))
            )
        )
        draft.log("goes-first" if mine > theirs else "too-slow", self.who)
        if mine > theirs:
            draft.set_clock(cutting_in=self.who)

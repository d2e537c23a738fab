"""MEGS, as the shared order of play sees it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.core.emblems import Looks
from rules.engine.fight.board import stakes, upkeep
from rules.engine.fight.board.commands import BoardCommand
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.events import Event
from rules.engine.fight.play import SharedCommand
from rules.engine.fight.reversible import AnyChange, Counted
from rules.engine.fight.rolls import DiceSpec
from rules.engine.fight.roster import Join, Refresh
from rules.engine.fight.rulings import SetRules
from rules.engine.fight.state import Side
from rules.engine.fight.system import CombatRules, Meter, Status, Tag
from rules.engine.megs.combat import (
    actions,
    enduring,
    gadgets,
    harm,
    healing,
    holds,
    lending,
    mimicry,
    reserves,
    senses,
    strain,
    summoning,
    weakening,
)
from rules.engine.megs.combat.attack import Attack
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.breaching import StrikePlace
from rules.engine.megs.combat.condition import (
    HERO_POINTS,
    POOLS,
    Condition,
    MegsCombatant,
    MegsDraft,
    MegsFight,
    block_of,
    current,
    harmed,
    is_out,
    state_of,
)
from rules.engine.megs.combat.phrases import PHRASES
from rules.engine.megs.dice import InitiativeDice
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.values import initiative_of


class MegsRules(CombatRules[StatBlock, Condition, MegsOptions]):
    key = "megs"
    fight_type = MegsFight
    command_type = (
        SharedCommand
        | Join[StatBlock, Condition]
        | Refresh[StatBlock]
        | SetRules[MegsOptions]
        | Attack
        | actions.Dodge
        | actions.Check
        | actions.Recover
        | actions.Hasten
        | actions.Brace
        | StrikePlace
        | holds.Escape
        | senses.Spot
        | healing.Heal
        | healing.Revive
        | mimicry.ActAs
        | reserves.ShareOut
        | summoning.Summon
        | gadgets.Ready
        | gadgets.Repair
        | lending.Lend
        | BoardCommand
    )
    phrases = PHRASES
    endings = holds.ENDINGS | strain.ENDINGS | {weakening.WEAKENED: "until the fight ends"}
    board = BOARD
    most_actions = 1

    def fresh(self, sheet: StatBlock) -> Condition:
        off = tuple(sorted(each.id for each in senses.concealing_gear(sheet)))
        return Condition(hero_points=sheet.hero_points, purse=sheet.hero_points, off=off)

    def looks(self, sheet: StatBlock, *, powers: bool) -> Looks:
        strongest = sorted(sheet.powers, key=lambda power: -power.aps) if powers else ()
        return Looks(sheet.emblem, tuple(power.name for power in strongest), sheet.is_object)

    def carried(self, sheet: StatBlock, condition: Condition) -> Condition:
        """Damage stays until it is recovered. Hero Points are the sheet's to keep."""
        return replace(
            self.fresh(sheet), lost=condition.lost, killed=condition.killed, last_ditch=condition.last_ditch
        )

    def recarried(self, condition: Condition, was: Condition | None, now: Condition | None) -> Condition:
        """Damage that the GM has dealt here stays, and so does a standing order given here."""
        was, now = was or Condition(), now or Condition()
        lost = {
            pool: max(0, condition.lost.get(pool, 0) - was.lost.get(pool, 0)) + now.lost.get(pool, 0)
            for pool in POOLS
        }
        order = now.last_ditch if condition.last_ditch == was.last_ditch else condition.last_ditch
        killed = tuple(pool for pool in POOLS if lost[pool] and pool in (*condition.killed, *now.killed))
        return replace(
            condition, lost={pool: n for pool, n in lost.items() if n}, killed=killed, last_ditch=order
        )

    def refitted(self, sheet: StatBlock, condition: Condition, old: StatBlock) -> Condition:
        """What this fight has spent stays spent, even past what the sheet now has."""
        left = max(0, sheet.hero_points - condition.spent)
        new_gear = set(self.fresh(sheet).off) - set(self.fresh(old).off)
        off = tuple(sorted({*condition.off, *new_gear}))
        return replace(condition, hero_points=left, purse=left + condition.spent, off=off)

    def is_down(self, fight: MegsFight, combatant: MegsCombatant) -> bool:
        return is_out(fight, combatant)

    def status(self, fight: MegsFight, combatant: MegsCombatant) -> Status:
        block, condition, state = block_of(fight, combatant), combatant.condition, state_of(fight, combatant)
        hurts = harmed(fight, combatant)
        reeling = any(2 * now <= full for now, full in hurts)
        meters = [
            Meter(pool, pool.upper(), current(fight, combatant, pool), block.stat(pool))
            for pool in POOLS
            if block.stat(pool) or not block.is_object
        ]
        if most := max(condition.purse, condition.hero_points):
            meters.append(Meter(HERO_POINTS, "Hero Points", condition.hero_points, most, reserve=True))
        tags = [Tag(state.title(), tone="harm")] if state else []
        if condition.ov_points or condition.rv_points:
            tags.append(Tag("Braced", f"OV +{condition.ov_points}, RV +{condition.rv_points}", "good"))
        tags += [Tag(f"{each.name} off") for each in block.defenses if each.id in condition.off]
        if power := senses.concealed_by(fight, combatant):
            source = block.traits()[power.id][0]
            tags.append(Tag("Concealed", f"by {source}, +{senses.SHIFTS} CS", "good", obvious=True))
        if healing.regeneration(fight, combatant):
            tags.append(Tag("Regenerating", healing.next_check(fight, combatant), "good"))
        word = "down" if state else "reeling" if reeling else "hurt" if hurts else "unhurt"
        return Status(word, tuple(meters), tuple(tags), state.title())

    def initiative(self, fight: MegsFight, combatant: MegsCombatant) -> DiceSpec:
        value = initiative_of(block_of(fight, combatant), combatant.effects)
        return InitiativeDice(value.aps, value.working)

    def tiebreak(self, fight: MegsFight, combatant: MegsCombatant) -> int:
        return combatant.side is Side.HEROES

    def rolls_each_round(self, rules: MegsOptions) -> bool:
        return True

    def acts_together(self, rules: MegsOptions) -> bool:
        return True

    def harm(self, draft: MegsDraft, who: str, meter: str, amount: int) -> None:
        if meter == HERO_POINTS:
            harm.change_hero_points(draft, who, -amount)
        else:
            harm.change_pool(draft, who, meter, amount)

    def restore(self, draft: MegsDraft, who: str, wanted: Condition) -> None:
        now = draft[who].condition
        for pool in POOLS:
            harm.change_pool(draft, who, pool, wanted.lost.get(pool, 0) - now.lost.get(pool, 0))
        harm.change_hero_points(draft, who, wanted.hero_points - now.hero_points)
        draft.set(who, condition=wanted)

    def end_round(self, draft: MegsDraft) -> None:
        stakes.end_round(draft)
        healing.end_round(draft)

    def ran_out(self, draft: MegsDraft, who: str, effect: TimedEffect) -> None:
        enduring.ran_out(draft, who, effect)

    def settle(self, draft: MegsDraft) -> None:
        """A fall may knock out someone who is carrying another."""
        while upkeep.settle(draft):
            pass
        for combatant in draft.fight.present:
            if combatant.effects or combatant.condition.lost or combatant.condition.endured:
                reserves.end_what_is_overdrawn(draft, combatant)
                enduring.settle(draft, draft[combatant.id])

    def changes_in_old_event(self, fight: MegsFight, event: Event) -> Iterable[AnyChange]:
        by = -event.amount if event.kind in ("relief", "spent") else event.amount
        if event.kind in ("harm", "relief") and event.ref in POOLS:
            yield Counted(who=event.who, field="lost", key=event.ref, by=by)
        elif event.kind in ("spent", "hero-points"):
            yield Counted(who=event.who, field="hero_points", by=by)


MEGS = MegsRules()

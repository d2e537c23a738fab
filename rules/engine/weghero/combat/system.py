"""WEG HERO, as the shared order of play sees it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.core.emblems import Looks
from rules.engine.fight.board.commands import BoardCommand
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.events import Event
from rules.engine.fight.play import SharedCommand
from rules.engine.fight.rerolls import Reroll
from rules.engine.fight.reversible import AnyChange
from rules.engine.fight.rolls import DiceSpec, RerollSource
from rules.engine.fight.roster import Join, Refresh
from rules.engine.fight.rulings import SetRules
from rules.engine.fight.system import CombatRules, Meter, Status, Tag
from rules.engine.weghero.bonuses import INITIATIVE
from rules.engine.weghero.combat import (
    actions,
    aftermath,
    drawbacks,
    guarding,
    harm,
    helping,
    luck,
    old_entries,
    overruling,
    pools,
    powers,
    prompts,
    restoring,
    upkeep,
    using,
)
from rules.engine.weghero.combat.afflicting import Afflict
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.breaching import StrikePlace
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import (
    ENRAGED,
    LOCKED_OUT,
    Condition,
    HeroCombatant,
    HeroDraft,
    HeroFight,
    WoundMark,
    active_sheet,
    form_of,
    is_out,
    stun_left,
)
from rules.engine.weghero.combat.phrases import PHRASES
from rules.engine.weghero.combat.stand_ins import Break
from rules.engine.weghero.dice import die_code
from rules.engine.weghero.effects.damage import SHAKEN
from rules.engine.weghero.effects.kind import ENDINGS, KINDS
from rules.engine.weghero.fighter import Fighter, FightRules

CARRIED = "0"  # the id of the mark for a wound brought from the last fight

HeroCommand = (
    SharedCommand
    | Join[Fighter, Condition]
    | Refresh[Fighter]
    | SetRules[FightRules]
    | Attack
    | Break
    | Afflict
    | guarding.SetLevels
    | guarding.Defend
    | guarding.Abort
    | guarding.Dive
    | guarding.ShieldAlly
    | guarding.CutIn
    | helping.Help
    | helping.Search
    | helping.PickUp
    | prompts.SetCondition
    | prompts.ApplyPrompt
    | drawbacks.AnswerDrawback
    | actions.Recover
    | actions.Rouse
    | actions.Move
    | actions.UseSkill
    | actions.Check
    | actions.FirstAid
    | actions.Escape
    | actions.Release
    | using.Switch
    | using.ChangePool
    | using.Use
    | using.ChangeForm
    | overruling.SetWound
    | overruling.SetCharges
    | overruling.TakeFocus
    | StrikePlace
    | BoardCommand
)


class WegHeroRules(CombatRules[Fighter, Condition, FightRules]):
    key = "weghero"
    fight_type = HeroFight
    command_type = HeroCommand | Reroll[HeroCommand]
    phrases = PHRASES
    board = BOARD
    endings = ENDINGS | {
        aftermath.CONTINUING: "while it is kept up",
        ENRAGED: "until calm",
        LOCKED_OUT: "while it is on",
    }

    def fresh(self, sheet: Fighter) -> Condition:
        return using.in_form(sheet, Condition())

    def looks(self, sheet: Fighter, *, powers: bool) -> Looks:
        strongest = sorted(sheet.abilities, key=lambda power: -power.active) if powers else ()
        words = (word for power in strongest for word in (*power.descriptors, power.name, power.key))
        return Looks(sheet.emblem, tuple(words), sheet.solidity is not None)

    def descriptors(self, sheet: Fighter) -> dict[str, tuple[str, ...]]:
        return {power.name: power.descriptors for power in sheet.abilities}

    def carried(self, sheet: Fighter, condition: Condition) -> Condition:
        """STUN comes back between fights. Wounds do not."""
        return self.recarried(self.fresh(sheet), None, condition)

    def recarried(self, condition: Condition, was: Condition | None, now: Condition | None) -> Condition:
        """A worse wound that the GM has set here stands."""
        brought = was.marks if was else ()  # in a fight from 0.1.0, that mark has an ordinary id
        marks = tuple(mark for mark in condition.marks if mark.id != CARRIED and mark not in brought)
        own = replace(condition, marks=marks)
        if now is None or now.wound <= own.wound:
            return own
        return replace(own, marks=(*marks, WoundMark(CARRIED, "set", now.wound, 0)))

    def refitted(self, sheet: Fighter, condition: Condition, old: Fighter) -> Condition:
        """A form, levels or switches that someone chose stay, as far as the new sheet allows."""
        fighter = form_of(sheet, condition.form)
        refit = using.in_form(sheet, condition, "" if fighter is sheet else condition.form)
        if refit.form != condition.form:
            return refit
        unchosen = using.in_form(old, condition, condition.form)
        if condition.split != unchosen.split and condition.split.levels <= fighter.combat_levels:
            refit = replace(refit, split=condition.split)
        if (condition.on, condition.dialed) == (unchosen.on, unchosen.dialed):
            return refit
        off = set(unchosen.on) - set(condition.on)
        kept = [each.id for each in fighter.abilities if each.id in condition.on and using.can_switch(each)]
        usual = [
            each.id
            for each in fighter.abilities
            if each.id in refit.on and not each.reserve and not (each.id in off and using.can_switch(each))
        ]
        same = {each.id for each in fighter.abilities if each in form_of(old, condition.form).abilities}
        dialed = {slot: pips for slot, pips in condition.dialed.items() if slot in same}
        on = powers.with_links(fighter, (*kept, *usual))
        return refit if powers.overdrawn(fighter, on, dialed) else replace(refit, on=on, dialed=dialed)

    is_down = staticmethod(is_out)

    def status(self, fight: HeroFight, combatant: HeroCombatant) -> Status:
        fighter, condition = active_sheet(fight, combatant), combatant.condition
        if fighter.solidity is not None:
            return Status("whole", tags=(Tag("Defense", die_code(fighter.solidity)),))
        stun, wound = stun_left(fight, combatant), condition.wound
        fate = ""
        if is_out(fight, combatant):
            word, fate = "down", wound.label if wound >= Wound.INCAPACITATED else "Knocked out"
        elif wound or combatant.effect(SHAKEN) or 2 * stun <= fighter.stun:
            word = "reeling"
        else:
            word = "hurt" if condition.lost else "unhurt"
        return Status(word, (Meter(harm.STUN, "STUN", stun, fighter.stun),), _tags(fight, combatant), fate)

    def initiative(self, fight: HeroFight, combatant: HeroCombatant) -> DiceSpec:
        dex = pools.pool_of(fight, combatant, "dex")
        return pools.hand(fight, pools.with_bonuses(fight, combatant, dex, INITIATIVE))

    def tiebreak(self, fight: HeroFight, combatant: HeroCombatant) -> int:
        return pools.pool_of(fight, combatant, "dex").pips

    def rolls_each_round(self, rules: FightRules) -> bool:
        return rules.initiative_every_round

    def acts_together(self, rules: FightRules) -> bool:
        return rules.actions_together

    def harm(self, draft: HeroDraft, who: str, meter: str, amount: int) -> None:
        if amount > 0:
            harm.lose_stun(draft, who, amount)
        else:
            harm.regain_stun(draft, who, -amount)

    def restore(self, draft: HeroDraft, who: str, wanted: Condition) -> None:
        restoring.restore(draft, who, wanted)

    def can_return(self, fight: HeroFight, combatant: HeroCombatant) -> bool:
        return restoring.can_return(fight, combatant)

    def changes_in_old_event(self, fight: HeroFight, event: Event) -> Iterable[AnyChange]:
        return old_entries.changes_in(fight, event)

    def reroll_sources(self, fight: HeroFight, combatant: HeroCombatant) -> list[RerollSource]:
        return luck.sources_of(fight, combatant)

    def spend_reroll(self, draft: HeroDraft, who: str, source: str) -> None:
        luck.spend(draft, who, source)

    def begin_turn(self, draft: HeroDraft, who: str) -> None:
        upkeep.begin_turn(draft, who)

    def ran_out(self, draft: HeroDraft, who: str, effect: TimedEffect) -> None:
        upkeep.ran_out(draft, who, effect)

    def end_round(self, draft: HeroDraft) -> None:
        upkeep.end_round(draft)

    def settle(self, draft: HeroDraft) -> None:
        upkeep.settle(draft)


def _tags(fight: HeroFight, combatant: HeroCombatant) -> tuple[Tag, ...]:
    condition, wound = combatant.condition, combatant.condition.wound
    tags = []
    if stun_left(fight, combatant) <= 0 and wound < Wound.INCAPACITATED:
        tags.append(Tag("Knocked out", tone="harm"))
    if wound:
        tags.append(Tag(wound.label, wound.penalty_words, "harm"))
    if condition.form:
        tags.append(Tag(f"As {active_sheet(fight, combatant).name}", obvious=True))
    tags += [Tag(f"Without {focus}", tone="harm", obvious=True) for focus in condition.taken]
    tags += [Tag(f"Dropped {focus}", tone="harm", obvious=True) for focus in condition.dropped]
    tags += [Tag(f"Stopped by {name}", tone="harm") for name in condition.failing]
    for ability in powers.running(fight, combatant):
        # A hand weapon is at hand as a matter of course, unless it is a slot.
        at_hand = powers.is_hand_weapon(ability) and not ability.reserve
        if not powers.is_switched(ability):
            continue
        shown = powers.shown_as(ability)
        if shown or not (ability.duration == "persistent" or at_hand or KINDS[ability.kind].is_innate):
            tags.append(Tag(shown or f"{ability.name} on", obvious=bool(shown)))
    return tuple(dict.fromkeys(tags))  # linked powers can share a name


WEG_HERO = WegHeroRules()

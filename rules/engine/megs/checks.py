"""MEGS checks between fights: a dice action against a difficulty, another's trait or an earlier roll."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight.checks import (
    OWN_ROLL,
    CheckResult,
    CheckRules,
    CheckTerms,
    Difficulty,
    Prospect,
    RatedRoll,
    Rival,
    Roller,
    Trait,
    lacking,
)
from rules.engine.fight.draft import FightDraft
from rules.engine.fight.rolls import Dice, DiceSpec, Rehearsal, Roll
from rules.engine.megs.action import MAX_APS, MAX_SHIFTS, ActionResult, ActionValues
from rules.engine.megs.combat import harm
from rules.engine.megs.combat.actions import Check
from rules.engine.megs.combat.condition import MegsDraft, block_of
from rules.engine.megs.combat.rolling import OPPOSING_ROLL, check_aps, check_shifts, roll_action
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.dice import ActionDice
from rules.engine.megs.methods import MegsOptions, Method
from rules.engine.megs.odds import odds_of
from rules.engine.megs.sheet.block import ATTRIBUTES, StatBlock
from rules.engine.megs.sheet.typed import read_number
from rules.engine.megs.sheet.usable import usable
from rules.engine.megs.sheet.values import Value, is_named

UNSKILLED_SHIFTS = 2  # to both OV and RV
DIFFICULTIES = {0: "Easy", 2: "Average", 4: "Challenging", 6: "Difficult", 10: "Extreme", 15: "Heroic"}
LINKS = {
    "dex": ("Acrobatics", "Martial Artist", "Thief", "Vehicles", "Weaponry"),
    "int": ("Detective", "Gadgetry", "Medicine", "Military Science", "Scientist"),
    "infl": ("Animal Handling", "Artist", "Charisma", "Occultist"),
}
_USUAL_LINK = "int"  # of a skill that the published game does not have


class _Planned(Struct, frozen=True):
    name: str
    av: Value
    ev: Value
    shifts: Value
    action: ActionValues | None = None  # None if nothing opposes it
    opposed: RatedRoll | None = None

    @property
    def working(self) -> str:
        shifts = f", Column Shifts: {self.shifts.as_changes}" if self.shifts.terms else ""
        return f"AV {self.av.aps} ({self.av.working}), EV {self.ev.aps} ({self.ev.working}){shifts}"


class MegsChecks(CheckRules):
    difficulties = tuple(Difficulty(number, name=name) for number, name in DIFFICULTIES.items())
    code_label = "AV"
    difficulty_hint = "OV, or OV/RV"
    modifier_label = "Column Shifts"
    modifier_hint = "+1 is harder"
    effect_label = "EV"
    spending = {"av_points": "Hero Points on AV", "ev_points": "Hero Points on EV"}
    total_is_enough = False

    def traits(self, roller: Roller) -> list[Trait]:
        block = _block(roller)
        gear = (Trait(key, name) for each in block.gadgets for key, (name, _) in each.usable().items())
        return [*_ATTRIBUTES, *(Trait(each.id, each.name) for each in block.powers), *_skills(block), *gear]

    def common_traits(self, party: Iterable[Roller]) -> list[Trait]:
        published = [Trait("", name, link) for link, names in LINKS.items() for name in names]
        others = {
            each.name: each for one in party for each in _skills(_block(one)) if not _link_of(each.name)
        }
        return [*_ATTRIBUTES, *published, *others.values()]

    def read_difficulty(self, text: str) -> Difficulty:
        match = re.fullmatch(r"(\d{1,3})(?:\s*/\s*(\d{1,3}))?", text)
        if not match or max(int(match[1]), int(match[2] or 0)) > MAX_APS:
            raise Refused(f"Give an OV from 0 to {MAX_APS}, or an OV and RV such as 6/4.", "difficulty")
        ov, rv = int(match[1]), int(match[2] or match[1])
        return self.named(Difficulty(ov, None if rv == ov else rv))

    def read_modifier(self, text: str) -> int:
        try:
            return read_number(text, -MAX_SHIFTS, MAX_SHIFTS)
        except Unreadable as problem:
            raise Refused(str(problem), "modifier") from None

    def read_dice(self, text: str, rules: MegsOptions) -> DiceSpec:
        """The campaign's own two dice roll on after a double."""
        own = rules.method.dice
        return ActionDice(own, "") if text.strip().upper() == own.code else super().read_dice(text, rules)

    def prospect(self, roller: Roller, terms: CheckTerms, rival: Rival | None = None) -> Prospect:
        plan = _plan(roller, terms, rival)
        _spend(FightDraft(MEGS, roller.fight, Rehearsal(roller.who)), roller.who, terms)
        notes = [plan.av.working if len(plan.av.terms) > 1 else "", plan.shifts.as_changes]
        hand = ActionDice(roller.fight.rules.method.dice, "")
        if plan.action is None:
            return Prospect(str(plan.av.aps), hand, None, " · ".join(filter(None, notes)))
        odds = odds_of(plan.action, roller.fight.rules, terms.earlier.total if terms.earlier else None)
        notes.append(f"{odds.mean_on_success:.1f} RAPs on an average success" if odds.success else "")
        return Prospect(str(plan.av.aps), hand, odds.success, " · ".join(filter(None, notes)))

    def roll(self, roller: Roller, terms: CheckTerms, dice: Dice, rival: Rival | None = None) -> CheckResult:
        plan, who, draft = _plan(roller, terms, rival), roller.who, FightDraft(MEGS, roller.fight, dice)
        own_dice, label = roller.fight.rules.method.dice, plan.name
        _spend(draft, who, terms)
        if plan.action is None:
            draft.roll(draft.ask(OWN_ROLL, label, who, ActionDice(own_dice, plan.working)))
            return CheckResult(RatedRoll(dice.rolls[0], plan.av.aps))
        if terms.earlier:
            dice.remember([replace(terms.earlier.roll, name=OPPOSING_ROLL, code=own_dice.code)])
        result = roll_action(draft, plan.action, who, plan.working, "", f"OV {plan.action.ov}")
        own, *theirs = dice.rolls
        opposed = plan.opposed
        if rival and opposed and theirs:
            opposed = replace(opposed, roll=replace(theirs[0], label=opposed.roll.label))
        return CheckResult(
            RatedRoll(replace(own, label=label), plan.av.aps),
            opposed=opposed,
            success=result.success,
            margin=f"with {result.words}" if result.success else "",
            steps=(*_standing(terms, plan, roller.fight.rules), *result.steps, *_giving_out(plan, result)),
        )


_ATTRIBUTES = tuple(Trait(key, key.upper()) for key in ATTRIBUTES)


def _block(roller: Roller) -> StatBlock:
    return block_of(roller.fight, roller.fight.combatants[roller.who])


def _link_of(skill: str) -> str:
    return next((link for link, names in LINKS.items() if any(is_named(skill, name) for name in names)), "")


def _skills(block: StatBlock) -> list[Trait]:
    return [
        Trait(each.id, each.name, _link_of(each.key or each.name) or _USUAL_LINK) for each in block.skills
    ]


def _found(roller: Roller, trait: Trait, field: str) -> tuple[str, bool]:
    """The key that this sheet rolls for a trait, and whether that is unskilled use."""
    block = _block(roller)
    if (own := block.trait(trait.key)) and own[0] == trait.name:
        return trait.key, False
    published = bool(_link_of(trait.name))  # and so "Thief (Stealth)" answers to Thief
    alike = [
        each
        for each in usable(block)
        if each.name.casefold() == trait.name.casefold()
        or (published and is_named(each.key or each.name, trait.name))
    ]
    if alike:
        return max(alike, key=lambda each: each.aps).id, False
    if trait.stat not in ATTRIBUTES:
        raise lacking(roller, trait, field)
    return trait.stat, True


def _spend(draft: MegsDraft, who: str, terms: CheckTerms) -> None:
    for field, points in terms.points.items():
        harm.spend(draft, who, points, field, field)


def _plan(roller: Roller, terms: CheckTerms, rival: Rival | None) -> _Planned:
    key, unskilled = _found(roller, terms.trait, "trait")
    on_av, on_ev = (terms.points.get(field, 0) for field in MegsChecks.spending)
    check = Check(who=roller.who, av=key, ev=terms.effect, av_points=on_av, ev_points=on_ev)
    av, ev = check.values(roller.fight)
    shifts = Value().plus("unskilled", UNSKILLED_SHIFTS * unskilled)
    shifts = shifts.plus("situation", check_shifts(terms.modifier, "modifier"))
    name = f"{terms.trait.name} ({key.upper()})" if unskilled else av.terms[0][0]
    plan, fails_on = _Planned(name, av, ev, shifts), check.fails_on(roller.fight)
    if rival:
        theirs = _found(rival.roller, rival.trait, "rival_trait")[0]
        value, _ = Check(who=rival.roller.who, av=theirs).values(rival.roller.fight)
        ov = rv = value.aps
        plan = replace(
            plan, opposed=RatedRoll(Roll(OPPOSING_ROLL, f"{value.terms[0][0]} {ov}", "", "", ""), ov)
        )
    elif terms.earlier:
        ov, rv = _ov_of(terms.earlier, roller.fight.rules.method), terms.earlier.rating
        plan = replace(plan, opposed=terms.earlier)
    elif terms.difficulty:
        ov, resistance = check_aps(terms.difficulty.number, "difficulty"), terms.difficulty.resistance
        rv = ov if resistance is None else check_aps(resistance, "difficulty")
    else:
        return plan
    return replace(plan, action=ActionValues(av.aps, ov, ev.aps, rv, shifts.total, shifts.total, fails_on))


def _ov_of(earlier: RatedRoll, method: Method) -> int:
    """Underground has an opposing roll of its own. Elsewhere the earlier dice move the OV."""
    luck = 0 if method is Method.UNDERGROUND else earlier.total - method.base
    return max(0, min(MAX_APS, earlier.rating + luck))


def _standing(terms: CheckTerms, plan: _Planned, rules: MegsOptions) -> list[str]:
    if not (terms.earlier and plan.action) or rules.method is Method.UNDERGROUND:
        return []
    earlier = f"AV {terms.earlier.rating} + roll {terms.earlier.total} − {rules.method.base}"
    return [f"OV from the earlier roll: {earlier} gives {plan.action.ov}"]


def _giving_out(plan: _Planned, result: ActionResult) -> list[str]:
    if result.cancelled_by is None or plan.action is None:
        return []
    return [f"{plan.name} gives out: {result.cancelled_by} is not over {plan.action.fails_on}"]


MEGS_CHECKS = MegsChecks()

"""WEG HERO's checks between fights: a stat, skill or power against a difficulty or another's roll."""

from collections.abc import Iterable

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
from rules.engine.fight.command import Command
from rules.engine.fight.draft import FightDraft
from rules.engine.fight.limits import MAX_NUMBER, within
from rules.engine.fight.rolls import Dice, DiceSpec
from rules.engine.weghero.combat import chart, costs, pools, powers
from rules.engine.weghero.combat.actions import roll_against, roll_versus
from rules.engine.weghero.combat.condition import HeroDraft, active_sheet
from rules.engine.weghero.combat.d6 import D6
from rules.engine.weghero.combat.menu.effects import parse_change
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.dice import MAX_PIPS, Pool, Term, parse_code
from rules.engine.weghero.fighter import STATS, Ability, Fighter, FightRules
from rules.engine.weghero.odds.checks import check_odds
from rules.engine.weghero.pools import CORE_SKILLS, story_for
from rules.engine.weghero.sheet.catalogue import Catalogue, Section
from rules.engine.weghero.sheet.options import Options

_OPPOSING = "opposing"
_POWER = "power/"  # before a power's id, which a skill may have as its key


class _PoolCheck(Command, frozen=True):
    """It is never stored. Being a command lets `check_odds` play it out."""

    who: str
    pool: Pool
    power: Ability | None
    difficulty: int = 0
    against: Pool | None = None

    def perform(self, draft: HeroDraft) -> None:
        if self.power and not costs.activates(draft, self.who, self.power):
            return
        ask = pools.ask_for(draft, OWN_ROLL, self.who, self.pool)
        if self.against is None:
            roll_against(draft, ask, self.difficulty)
        else:
            roll_versus(draft, ask, pools.ask_for(draft, _OPPOSING, "", self.against))


class WegHeroChecks(CheckRules):
    difficulties = tuple(Difficulty(number, name=name) for number, name in chart.DIFFICULTIES.items())
    modifier_hint = "+2 or −1D"

    def traits(self, roller: Roller) -> list[Trait]:
        fighter = _fighter(roller)
        with_dice = (each for each in fighter.abilities if each.pips is not None)
        return [*_stats_and_skills(fighter), *(Trait(power_key(each), each.name) for each in with_dice)]

    def common_traits(self, party: Iterable[Roller]) -> list[Trait]:
        return list({each.name: each for one in party for each in _stats_and_skills(_fighter(one))}.values())

    def read_difficulty(self, text: str) -> Difficulty:
        if not (text.isdecimal() and 1 <= int(text) <= MAX_NUMBER):
            raise Refused(f"Give a difficulty from 1 to {MAX_NUMBER}.", "difficulty")
        return self.named(Difficulty(int(text)))

    def read_modifier(self, text: str) -> int:
        try:
            return 0 if text in ("0", "+0") else parse_change(text)
        except Unreadable as problem:
            raise Refused(str(problem), "modifier") from None

    def read_dice(self, text: str, rules: FightRules) -> DiceSpec:
        try:
            return D6(Pool(Term("", parse_code(text))), rules.wild_die)
        except Unreadable:
            return super().read_dice(text, rules)

    def prospect(self, roller: Roller, terms: CheckTerms, rival: Rival | None = None) -> Prospect:
        check = _check(roller, terms, rival)
        contested = check.difficulty or check.against
        odds = check_odds(roller.fight, check, roller.who) if contested else None
        helps = story_for(_fighter(roller), _key(roller, terms.trait))
        notes = [check.pool.working if check.pool.changes else "", helps and f"{', '.join(helps)} may help"]
        return Prospect(
            check.pool.code,
            pools.hand(roller.fight, check.pool),
            odds.chance if odds else None,
            " · ".join(map(str, filter(None, notes))),
        )

    def roll(self, roller: Roller, terms: CheckTerms, dice: Dice, rival: Rival | None = None) -> CheckResult:
        check = _check(roller, terms, rival)
        if check.pool.pips <= 0:  # with no dice to throw, a typed total counts for nothing
            dice = Dice(dice.rng)
        draft = FightDraft(WEG_HERO, roller.fight, dice)
        check.perform(draft)
        rolls = {each.name: each for each in dice.rolls}
        own, theirs = rolls.pop(OWN_ROLL, None), rolls.pop(_OPPOSING, None)
        if own is None:
            return CheckResult(None, tuple(rolls.values()), success=False)
        made, opposed = RatedRoll(own, check.pool.pips), terms.earlier
        if rival and theirs and check.against:
            opposed = RatedRoll(theirs, check.against.pips)
        helps = tuple(story_for(_fighter(roller), _key(roller, terms.trait)))
        result = CheckResult(made, tuple(rolls.values()), opposed, helps=helps)
        if not (opposed or check.difficulty):
            return result
        lead = abs(made.total - (opposed.total if opposed else check.difficulty))
        success = draft.events[-1].kind == "succeeded"
        return replace(result, success=success, margin=f"by {lead}" if lead else "on a tie")


def with_unbought_skills(traits: Iterable[Trait], catalogue: Catalogue, options: Options) -> list[Trait]:
    """The party's traits and the skills that none of them has: the stats, and then the rest by name."""
    unbought = (
        Trait(each.key, each.name, each.stat)
        for each in catalogue.offered(Section.SKILL)
        if each.stat and not each.subject and each.key not in (*options.banned, *options.trained_only)
    )
    found = {each.name: each for each in unbought}
    for each in traits:
        has_subject = each.key not in catalogue and each.key not in (*STATS, *CORE_SKILLS)
        found[each.name] = replace(each, trained=has_subject or each.key in options.trained_only)
    return sorted(found.values(), key=lambda each: each.name.casefold() if each.stat else "")


def power_key(ability: Ability) -> str:
    return _POWER + ability.id


def _fighter(roller: Roller) -> Fighter:
    return active_sheet(roller.fight, roller.fight.combatants[roller.who])


def _stats_and_skills(fighter: Fighter) -> list[Trait]:
    skills = (Trait(key, each.name, each.stat) for key, each in fighter.skills.items())
    return [*(Trait(stat, stat.upper()) for stat in STATS), *skills]


def _key(roller: Roller, trait: Trait) -> str:
    """The trait's key on this sheet, or blank for a skill that is not there."""
    named = [
        each.key
        for each in _stats_and_skills(_fighter(roller))
        if each.name.casefold() == trait.name.casefold()
    ]
    if trait.key in named or trait.key.startswith(_POWER):
        return trait.key
    return named[0] if named else ""


def _pool(roller: Roller, trait: Trait, field: str) -> tuple[Pool, Ability | None]:
    fight, combatant, key = roller.fight, roller.fight.combatants[roller.who], _key(roller, trait)
    if key.startswith(_POWER):
        for each in _fighter(roller).abilities:
            if (power_key(each), each.name) == (key, trait.name):
                return powers.power_pool(combatant, each), each
    elif key:
        return pools.pool_of(fight, combatant, key), None
    if trait.stat not in STATS:
        raise lacking(roller, trait, field)
    stat = pools.with_bonuses(fight, combatant, pools.pool_of(fight, combatant, trait.stat), trait.key)
    pool = Pool(Term(f"{trait.name} ({stat.base.reason})", stat.base.pips), stat.changes)
    return pool.emptied("untrained") if trait.trained else pool, None


def _check(roller: Roller, terms: CheckTerms, rival: Rival | None) -> _PoolCheck:
    pool, power = _pool(roller, terms.trait, "trait")
    modifier = within(terms.modifier, -MAX_PIPS, MAX_PIPS, "The modifier", "modifier")
    if all(each.reason != "untrained" for each in pool.changes):
        pool = pool.adjusted("situation", modifier)
    check = _PoolCheck(roller.who, pool, power)
    if rival:
        return replace(check, against=_pool(rival.roller, rival.trait, "rival_trait")[0])
    if terms.earlier and not terms.earlier.total:  # a difficulty of 0 would mean that there is none
        return replace(check, against=Pool(Term("", 0)))
    if terms.earlier:
        return replace(check, difficulty=terms.earlier.total)
    return replace(check, difficulty=terms.difficulty.number if terms.difficulty else 0)


WEG_HERO_CHECKS = WegHeroChecks()

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from characters.models import Campaign, Hero
from characters.systems.weghero.sheets import sheets_of
from characters.systems.weghero.stored import options_of
from encounters.adventure.script import billing_of
from encounters.models import Encounter
from encounters.storage.seat_view import SeatView
from encounters.systems.weghero import forms
from encounters.systems.weghero.advice import advice
from encounters.systems.weghero.ailments import AILMENTS
from encounters.systems.weghero.checks import FighterChecks
from encounters.systems.weghero.demo import ADVENTURE, DEMO
from encounters.systems.weghero.ending import ending_award
from encounters.systems.weghero.odds import summary
from encounters.systems.weghero.scenes import TERMS
from encounters.systems.weghero.sheet import play_sheet
from encounters.tracker.context import TrackerContext
from encounters.tracker.fight_plugin import PagePart, SharedButton, StockCombatant
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.odds import Advice, OddsSummary
from encounters.tracker.play_sheet import SheetSection
from encounters.tracker.plugin import TrackerPlugin
from rules.data import built_in_catalogue
from rules.data.starters import Starter, cast
from rules.data.starters.pip_shift import bought_for
from rules.engine.core.work import WorkBudget
from rules.engine.fight.checks import Roller, Trait
from rules.engine.fight.command import Command
from rules.engine.weghero.checks import WEG_HERO_CHECKS, with_unbought_skills
from rules.engine.weghero.combat import actions, drawbacks, guarding, prompts, thugs
from rules.engine.weghero.combat.condition import HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.harm import STUN
from rules.engine.weghero.combat.lines import TakeLine
from rules.engine.weghero.combat.menu import effects
from rules.engine.weghero.combat.menu.commands import WegHeroMenu
from rules.engine.weghero.combat.menu.stance import stance
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.dice import pip_change
from rules.engine.weghero.fighter import Fighter, FightRules
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.tactics.playbook import WEG_HERO_PLAYBOOK
from rules.systems.weghero.store import current_catalogue

MOST_IN_A_DIALOG = 40  # of a combatant's charges, of their Foci, and of their limitations


class WegHeroTracker(TrackerPlugin):
    engine = WEG_HERO
    playbook = WEG_HERO_PLAYBOOK
    menu = WegHeroMenu()
    checks = FighterChecks()
    check_rules = WEG_HERO_CHECKS
    buttons = (
        SharedButton
        | guarding.SetLevels
        | guarding.Abort
        | guarding.Dive
        | guarding.ShieldAlly
        | guarding.CutIn
        | prompts.SetCondition
        | prompts.ApplyPrompt
        | drawbacks.AnswerDrawback
        | actions.Rouse
        | actions.Release
        | TakeLine
        | actions.Check
    )
    forms = (
        forms.SwitchForm,
        forms.WoundForm,
        forms.ChargesForm,
        forms.FocusForm,
        forms.DroppedForm,
        forms.LimitationForm,
        forms.CheckForm,
    )
    meters = {STUN: "STUN"}
    ailments = AILMENTS
    demo = DEMO
    scene_terms = TERMS
    lasting_harm = "wounds"
    thug_example = "3 Dockhand: OCV 2d6, def 1d6+1, STUN 8, Pistol 2d6+1"
    thug_help = (
        "A name is enough: the rest is a normal human’s. "
        "Add skills, powers and weapons with dice, such as Flames 3d6 area vs ED."
    )
    rule_anchors = {"initiative": "initiative", "reactions": "abort", "waiting": "wait", "harm": "damage"}
    change_example = "−1D or +2"

    def rules_of(self, campaign: Campaign) -> FightRules:
        return options_of(campaign).fight_rules

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Fighter]:
        return {pk: sheet.fighter for pk, sheet in sheets_of(heroes).items()}

    def play_sheet(self, fight: HeroFight, who: str) -> list[SheetSection]:
        return play_sheet(fight, who)

    def stock(self, campaign: Campaign) -> list[StockCombatant]:
        return [
            StockCombatant(
                each.key,
                each.name,
                partial(_fighter, each, campaign),
                each.side,
                each.shelf,
                each.blurb,
                emblem=each.hero.emblem,
                suits=each.suits,
            )
            for each in cast()
        ]

    def read_thug(
        self, line: str, rules: FightRules, campaign_id: int | None = None
    ) -> tuple[StockCombatant, int]:
        sheet, copies = thugs.read_thug(line, rules, built_in_catalogue())
        return StockCombatant("", sheet.name, lambda: sheet), copies

    def traits(self, fight: HeroFight) -> dict[str, str]:
        return effects.traits(fight)

    def read_change(self, text: str) -> tuple[int, str]:
        pips = effects.parse_change(text)
        return pips, pip_change(pips)

    def stance(self, view: SeatView, who: str, *, overrule: bool = False) -> PagePart:
        data = stance(view.fight, who, overrule=overrule, with_group=view.seat.gm and not overrule)
        return PagePart("encounters/weghero/stance.jinja", f"{'ruled' if overrule else 'own'}-{who}", data)

    def odds(self, view: SeatView, command: Command, budget: WorkBudget) -> OddsSummary | None:
        return summary(view.fight, view.seat, command, budget, view.pause.so_far.rolls if view.pause else ())

    def advice(self, view: SeatView, command: Command, budget: WorkBudget) -> Advice | None:
        return advice(view.fight, view.seat, command, budget)

    def askable_traits(self, campaign: Campaign, party: Sequence[Roller]) -> list[Trait]:
        theirs = super().askable_traits(campaign, party)
        return with_unbought_skills(theirs, current_catalogue(campaign.pk), options_of(campaign))

    def award(self, encounter: Encounter) -> PagePart:
        """After the adventure's last scene, it offers what the ending gives, until that is given."""
        billing = billing_of(encounter)
        ended = ending_award(ADVENTURE.script, encounter) if billing and not billing.following else None
        return PagePart("encounters/weghero/award.html", data=ended)

    def condition_forms(self, context: TrackerContext, who: str) -> list[CommandForm]:
        combatant = context.fight.combatants[who]
        fighter = active_sheet(context.fight, combatant)
        if fighter.solidity is not None:
            return []
        condition = combatant.condition
        charged = [each.id for each in fighter.abilities if each.play.charges is not None]
        foci = dict.fromkeys(each.play.focus for each in fighter.abilities if each.play.focus)
        used = [power for power in charged if condition.charge_key(power) in condition.used]
        limitations = _listed(prompts.conditions_of(context.fight, combatant), condition.failing)
        return [
            forms.WoundForm(context, who=who),
            *(forms.ChargesForm(context, who=who, power=power) for power in _listed(charged, used)),
            *(forms.FocusForm(context, who=who, focus=focus) for focus in _listed(foci, condition.taken)),
            *(forms.DroppedForm(context, who=who, focus=focus) for focus in condition.dropped),
            *(forms.LimitationForm(context, who=who, condition=name) for name in limitations),
        ]

    def roll_forms(self, context: TrackerContext, who: str) -> list[CommandForm]:
        return (
            []
            if is_object(context.fight, context.fight.combatants[who])
            else [forms.CheckForm(context, who=who)]
        )


def _listed(every: Iterable[str], changed: Collection[str]) -> list[str]:
    """Any that play has changed is listed wherever it comes, so that it can be set back."""
    return [each for place, each in enumerate(every) if place < MOST_IN_A_DIALOG or each in changed]


def _fighter(foe: Starter, campaign: Campaign) -> Fighter:
    options = options_of(campaign)
    hero = bought_for(foe.hero, options, gms_own=True)
    return appraise(hero, built_in_catalogue(), options, gms_own=True).fighter

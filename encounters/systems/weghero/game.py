from collections.abc import Iterable
from functools import partial

from django.db.models import QuerySet

from characters.models import Campaign, Hero
from characters.weghero.bodies import without_linked_sheets
from characters.weghero.sheets import sheets_of
from encounters.systems.base import Game, Part, SharedButton, Stock
from encounters.systems.sheet import SheetSection
from encounters.systems.weghero import forms
from encounters.systems.weghero.advice import advice
from encounters.systems.weghero.ailments import AILMENTS
from encounters.systems.weghero.checks import FighterChecks
from encounters.systems.weghero.odds import strip
from encounters.systems.weghero.sheet import play_sheet
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.odds import Advice, Strip
from encounters.tracker.scene import Scene
from rules.data import built_in_catalogue
from rules.data.starters import Starter, quick_foes
from rules.data.starters.pip_shift import bought_for
from rules.engine.combat import actions, guarding, stand_ins, thugs
from rules.engine.combat.condition import HeroFight, body, is_object
from rules.engine.combat.harm import STUN
from rules.engine.combat.lines import TakeLine
from rules.engine.combat.menu import effects
from rules.engine.combat.menu.commands import HeroMenu
from rules.engine.combat.menu.stance import stance
from rules.engine.combat.system import WEG_HERO
from rules.engine.dice import die_code, pip_change
from rules.engine.fight.command import Command
from rules.engine.fight.state import Side
from rules.engine.fighter import Fighter, FightRules
from rules.engine.forecast.weghero.playbook import WEG_HERO_PLAYBOOK
from rules.engine.sheet.appraise import appraise
from rules.engine.work import Budget


class WegHeroGame(Game):
    engine = WEG_HERO
    playbook = WEG_HERO_PLAYBOOK
    menu = HeroMenu()
    checks = FighterChecks()
    buttons = (
        SharedButton
        | guarding.SetLevels
        | guarding.Abort
        | guarding.CutIn
        | actions.Rouse
        | actions.Release
        | TakeLine
        | actions.Check
    )
    forms = (forms.Switch, forms.SetWound, forms.SetCharges, forms.KeepFocus, forms.Check)
    meters = {STUN: "STUN"}
    ailments = AILMENTS
    lasting_harm = "wounds"
    thug_example = "3 Dockhand: OCV 2d6, def 1d6+1, STUN 8, Pistol 2d6+1"
    thug_help = (
        "A name is enough: the rest is a normal human’s. "
        "Add skills, powers and weapons with dice, such as Flames 3d6 area vs ED."
    )
    rule_anchors = {"initiative": "initiative", "reactions": "abort", "waiting": "wait", "harm": "damage"}
    change_example = "−1D or +2"

    def rules_of(self, campaign: Campaign) -> FightRules:
        return campaign.read_options().fight_rules

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Fighter]:
        return {pk: sheet.fighter for pk, sheet in sheets_of(heroes).items()}

    def able_to_join(self, heroes: QuerySet[Hero]) -> QuerySet[Hero]:
        return without_linked_sheets(heroes)

    def play_sheet(self, fight: HeroFight, who: str) -> list[SheetSection]:
        return play_sheet(fight, who)

    def stock(self, campaign: Campaign) -> list[Stock]:
        foes = [
            Stock(foe.key, foe.name, partial(_quick_foe, foe, campaign), shelf="Quick foes", note=foe.blurb)
            for foe in quick_foes()
        ]
        objects = [
            Stock(
                name.lower(),
                name,
                partial(stand_ins.an_object, name, pips),
                Side.BYSTANDERS,
                "Objects",
                f"Defense {die_code(pips)}",
            )
            for name, pips in stand_ins.OBJECTS.items()
        ]
        return foes + objects

    def read_thug(self, line: str, rules: FightRules) -> tuple[Stock, int]:
        sheet, copies = thugs.read_thug(line, rules, built_in_catalogue())
        return Stock("", sheet.name, lambda: sheet), copies

    def traits(self, fight: HeroFight) -> dict[str, str]:
        return effects.traits(fight)

    def read_change(self, text: str) -> tuple[int, str]:
        pips = effects.parse_change(text)
        return pips, pip_change(pips)

    def stance(self, scene: Scene, who: str, *, overrule: bool = False) -> Part:
        data = stance(scene.fight, who, overrule=overrule, with_group=scene.seat.gm and not overrule)
        return Part("encounters/weghero/stance.html", f"{'ruled' if overrule else 'own'}-{who}", data)

    def odds(self, scene: Scene, command: Command, budget: Budget) -> Strip | None:
        return strip(
            scene.fight, scene.seat, command, budget, scene.pause.so_far.rolls if scene.pause else ()
        )

    def advice(self, scene: Scene, command: Command, budget: Budget) -> Advice | None:
        return advice(scene.fight, scene.seat, command, budget)

    def condition_forms(self, scene: Scene, who: str) -> list[CommandForm]:
        fighter = body(scene.fight, scene.fight.combatants[who])
        if fighter.solidity is not None:
            return []
        charged = [each.id for each in fighter.abilities if each.play.charges is not None]
        foci = dict.fromkeys(each.play.focus for each in fighter.abilities if each.play.focus)
        return [
            forms.SetWound(scene, who=who),
            *(forms.SetCharges(scene, who=who, power=power) for power in charged),
            *(forms.KeepFocus(scene, who=who, focus=focus) for focus in foci),
        ]

    def roll_forms(self, scene: Scene, who: str) -> list[CommandForm]:
        return [] if is_object(scene.fight, scene.fight.combatants[who]) else [forms.Check(scene, who=who)]


def _quick_foe(foe: Starter, campaign: Campaign) -> Fighter:
    options = campaign.read_options()
    hero = bought_for(foe.hero, options, gms_own=True)
    return appraise(hero, built_in_catalogue(), options, gms_own=True).fighter

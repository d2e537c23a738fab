from collections.abc import Iterable
from functools import partial

from characters.models import Campaign, Hero
from characters.systems.megs import MegsRuleset
from encounters.systems.base import Game, Part, SharedButton, Stock
from encounters.systems.megs import forms
from encounters.systems.megs.checks import BlockChecks
from encounters.systems.megs.odds import strip
from encounters.systems.megs.stance import stance
from encounters.systems.sheet import SheetLine, SheetSection
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.odds import Strip
from encounters.tracker.scene import Scene
from rules.data.megs import Starter, stock_characters
from rules.engine.fight.command import Command
from rules.engine.forecast.megs import MEGS_PLAYBOOK
from rules.engine.megs import typed
from rules.engine.megs.action import MAX_APS, signed
from rules.engine.megs.block import ATTRIBUTES, Block, Kind
from rules.engine.megs.blockfile import load_block
from rules.engine.megs.fight import actions
from rules.engine.megs.fight.condition import HERO_POINTS, POOLS, MegsFight, block_of
from rules.engine.megs.fight.maneuvers import OV_SHIFTS, RV_SHIFTS
from rules.engine.megs.fight.menu import MegsMenu
from rules.engine.megs.fight.system import MEGS
from rules.engine.megs.methods import Rules
from rules.engine.megs.values import INITIATIVE, value_of
from rules.engine.work import Budget


class MegsGame(Game):
    engine = MEGS
    checks = BlockChecks()
    playbook = MEGS_PLAYBOOK
    menu = MegsMenu()
    buttons = SharedButton | actions.Brace | actions.Hasten | actions.Recover | actions.JustRoll
    forms = (forms.Rest, forms.FreeCheck)
    meters = {str(pool): pool.upper() for pool in POOLS} | {HERO_POINTS: "Hero Points"}
    lasting_harm = "injuries"
    thug_example = "3 Dockhand: DEX 3, STR 3, BODY 4, Pistol 4"
    thug_help = (
        "A name is enough: any attribute left out is 2. "
        "Add skills, powers and weapons with their APs, such as Rifle 6 killing."
    )
    change_example = "−2 or +3"

    def rules_of(self, campaign: Campaign) -> Rules:
        return MegsRuleset().options_of(campaign)

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Block]:
        return {hero.pk: load_block(hero.document).for_a_fight() for hero in heroes}

    def play_sheet(self, fight: MegsFight, who: str) -> list[SheetSection]:
        combatant = fight.combatants[who]
        block = block_of(fight, combatant)

        def line(key: str, note: str = "") -> SheetLine:
            value = value_of(block, [key], combatant.effects)
            note = value.working if len(value.terms) > 1 else note
            return SheetLine(key, value.terms[0][0], str(value.aps), note, actions.JustRoll(who, key))

        sections = [SheetSection(kind.title(), tuple(map(line, kind.attributes))) for kind in Kind]
        for title, abilities in ("Powers", block.powers), ("Skills", block.skills):
            if abilities:
                sections.append(SheetSection(title, tuple(line(each.id, each.notes) for each in abilities)))
        return sections

    def stock(self, campaign: Campaign) -> list[Stock]:
        return [
            Stock(each.key, each.name, partial(_block, each), shelf="Quick foes", note=each.blurb)
            for each in stock_characters().values()
        ]

    def read_thug(self, line: str, rules: Rules) -> tuple[Stock, int]:
        block, copies = typed.read_thug(line)
        return Stock("", block.name, lambda: block), copies

    def traits(self, fight: MegsFight) -> dict[str, str]:
        return {
            **{role: role.upper() for role in ("av", "ev", "ov", "rv", *ATTRIBUTES)},
            OV_SHIFTS: "Column Shifts to OV",
            RV_SHIFTS: "Column Shifts to RV",
            INITIATIVE: "Initiative",
        }

    def read_change(self, text: str) -> tuple[int, str]:
        amount = typed.read_number(text, -MAX_APS, MAX_APS)
        return amount, signed(amount, plus=True)

    def stance(self, scene: Scene, who: str, *, overrule: bool = False) -> Part | None:
        now = stance(scene.fight, who)
        if not (now.hero_points or now.defenses):
            return None
        return Part("encounters/megs/stance.html", f"{'ruled' if overrule else 'own'}-{who}", now)

    def odds(self, scene: Scene, command: Command, budget: Budget) -> Strip | None:
        """A pause comes only after the action's own dice."""
        return None if scene.pause else strip(scene.fight, scene.seat, command)

    def condition_forms(self, scene: Scene, who: str) -> list[CommandForm]:
        return []

    def roll_forms(self, scene: Scene, who: str) -> list[CommandForm]:
        rest = [forms.Rest(scene, who=who)] if scene.fight.combatants[who].condition.lost else []
        return [*rest, forms.FreeCheck(scene, who=who)]


def _block(starter: Starter) -> Block:
    return starter.block

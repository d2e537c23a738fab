from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

import msgspec
from django.db.models.signals import post_save

from characters.models import Campaign, Hero, Revision
from characters.systems.megs.plugin import MegsCharacters
from characters.systems.megs.purchases import unpaid_asked
from encounters.access import Visitor
from encounters.models import Encounter, Payment
from encounters.storage import journal
from encounters.storage.seat_view import SeatView
from encounters.systems.megs import forms, hero_points
from encounters.systems.megs.advice import advice, is_advisable
from encounters.systems.megs.checks import BlockChecks
from encounters.systems.megs.demo import DEMO
from encounters.systems.megs.early_payments import record_early_payments
from encounters.systems.megs.odds import odds_summary
from encounters.systems.megs.play_sheet import play_sheet
from encounters.systems.megs.scenes import TERMS
from encounters.systems.megs.stance import stance
from encounters.systems.megs.urls import URLS
from encounters.tracker.context import TrackerContext
from encounters.tracker.fight_plugin import PagePart, SharedButton, StockCombatant
from encounters.tracker.forms.base import CommandForm
from encounters.tracker.odds import Advice, OddsSummary
from encounters.tracker.play_sheet import SheetSection
from encounters.tracker.plugin import TrackerPlugin
from rules.data.megs import Starter, stock_characters
from rules.engine.core.caches import MB, sized_cache
from rules.engine.core.work import WorkBudget
from rules.engine.fight.checks import Roller
from rules.engine.fight.command import Command
from rules.engine.fight.state import Side
from rules.engine.megs.action import MAX_APS, signed
from rules.engine.megs.checks import MEGS_CHECKS
from rules.engine.megs.combat import actions
from rules.engine.megs.combat.condition import HERO_POINTS, POOLS, MegsFight
from rules.engine.megs.combat.healing import Revive
from rules.engine.megs.combat.maneuvers import OV_SHIFTS, RV_SHIFTS
from rules.engine.megs.combat.menu import MegsMenu
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet import typed
from rules.engine.megs.sheet.block import ATTRIBUTES, StatBlock
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.catalogue import Catalogue
from rules.engine.megs.sheet.resolving import fight_sheet
from rules.engine.megs.sheet.values import INITIATIVE
from rules.engine.megs.tactics.playbook import MEGS_PLAYBOOK
from rules.systems.megs.store import current_catalogue


class MegsTracker(TrackerPlugin):
    engine = MEGS
    checks = BlockChecks()
    check_rules = MEGS_CHECKS
    playbook = MEGS_PLAYBOOK
    menu = MegsMenu()
    buttons = SharedButton | actions.Brace | actions.Hasten | actions.Recover | actions.JustRoll | Revive
    forms = (forms.RestForm, forms.FreeCheckForm)
    meters = {str(pool): pool.upper() for pool in POOLS} | {HERO_POINTS: "Hero Points"}
    urls = URLS
    demo = DEMO
    scene_terms = TERMS
    lasting_harm = "injuries"
    thug_example = "3 Dockhand: DEX 3, STR 3, BODY 4, Pistol 4"
    thug_help = (
        "A name is enough: any attribute left out is 2. "
        "Add skills, powers and weapons with their APs, such as Rifle 6 killing. "
        "For a thing, give its BODY as Object 6."
    )
    change_example = "−2 or +3"

    def install(self) -> None:
        super().install()
        post_save.connect(hero_points.sheet_written, Revision)
        journal.written.connect(hero_points.fight_written)
        unpaid_asked.connect(hero_points.owed_by)

    def rules_of(self, campaign: Campaign) -> MegsOptions:
        return MegsCharacters().options_of(campaign)

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, StatBlock]:
        catalogue_of = cache(current_catalogue)
        return {
            hero.pk: _fight_sheet(bytes(hero.document_json), catalogue_of(hero.campaign_id))
            for hero in heroes
        }

    def cautions(self, fight: MegsFight) -> list[str]:
        return hero_points.cautions(fight)

    def play_sheet(self, fight: MegsFight, who: str) -> list[SheetSection]:
        return play_sheet(fight, who)

    def stock(self, campaign: Campaign) -> list[StockCombatant]:
        return [
            StockCombatant(
                each.key, each.name, partial(_block, each, campaign), shelf="Quick foes", note=each.blurb
            )
            for each in stock_characters().values()
        ]

    def read_thug(
        self, line: str, rules: MegsOptions, campaign_id: int | None = None
    ) -> tuple[StockCombatant, int]:
        block, copies = typed.read_thug(line, current_catalogue(campaign_id))
        side = Side.BYSTANDERS if block.is_object else Side.FOES
        return StockCombatant("", block.name, lambda: block, side), copies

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

    def stance(self, view: SeatView, who: str, *, overrule: bool = False) -> PagePart | None:
        now = stance(view.fight, who)
        if not (now.hero_points or now.defenses):
            return None
        return PagePart("encounters/megs/stance.jinja", f"{'ruled' if overrule else 'own'}-{who}", now)

    def odds(self, view: SeatView, command: Command, budget: WorkBudget) -> OddsSummary | None:
        """A pause comes only after the action's own dice."""
        odds = None if view.pause else odds_summary(view.fight, view.seat, command)
        if odds and odds.figures and is_advisable(view.fight, view.seat, command):
            return replace(odds, advisable=True)
        return odds

    def advice(self, view: SeatView, command: Command, budget: WorkBudget) -> Advice | None:
        return advice(view.fight, view.seat, command, budget)

    def with_points_in_hand(self, rollers: dict[Hero, Roller]) -> dict[Hero, Roller]:
        return {
            each.hero: each.brought_by(rollers[each.hero]) for each in hero_points.balances(list(rollers))
        }

    def pay_for_check(self, hero: Hero, points: int, by: Visitor, request_id: str) -> int:
        return hero_points.spend(hero, points, by, request_id)

    def award(self, encounter: Encounter) -> PagePart:
        return PagePart("encounters/megs/award.html", data=hero_points.bill_of(encounter))

    def import_payments(self, campaign: Campaign, payments: Sequence[Payment] | None, gm: Visitor) -> None:
        if payments is None:  # its sheets may have paid all the same
            record_early_payments(campaign, Payment.objects)
        for each in payments or ():
            figures = {name: getattr(each, name) for name in ("paid", "taken", "optional", "waived")}
            each.encounter.payments.update_or_create(hero=each.hero, defaults=figures)
        hero_points.update_open_fights(campaign.pk, gm)

    def roll_forms(self, context: TrackerContext, who: str) -> list[CommandForm]:
        rest = [forms.RestForm(context, who=who)] if context.fight.combatants[who].condition.lost else []
        return [*rest, forms.FreeCheckForm(context, who=who)]


@sized_cache(32, 48 * MB, lambda document, _: len(document))  # a dozen of the heaviest fit
def _fight_sheet(document: bytes, catalogue: Catalogue) -> StatBlock:
    """Until a fight starts, every request looks at today's sheets."""
    return fight_sheet(load_block(msgspec.Raw(document)), catalogue)


def _block(starter: Starter, campaign: Campaign) -> StatBlock:
    return fight_sheet(starter.block, current_catalogue(campaign.pk))

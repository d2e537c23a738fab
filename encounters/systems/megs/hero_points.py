"""Hero Points are experience too, so what a fight spends and a GM awards goes on the sheets.

A hero has what the sheet says, less what their fights have spent and not yet paid for. Every open fight is
kept at that figure. That is no move in the fight, so it makes no entry, and it is done again after an undo.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from django.utils.text import get_text_list
from msgspec.structs import replace

from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind
from characters.models import Hero, Revision
from characters.systems.megs.writing import SYSTEM, write_block
from encounters.access import Visitor
from encounters.models import Encounter, Payment
from encounters.storage import journal
from encounters.storage.reading import fight_of
from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight.checks import Roller
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight
from rules.engine.megs.combat.system import MEGS
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.blockfile import load_block
from rules.engine.megs.sheet.edits import with_hero_points_added
from rules.engine.megs.sheet.purchases import points_left
from weghero_site.common.prepared import prepared, prepared_models
from weghero_site.common.transactions import wide_change


@dataclass(frozen=True, slots=True)
class HeroPointBalance:
    hero: Hero
    on_the_sheet: int
    unpaid: list[Payment]

    @property
    def left(self) -> int:
        return points_left(self.on_the_sheet, sum(each.owed for each in self.unpaid))

    def brought_by(self, roller: Roller) -> Roller:
        """The hero's fight of one, with what they have left."""
        alone = roller.fight.combatants[roller.who]
        alone = replace(alone, condition=replace(alone.condition, hero_points=self.left))
        return replace(roller, fight=replace(roller.fight, combatants={roller.who: alone}))


def balances(heroes: Collection[Hero]) -> list[HeroPointBalance]:
    unpaid = _unpaid_by({hero.pk for hero in heroes})
    return [
        HeroPointBalance(hero, _on_the_sheet(hero), [each for each in unpaid if each.hero == hero])
        for hero in heroes
    ]


def _counting_against(hero_ids: set[int]) -> QuerySet[Payment]:
    return _unpaid().filter(hero__in=hero_ids, optional=False)


@prepared_models
def _unpaid_by(hero_ids: set[int]) -> QuerySet[Payment]:
    return _counting_against(hero_ids).select_related("encounter").defer("encounter__snapshot")


@prepared
def _figures_of(hero_ids: set[int]) -> QuerySet[Any, Any]:
    return _counting_against(hero_ids).order_by().values_list("hero", "spent", "paid")


def owed_by(hero_ids: set[int], **_: Any) -> Counter[int]:
    """Answers the builder and the lists, so that neither shows points that a fight has already spent."""
    owed = Counter[int]()
    for hero_id, spent, paid in _figures_of(hero_ids):
        owed[hero_id] += spent - paid
    return owed


def in_words(heroes: Collection[Hero]) -> str:
    return ", ".join(f"{each.hero} {each.left}" for each in balances(heroes))


@dataclass(frozen=True, slots=True)
class Bill:
    """The party's payments for a finished fight. One that is reopened can be settled again."""

    owed: list[Payment]
    paid: list[Payment]  # those that can be undone
    waived: list[Payment]


def bill_of(encounter: Encounter) -> Bill:
    payments = list(_chargeable().filter(encounter=encounter, encounter__phase=Encounter.Phase.OVER))
    return Bill(
        owed=[each for each in payments if each.owed and not each.waived],
        paid=[each for each in payments if each.paid and each.taken is not None],
        waived=[each for each in payments if each.owed and each.waived],
    )


def _chargeable() -> QuerySet[Payment]:
    """A fight in the bin costs nothing."""
    here = Payment.objects.filter(hero__campaign=F("encounter__campaign"), hero__gms_own=False)
    here = here.exclude(encounter__shelf=Encounter.Shelf.BIN)
    return here.select_related("hero").order_by("hero", "encounter_id")


def _unpaid() -> QuerySet[Payment]:
    return _chargeable().exclude(paid=F("spent")).exclude(waived=True, encounter__phase=Encounter.Phase.OVER)


@wide_change()
def settle(encounter: Encounter, gm: Visitor, *, charge: bool = True) -> list[Hero]:
    """Pays what a fight owes. Without `charge` the sheets stay as they are, as for a practice fight."""
    heroes = []
    for payment in bill_of(encounter).owed:
        stored, had = Payment.objects.filter(pk=payment.pk), _on_the_sheet(revisions.locked(payment.hero_id))
        stored.update(**{"paid": payment.spent, "optional": False} if charge else {"waived": True})
        heroes.append(hero := _add(payment.hero, -payment.owed if charge else 0, gm))
        if payment.taken is not None or not payment.paid:
            stored.update(taken=(payment.taken or 0) + had - _on_the_sheet(hero))
    update_open_fights(encounter.campaign_id, gm)
    return heroes


@wide_change()
def unsettle(encounter: Encounter, gm: Visitor) -> list[Hero]:
    """Takes back whatever `settle` did for this fight, so that all of its spending is owed again."""
    bill, heroes = bill_of(encounter), []
    for payment in dict.fromkeys((*bill.paid, *bill.waived)):
        paid = payment.paid if payment.taken is None else 0
        Payment.objects.filter(pk=payment.pk).update(paid=paid, taken=None, waived=False)
        heroes.append(_add(payment.hero, payment.taken or 0, gm))
    update_open_fights(encounter.campaign_id, gm)
    return heroes


@wide_change()
def award(gm: Visitor, heroes: Iterable[Hero], points: int, request_id: str) -> list[Hero]:
    """Adds points to all of the heroes or to none, and once however often the request comes."""
    return [_add(hero, points, gm, request_id) for hero in heroes]


def spend(hero: Hero, points: int, by: Visitor, request_id: str) -> int:
    """Between fights they come off the sheet at once. As in a fight, the GM's own characters never pay."""
    if hero.gms_own:
        return 0

    def change(draft: CharacterDraft[StatBlock]) -> None:
        (balance,) = balances([draft.hero])
        if points > balance.left:
            left = counted(balance.left, "Hero Point")
            raise Refused(f"{hero.name} has {left} left, and it takes {points}.")
        draft.document = with_hero_points_added(draft.document, -points)

    write_block(hero.pk, by.user, change, Kind.RULING, request_id)
    return points


def _add(hero: Hero, points: int, gm: Visitor, request_id: str = "") -> Hero:
    def change(draft: CharacterDraft[StatBlock]) -> None:
        draft.document = with_hero_points_added(draft.document, points)

    return write_block(hero.pk, gm.user, change, Kind.RULING, request_id).hero


def _on_the_sheet(hero: Hero) -> int:
    return load_block(hero.document_json).hero_points


def sheet_written(instance: Revision, created: bool, raw: bool, **_: Any) -> None:
    hero = instance.hero if created and not raw else None
    if hero and hero.system == SYSTEM and hero.campaign_id and not hero.gms_own and instance.author:
        update_open_fights(hero.campaign_id, Visitor(instance.author, gm=False), hero.reference)


def fight_written(locked: journal.Journal, phase: str, shelf: str, **_: Any) -> None:
    encounter = locked.encounter
    if encounter.system != SYSTEM:
        return
    spending_changed = _note_spending(encounter, locked.fight)
    if (fight := _at_todays_balances(encounter, locked.fight)) != locked.fight:
        locked.fight = fight
        locked.save()
    ending_changed = (phase == Encounter.Phase.OVER) != locked.fight.over
    if spending_changed or ending_changed or shelf != encounter.shelf:
        update_open_fights(encounter.campaign_id, locked.visitor)


def update_open_fights(campaign_id: int, by: Visitor, reference: str = "") -> None:
    """Brings the campaign's open fights to today's balances: with a `reference`, only that hero's."""
    for encounter in _open_fights(campaign_id, reference):
        if _at_todays_balances(encounter, fight := fight_of(encounter)) != fight:
            journal.write(encounter.pk, by, lambda locked: None)  # which calls `fight_written`


@prepared_models
def _open_fights(campaign_id: int, reference: str) -> QuerySet[Encounter]:
    fights = Encounter.objects.filter(campaign=campaign_id, snapshot__contains=reference)
    # Waiting for a fight's lock could deadlock, and whoever holds it updates that fight as they finish.
    return fights.exclude(phase=Encounter.Phase.OVER).select_for_update(no_key=True, skip_locked=True)


def cautions(fight: MegsFight) -> list[str]:
    """A fight's copy of a sheet does not say whether play has begun, so this names all who may not have."""
    sheets = ((each.name, fight.sheets[each.sheet]) for each in fight.present if each.party)
    if not (names := [name for name, block in sheets if block.is_bought and not block.hero_points]):
        return []
    return [
        f"{get_text_list([*names], 'and')} {'has' if len(names) == 1 else 'have'} no Hero Points. "
        "What is left of a budget can be spent only once Begin play is pressed on the sheet."
    ]


def _party(fight: MegsFight) -> dict[str, MegsCombatant]:
    """The party's combatants, by reference. Of several made from one hero, the first is the hero."""
    return {each.source: each for each in reversed(fight.combatants.values()) if each.party}


def _note_spending(encounter: Encounter, fight: MegsFight) -> bool:
    """Records what each hero has spent in this fight, and returns whether any figure has changed."""
    party = _party(fight) if fight.clock.round else {}
    heroes = Hero.objects.filter(reference__in=party).values_list("pk", "reference")
    now = {hero_id: party[reference].condition.spent for hero_id, reference in heroes}
    noted = dict(encounter.payments.values_list("hero", "spent"))
    changed = [hero_id for hero_id in now | noted if now.get(hero_id, 0) != noted.get(hero_id, 0)]
    for hero_id in changed:
        figures = {"spent": now.get(hero_id, 0), "optional": False, "waived": False}
        encounter.payments.update_or_create(hero_id=hero_id, defaults=figures)
    return bool(changed)


def _at_todays_balances(encounter: Encounter, fight: MegsFight) -> MegsFight:
    party = {} if fight.over else _party(fight)
    sheets, combatants = dict(fight.sheets), dict(fight.combatants)
    heroes = Hero.objects.filter(campaign=encounter.campaign_id, reference__in=party, gms_own=False)
    paid_here = dict(encounter.payments.values_list("hero", "paid"))
    for balance in balances(list(heroes)):
        each = party[balance.hero.reference]
        elsewhere = sum(payment.owed for payment in balance.unpaid if payment.encounter_id != encounter.pk)
        brought = balance.on_the_sheet - elsewhere + paid_here.get(balance.hero.pk, 0)
        block = sheets[each.sheet] = replace(sheets[each.sheet], hero_points=balance.on_the_sheet)
        condition = MEGS.refitted(replace(block, hero_points=brought), each.condition, block)
        combatants[each.id] = replace(each, condition=condition)
    return replace(fight, sheets=sheets, combatants=combatants)

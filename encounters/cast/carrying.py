"""Wounds that last from one fight to the next, by the GM's choice."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from characters.models import Campaign, Hero
from encounters.access import Visitor
from encounters.cast.joining import carried_by
from encounters.models import Carried, Encounter
from encounters.storage import journal, stored
from encounters.systems import GAMES
from rules.engine.fight.state import AnyFight
from weghero_site.transactions import wide_change


@dataclass(frozen=True, slots=True)
class Aftermath:
    hero: Hero
    condition: Any  # as they would start the next fight
    words: str  # empty if nothing would last


def aftermath(encounter: Encounter, fight: AnyFight) -> list[Aftermath]:
    """For each hero of the party who fought."""
    system = GAMES[encounter.system].engine
    fought = {each.source: each for each in reversed(fight.combatants.values())}
    found = []
    for hero in encounter.campaign.heroes.filter(reference__in=fought, gms_own=False):
        combatant = fought[hero.reference]
        sheet = fight.sheets[combatant.sheet]
        condition = system.carried(sheet, combatant.condition)
        fresh, lasting = (
            system.status(fight, replace(combatant, condition=each, effects=()))
            for each in (system.fresh(sheet), condition)
        )
        words = [f"{meter.now} {meter.name}" for meter in lasting.meters if meter not in fresh.meters]
        words += [tag.label for tag in lasting.tags if tag not in fresh.tags]
        found.append(Aftermath(hero, condition, ", ".join(words)))
    return found


@wide_change()
def carry(campaign: Campaign, party: Collection[Aftermath], gm: Visitor) -> None:
    """In place of whatever these heroes carried before."""
    earlier = Carried.objects.filter(campaign=campaign, hero__in=[each.hero for each in party])
    changed = {row.hero for row in earlier} | {each.hero for each in party if each.words}
    earlier.delete()
    Carried.objects.bulk_create(
        Carried(campaign=campaign, hero=each.hero, condition=stored.dump(each.condition), words=each.words)
        for each in party
        if each.words
    )
    _update_prepared(campaign, changed, gm)


def heal(campaign: Campaign, heroes: Collection[Hero], gm: Visitor) -> None:
    carry(campaign, [Aftermath(hero, None, "") for hero in heroes], gm)


def _update_prepared(campaign: Campaign, heroes: Collection[Hero], gm: Visitor) -> None:
    """The next fight may be set up already, with these heroes in it."""
    sources, carried = {hero.reference for hero in heroes}, carried_by(heroes, campaign.system)

    def change(held: journal.Journal) -> None:
        fight, combatants = held.fight, dict(held.fight.combatants)
        for who, each in fight.combatants.items():
            if each.source in sources and not fight.clock.round:
                sheet = fight.sheets[each.sheet]
                condition = held.system.carried(sheet, carried.get(each.source) or held.system.fresh(sheet))
                combatants[who] = replace(each, condition=condition)
        held.rule(replace(fight, combatants=combatants))

    for encounter in campaign.encounters.filter(phase=Encounter.Phase.PREPARED):
        if any(source in encounter.snapshot for source in sources):
            journal.write(encounter.pk, gm, change)

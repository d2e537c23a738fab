"""Hero Points are experience too, so what a fight spends and a GM awards goes on the sheets."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.heroes.revisions import Drafted, Kind
from characters.megs.writing import write_block
from characters.models import Campaign, Hero
from encounters.access import Visitor
from encounters.models import Encounter
from encounters.storage import journal
from encounters.storage.reading import fight_of
from encounters.systems import GAMES
from rules.engine.fight.roster import Refresh
from rules.engine.megs.block import Block
from rules.engine.megs.blockfile import load_block
from rules.engine.megs.edits import with_hero_points_added
from weghero_site.transactions import wide_change


@dataclass(frozen=True, slots=True)
class Owed:
    hero: Hero
    points: int  # below 0 if they ended the fight with more than they brought
    mark: str  # for the revision that settles it


def owed(encounter: Encounter) -> list[Owed]:
    """What the party spent in a finished fight, less any that their sheets have paid already.

    A sheet's own history says what it has paid, so a fight can be reopened and settled again.
    """
    fight, prefix = fight_of(encounter), f"fight/{encounter.pk}/"
    fought = {each.source: each.condition for each in reversed(fight.combatants.values()) if fight.over}
    found = []
    for hero in encounter.campaign.heroes.filter(reference__in=fought, gms_own=False):
        last = hero.revisions.filter(request_id__startswith=prefix).order_by("number").last()
        paid, spent = int(last.request_id.split("/")[-1]) if last else 0, fought[hero.reference].spent
        if spent != paid:
            found.append(Owed(hero, spent - paid, f"{prefix}{hero.revision}/{spent}"))
    return found


@wide_change()
def settle(encounter: Encounter, gm: Visitor) -> list[Hero]:
    heroes = [_add(each.hero, -each.points, gm, each.mark) for each in owed(encounter)]
    _refresh_prepared(encounter.campaign, heroes, gm)
    return heroes


@wide_change()
def award(
    campaign: Campaign, gm: Visitor, heroes: Iterable[Hero], points: int, request_id: str
) -> list[Hero]:
    """To all of the heroes or to none, and once however often the request comes."""
    heroes = [_add(hero, points, gm, request_id) for hero in heroes]
    _refresh_prepared(campaign, heroes, gm)
    return heroes


def balances(heroes: Iterable[Hero]) -> str:
    return ", ".join(f"{hero} {load_block(hero.document).hero_points}" for hero in heroes)


def _add(hero: Hero, points: int, gm: Visitor, request_id: str) -> Hero:
    def change(draft: Drafted[Block]) -> None:
        draft.document = with_hero_points_added(draft.document, points)

    return write_block(hero.pk, gm.user, change, Kind.RULING, request_id).hero


def _refresh_prepared(campaign: Campaign, heroes: list[Hero], gm: Visitor) -> None:
    """The next fight may be set up already, with copies of the old sheets."""
    by_id = GAMES[campaign.system].sheets_of(heroes)
    sheets = {hero.reference: by_id[hero.pk] for hero in heroes}

    def change(held: journal.Journal) -> None:
        for each in held.fight.present:
            if each.source in sheets and sheets[each.source] != held.fight.sheets[each.sheet]:
                held.play(Refresh(who=each.id, sheet=sheets[each.source]))

    for encounter in campaign.encounters.filter(phase=Encounter.Phase.PREPARED):
        if any(source in encounter.snapshot for source in sheets):
            journal.write(encounter.pk, gm, change)

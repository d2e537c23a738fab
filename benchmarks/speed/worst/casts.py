"""The fights that heavy sheets are measured in, made ready for them to join."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from msgspec.structs import replace

from benchmarks.speed.scenes import TWELVE_PLACES, Table
from benchmarks.speed.worst.blocks import BLOCKS, heavy_block
from benchmarks.speed.worst.heroes import HEROES, heavy_hero
from characters.campaigns.seats import start_campaign
from characters.models import Hero, Membership
from characters.systems.megs.writing import create_block
from characters.systems.weghero.writing import create_hero
from encounters.access import Visitor
from encounters.cast.preparing import empty_encounter
from encounters.models import Encounter
from encounters.storage.journal import Journal, write
from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.board.editing import SetScene
from rules.engine.fight.rulings import SetTable
from rules.engine.fight.state import MAX_COMBATANTS, Side, TableSettings
from rules.engine.megs.methods import MAX_BUDGET, MegsOptions

ONE, ALL, CROWD = "one heavy sheet of 12", "12 heavy sheets", "one heavy sheet of 200"
GROUP = "a heavy sheet’s group of 199"
# How many sheets are heavy, and how many combatants are ordinary.
_SIZES = {ONE: (1, 11), ALL: (12, 0), CROWD: (1, MAX_COMBATANTS - 1), GROUP: (2, 0)}
_SLOWEST = {
    ALL: (("Shields", False), ("Area", True), ("MEGS defenses", True)),
    CROWD: (("Wide area", True), ("Slots", False), ("MEGS attacks", True)),
    GROUP: (("Crowded forms", False), ("Shields", True), ("Wide area", True), ("MEGS defenses", True)),
}


@dataclass(frozen=True)
class Case:
    sheet: str
    cast: str
    board: bool

    def __str__(self) -> str:
        return f"{self.sheet}{', on a board' * self.board}"


def cases() -> Iterator[Case]:
    for cast in _SIZES:
        for sheet in (*HEROES, *BLOCKS):
            yield from (Case(sheet, cast, board) for board in (False, True))


def usual_cases() -> Iterator[Case]:
    """All of them take many minutes. So each sheet fights once, and the slowest again in the larger casts."""
    for place, sheet in enumerate((*HEROES, *BLOCKS)):
        yield Case(sheet, ONE, board=bool(place % 2) or sheet == "Movement")
    for cast, sheets in _SLOWEST.items():
        yield from (Case(sheet, cast, board) for sheet, board in sheets)


def prepare(case: Case) -> tuple[Table, Encounter, list[Hero]]:
    """The ordinary are in the fight already. The heavy are the player's hero, and then the GM's own.

    Those are every heavy sheet of the game in turn, so the hero meets shields and defenses too.
    A group is of the hero's own sheet.
    """
    at, (heavy, ordinary) = Table(), _SIZES[case.cast]
    if case.sheet in BLOCKS:
        at.campaign = start_campaign(at.gm, "MEGS", MegsOptions(budget=MAX_BUDGET), system="megs")
        Membership.objects.create(campaign=at.campaign, user=at.players[0])
    others = [case.sheet] if case.cast == GROUP else BLOCKS if case.sheet in BLOCKS else HEROES
    sheets = [case.sheet, *islice(cycle(others), heavy - 1)]
    heroes = [_stored(at, sheet, place) for place, sheet in enumerate(sheets)]
    stock = [
        each for each in TRACKER_PLUGINS[at.campaign.system].stock(at.campaign) if each.side is Side.FOES
    ]

    def set_up(journal: Journal) -> None:
        journal.play(SetTable(TableSettings(open_numbers=True, players_act=True)))
        for place, each in enumerate(islice(cycle(stock), min(ordinary, 11))):
            journal.play(each.join(len(range(place, ordinary, 11)), grouped=False))
        if case.board:
            journal.play(SetScene(TWELVE_PLACES))

    encounter = empty_encounter(at.campaign, str(case))
    return at, write(encounter.pk, Visitor(at.gm, gm=True), set_up).encounter, heroes


def _stored(at: Table, sheet: str, place: int) -> Hero:
    """Each has a name of its own, so that no cache can take one for another."""
    owner, name = at.gm if place else at.players[0], f"{sheet} {at.campaign.pk}-{place}"
    if sheet in BLOCKS:
        return create_block(owner, replace(heavy_block(sheet), name=name), at.campaign, gms_own=bool(place))
    return create_hero(owner, replace(heavy_hero(sheet), name=name), at.campaign, gms_own=bool(place))

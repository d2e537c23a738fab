"""Every kind of request about one character, on each heavy sheet.

Each is made twice. The first time is cold: the catalogue has a new version, so no price is remembered.
"""

import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from benchmarks.served import Fields, Reply, Tab
from benchmarks.speed.pages import HTMX
from benchmarks.speed.scenes import MEGS_BUDGET, Table
from benchmarks.speed.worst.blocks import BLOCKS, heavy_block
from benchmarks.speed.worst.heroes import PAST_THE_LIMIT, heavy_hero
from benchmarks.speed.worst.timing import Timing
from characters.campaigns.seats import start_campaign
from characters.models import Hero, Membership
from characters.systems.megs.writing import create_block
from characters.systems.weghero.writing import create_hero
from rules.catalogue.store import changing
from rules.data.megs import built_in_catalogue
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.purchases import Stage, at_stage, purchases_of
from tests.journeys.server import Server

Requests = Iterator[tuple[str, Callable[[], Reply]]]
IN_PLAY = "MEGS in play"
# The others are heavy only in a fight.
SHEETS = (
    "Everything",
    "Slots",
    "Forms",
    "Crowded",
    "Boosts",
    "Crowded forms",
    "MEGS everything",
    "MEGS defenses",
    IN_PLAY,
)


class OpenBuilder:
    """It tells the server which parts it shows, as the page does."""

    def __init__(self, tab: Tab, hero: Hero) -> None:
        self.tab, self.path, self.digests, self.opened = tab, hero.get_absolute_url(), {}, ""

    def load(self) -> Reply:
        self.digests = {}
        return self._show(self.tab.get(self.path))

    def get(self, address: str) -> Reply:
        return self.tab.get(self.path + address, self._headers())

    def poll(self) -> Reply:
        return self.tab.get(self.path + self.poll_address, self._headers(), ok=(204,))

    def post(self, address: str, fields: Fields | None = None) -> Reply:
        headers = {**self._headers(), "X-Request-Id": secrets.token_hex(16)}
        return self._show(self.tab.post(self.path + address, fields or {}, headers))

    def _headers(self) -> dict[str, str]:
        return {**HTMX, "X-Parts-Shown": " ".join(self.digests.values()), "X-Opened": self.opened}

    def _show(self, reply: Reply) -> Reply:
        self.digests |= re.findall(r'<div id="([^"]+)"[^>]* data-digest="(\w+)"', reply.text)
        revision, poll, self.opened = re.search(
            r'data-revision="(\d+)" data-poll="([^"]+)"[^>]* data-opened="([^"]*)"', reply.text
        ).groups()
        self.poll_address = f"{poll}&revision={revision}"
        return reply


def _requests(tab: Tab, hero: Hero, items: list[str], searches: list[str]) -> Requests:
    """The first of the `items` is a power. Everything is taken back, so that it can be done again."""
    page, path, power = OpenBuilder(tab, hero), hero.get_absolute_url(), items[0]
    name = f"item.{power}.name" if hero.system == "weghero" else f"{power}.name"
    undo = "Undo", partial(page.post, "undo/")
    yield "Opening the builder", page.load
    yield "A poll with no change", page.poll
    for address, fields in (
        ("set/stat.str/", {"step": "-1"}),
        (f"set/{name}/", {"value": "Renamed"}),
        (f"down/{power}/", {}),
    ):
        yield "An edit", partial(page.post, address, fields)
        yield undo
    for item in items:
        yield "Opening a row", partial(page.post, f"open/{item}/")
    page.opened = ""
    yield "Removing", partial(page.post, f"remove/{power}/")
    yield undo
    yield "Removing", partial(page.post, f"remove/{power}/")
    for query in searches:
        yield "A search", partial(page.get, f"find/?{query}")
    yield "Adding", partial(page.post, "add/", {"key": "flight"})
    if hero.system == "weghero":
        yield "The advice", partial(page.get, "advice/")
    yield "Restoring a version", partial(tab.post, f"{path}history/1/restore/", {}, ok=(302,))
    pages = {"History": "history", "The Roll page": "play", "Print": "print", "As text": "share"}
    for kind, address in {**pages, "The hero file": "export"}.items():
        yield kind, partial(tab.get, f"{path}{address}/")
    yield "The review", partial(tab.get, f"/campaigns/review/{hero.pk}/")


def _of_a_hero(tab: Tab, at: Table, name: str) -> Callable[[], Requests]:
    """Its linked sheets are rows of their own, as an import leaves them."""
    document, owner = heavy_hero(name), at.players[0]
    rows = {key: create_hero(owner, sheet, at.campaign).reference for key, sheet in document.sheets.items()}
    powers = tuple(replace(each, sheet=rows.get(each.sheet, "")) for each in document.powers)
    document = replace(document, powers=powers, sheets={})
    hero = create_hero(owner, document, at.campaign)
    power = next(each for each in document.all_powers() if not each.sheet)
    firsts = (power.modifiers, document.disadvantages, document.foci, document.frameworks)
    items = [power.id, *(each[0].id for each in firsts if each)]
    searches = ["q=", "q=fire+blast", "q=fire", f"q=&scope=modifiers.{power.id}"]
    return partial(_requests, tab, hero, items, searches)


def _of_a_block(tab: Tab, at: Table, name: str) -> Callable[[], Requests]:
    block = heavy_block(BLOCKS[0] if name == IN_PLAY else name)
    if name == IN_PLAY:
        block = at_stage(purchases_of(block, built_in_catalogue()), Stage.IN_PLAY, None)
    campaign = start_campaign(at.gm, name, MegsOptions(budget=MEGS_BUDGET), system="megs")
    Membership.objects.create(campaign=campaign, user=at.players[0])
    hero, power = create_block(at.players[0], block, campaign), block.powers[0]
    items = [each.id for each in (power, power.modifiers[0], block.attacks[0], block.gadgets[0])]
    searches = ["q=", "q=flight+8", f"q=&scope=modifiers.{power.id}", f"q=&scope=gadget.{items[-1]}"]
    return partial(_requests, tab, hero, items, searches)


def timings(server: Server, words: str) -> Iterator[Timing]:
    for name in [words] if words == PAST_THE_LIMIT else [each for each in SHEETS if words in each]:
        at = Table()
        tab = Tab(server, at.players[0])
        requests = (_of_a_block if name in (*BLOCKS, IN_PLAY) else _of_a_hero)(tab, at, name)
        for kind, send in requests():
            with changing():
                pass
            yield Timing(f"{kind}, cold", name, send().seconds)
        for kind, send in requests():
            yield Timing(kind, name, send().seconds)

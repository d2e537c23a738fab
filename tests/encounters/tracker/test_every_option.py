"""Whatever the turn panel offers shows itself when chosen, and is what the big button then does."""

import re
from html import unescape

import pytest

from rules.engine.fight.rulings import Harm, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.megs.methods import Method
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.sheet.catalogue import Section
from tests.encounters.tracker.desk import Desk
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, hero_file
from tests.factories.megs import OX, BlockFactory
from tests.rules.fight.game import power
from tests.rules.weghero.combat.test_every_power import BOUGHT, MODIFIER_KEYS

STATS = dict.fromkeys(("str", "dex", "con", "ego", "pre", "int"), "3d6")
# What the panel asks for before it will go on.
ANSWERS = {"trait": "str", "dice": "3d6"}
EVERYONES = {":punch", ":move", ":dodge", ":skill", ":recover", ":block", ":throw", ":grab", ":awe"}
EVERYONES |= {":terrify", ":contest", ":tend", ":break", ":improvised"}
EVERYONES |= {":maneuver/move-by", ":maneuver/move-through", ":maneuver/disarm"}


def offered(desk):
    return [unescape(key) for key in re.findall(r'name="plan-option" value="([^"]*)"', desk.get().text)]


def shown_and_played(seat, gm, key):
    """The words of what was done. The fight is then put back as it was."""
    choices = seat.plan(option=key, advice="on", **ANSWERS)
    page = seat.get(**choices)
    assert page.status_code == 200
    panel = page.context["panel"]
    assert re.findall(r'name="plan-option" value="([^"]*)"[^>]* checked', page.text) == [key]
    assert panel.turn.option.key == key
    assert re.search(r'id="go"[^>]*>([^<]*)', page.text)[1] == panel.turn.option.verb
    assert panel.refusal is None
    head = gm.encounter.head
    played = seat.post("act", **choices)
    while gm.encounter.pause:
        played = gm.post("resume")
    assert gm.encounter.head == head + 1
    gm.undo()
    return " ".join(line.words for line in played.context["latest"].lines)


@pytest.fixture
def seats(empty, campaign, player):
    """Given a sheet's fields, the GM's page and the player's, with that hero up against a hurt foe."""

    def seats(**fields):
        document = hero_file("Wren", stats=STATS, **fields)
        empty.add(HeroFactory(owner=player, campaign=campaign, document=document), initiative=20)
        empty.thug("Ox: STUN 300, Club 1d6", 0)
        empty.play(SetTable(TableSettings(players_act=True)))
        empty.post("act")
        empty.play(Harm((empty["Wren"], empty["Ox"]), "stun", 5))
        return empty, Desk(empty.encounter, player)

    return seats


def test_what_everyone_can_do(seats):
    gm, phone = seats()
    gm.post("wound", who=gm["Wren"], wound=Wound.WOUNDED.value)
    assert set(offered(gm)) == EVERYONES
    for seat in (gm, phone):
        for key in offered(seat):
            assert "Wren" in shown_and_played(seat, gm, key)


def plays_its_own_options(gm, phone):
    for seat in (gm, phone):
        keys = set(offered(seat))
        assert ":punch" in keys
        for key in keys - EVERYONES:
            assert re.search("Wren.*(Gizmo|Hyde)", shown_and_played(seat, gm, key))


@pytest.mark.parametrize(("entry", "fields"), BOUGHT, ids=lambda value: getattr(value, "key", None))
def test_every_entry(seats, campaign, player, entry, fields):
    fields = {ask: "str" for ask in entry.asks if ask in ("raises", "lowers")} | fields
    if fields.get("effect") in ("adjust", "boost"):
        fields["raises"] = "str"
    if entry.scale == "sheet":
        fields["sheet"] = HeroFactory(owner=player, campaign=campaign, name="Hyde").reference
    bought = power(entry.key, "4d6" if entry.scale == "dice" else None, name="Gizmo", **fields)
    section = {Section.TALENT: "talents", Section.PERK: "perks"}.get(entry.section, "powers")
    plays_its_own_options(*seats(**{section: [bought]}))


@pytest.mark.parametrize("modifier", MODIFIER_KEYS)
def test_every_modifier(seats, modifier):
    gm, _ = seats(powers=[power("energy-blast", "4d6", modifier, name="Gizmo")])
    if modifier == "damage-shield":  # it strikes by itself
        assert set(offered(gm)) == EVERYONES
    else:
        assert "Gizmo" in shown_and_played(gm, gm, "energy-blast")


@pytest.mark.parametrize("method", Method)
def test_every_option_in_megs(gm, player, method):
    campaign = CampaignFactory(system="megs", gm=gm, players=[player], options={"method": method.value})
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    desk.add(BlockFactory(owner=player, campaign=campaign), initiative=25)
    desk.add(BlockFactory(owner=gm, campaign=campaign, block=OX, gms_own=True), initiative=15)
    desk.play(SetTable(TableSettings(players_act=True)))
    desk.post("act")
    assert desk.fight.rules.method is method
    for seat in (desk, Desk(desk.encounter, player)):
        for key in offered(seat):
            assert "Kite" in shown_and_played(seat, desk, key)

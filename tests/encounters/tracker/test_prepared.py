"""A fight starts with today's sheets and options, and with whatever the GM set in it."""

import pytest
from msgspec.structs import replace

from characters.systems.weghero.stored import options_of
from characters.systems.weghero.writing import write_hero
from rules.engine.fight.turns import Start
from rules.engine.weghero.combat.using import Switch
from tests.encounters.tracker.desk import Desk
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, hero_file

FIELD = {"id": "field", "key": "force-field", "dice": "1d6"}
FLIGHT = {"id": "wings", "key": "flight", "dice": "1d6"}


def sheet(name="Bulwark", dice="3d6"):
    """STUN is the pips of STR and CON."""
    return hero_file(name, stats={"str": dice, "con": dice, "dex": dice}, powers=[FIELD, FLIGHT])


@pytest.fixture
def hero(campaign, player):
    return HeroFactory(owner=player, campaign=campaign, document=sheet())


@pytest.fixture
def waiting(hero, campaign, gm):
    desk = Desk(EncounterFactory(campaign=campaign), gm)
    desk.add(hero)
    return desk


def rewrite(hero, document):
    write_hero(hero.pk, hero.owner, lambda draft: setattr(draft, "document", document))


def stun(desk, name="Bulwark"):
    combatant = desk.combatant(name)
    most = desk.fight.sheets[combatant.sheet].stun
    return most - combatant.condition.lost, most


@pytest.mark.parametrize("start", [lambda desk: desk.post("act"), lambda desk: desk.press(Start(True))])
def test_start_takes_todays_sheet_and_keeps_what_the_gm_set(waiting, hero, start):
    waiting.post("meter", who=waiting["Bulwark"], meter="stun", value=15)
    waiting.play(Switch(who=waiting["Bulwark"], on=("wings",), overrule=True))
    rewrite(hero, sheet("Rampart", "4d6"))
    start(waiting)
    assert (waiting.up, stun(waiting, "Rampart")) == ((1, "Rampart"), (24 - 3, 24))
    assert waiting.combatant("Rampart").condition.on == ("wings",)


def test_the_gm_sees_and_sets_todays_numbers_before_the_start(waiting, hero):
    rewrite(hero, sheet(dice="4d6"))
    assert waiting.pools() == ["4d6"]
    waiting.post("meter", who=waiting["Bulwark"], meter="stun", value=20)
    assert stun(waiting) == (20, 24)


def test_a_name_that_the_gm_gave_stays(waiting, hero):
    waiting.post("edit", who=waiting["Bulwark"], name="The stranger", side="heroes")
    rewrite(hero, sheet("Rampart"))
    waiting.post("act")
    assert waiting.up == (1, "The stranger")


def test_start_takes_todays_options(waiting, campaign):
    campaign.set_options(replace(options_of(campaign), wild_die=True))
    campaign.save()
    waiting.post("act")
    assert waiting.fight.rules.wild_die


def test_once_it_has_started_an_edit_no_longer_shifts_it(waiting, hero):
    waiting.post("act")
    rewrite(hero, sheet(dice="4d6"))
    waiting.skip()
    assert stun(waiting) == (18, 18)

"""No limit on reading a campaign's file is tighter than what play can make."""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from encounters.storage.reading import entries_of
from rules.data import built_in_catalogue
from rules.engine.core.refusal import Refused
from rules.engine.fight.roster import Join
from rules.engine.fight.seat import GM
from rules.engine.fight.state import Fight, Side
from rules.engine.fight.turns import Declare, Finish, Start
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS
from tests.encounters.campaign_file.test_round_trip import moved, unowned
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, hero_file
from tests.rules.fight.game import fighter, power
from tests.rules.fight.random_weghero import WegHeroCommands


def assert_travels(table):
    campaign, gm = table.encounter.campaign, table.user
    there = Sitting(moved(campaign, gm, gm).encounters.get(), gm)
    assert unowned(there.fight) == unowned(table.fight)
    # A second throw that is still on offer does not travel.
    assert entries_of(there.encounter, GM) == [
        replace(each, replay=UNSET) for each in entries_of(table.encounter, GM)
    ]
    return there


def test_hundreds_of_drains_on_one_hero(campaign, gm, monkeypatch):
    """100 leeches, each of whom hits more than once, in a fight from a release that kept every repeat."""
    monkeypatch.setattr("rules.engine.fight.draft.MOST_REPEATS", 10_000)
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    leech = fighter(power("drain", "1d6", "autofire", lowers="str"), stats={"dex": "40d6"})
    table.play(Join(sheet=leech, name="Leech", side=Side.FOES, copies=100, grouped=True, initiative=9))
    table.play(Join(sheet=fighter(stats={"str": "99d6"}), name="Ox", side=Side.HEROES, initiative=1))
    table.play(Start())
    drain = Attack(who=table["Leech 1"], using=leech.abilities[0].id, targets=(table["Ox"],), together=True)
    table.play(drain, rng=Random(1))
    assert len(assert_travels(table).combatant("Ox").effects) > 200


def test_heroes_with_every_power_at_its_largest(campaign, gm):
    entries = [entry for entry in built_in_catalogue() if entry.section in BOUGHT_AS_POWERS and entry.offered]
    largest = {"dice": {"dice": "99d6+2"}, "levels": {"levels": 9999}, "sheet": {"points": 9999}, "": {}}
    bought = {"powers": [], "talents": [], "perks": []}
    for entry in entries:
        shelf = {"talent": "talents", "perk": "perks"}.get(entry.section, "powers")
        bought[shelf].append({"key": entry.key, **largest[entry.scale]})
    dear = {"key": "custom-power", "dice": "99d6", "rate": 9999, "modifiers": [{"value": "+10"}] * 30}
    bought["powers"] += [dear] * 3
    stats = dict.fromkeys(("str", "con", "dex", "int", "ego", "pre"), "99d6+2")
    document = hero_file(stats=stats, extra_stun=9999, combat_levels=299, **bought)
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    table.add(HeroFactory(owner=gm, campaign=campaign, document=document))
    table.play(Start())
    assert_travels(table)


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEGHERO_FIGHTS", "3"))))
def test_a_random_fight(campaign, gm, player, seed):
    rng = Random(seed)
    game = WegHeroCommands()
    table = Sitting(EncounterFactory(campaign=campaign, fight=Fight(game.rules(rng))), gm)
    for at, sheet in enumerate(game.sheets):
        table.play(Join(sheet=sheet, name=f"N{at}", side=Side.FOES if at else Side.HEROES, copies=at + 1))
    table.play(Start(), rng=rng)
    for kind in rng.choices(
        [*(kind for kind in game.kinds if kind is not Finish), *[Attack, Declare] * 8], k=120
    ):
        command = game.command(rng, kind, table.fight, entries_of(table.encounter, GM))
        if getattr(command, "player", None) == 1:
            command = replace(command, player=player.pk)
        with suppress(Refused):
            table.resume({}) if table.encounter.pause else table.play(command, rng=rng)
    assert table.encounter.head > 20
    assert_travels(table)

"""A kind of effect that is written in this module alone is bought, played, weighed and struck out."""

from random import Random

import pytest

from rules.data import built_in_catalogue, read_entries
from rules.engine.fight import play
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.order import expiry_after_rounds
from rules.engine.fight.rolls import Dice
from rules.engine.weghero.combat import harm
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.menu.commands import WegHeroMenu
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.effects import kind
from rules.engine.weghero.effects.hit import AttackStep, Stage
from rules.engine.weghero.fighter import KIND_KEYS
from rules.engine.weghero.odds.aimed import inputs_of
from rules.engine.weghero.odds.attack import odds_of
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.entry_checks import faults_of
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.tactics.sensible import SensibleTactics
from rules.systems.weghero.odds_figures import effect_figures
from tests.rules.fight.game import GM, Game, fighter, power
from tests.rules.weghero.sheet.building import hero


class Chill(kind.AimedKind):
    """A pip off OCV and DCV for each point of margin over ED, for two rounds."""

    key, label, rule = "chill", "Chill: numbs", "to-hit"
    settings = ("against", "ranged")
    scale, unit, verb = "margin", "Pips", "chill"
    weakens = True

    def amount(self, roll, defense):
        return max(0, roll - defense)

    def land(self, draft, hit, roll, defense):
        if pips := self.amount(roll, defense):
            changes = TraitChange("ocv", -pips), TraitChange("dcv", -pips)
            end = expiry_after_rounds(draft.fight, hit.attacker, 2)
            draft.begin_effect(hit.target, TimedEffect("chilled", "Chilled", end=end, changes=changes))

    def worth(self, prospect):
        return prospect.chance * prospect.setback


class Thorns(kind.StandingKind):
    """Whoever hits its owner loses a STUN for each of its pips."""

    key, label, rule, custom_label = "thorns", "Thorns", "to-hit", "Pricks"

    def defense_steps(self, ability, hit):
        def prick(draft, step):
            harm.lose_stun(draft, step.other, step.ability.pips, by=step.who)

        return [AttackStep(Stage.AFTER_DAMAGE, hit.target, ability, prick, hit.attacker)]


FROST = """
[frost]
section = "power"
name = "Frost"
description = "It numbs."
scale = "dice"
rate = 6
effect = { kind = "chill", against = "ed", ranged = true }
"""


@pytest.fixture(autouse=True)
def _registered():
    for each in (Chill, Thorns):
        kind.register(each)
    yield
    for each in (Chill, Thorns):
        KIND_KEYS.remove(each.key)
        kind.KINDS.pop(each.key)
        kind.AIMED.pop(each.key, None)


def frosty(dice="6d6", *modifiers):
    (entry,) = read_entries(FROST)
    catalogue = built_in_catalogue().carrying([entry])
    assert not list(faults_of(entry, catalogue))
    bought = hero(powers=[power("frost", dice, *modifiers)], skills={"ocv": 10})
    return appraise(bought, catalogue, Options())


def test_it_is_priced_and_takes_an_attacks_modifiers():
    sheet = frosty("2d6", "armor-piercing")
    assert (sheet.powers[0].cost, sheet.errors) == (54, [])  # 6 pips at 6, and half as much again


def test_it_is_offered_played_and_struck_out():
    game = Game(A=frosty().fighter)
    option = WegHeroMenu().options(game.fight, game.ids["A"], GM)[0]
    assert (option.label, option.dice, option.aims) == ("Frost", "6d6", "foe")
    entry = game.attack("B", option.key, 12, 9)
    assert (game.effects("B"), game.pool("B", "dcv")) == (["Chilled"], "2d6")
    game.strike(entry)
    assert (game.effects("B"), game.pool("B", "dcv")) == ([], "3d6")


def test_it_has_exact_odds_in_its_own_words():
    """1d6 beats 1d6 in 15 of 36, by 35 in all."""
    game = Game(A=frosty("1d6").fighter, B=fighter(every="1d6"))
    plan = game.command(Attack, using="frost", targets="B").plan(game.fight)
    inputs = inputs_of(game.fight, plan, game["B"])
    (chill,) = odds_of(inputs).results
    assert chill.amounts[:6] * 36 == pytest.approx([21, 5, 4, 3, 2, 1])
    figures = [(each.value, each.label) for each in effect_figures(inputs, odds_of(inputs))]
    assert figures == [("42%", "of hits chill"), ("1.0", "pips on average")]


def test_the_tactics_use_it():
    game = Game(A=frosty().fighter)
    *choices, action = SensibleTactics().act(game.fight, game["A"])
    fight = game.fight
    for command in (*choices, action):
        fight = play.apply(WEG_HERO, fight, command, Dice(Random(0), {"ocv": 20, "damage": 20})).fight
    assert (action.using, fight.combatants[game.ids["B"]].effects[0].label) == ("frost", "Chilled")


def test_a_targets_power_can_join_an_attack():
    game = Game(B=fighter(power("custom-power", "1d6", effect="thorns")))
    entry = game.attack("B", damage=12, defense=10)
    assert (game.stun("A"), game.stun("B")) == (27, 28)
    game.strike(entry)
    assert (game.stun("A"), game.stun("B")) == (30, 30)


@pytest.mark.parametrize(("lacking", "words"), [("land", "abstract"), ("scale", "lacks scale")])
def test_an_incomplete_kind_cannot_be_registered(lacking, words):
    parts = {name: value for name, value in vars(Chill).items() if name != lacking and name[0] != "_"}
    with pytest.raises(TypeError, match=words):
        kind.register(type("Half", (kind.AimedKind,), parts))

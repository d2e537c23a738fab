"""Two combatants, with the first to act, and every way that the dice of a command can fall."""

from collections import Counter
from itertools import product
from random import Random

from msgspec.structs import replace

from rules.engine.fight.play import apply
from rules.engine.fight.rolls import Dice, Throw
from rules.engine.fight.roster import Join
from rules.engine.fight.state import Fight, Side
from rules.engine.fight.turns import Start
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.dice import dice_and_plus
from rules.engine.weghero.fighter import (
    STATS,
    Ability,
    CombatModifiers,
    Effect,
    Fighter,
    FightRules,
)
from rules.engine.weghero.pools import CORE_SKILLS


def fighter(name, *abilities, stun=8, sheet=None, **pools):
    """Every pool is empty but those named, which are in pips."""
    skills = {
        key: replace(each, bought=pools.get(key.replace("-", "_"), 0)) for key, each in CORE_SKILLS.items()
    }
    return Fighter(name, dict.fromkeys(STATS, 0), skills, stun, abilities=abilities, **(sheet or {}))


def power(id, pips, kind="damage", against="ed", effect=None, linked_to="", **play):
    effects = (Effect(kind, against, **(effect or {})),)
    return Ability(id, id.title(), id, effects, pips, play=CombatModifiers(**play), linked_to=linked_to)


def played(fight, *commands):
    for command in commands:
        fight = apply(WEG_HERO, fight, command, Dice(Random(0))).fight
    return fight


def duel(first, second, **rules):
    """An onlooker acts between them, so that no upkeep changes what the first one's action left."""
    sides = (first, Side.HEROES), (fighter("Onlooker"), Side.HEROES), (second, Side.FOES)
    joins = [Join(sheet=sheet, name=sheet.name, side=side) for sheet, side in sides]
    fight = played(Fight(FightRules(**rules)), *joins, Start(keep_order=True))
    return fight, fight.order[0], fight.order[2]


class _Undecided(Exception):
    pass


class _Fallen(Dice):
    def __init__(self, totals):
        super().__init__(Random(0))
        self.totals = totals

    def stage(self, asks, pause=None):
        for ask in asks:
            if ask.name not in self.totals:
                raise _Undecided(ask)
            self.made[ask.name] = ask, Throw(self.totals[ask.name])


def every_outcome(fight, command, totals=None, chance=1.0):
    """Each outcome of the real `apply`, with its chance."""
    totals = totals or {}
    try:
        outcome = apply(WEG_HERO, fight, command, _Fallen(totals))
    except _Undecided as undecided:
        ask = undecided.args[0]
    else:
        yield chance, outcome
        return
    count, plus = dice_and_plus(ask.hand.pool.pips)
    ways = Counter(max(0, sum(faces) + plus) for faces in product(range(1, 7), repeat=count))
    for total, number in ways.items():
        yield from every_outcome(fight, command, {**totals, ask.name: total}, chance * number / 6**count)

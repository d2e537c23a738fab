from random import Random

from rules.data import built_in_catalogue
from rules.engine.fight.play import apply
from rules.engine.fight.rolls import Dice
from rules.engine.fight.turns import Start
from rules.engine.forecast.lineup import line_up
from rules.engine.forecast.playbook import SENSIBLE
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.herofile import check_hero
from rules.engine.weghero.tactics.playbook import WEG_HERO_PLAYBOOK as PLAYBOOK


def fighter_of(hero):
    return appraise(hero, built_in_catalogue(), gms_own=True).fighter


def fighter(name="Ada", *powers, **fields):
    document = {"format": "weghero/1", "name": name, "extra_stun": 20, "powers": list(powers), **fields}
    return fighter_of(check_hero(document, built_in_catalogue()))


def power(key, dice, name=None, **fields):
    name = name or key
    return {"id": name, "key": key, "name": name, "dice": dice, **fields}


def blast(dice, name="blast", against="ed", **fields):
    return power("energy-blast", dice, name, against=against, **fields)


def multipower(points, *slots):
    return [{"kind": "multipower", "name": "Kit", "points": points, "slots": list(slots)}]


def lined_up(*sides, **rules):
    return line_up(PLAYBOOK.system, FightRules(**rules), sides)


def after(fight, *commands, **typed):
    for command in commands:
        fight = apply(PLAYBOOK.system, fight, command, Dice(Random(0), typed)).fight
    return fight


def begun(*sides):
    """Round 1, in the order given."""
    return after(lined_up(*sides), Start(keep_order=True))


def turn(fight, tactics=SENSIBLE):
    """The actor's commands, which the rules must accept."""
    commands = PLAYBOOK.tactics[tactics]().act(fight, fight.combatants[fight.clock.actor])
    after(fight, *commands)
    return commands


def forecast(fight, fights, **plan):
    return Runner(PLAYBOOK, fight, ForecastPlan(**plan)).run(fights)

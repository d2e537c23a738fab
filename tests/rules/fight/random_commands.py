"""Random commands of every type: mostly apt for the fight as it stands, and sometimes nonsense."""

from typing import get_args, get_origin

from rules.engine.fight.command import Action
from rules.engine.fight.effects import TraitChange
from rules.engine.fight.events import LogEntry
from rules.engine.fight.state import Side, TableSettings
from rules.engine.weghero.combat import arsenal, powers
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import active_sheet
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.fighter import FightRules, Split
from tests.rules.fight.game import fighter, power
from tests.rules.weghero.sheet.building import modifier

KINDS = [get_origin(kind) or kind for kind in get_args(WEG_HERO.command_type)]
_WOLF = {"wolf": {"format": "weghero/1", "name": "Wolf", "stats": {"str": "4d6", "dex": "3d6"}}}
_KIT = [power("flash", "3d6", slot="flexible"), power("force-wall", "3d6"), power("force-field", "1d6")]
_EITHER = [
    power("energy-blast", "4d6", "autofire", modifier("charges", charges="12"), "focus"),
    power("multiform", None, "activation-roll", sheet="wolf"),
    power("entangle", "3d6"),
    power("flight", "2d6", "extra-end"),
]
SHEETS = [
    fighter(
        *_EITHER,
        *(power(key, "4d6") for key in ("mind-control", "darkness", "healing", "ego-blast")),
        power("summon", sheet="wolf"),
        power("desolidification"),
        frameworks=[{"kind": "variable-power-pool", "points": 50, "slots": _KIT}],
        sheets=_WOLF,
        combat_levels=4,
    ),
    fighter(
        *_EITHER,
        power("transfer", "3d6", "area-of-effect", lowers="dex", raises="str"),
        power("aid", "2d6"),
        power("armor", "1d6", "activation-roll"),
        power("hand-to-hand-attack", "1d6", "charges"),
        frameworks=[{"kind": "multipower", "points": 50, "slots": _KIT}],
        sheets=_WOLF,
        skills={"terrify": 12},
    ),
    fighter(every="1d6", extra_stun=4),
]


def random_rules(rng):
    switches = ("wild_die", "initiative_every_round", "actions_together", "defenses_exempt")
    return FightRules(
        wounds=rng.choice(["comic", "classic"]), **{name: rng.random() < 0.3 for name in switches}
    )


def random_command(rng, kind, fight, entries):
    """A field that is new to this table fails the test, so no part of a command goes untried."""
    pick, everyone = rng.choice, [fight.combatants[who] for who in fight.order]

    def anyone(suits=lambda each: not each.removed):
        apt = [each.id for each in everyone if suits(each)]
        return pick(apt) if apt and rng.random() < 0.95 else pick([*fight.order, "nobody"])

    def one_of(apt, otherwise="nothing"):
        return pick(apt) if apt and rng.random() < 0.95 else otherwise

    def number(*apt):
        return one_of(apt, pick([-1, 0, 10**20]))

    def seldom(value=True, usually=False):
        return value if rng.random() < 0.15 else usually

    name = kind.__name__
    suits = {
        "Restore": lambda each: each.removed,
        "Rouse": lambda each: WEG_HERO.is_down(fight, each),
        "TakeWaiting": lambda each: each.effect("waiting"),
        "CutIn": lambda each: each.effect("waiting"),
        "SetLevels": lambda each: active_sheet(fight, each).combat_levels,
        "EndEffect": lambda each: each.effects,
        "Release": lambda each: any(e.source == each.id for other in everyone for e in other.effects),
    }
    who = anyone(suits[name]) if name in suits else anyone()
    if issubclass(kind, Action):
        who = one_of([fight.clock.actor], who)
    doer = fight.combatants.get(who)
    sheet = active_sheet(fight, doer) if doer else SHEETS[0]
    ids = [each.id for each in sheet.abilities]
    attacks = [*arsenal.NATURAL, arsenal.IMPROVISED, *(each.id for each in arsenal.aimed_powers(sheet))]
    using = {"Use": [each.id for each in sheet.abilities if powers.is_usable(each)], "Attack": attacks}
    flags = "together overrule keep_order grouped hidden whole_group before_turn obvious roll lasts revealed"
    fields = dict.fromkeys(flags.split(), seldom) | {
        "who": lambda: who,
        "targets": lambda: tuple(anyone() for _ in range(seldom(pick([0, 2, 3]), 1))),
        "patient": lambda: anyone(lambda each: each.condition.wound),
        "captive": lambda: anyone(lambda each: each.effect("held") or each.effect("grabbed")),
        **dict.fromkeys(("ahead_of", "turn_of", "versus"), lambda: pick(["", anyone()])),
        "using": lambda: one_of(using.get(name, [":punch", "energy-blast"])),
        "circumstances": lambda: AttackOptions(
            seldom(number(1, 2), 0),
            seldom(),
            seldom(1, 0),
            shielded=rng.random() < 0.05,
            trait="dex",
            area=seldom(),
        ),
        **dict.fromkeys(("lethal", "taken"), lambda: pick([True, False])),
        "name": lambda: f"N{rng.randrange(10**6)}n" if name in ("Join", "Edit") else one_of(["thing"], ""),
        **dict.fromkeys(("thing", "detail"), lambda: "Door"),
        "kg": lambda: number(0, 50, 1000),
        **dict.fromkeys(("pips", "defense", "difficulty", "value"), lambda: number(0, 3, 9, 12)),
        "against": lambda: one_of(["pd", "ed", "mental-defense"]),
        "actions": lambda: number(1, 2, 2, 3),
        "step": lambda: seldom() if name == "SetLevels" else 0,
        "initiative": lambda: pick([None, number(3, 9, 15)]),
        "sheet": lambda: pick(SHEETS),
        "side": lambda: pick([*Side, Side.HEROES, Side.FOES]),
        "alongside": lambda: seldom(anyone(), ""),
        "source": lambda: pick(["", "stored"]),
        "copies": lambda: number(1, 1, 3),
        "player": lambda: pick([None, None, 1]),
        "carried": lambda: seldom(doer.condition, None) if doer else None,
        "meter": lambda: one_of(["stun"]),
        "amount": lambda: number(-30, -10, 5, 30),
        "changes": lambda: (TraitChange(pick(["all", "act", "dcv", "str", "flight"]), number(-3, 3)),),
        "affliction": lambda: pick(["shaken", "entangled", "blinded"]),
        "degree": lambda: number(1, 2, 9),
        "rounds": lambda: pick([None, number(1, 2)]),
        "effect": lambda: one_of([each.id for each in doer.effects]) if doer and name == "EndEffect" else "",
        "journal": lambda: tuple(entries),
        "part": lambda: seldom(pick([0, 1]), None),
        "party": lambda: rng.random() < 0.3,
        "entry": lambda: one_of(entries, LogEntry(())),
        "table": lambda: TableSettings(*(pick([True, False]) for _ in range(3))),
        "rules": lambda: random_rules(rng),
        "split": lambda: Split(*(number(0, 0, 1) for _ in range(3))),
        "guard": lambda: pick(["dodge", "block"]),
        "by": lambda: one_of(["running", "jumping"]),
        "push": lambda: seldom(number(1), 0),
        "trait": lambda: one_of(["dex", "lifting", "perception"]),
        "versus_trait": lambda: one_of(["", "str"]),
        "on": lambda: tuple(each for each in ids if rng.random() < 0.3),
        "dialed": lambda: seldom({"flash": number(3)}, {}),
        "form": lambda: one_of(["" if doer and doer.condition.form else "multiform"]),
        "wound": lambda: pick(list(Wound)),
        "power": lambda: one_of(["energy-blast"]),
        "left": lambda: number(0, 1),
        "focus": lambda: one_of([each.play.focus for each in sheet.abilities if each.play.focus]),
    }
    return kind(**{field: fields[field]() for field in kind.__struct_fields__})

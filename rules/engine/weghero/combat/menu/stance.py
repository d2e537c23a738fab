"""What a combatant settles before acting: how many actions, the split of levels, and which powers are on."""

from msgspec import Struct

from rules.engine.fight import order
from rules.engine.fight.command import yet_to_act_with
from rules.engine.fight.menu import Offer
from rules.engine.fight.turns import Declare
from rules.engine.weghero.combat import guarding, pools, powers, switching
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import can_switch
from rules.engine.weghero.dice import die_code, pip_change
from rules.engine.weghero.fighter import SOURCE_MANEUVERS, Ability, Fighter, Maneuver, Split
from rules.engine.weghero.pools import trait_name

MOST_STRENGTHS = 2_000  # listed for all of a sheet's flexible slots. Past that they go in larger steps

_ONE_LEVEL = {"OCV": Split(1, 0, 0), "DCV": Split(0, 1, 0), "Damage": Split(0, 0, 1)}


class Stepper(Struct, frozen=True):
    label: str
    value: int
    down: Declare | guarding.SetLevels
    up: Declare | guarding.SetLevels


class Toggle(Struct, frozen=True):
    id: str
    name: str
    on: bool
    note: str
    pips: int
    strengths: tuple[tuple[int, str], ...]  # that a flexible slot can run at


class Stance(Struct, frozen=True):
    """Each `…_fixed` says why that part can no longer change, if it cannot."""

    who: str
    overrule: bool
    actions: Stepper
    penalty: str
    actions_fixed: str
    maneuvers: list[Offer]
    levels: list[Stepper]
    custom: str  # the split, if no maneuver has it
    free_levels: int
    levels_fixed: str
    toggles: list[Toggle]
    reserves: list[str]
    switch_fixed: str
    group: int  # how many the actions and levels are settled for, if more than one

    @property
    def next_maneuver(self) -> Offer | None:
        after = next((place for place, each in enumerate(self.maneuvers, 1) if each.on), 0)
        return self.maneuvers[after % len(self.maneuvers)] if self.maneuvers else None


def stance(fight: HeroFight, who: str, *, overrule: bool = False, with_group: bool = False) -> Stance:
    combatant = fight.combatants[who]
    fighter, condition = active_sheet(fight, combatant), combatant.condition
    split, actions = condition.split, order.actions_declared_for(fight, who)
    followers = len(yet_to_act_with(WEG_HERO, fight, who)) if with_group else 0
    how = {"overrule": overrule, "together": bool(followers)}

    def set_levels(split: Split, *, step: bool = False) -> guarding.SetLevels:
        return guarding.SetLevels(who=who, split=split, step=step, **how)

    maneuvers = [
        Offer(each.name, set_levels(each.split), each.split == split, split_in_words(each.split))
        for each in _maneuvers(fighter)
    ]
    levels = [
        Stepper(
            label,
            now,
            set_levels(Split(-one.ocv, -one.dcv, -one.damage), step=True),
            set_levels(one, step=True),
        )
        for (label, one), now in zip(_ONE_LEVEL.items(), (split.ocv, split.dcv, split.damage), strict=True)
        if fighter.combat_levels
    ]
    acted = not overrule and (order.has_acted(WEG_HERO, fight, who) or who == fight.clock.cutting_in)
    switches = _switches(fighter)
    step = 1 + sum(each.pips or 0 for each in switches if each.flexible) // MOST_STRENGTHS
    return Stance(
        who,
        overrule,
        Stepper("Actions", actions, *(Declare(who=who, step=step, **how) for step in (-1, 1))),
        f"{pip_change(pools.action_penalty(actions))} each" if actions > 1 else "",
        "The number of actions is fixed until next round." if acted else "",
        maneuvers,
        levels,
        "" if any(each.on for each in maneuvers) or not split.levels else split_in_words(split),
        fighter.combat_levels - split.levels,
        "" if overrule else guarding.why_levels_fixed(fight, combatant),
        [_toggle(fighter, combatant, each, step) for each in switches],
        [
            f"{each.name}: {powers.drawn(fighter, each.id, condition.on, condition.dialed)}"
            f" of {each.points} points in use{'. Adding a power takes an action' if each.slow else ''}"
            for each in fighter.reserves
        ],
        "" if overrule else switching.why_no_switch(fight, who),
        followers + 1 if followers else 0,
    )


def _maneuvers(fighter: Fighter) -> list[Maneuver]:
    """The fighter's own maneuvers, or else the source's three, or else all levels on one thing."""
    most = fighter.combat_levels
    plain = (
        Maneuver("All OCV", Split(most, 0, 0)),
        Maneuver("All DCV", Split(0, most, 0)),
        Maneuver("All damage", Split(0, 0, most)),
    )
    for choices in (fighter.maneuvers, SOURCE_MANEUVERS, plain) if most else ():
        if fitting := [each for each in choices if each.split.levels <= most]:
            return fitting
    return []


def split_in_words(split: Split) -> str:
    parts = ("OCV", split.ocv), ("DCV", split.dcv), ("damage", split.damage)
    return ", ".join(f"{name} +{pips}" for name, pips in parts if pips) or "No levels"


def _switches(fighter: Fighter) -> list[Ability]:
    """One that is linked to a switched power goes on and off with it."""
    leads = {each.id for each in fighter.abilities if powers.is_switched(each)}
    return [
        each
        for each in fighter.abilities
        if can_switch(each) and not (powers.is_switched(each) and each.linked_to in leads)
    ]


def _toggle(fighter: Fighter, combatant: HeroCombatant, ability: Ability, step: int) -> Toggle:
    condition, left, full = combatant.condition, powers.charges_left(combatant, ability), ability.pips or 0
    notes = (
        " ".join((die_code(full), *(trait_name(fighter, each) for each in ability.effects[0].raises)))
        if full
        else "",
        f"{ability.draw} points" if ability.reserve else "",
        "" if left is None else f"{left} left",
        powers.why_lost(combatant, ability),
    )
    now = condition.dialed.get(ability.id, full)
    strengths = sorted({now, *range(full, 0, -step)} - {0}, reverse=True) if ability.flexible else ()
    return Toggle(
        ability.id,
        ability.name,
        ability.id in condition.on,
        ", ".join(filter(None, notes)),
        now,
        tuple((pips, die_code(pips)) for pips in strengths),
    )

"""Attacks on the MEGS turn panel: their options, their settings, and the command that those make."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.engine.core.words import counted
from rules.engine.fight.board.spots import AT
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.fight.seat import Seat
from rules.engine.megs import distances
from rules.engine.megs.action import signed
from rules.engine.megs.combat import arsenal, strain
from rules.engine.megs.combat.attack import Attack
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight, block_of
from rules.engine.megs.combat.kinds import landing_of
from rules.engine.megs.combat.maneuvers import MANEUVERS, TAKE_AWAY
from rules.engine.megs.sheet import substitutes
from rules.engine.megs.sheet.block import Ability, AttackKind, SavedAttack, StatBlock
from rules.engine.megs.sheet.play import Play
from rules.engine.megs.sheet.usable import gadget_of, is_melee, play_of, power_behind
from rules.engine.megs.sheet.values import attack_substitutions

SEVERAL = "several"
_SUBSTITUTE = "as-"  # and its id
_SHIFTS = range(-10, 11)
_TEAMS = (
    ("1", "No team attack"),
    ("2", "Team of 2"),
    ("3", "Team of 3–4"),
    ("5", "Team of 5–8"),
    ("9", "Team of 9 or more"),
)
_WHOLE = ("team", "ov_shifts", "rv_shifts", "av_points", "ev_points", "ov_points", "rv_points", "ov", "rv")
_SAVED_MIGHT = 10_000  # more than any AV and EV


def trait_choices(block: StatBlock, prefix: str = "") -> tuple[tuple[str, str], ...]:
    return tuple((key, f"{prefix}{name} {aps}") for key, (name, aps) in block.traits().items())


def options(fight: MegsFight, actor: MegsCombatant) -> Iterator[ActionOption]:
    """The suggestion is the first saved attack, or else the strongest power that damages, or else a blow."""
    block = block_of(fight, actor)
    saved = set(block.attacks)
    for known in arsenal.attacks_at_hand(fight, actor):
        attack = arsenal.with_settings(block, known)
        (av, ev), power = arsenal.av_and_ev(fight, actor, attack), power_behind(block, attack)
        gadget, landing = gadget_of(block, attack.ev), landing_of(power)
        if known in saved:
            might = _SAVED_MIGHT
        elif power and not landing:
            might = 2 + (av.aps + ev.aps) * (not play_of(power).area)
        else:
            might = attack.id == AttackKind.PHYSICAL
        fails_on = strain.fails_on(block, arsenal.rolled_in(block, attack, actor.effects))
        kind = landing.key if landing else "attack"
        yield ActionOption(
            attack.id,
            f"Ram with {attack.name}" if attack.id == arsenal.RAM else attack.name,
            "Attack",
            "foe",
            f"{av.aps}/{ev.aps}",
            f"{counted(strain.shots_left(actor, gadget), 'shot')} left" if gadget and gadget.shots else "",
            (*([landing.note] if landing else ()), *_notes(fight, attack, play_of(power), fails_on)),
            handy=attack.id not in (AttackKind.MENTAL, AttackKind.MYSTICAL),
            might=might,
            rule="megs-gadgets-in-a-fight" if gadget else f"megs-kind-{kind}" if power else "",
        )


def _notes(fight: MegsFight, attack: SavedAttack, play: Play, fails_on: int) -> Iterator[str]:
    if attack.killing:
        yield "Always killing combat"
    if play.area and not fight.board:  # which has a note of its own
        yield f"Rolled against everyone within {distances.in_words(distances.metres_of(play.area))}"
    if play.drains:
        yield f"Its RAPs restore their own {attack.kind.attributes[2].upper()}"
    if fails_on:
        yield f"Gives out on a first throw of {fails_on} or less"
    if play.fatigue:
        yield "Fatiguing: it then attacks its user"


def fields(fight: MegsFight, actor: MegsCombatant, option: ActionOption) -> Iterator[ActionField]:
    block, attack = block_of(fight, actor), arsenal.attack_named(fight, actor, option.key)
    if not attack.id:  # a power that is no attack of itself
        kinds = tuple((kind.value, kind.title()) for kind in AttackKind)
        yield ActionField("kind", "Kind of attack", "pick", choices=kinds)
    maneuvers = [
        (key, f"{each.name} ({signed(each.ov_shifts, plus=True)}/{signed(each.rv_shifts, plus=True)})")
        for key, each in MANEUVERS.items()
    ]
    yield ActionField("maneuver", "Maneuver", "pick", choices=(("", "No maneuver"), *maneuvers))
    made = attack_substitutions(block, attack, actor.effects)
    yield from (_substitute_field(block, attack, each, made) for each in substitutes.with_a_choice(block))
    if not play_of(power_behind(block, attack)).area:
        yield ActionField(SEVERAL, "Multi-attack", "tick")
    if arsenal.does_damage(block, attack) and not attack.killing:
        yield ActionField("killing", "Killing", "tick", key="l")
    yield ActionField("team", "Team attack", "pick", "1", _TEAMS, rare=True)
    for role in ("OV", "RV"):
        shifts = tuple(
            (str(n or ""), f"{role} {signed(n, plus=True)} CS" if n else f"No other shift to {role}")
            for n in _SHIFTS
        )
        yield ActionField(f"{role.lower()}_shifts", f"Shifts to {role}", "pick", choices=shifts, rare=True)
    for role in ("AV", "EV"):
        stand_ins = (("", f"The usual {role}"), *trait_choices(block, f"{role}: "))
        yield ActionField(role.lower(), f"Stand in for {role}", "pick", choices=stand_ins, rare=True)
    yield ActionField("unskilled", "Unskilled", "tick", rare=True)


def _substitute_field(
    block: StatBlock, attack: SavedAttack, power: Ability, made: Sequence[substitutes.Substitution]
) -> ActionField:
    best = next((f"as {each.choice.upper()}" for each in made if each.power.id == power.id), "in defense")
    barred = () if is_melee(block, attack) else ("av", "ev")
    others = (
        (each, f"{power.name} as {each.upper()}") for each in play_of(power).replaces if each not in barred
    )
    choices = (("", f"{power.name} at its best: {best}"), *others)
    return ActionField(_SUBSTITUTE + power.id, f"{power.name} replaces", "pick", choices=choices)


def target_fields(
    fight: MegsFight,
    actor: MegsCombatant,
    option: ActionOption,
    target: MegsCombatant,
    seat: Seat,
    so_far: Settings,
) -> Iterator[ActionField]:
    """For an attack on one. Of a closed sheet's gadgets, a seat knows only those that were shown."""
    block, attack = block_of(fight, actor), arsenal.attack_named(fight, actor, option.key)
    if landing := landing_of(power_behind(block, attack)):
        yield from landing.target_fields(fight, target, seat)
    takes = so_far.get("maneuver") == TAKE_AWAY
    gadgets = [
        (each.id, f"{'Take' if takes else 'Break'} their {each.name}")
        for each in strain.gadgets_in_hand(fight, target)
        if (each.can_be_taken or not takes)
        and (each.id in target.condition.shown or seat.sees_numbers(fight, target))
    ]
    is_physical = so_far.get("kind", AttackKind.PHYSICAL) == AttackKind.PHYSICAL
    if gadgets and is_physical and arsenal.can_strike_gadgets(block, attack):
        choices = gadgets if takes else [("", "Not at a gadget"), *gadgets]
        yield ActionField("gadget", "At a gadget", "pick", choices=tuple(choices), rare=not takes)


def arguments(settings: Settings) -> dict[str, Any]:
    """The settings that are fields of a command as they stand."""
    numbers = {name: int(value) for name, value in settings.items() if name in _WHOLE and value}
    others = (*_WHOLE, SEVERAL, AT, "kind")
    return numbers | {
        name: value
        for name, value in settings.items()
        if name not in others and not name.startswith(_SUBSTITUTE)
    }


def command(who: str, option: ActionOption, targets: Sequence[str], settings: Settings) -> Attack:
    chosen = tuple(
        (name.removeprefix(_SUBSTITUTE), choice)
        for name, choice in settings.items()
        if name.startswith(_SUBSTITUTE) and choice
    )
    kind = AttackKind(settings.get("kind", AttackKind.PHYSICAL))
    return Attack(
        who=who,
        using=option.key,
        targets=tuple(targets),
        kind=kind,
        substitutes=chosen,
        **arguments(settings),
    )

"""What a board adds to the MEGS turn panel: ramming, attacking a place, and the marks of an attack."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import moving, terrain
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.board.menu import BoardMenu
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionOption
from rules.engine.fight.scene import Place
from rules.engine.fight.space import distance
from rules.engine.megs import distances
from rules.engine.megs.combat import areas, arsenal, measuring
from rules.engine.megs.combat.attack import Attack, attack_of, layout_of
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.breaching import StrikePlace
from rules.engine.megs.combat.condition import MegsCombatant, MegsFight, block_of
from rules.engine.megs.combat.healing import Heal

MOVES = BoardMenu(BOARD, rule="megs-board-moving")
STRIKE_PLACE = "/place"
RULED = ActionField("ruled", "Ignore reach, walls, cover and darkness", "tick", rare=True)


def places_to_strike(fight: MegsFight, actor: MegsCombatant) -> list[Place]:
    """The nearest first."""
    at = actor.footing.at if fight.board else None
    places = [each for each in fight.scene.places if (at and each.is_sealed) or each.is_hazardous]
    return sorted(places, key=lambda each: distance(at, terrain.nearest_edge(each, at))) if at else places


def strike_options(fight: MegsFight, actor: MegsCombatant) -> Iterator[ActionOption]:
    if places_to_strike(fight, actor):
        yield ActionOption(STRIKE_PLACE, "Attack a place", "Attack", rule="megs-sealed-places")


def strike_fields(fight: MegsFight, actor: MegsCombatant) -> Iterator[ActionField]:
    places = tuple((each.id, each.name) for each in places_to_strike(fight, actor))
    yield ActionField("place", "Place", "pick", choices=places)
    block, at_hand = block_of(fight, actor), arsenal.attacks_at_hand(fight, actor)
    attacks = [(each.id, each.name) for each in at_hand if arsenal.does_damage(block, each)]
    attacks += [(each.id, each.name) for each in arsenal.unsaved_powers(block)]
    yield ActionField("using", "With", "pick", choices=tuple((key, f"With {name}") for key, name in attacks))


def marks_of(fight: MegsFight, who: str, command: Command | None) -> Marks | None:
    if (marks := MOVES.marks(fight, who, command)) is None:
        return None
    with suppress(Refused):  # the panel says why
        if isinstance(command, StrikePlace):
            edge = terrain.nearest_edge(command.struck(fight), marks.origin)
            words = distances.in_words(distance(marks.origin, edge))
            marks = replace(marks, aim=edge, words=words, note=words)
            return MOVES.after_step(marks, trip) if (trip := command.step(fight)) else marks
        if isinstance(command, Heal):
            marks = MOVES.aimed(fight, replace(marks, reach=distances.REACH), [command.target])
            trip = moving.step_into_reach(BOARD, fight, fight.combatants[who], command.patient(fight))
            return MOVES.after_step(marks, trip)
        if isinstance(command, Attack):
            me = fight.combatants[who]
            most = measuring.range_of(block_of(fight, me), attack_of(fight, me, command), me.effects) or 0
            marks = replace(marks, reach=most) if most == distances.REACH else replace(marks, range=most)
            marks = MOVES.aimed(fight, marks, command.targets)
            return _with_layout(fight, command, marks)
    return marks


def _with_layout(fight: MegsFight, command: Attack, marks: Marks) -> Marks:
    """A player is told of cover and darkness even when the target's numbers are secret."""
    me = fight.combatants[command.who]
    attack = attack_of(fight, me, command)
    if (layout := layout_of(fight, command, attack)) is None:
        return replace(marks, note=marks.words)
    if footprint := layout.footprint:
        caught = areas.caught(fight, me, attack, footprint, killing=command.killing or attack.killing)
        marks = replace(marks, reach=0, footprint=footprint, caught=tuple(each.id for each in caught))
        size = f"{distances.in_words(footprint.size)} around"
        if footprint.origin == layout.origin:
            return replace(marks, aim=None, words="", note=f"{size} {me.name}")
        words = distances.in_words(distance(layout.origin, footprint.origin))
        return replace(marks, aim=footprint.origin, words=words, note=f"{size} a spot {words} away")
    if marks.reach:
        marks = MOVES.after_step(marks, layout.trip)
    shifts = measuring.shifts_to_ov(fight, me, attack.kind, layout, fight.combatants[command.targets[0]])
    range_words = (
        f"it reaches {distances.in_words(marks.range)}" if marks.range else "its range is the GM’s call"
    )
    notes = [marks.note or f"{marks.words} · {range_words}"]
    return replace(marks, note=" · ".join(notes + [f"{name} +{amount} CS" for name, amount in shifts.terms]))

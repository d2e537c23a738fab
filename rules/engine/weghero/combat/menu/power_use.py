"""The actions that use a power without aiming it, and how any power is offered."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import spots, terrain
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.fight.rulings import MAX_ROUNDS
from rules.engine.fight.space import Point, along
from rules.engine.fight.state import Side
from rules.engine.weghero.combat import arsenal, powers, preparing, switching, using
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.menu.action import Turn, TurnAction
from rules.engine.weghero.combat.menu.fields import (
    DIFFICULTY,
    number_in,
    push_field,
)
from rules.engine.weghero.combat.plan import plan_attack
from rules.engine.weghero.effects.barrier import Barrier
from rules.engine.weghero.effects.form import forms_of
from rules.engine.weghero.effects.kind import AIMED, KINDS, USED
from rules.engine.weghero.fighter import Ability


def power_option(turn: Turn, ability: Ability, key: str, verb: str) -> ActionOption:
    """A power that is not in its slow pool cannot be used yet, so its option is to put it there."""
    actor, notes, reserve_notes = turn.actor, [], partial(_reserve_notes, turn, ability)
    if ready := _readying(turn, ability):
        return replace(ready, notes=(), costly_notes=lambda: (*ready.notes, *reserve_notes()))
    left = powers.charges_left(actor, ability)
    if begins := preparing.takes_time(turn.fight, actor.id, ability):
        notes.append(
            f"Goes off {preparing.delay_in_words(ability.play.delay)}, unless its user is shaken first"
        )
    return ActionOption(
        key,
        ability.name,
        "Begin" if begins else verb,
        dice="" if ability.pips is None else powers.power_pool(actor, ability).code,
        stock="" if left is None else f"{left} left",
        notes=(*notes, *_modifier_notes(ability), *ability.notes),
        spent=not powers.is_at_hand(actor, ability),
        rule="area" if ability.play.area else KINDS[ability.kind].rule,
        costly_notes=reserve_notes,
    )


def _readying(turn: Turn, ability: Ability) -> ActionOption | None:
    pool = next((each for each in turn.fighter.reserves if each.slow and each.id == ability.reserve), None)
    if not pool or ability.id in turn.actor.condition.on:
        return None
    notes = (f"Changing {pool.name} takes an action",)
    return ActionOption(
        ReadyAction.key + ability.id, f"Ready {ability.name}", "Ready", notes=notes, rule="switching"
    )


def _reserve_notes(turn: Turn, ability: Ability) -> list[str]:
    if not turn.fighter.reserves:
        return []
    is_linked = ability.kind in AIMED and arsenal.linked_attacks(turn.fighter, ability)
    plan = plan_attack(turn.fight, turn.actor, ability) if is_linked else None
    slots = [each for each in (plan.abilities if plan else [ability]) if each.reserve]
    lists = {
        "Switches off": switching.displaced(turn.fighter, turn.actor.condition, slots),
        "No room for": plan.left_out if plan else [],
    }
    return [f"{words} {', '.join(each.name for each in found)}" for words, found in lists.items() if found]


def _modifier_notes(ability: Ability) -> Iterator[str]:
    play = ability.play
    if powers.needs_gm(ability):
        yield "The GM says what it does"
    if ability.descriptors:
        yield ", ".join(ability.descriptors).capitalize()
    if play.piercing:
        yield "Armor Piercing"
    if play.nnd is not None:
        yield f"NND, stopped by {play.nnd}" if play.nnd else "NND"
    if play.shots > 1:
        yield f"Autofire, {play.shots} shots"
    if play.extra_end > 1:
        yield f"×{play.extra_end} END, paid in STUN"


class UseAction(TurnAction):
    key = ":use/"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        for ability in filter(powers.is_usable, turn.fighter.abilities):
            option = power_option(turn, ability, self.key + ability.id, "Use")
            if ability.effects[0].metres and turn.on_board:
                option = replace(option, notes=("To go somewhere by it, choose Move", *option.notes))
            yield option

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        ability = turn.ability(self.subject(option))
        if not (powers.needs_gm(ability) or (ability.kind in USED and USED[ability.kind].moves)):
            return
        if ability.pips is not None:
            yield from (ActionField("roll", "Roll its dice", "tick"), DIFFICULTY, push_field(turn.fight))
        yield ActionField("lasts", "Show it on the row", "tick")
        others = (each for each in turn.fight.present if each.id != turn.actor.id and turn.seat.sees(each))
        choices = (("", "+ on someone else"), *((each.id, f"on {each.name}") for each in others))
        yield ActionField("on", "On someone else", "pick", choices=choices)
        yield ActionField("rounds", "for rounds", "number", least=1, most=MAX_ROUNDS)

    def aim_field(self, turn: Turn, option: ActionOption) -> ActionField | None:
        """A wall starts between its maker and the nearest foe."""
        fight, me, seat = turn.fight, turn.actor, turn.seat
        if turn.ability(self.subject(option)).kind != Barrier.key:
            return None
        others = (each for each, _ in spots.nearest_first(fight, me, seat) if not each.hidden)
        foe = next((each.id for each in others if each.side not in (me.side, Side.BYSTANDERS)), "")
        return ActionField(
            "wall", "At", "spot", foe, listed=lambda: spots.to_aim_at(BOARD, fight, me, seat, "halfway to")
        )

    def command(
        self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        rounds, on = settings.get("rounds"), settings.get("on")
        return using.Use(
            who=turn.actor.id,
            using=self.subject(option),
            targets=(on,) if on else (),
            push=number_in(settings, "push"),
            roll=bool(settings.get("roll")),
            difficulty=number_in(settings, "difficulty"),
            lasts=bool(settings.get("lasts") or rounds or on),
            rounds=rounds,
            at=_middle_of_wall(turn, settings["wall"]) if "wall" in settings else None,
        )


def _middle_of_wall(turn: Turn, spot: str) -> Point:
    here = terrain.position(turn.actor)
    aim = spots.aimed_at(turn.fight, here, spot, "wall")
    return aim if spots.point_in(spot) else along(here, aim, 0.5)


class FormAction(TurnAction):
    key = ":form/"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        sheet, now = turn.fight.sheets[turn.actor.sheet], turn.actor.condition.form
        if now:
            yield ActionOption(self.key, f"Change back to {sheet.name}", "Change", rule="form-powers")
        for power, form in forms_of(sheet):
            if power.id != now:
                option = ActionOption(
                    self.key + power.id, f"Change into {form.name}", "Change", rule="form-powers"
                )
                yield (None if now else _readying(turn, power)) or option

    def command(
        self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        return using.ChangeForm(who=turn.actor.id, form=self.subject(option))


class ReadyAction(TurnAction):
    key = ":ready/"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        """Each stands in the list where its power would, so the power's own action offers it."""
        return ()

    def command(
        self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        """The slot comes with as many of those linked to it as fit."""
        fighter, condition = turn.fighter, turn.actor.condition
        wanted = [turn.ability(self.subject(option))]
        for linked in arsenal.linked_attacks(fighter, wanted[0]):
            if linked.reserve and switching.with_room_for(fighter, condition, [*wanted, linked]):
                wanted.append(linked)
        on = switching.with_room_for(fighter, condition, wanted)
        if on is None:
            raise Refused(switching.why_no_room(fighter, condition, wanted), "using")
        return using.ChangePool(who=turn.actor.id, on=on, dialed=condition.dialed)

"""The turn panel: the start of the fight, an action being planned, or dice waited for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from encounters.access import closed_to
from encounters.storage import stored
from encounters.storage.journal import may_resume
from encounters.tracker.choices import FieldValue, TurnChoices
from encounters.tracker.context import TrackerContext
from encounters.tracker.log import LogBlock, blocks
from encounters.tracker.odds import Advice, OddsSummary, advice_for, strip_for
from encounters.tracker.offers import OfferButton, offered
from encounters.tracker.rolls import RollField, roll_fields, rolls_for
from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionOption
from rules.engine.fight.play import sides_standing
from rules.engine.fight.rolls import Roll
from rules.engine.fight.sight import CombatantRow, FightView, tell
from rules.engine.fight.turns import Finish, NextRound, Skip, Start

NUMBER_KEYS = 9


@dataclass(frozen=True, slots=True)
class OptionButton:
    option: ActionOption
    chosen: bool
    key: str


@dataclass(slots=True)
class TurnControls:
    """A plan, as its template may have it."""

    key: str
    option: ActionOption
    handy: list[OptionButton]
    more: list[OptionButton]
    several: bool
    targets: list[CombatantRow]
    candidates: list[tuple[CombatantRow, bool]]  # and whether each is chosen
    settings: list[FieldValue]
    rare: list[FieldValue]
    reactions: list[OfferButton]
    with_group: int  # how many could do this in one step

    @property
    def rare_set(self) -> bool:
        return any(each.shown != str(each.knob.default or "") for each in self.rare)


@dataclass(slots=True)
class TurnPanel:
    """Made in two steps, because its rolls go through `see` along with everything else."""

    stage: str  # start, turn, pause, watch, idle or over
    unseen_rolls: list[Roll] = field(default_factory=list)
    # Typed dice last as long as this stays the same, or with none as long as the turn token.
    key: str = ""
    command: Command | None = None
    refusal: Refused | None = None
    rolls: list[RollField] = field(default_factory=list)
    actor: CombatantRow | None = None
    action: str = ""
    stance: Any = None
    odds: OddsSummary | None = None
    advice: Advice | None = None
    turn: TurnControls | None = None
    so_far: list[LogBlock] = field(default_factory=list)
    asides: list[tuple[CombatantRow, list[OfferButton]]] = field(default_factory=list)
    winners: str | None = None  # the one side left standing, if there was another
    finish: Command = field(default_factory=Finish)
    next_round: Command = field(default_factory=NextRound)
    start_as_listed: Command = field(default_factory=lambda: Start(keep_order=True))

    @property
    def field_errors(self) -> bool:
        settings = (*self.turn.settings, *self.turn.rare) if self.turn else ()
        return any(each.error for each in self.rolls) or any(each.error for each in settings)


def rehearsed(scene: TrackerContext) -> tuple[TurnPanel, TurnChoices | None]:
    fight, seat = scene.fight, scene.seat
    actor = fight.combatants.get(fight.clock.actor)
    if fight.over:
        return TurnPanel("over"), None
    if closed_to(scene.encounter, scene.visitor):
        return TurnPanel("watch"), None
    if scene.pause:
        if not may_resume(fight, scene.pause, scene.visitor):
            return TurnPanel("watch"), None
        return TurnPanel("pause", [roll for roll in scene.pause.so_far.rolls if roll.throw is None]), None
    if not seat.gm and not (actor and Skip(who=actor.id).open_to(fight) and seat.controls(actor)):
        return TurnPanel("watch"), None
    if fight.clock.round and not actor:
        return TurnPanel("idle"), None
    plan = TurnChoices(scene) if actor else None
    panel = TurnPanel("turn", key=plan.key) if plan else TurnPanel("start", key="start")
    try:
        command = plan.command() if plan else Start()
        panel.unseen_rolls = rolls_for(scene, command)
        panel.command = command
    except Refused as refusal:
        panel.refusal = refusal
    return panel, plan


def fill(panel: TurnPanel, plan: TurnChoices | None, scene: TrackerContext, sight: FightView) -> None:
    fight, system = scene.fight, scene.game.engine
    rows = {row.id: row for row in sight.rows}
    panel.actor, panel.unseen_rolls = rows.get(sight.actor), []
    panel.rolls = roll_fields(scene, sight.rolls, sight.actor if plan else "")
    if scene.pause:
        panel.so_far = blocks(tell(system, fight, scene.seat, [scene.pause.so_far]))[::-1]
    if panel.stage == "pause" and scene.pause:
        paused = stored.load(scene.pause.command, system.command_type, scene.encounter.format)
        panel.odds = strip_for(scene, paused)
    if plan and panel.command:
        panel.odds = strip_for(scene, panel.command)
        if plan.wants_advice and panel.odds and panel.odds.advisable:
            panel.advice = advice_for(scene, panel.command)
    if scene.seat.gm and panel.stage in ("turn", "idle"):
        standing = sides_standing(system, fight)
        opposed = any(
            each.side not in standing and each.initiative is not None for each in fight.combatants.values()
        )
        if not standing or (len(standing) == 1 and opposed):
            panel.winners = next(iter(standing), "")
    if plan and panel.actor:
        declared = order.declared(fight, plan.who)
        number = order.actions_gone(system, fight, plan.who) + 1
        panel.action = f"action {number} of {declared}" if declared > 1 else ""
        if fight.clock.cutting_in:
            panel.action = "waiting action"
        panel.stance = scene.game.stance(scene, plan.who)
        panel.turn = _turn(scene, plan, rows, panel)
        waiting = [row for row in sight.rows if row.mine and fight.combatants[row.id].effect(order.WAITING)]
        for row in {row.id: row for row in (panel.actor, *waiting)}.values():
            if offers := offered(scene, scene.game.menu.out_of_turn_actions(fight, row.id)):
                panel.asides.append((row, offers))


def _choices(plan: TurnChoices, options: Iterable[ActionOption], *, keyed: bool) -> list[OptionButton]:
    return [
        OptionButton(option, option is plan.option, str(place) if keyed and place <= NUMBER_KEYS else "")
        for place, option in enumerate(options, 1)
    ]


def _turn(
    scene: TrackerContext, plan: TurnChoices, rows: dict[str, CombatantRow], panel: TurnPanel
) -> TurnControls:
    fight, option, actor = scene.fight, plan.option, rows[plan.who]
    for setting in plan.settings:
        if (
            panel.refusal
            and panel.refusal.field == setting.knob.name
            and setting.knob.kind in ("text", "number")
        ):
            setting.error, panel.refusal = str(panel.refusal), None
    at_self = option.aims == "friend" or (plan.several and scene.game.menu.catches_self)
    candidates = [
        (row, row.id in plan.targets)
        for row in (rows.values() if option.aims else ())
        if row is not actor or at_self or row.id in plan.targets
    ]
    group = [
        row
        for row in (rows.values() if actor.group and scene.seat.gm and not fight.clock.cutting_in else ())
        if row.group == actor.group and order.has_turn(scene.game.engine, fight, row.id)
    ]
    threatened = plan.targets if option.aims == "foe" and not plan.several else []
    menu = scene.game.menu
    reactions = [
        each
        for each in menu.reactions(fight, threatened)
        if panel.command is None or menu.helps(fight, each.command, panel.command)
    ]
    return TurnControls(
        plan.key,
        option,
        _choices(plan, (each for each in plan.options if each.handy), keyed=True),
        _choices(plan, (each for each in plan.options if not each.handy), keyed=False),
        plan.several,
        [rows[who] for who in plan.targets],
        candidates,
        [setting for setting in plan.settings if not setting.knob.rare],
        [setting for setting in plan.settings if setting.knob.rare],
        offered(scene, reactions),
        len(group) if len(group) > 1 else 0,
    )

"""The turn panel: the start of the fight, an action being planned, or dice waited for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace
from msgspec.structs import replace as with_fields

from encounters import stored
from encounters.tracker.board_turn import BoardTurn, board_turn, with_caught
from encounters.tracker.choices import FieldValue, TurnChoices
from encounters.tracker.context import TrackerContext
from encounters.tracker.fight_plugin import PagePart
from encounters.tracker.log import LogBlock, blocks
from encounters.tracker.long_entries import fitted
from encounters.tracker.next_step import NextStep, Stage
from encounters.tracker.odds import Advice, OddsSummary
from encounters.tracker.odds_budget import advice_for, odds_for
from encounters.tracker.offers import AskedQuestion, OfferButton, asked, offered
from encounters.tracker.rolls import RollField, roll_fields
from rules.engine.core.refusal import Refused
from rules.engine.fight import order
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.board.moves import Step
from rules.engine.fight.command import Action, Command
from rules.engine.fight.menu import ActionOption
from rules.engine.fight.play import sides_standing
from rules.engine.fight.sight import CombatantRow, FightView, tell
from rules.engine.fight.turns import Finish, NextRound, Start

NUMBER_KEYS = 9
SO_FAR_ENTRIES = 8  # a paused command has the room of so many in the log


class OptionButton(Struct, frozen=True):
    option: ActionOption
    chosen: bool
    key: str


class TurnControls(Struct, frozen=True):
    """The controls for the actor's turn, holding only what its template may show."""

    key: str
    option: ActionOption
    handy: list[OptionButton]
    more: list[OptionButton]
    aims: str  # "foe" or "friend", if targets are chosen from a list
    several: bool
    targets: list[CombatantRow]
    candidates: list[tuple[CombatantRow, bool, str]]  # whether each is chosen, and how far off
    settings: list[FieldValue]
    rare: list[FieldValue]
    reactions: list[OfferButton]
    with_group: int  # how many could do this in one step
    action: str  # which of the turn's actions this is, in words
    stance: PagePart | None
    out_of_turn: list[tuple[CombatantRow, list[OfferButton]]]
    questions: list[AskedQuestion]
    briefing: list[str]  # the actor's notes, for the GM
    extra: bool  # an action that is for one thing, and cannot wait
    verb: str
    board: BoardTurn | None
    bystanders: list[CombatantRow]  # whom this would attack

    @property
    def rare_set(self) -> bool:
        return any(each.shown != str(each.field.default or "") for each in self.rare)


@dataclass(frozen=True, slots=True)
class TurnPanel:
    stage: Stage
    key: str  # typed dice last as long as this stays the same, or with none as long as the turn token
    command: Command | None
    refusal: Refused | None
    rolls: list[RollField]
    actor: CombatantRow | None
    odds: OddsSummary | None
    advice: Advice | None
    turn: TurnControls | None
    so_far: list[LogBlock]
    winners: str | None  # the one side left standing, if there was another
    marks: Marks | None = None  # what the board shows of the action being chosen
    cautions: list[str] = field(default_factory=list)  # for the GM, before the start
    finish: Command = field(default_factory=Finish)
    next_round: Command = field(default_factory=NextRound)
    start_as_listed: Command = field(default_factory=lambda: Start(keep_order=True))

    @property
    def rolls_in_sight(self) -> list[RollField]:
        """An area on the board may catch many, so their dice are folded away."""
        is_area = self.marks and self.marks.footprint
        return [each for each in self.rolls if not each.theirs] if is_area else self.rolls

    @property
    def rolls_folded(self) -> list[RollField]:
        return [each for each in self.rolls if each.theirs] if self.marks and self.marks.footprint else []

    @property
    def field_errors(self) -> bool:
        settings = (*self.turn.settings, *self.turn.rare) if self.turn else ()
        return any(each.error for each in self.rolls) or any(each.error for each in settings)


def turn_panel(context: TrackerContext, step: NextStep, sight: FightView) -> TurnPanel:
    """`sight` is what `see` made of the fight and of the step's rolls."""
    rows, plan = {row.id: row for row in sight.rows}, step.choices
    actor, odds = rows.get(sight.actor), _odds(context, step)
    advised = step.command if plan and plan.wants_advice and odds and odds.advisable else None
    marks = None
    if plan and actor and context.fight.board:
        marks = context.game.menu.marks(context.fight, plan.who, step.command or step.refused)
    if plan and marks and marks.footprint and step.command:
        odds = with_caught(context, odds, plan, marks, rows)
    turn = _turn(context, plan, step, rows, marks) if plan and actor else None
    so_far = blocks(tell(context.game.engine, context.fight, context.seat, context.view.so_far))
    return TurnPanel(
        stage=step.stage,
        key=plan.key if plan else "start" if step.stage == "start" else "",
        command=step.command,
        refusal=None if turn and _refused_setting(step) else step.refusal,
        rolls=roll_fields(context, sight.rolls, sight.actor if plan else ""),
        actor=actor,
        odds=odds,
        advice=advice_for(context, advised) if advised else None,
        turn=turn,
        so_far=fitted(so_far, SO_FAR_ENTRIES)[::-1],
        winners=_winners(context) if context.seat.gm and step.stage in ("turn", "idle") else None,
        marks=marks,
        cautions=context.game.cautions(context.fight) if step.stage == "start" else [],
    )


def _odds(context: TrackerContext, step: NextStep) -> OddsSummary | None:
    if step.stage == "pause" and context.pause:
        paused = stored.load(
            context.pause.command, context.game.engine.command_type, context.encounter.format
        )
        return odds_for(context, paused)
    return odds_for(context, step.command) if step.choices and step.command else None


def _winners(context: TrackerContext) -> str | None:
    """The one side left standing, "" if nobody is, or None while the fight is still a contest."""
    standing = sides_standing(context.game.engine, context.fight)
    opposed = any(
        each.side not in standing and each.initiative is not None
        for each in context.fight.combatants.values()
    )
    return next(iter(standing), "") if not standing or (len(standing) == 1 and opposed) else None


def _refused_setting(step: NextStep) -> FieldValue | None:
    """The typed setting that the step's refusal is about, which then shows the refusal itself."""
    if not (step.choices and step.refusal):
        return None
    typed = (each for each in step.choices.settings if each.field.kind in ("text", "number"))
    in_use = (each for each in typed if each.shown or not each.field.rare)
    return next((each for each in in_use if each.field.name == step.refusal.field), None)


def _which_action(context: TrackerContext, who: str) -> str:
    if held := order.action_held(context.fight, who):
        return held.label.lower() if held.power else "waiting action"
    declared = order.declared(context.fight, who)
    number = order.actions_gone(context.game.engine, context.fight, who) + 1
    return f"action {number} of {declared}" if declared > 1 else ""


def _out_of_turn(
    context: TrackerContext, actor: CombatantRow, rows: Iterable[CombatantRow]
) -> list[tuple[CombatantRow, list[OfferButton]]]:
    """What the actor, and those of this seat's who are waiting, can do besides the action."""
    fight, menu = context.fight, context.game.menu
    waiting = [
        row
        for row in rows
        if row is not actor and row.mine and fight.combatants[row.id].effect(order.WAITING)
    ]
    return [
        (row, offers)
        for row in (actor, *waiting)
        if (offers := offered(context, menu.out_of_turn_actions(fight, row.id)))
    ]


def _choices(plan: TurnChoices, options: Iterable[ActionOption], *, keyed: bool) -> list[OptionButton]:
    return [
        OptionButton(option, option is plan.option, str(place) if keyed and place <= NUMBER_KEYS else "")
        for place, option in enumerate(options, 1)
    ]


def _turn(
    context: TrackerContext,
    plan: TurnChoices,
    step: NextStep,
    rows: dict[str, CombatantRow],
    marks: Marks | None,
) -> TurnControls:
    fight, option, actor = context.fight, plan.option, rows[plan.who]
    refused = _refused_setting(step)
    settings = [replace(each, error=str(step.refusal)) if each is refused else each for each in plan.settings]
    at_self = option.aims == "friend" or (plan.several and context.game.menu.catches_self)
    group = [
        row
        for row in (rows.values() if actor.group and context.seat.gm and not fight.clock.cutting_in else ())
        if row.group == actor.group and order.has_turn(context.game.engine, fight, row.id)
    ]
    board = board_turn(context, plan, step, marks, len(group)) if marks else None
    away, is_free = board.away if board else {}, isinstance(step.command, Step)
    candidates = [
        (row, row.id in plan.targets, away.get(row.id, ""))
        for row in (rows.values() if plan.aims else ())
        if row is not actor or at_self or row.id in plan.targets
    ]
    menu, held = context.game.menu, order.action_held(fight, plan.who)
    threatens = option.aims == "foe" and (step.command or not (plan.several or board))
    threatened = marks.caught if marks and marks.footprint else plan.targets
    reactions = menu.reactions(fight, threatened, step.command) if threatens else []
    return TurnControls(
        plan.key,
        with_fields(option, notes=option.all_notes),
        _choices(plan, (each for each in plan.options if each.handy), keyed=True),
        _choices(plan, (each for each in plan.options if not each.handy), keyed=False),
        plan.aims,
        plan.several,
        [rows[who] for who in plan.targets],
        candidates,
        [setting for setting in settings if not setting.field.rare and setting.field.kind != "spot"],
        [setting for setting in settings if setting.field.rare],
        offered(context, reactions),
        len(group) if len(group) > 1 and isinstance(step.command, Action | None) else 0,
        _which_action(context, plan.who),
        context.game.stance(context.view, plan.who),
        _out_of_turn(context, actor, rows.values()),
        asked(context, menu.questions(fight, step.command, context.seat)),
        menu.briefing(fight, plan.who) if context.seat.gm else [],
        bool(held and held.power),
        "Step" if is_free else option.verb,
        board,
        [rows[who] for who in plan.bystanders_attacked],
    )

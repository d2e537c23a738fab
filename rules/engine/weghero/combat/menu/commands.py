"""WEG HERO's turn panel: the list of its actions, and what may be done out of turn."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from rules.engine.fight import order
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionMenu, ActionOption, Judgment, Offer, Settings
from rules.engine.fight.seat import GM, Seat
from rules.engine.fight.turns import TakeWaiting
from rules.engine.weghero.combat import actions, guarding, maneuvers
from rules.engine.weghero.combat.condition import HeroFight, active_sheet, is_out
from rules.engine.weghero.combat.menu import attacks, basic, moves, places, power_use, previews
from rules.engine.weghero.combat.menu.action import Turn, TurnAction
from rules.engine.weghero.combat.menu.questions import questions, sheet_questions
from rules.engine.weghero.combat.menu.reactions import allies_of, nearest, reactions

MOST_QUESTIONS = 60  # in one place

# In the order that the panel lists them.
ACTIONS = (
    attacks.AttackAction(),
    basic.MoveAction(),
    moves.BoardAction(),
    basic.DodgeAction(),
    basic.SkillAction(),
    basic.EscapeAction(),
    basic.SearchAction(),
    basic.PickUpAction(),
    basic.RecoverAction(),
    basic.BlockAction(),
    power_use.UseAction(),
    power_use.FormAction(),
    power_use.ReadyAction(),
    attacks.NaturalAction(),
    attacks.ManeuverAction(),
    basic.HelpAction(),
    basic.ContestAction(),
    basic.FirstAidAction(),
    places.PlaceAction(),
    attacks.BreakAction(),
    attacks.ImprovisedAction(),
)
_BY_KEY = {action.key: action for action in ACTIONS}


def _action(option: ActionOption) -> TurnAction:
    """Any key that names no other action is an attack's."""
    return _BY_KEY.get("".join(option.key.partition("/")[:2]), ACTIONS[0])


def _turn(fight: HeroFight, who: str, seat: Seat = GM) -> Turn:
    return Turn(fight, fight.combatants[who], seat)


def _for_extra_action(turn: Turn, options: list[ActionOption], power: str) -> list[ActionOption]:
    """The power that has taken Extra Time, or for a follow-through, any blow."""
    keys = {power, power_use.UseAction.key + power, power_use.FormAction.key + power}
    if any(each.id == power and each.play.follow_through for each in turn.fighter.abilities):
        keys = {each.id for each in maneuvers.MOVE_BY.attacks_of(turn.fighter)}
    return [replace(each, handy=True) for each in options if each.key in keys]


class WegHeroMenu(ActionMenu):
    catches_self = True
    gear_field = attacks.FOCUS

    def options(self, fight: HeroFight, who: str, seat: Seat) -> list[ActionOption]:
        turn = _turn(fight, who, seat)
        options = [option for action in ACTIONS for option in action.options(turn)]
        held = order.action_held(fight, who)
        return (_for_extra_action(turn, options, held.power) if held and held.power else []) or options

    def fields(self, fight: HeroFight, who: str, option: ActionOption, seat: Seat) -> list[ActionField]:
        return list(_action(option).fields(_turn(fight, who, seat), option))

    def takes_several(self, fight: HeroFight, who: str, option: ActionOption, settings: Settings) -> bool:
        return _action(option).takes_several(_turn(fight, who), option, settings)

    def target_fields(
        self,
        fight: HeroFight,
        who: str,
        option: ActionOption,
        targets: Sequence[str],
        seat: Seat,
        so_far: Settings,
    ) -> list[ActionField]:
        aimed_at = [fight.combatants[target] for target in targets]
        return list(
            _action(option).target_fields(Turn(fight, fight.combatants[who], seat, so_far), option, aimed_at)
        )

    def command(
        self, fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        return _action(option).command(_turn(fight, who), option, targets, settings)

    def aim_field(
        self, fight: HeroFight, who: str, option: ActionOption, seat: Seat, settings: Settings
    ) -> ActionField | None:
        turn = Turn(fight, fight.combatants[who], seat, settings)
        return _action(option).aim_field(turn, option) if turn.on_board else None

    def found_at(self, fight: HeroFight, who: str, option: ActionOption, settings: Settings) -> list[str]:
        return _action(option).found_at(Turn(fight, fight.combatants[who], GM, settings), option)

    def reaches(self, fight: HeroFight, who: str, option: ActionOption, target: str) -> bool:
        return _action(option).reaches(_turn(fight, who), option, fight.combatants[target])

    def marks(self, fight: HeroFight, who: str, command: Command | None) -> Marks | None:
        return previews.marks_of(fight, who, command)

    def ways_to_close(self, fight: HeroFight, who: str, command: Command) -> tuple[list[Offer], list[str]]:
        return previews.ways_to_close(fight, who, command)

    def reactions(
        self, fight: HeroFight, targets: Sequence[str], coming: Command | None = None
    ) -> list[Offer]:
        return list(reactions(fight, [fight.combatants[who] for who in targets], coming))

    def questions(self, fight: HeroFight, coming: Command | None, seat: Seat) -> list[Judgment]:
        return list(islice(questions(fight, coming, seat), MOST_QUESTIONS))

    def sheet_questions(self, fight: HeroFight, who: str) -> list[Judgment]:
        return list(islice(sheet_questions(fight, fight.combatants[who]), MOST_QUESTIONS))

    def briefing(self, fight: HeroFight, who: str) -> list[str]:
        """Someone in another form still has their own troubles."""
        own = fight.sheets[fight.combatants[who].sheet]
        sheets = active_sheet(fight, fight.combatants[who]), own
        lines = (
            *(each.notes for each in sheets),
            *(each.name for sheet in sheets for each in sheet.drawbacks),
        )
        return list(dict.fromkeys(filter(None, lines)))

    def out_of_turn_actions(self, fight: HeroFight, who: str) -> list[Offer]:
        combatant = fight.combatants[who]
        if is_out(fight, combatant):
            return [Offer("Call for a Recover", actions.Rouse(who))]
        offers = [Offer("Let go", actions.Release(who))]
        if who != fight.clock.actor:
            offers += [
                Offer(each.name, guarding.ShieldAlly(who, each.id), group="Shield someone")
                for each in nearest(fight, combatant, allies_of(fight, combatant))
            ]
        if combatant.effect(order.WAITING):
            offers += [
                Offer("Act now", TakeWaiting(who)),
                Offer("Cut in with a DEX roll", guarding.CutIn(who)),
            ]
        return offers

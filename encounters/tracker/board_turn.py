"""What a board adds to the turn panel: where the actor is, distances, spots, and who is in an area."""

from dataclasses import dataclass, replace

from msgspec import structs

from encounters.tracker.choices import FieldValue, TurnChoices
from encounters.tracker.context import TrackerContext
from encounters.tracker.next_step import NextStep
from encounters.tracker.odds import CaughtRow, OddsSummary
from encounters.tracker.offers import OfferButton, offered
from rules.engine.fight.board import spots, terrain
from rules.engine.fight.board.destinations import whereabouts
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.board.menu import BoardMenu
from rules.engine.fight.board.moves import MoveTo
from rules.engine.fight.board.moving import OutOfReach
from rules.engine.fight.menu import ActionOption, Offer
from rules.engine.fight.sight import CombatantRow


@dataclass(frozen=True, slots=True)
class SpotList:
    name: str
    label: str
    choices: list[tuple[str, str]]
    picked: str
    pointed: str


@dataclass(frozen=True, slots=True)
class BoardTurn:
    where: str  # "in the Long Room, 4 m up · 10 m of free move left"
    offers: list[OfferButton]  # setting down, and getting in and out
    away: dict[str, str]  # how far off each candidate is
    spots: list[SpotList]
    # For a target that is out of reach.
    nearer: list[Offer]
    charges: list[ActionOption]
    rescues: list[Offer]  # in place of an attack on a bystander


def board_turn(
    context: TrackerContext, plan: TurnChoices, step: NextStep, marks: Marks, in_group: int
) -> BoardTurn:
    """`in_group` is how many could act in one step."""
    fight, seat, rules = context.fight, context.seat, terrain.rules_of(context.game.engine)
    me, words = fight.combatants[plan.who], rules.distance_in_words
    free = f"{words(marks.free_move)} of free move left" if marks.free_move else "no free move left"
    others = spots.nearest_first(fight, me, seat) if plan.aims else ()
    nearer, charges = (
        context.game.menu.ways_to_close(fight, plan.who, step.refused)
        if step.refused and isinstance(step.refusal, OutOfReach)
        else ([], [])
    )
    moves = [each.offer for each in offered(context, nearer)]
    if moves and in_group > 1 and isinstance(move := moves[0].command, MoveTo):
        moves.append(Offer(f"Move all {in_group}", structs.replace(move, together=True)))
    rescues = BoardMenu(rules).pick_up(fight, plan.who, plan.bystanders_attacked[:1])
    return BoardTurn(
        " · ".join(filter(None, (whereabouts(rules, fight, me), free))),
        offered(context, BoardMenu(rules).offers(fight, plan.who, seat)),
        {other.id: words(metres) for other, metres in others},
        [_spot_list(each) for each in plan.settings if each.field.kind == "spot"],
        moves,
        [each for each in plan.options if each.key in charges],
        [each.offer for each in offered(context, rescues)],
    )


def _spot_list(setting: FieldValue) -> SpotList:
    """A point on the board joins the list while it is chosen, so that any listed spot is a change from it."""
    field, choices = setting.field, list(setting.field.listed())
    picked = setting.pointed or setting.shown
    if picked not in dict(choices):
        given = spots.point_in(picked)
        words = f"the spot {given[0].east:,} m east, {given[0].south:,} m south" if given else "Choose…"
        choices.insert(0, (picked, words))
    return SpotList(field.name, field.label, choices, picked, setting.pointed)


def with_caught(
    context: TrackerContext,
    odds: OddsSummary | None,
    plan: TurnChoices,
    marks: Marks,
    rows: dict[str, CombatantRow],
) -> OddsSummary:
    """Everyone in the area is listed, with or without odds. Those who should not be there come first."""
    fight, rules, odds = context.fight, terrain.rules_of(context.game.engine), odds or OddsSummary()
    me, is_hostile = fight.combatants[plan.who], plan.option.aims == "foe"
    figures = {(who, each.label): each for who, own in odds.by_target.items() for each in own}
    columns = odds.columns
    caught = [
        CaughtRow(
            rows[who].name,
            spots.warning(rules, fight, me, fight.combatants[who]) if is_hostile else "",
            [figures.get((who, label)) for label in columns],
        )
        for who in marks.caught
    ]
    return replace(odds, caught=sorted(caught, key=lambda row: not row.warning))

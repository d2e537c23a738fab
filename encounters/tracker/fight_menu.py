"""All that the GM's Fight menu is drawn from. It seldom changes, so it is seldom drawn or sent."""

from dataclasses import dataclass

from encounters.adventure.script import Billing
from encounters.storage.journal import phase_of
from encounters.tracker.context import TrackerContext
from rules.engine.fight.board.editing import UseBoard
from rules.engine.fight.state import AnyFight
from rules.engine.fight.turns import Finish, NextRound


@dataclass(frozen=True, slots=True)
class FightMenu:
    pk: int
    campaign_id: int
    phase: str
    shelf: str
    has_scenes: bool  # whether the game has a board
    use_board: UseBoard | None
    next_scene: str  # in an adventure, its key or "ending"

    next_round = NextRound()
    finish = Finish()


def use_board(fight: AnyFight) -> UseBoard | None:
    """What puts the board away or brings it out, if there is one."""
    return UseBoard(out=fight.scene.put_away) if fight.scene.board else None


def fight_menu(context: TrackerContext, billing: Billing | None) -> FightMenu:
    encounter = context.encounter
    return FightMenu(
        encounter.pk,
        encounter.campaign_id,
        phase_of(context.fight),
        encounter.shelf,
        bool(context.game.scene_terms),
        use_board(context.fight),
        "" if not billing else billing.following.key if billing.following else "ending",
    )

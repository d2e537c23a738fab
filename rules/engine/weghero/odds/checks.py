"""The odds of any command that is settled by its rolls alone: a skill, First aid, an escape."""

from collections.abc import Sequence

from msgspec import Struct

from rules.engine.fight.command import Command
from rules.engine.fight.draft import FightDraft
from rules.engine.fight.rolls import MAX_TYPED, Rehearsal, RollRequest, Throw
from rules.engine.weghero.combat.condition import HeroFight
from rules.engine.weghero.combat.d6 import D6
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.odds import rolls
from rules.engine.weghero.odds.totals import Chances, totals

_SUCCESSES = {"succeeded", "broke-free", "goes-first"}


class CheckOdds(Struct, frozen=True):
    rollers: frozenset[str]
    chance: float | None  # of success. None if nothing is to be beaten
    totals: Chances | None  # of the deciding roll. None if there are only Activation Rolls
    needs: int = 0


class _Tying(Rehearsal):
    """Dice that tie every contest."""

    def stage(self, asks: Sequence[RollRequest], pause: bool | None = None) -> None:
        self.made.update({ask.name: (ask, Throw(MAX_TYPED)) for ask in asks})


def _dice(ask: RollRequest) -> tuple[int, bool]:
    assert isinstance(ask.hand, D6)
    return ask.hand.pool.pips, ask.hand.wild


def check_odds(fight: HeroFight, command: Command, who: str) -> CheckOdds | None:
    """It plays the command out to learn its rolls and what a tie does, so it holds neither rule."""
    won, tied = (FightDraft(WEG_HERO, fight, dice(who)) for dice in (Rehearsal, _Tying))
    command.perform(won)
    made = [
        ([won.dice.made[name][0] for name in each.rolls], each.amount) for each in won.events if each.rolls
    ]
    # Someone summoned rolls initiative as they arrive, which is after the command is settled.
    present = {each.id for each in fight.present}
    steps = [(asks, number) for asks, number in made if asks[0].who in present]
    if not steps:
        return None
    chance, rolled, needs = None, None, 0
    for (mine, *theirs), number in steps:
        pips, wild = _dice(mine)
        if theirs:
            command.perform(tied)
            _, tie, win = rolls.lose_tie_win(pips, _dice(theirs[0])[0], wild)
            passes = sum(
                share
                for share, draft in ((win, won), (tie, tied))
                if _SUCCESSES & {each.kind for each in draft.events}
            )
        else:
            passes = rolls.chance_to_reach(pips, number, wild)
        if theirs or number:
            chance = passes if chance is None else chance * passes
        if not mine.name.startswith("activation"):
            rolled, needs = totals(pips, wild), number
    return CheckOdds(frozenset(ask.who for asks, _ in steps for ask in asks), chance, rolled, needs)

"""What a defender is told of their Hero Points. Every attribute is 5, so RAPs are the roll less 11."""

import pytest

from rules.engine.fight.play import Paused
from rules.engine.fight.roster import Edit
from rules.engine.megs.combat.actions import Brace
from tests.rules.fight.game import PLAYER
from tests.rules.megs.arena import Arena, someone


@pytest.fixture
def arena():
    arena = Arena(someone(hero_points=20), someone())
    arena.turn_of(arena.b)
    return arena


@pytest.mark.parametrize(
    ("raps", "killing", "stake"),
    [
        (4, False, "Cancel how many?"),
        (5, False, "Cancel 1 to stay conscious."),
        (9, False, "Cancel 5 to stay conscious. Fewer gain nothing."),
        (9, True, "Cancel 5 to stay conscious."),
        (10, True, "A cannot stay conscious. Cancel 5 to stop at 0, and not be dying."),
        (13, True, "A cannot stay conscious. Cancel 3 to stay alive."),
        (16, True, "A cannot stay conscious. Even cancelling 5 leaves them dead."),
    ],
)
def test_the_question_says_what_paying_gains(arena, raps, killing, stake):
    with pytest.raises(Paused) as paused:
        arena.do(arena.by_b(killing=killing), roll=11 + raps)
    question = paused.value.so_far.rolls[-1].working
    assert question == f"{raps} RAPs against current BODY 5. {stake} Each costs 1 Hero Point, of 20."


def test_no_points_are_sold_that_would_gain_nothing(arena):
    arena.do(arena.by_b(), {"roll": 11 + 10, f"last-ditch.{arena.a}": 5})
    assert (arena.lost(arena.a), arena[arena.a].condition.hero_points) == ({"body": 5}, 20)
    why = "A cannot stay conscious: Last Ditch Defense could cancel only 5 of 10 RAPs, for no gain"
    assert why in arena.words(PLAYER)


def test_only_the_gm_reads_that_points_were_kept_against_a_hidden_attacker(arena):
    arena.do(Brace(who=arena.a, rv_step=1))
    arena.do(Edit(arena.b, hidden=True))
    arena.do(arena.by_b(), roll=3)
    assert "B is hidden, so A’s Hero Points set aside are not spent" in arena.words()
    assert arena.words(PLAYER) == ["Round 2"]

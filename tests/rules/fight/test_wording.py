"""What rows, the log and the summary say."""

from rules.engine.fight.rulings import AddEffect, Harm, SetMeter
from rules.engine.fight.summary import summarize
from rules.engine.fight.turns import NextRound
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.guarding import Defend
from rules.engine.weghero.combat.overruling import SetWound
from rules.engine.weghero.combat.system import WEG_HERO
from tests.rules.fight.game import GM, PLAYER, Game, fighter

TOUGH = fighter(extra_stun=200)


def test_one_chip_stands_for_every_shaken_and_the_log_says_when_it_is_really_over():
    game = Game("BCDA", A=TOUGH, rules={"defenses_exempt": True})
    for damage in (11, 21, 11):
        game.attack("A", damage=damage, defense=10)
    (tag,) = game.row("A").tags
    assert (tag.detail, [each.detail for each in tag.others]) == ("−2D", ["−1D", "−1D"])
    game.skip()
    notes = []
    for _ in range(3):
        game.skip()
        notes.append(game.told()[1:])
    assert notes == [[], ["A: Shaken eases to −1D"], ["A: Shaken ends"]]


def test_four_grabs_are_one_chip_and_the_gms_own_effects_are_not():
    game = Game("BCDEA")
    for _ in range(4):
        game.attack("A", ":grab", 0)
    for _ in range(2):
        game.do(AddEffect, targets="A", name="Soaked")
    assert [tag.label for tag in game.row("A").tags] == ["Grabbed", "Soaked", "Soaked"]


def test_a_chip_says_which_of_someones_turns_it_means():
    game = Game(B=TOUGH)
    game.attack("B", damage=11, defense=10)
    endings = [game.row("B").tags[0].ends_briefly]
    game.do(Defend, guard="dodge")
    endings += [tag.ends_briefly for tag in game.row("B").tags]
    assert endings == ["until after A's turn next round", "until this turn ends", "until B's turn"]


def test_someone_short_of_stun_is_not_called_unhurt():
    game = Game()
    game.attack("B", damage=14, defense=5)
    game.do(SetWound, "B", wound=Wound.UNHURT)
    assert game.told()[-1] == "Now free of wounds"


def test_a_player_is_told_that_their_blow_bounced_off():
    game = Game()
    game.attack("B", damage=5, defense=9)
    assert game.told(PLAYER) == ["A punches B", "Hit, no damage"]


def summary(game, seat=GM):
    return summarize(WEG_HERO, game.fight, seat, game.entries)


def test_a_fight_lasts_at_least_until_its_last_moment():
    game = Game()
    game.skip(3)
    for _ in range(5):
        game.do(NextRound)
    game.do(Harm, targets="B", meter="stun", amount=30)
    assert (summary(game).rounds, [moment.round for moment in summary(game).moments]) == (7, [7])


def test_a_typo_that_was_corrected_is_neither_damage_nor_a_moment():
    game = Game()
    game.attack("B", damage=14, defense=10)
    game.do(Harm, targets="B", meter="stun", amount=55)
    game.do(SetMeter, "B", meter="stun", value=21)
    result = summary(game)
    assert ([(each.dealt, each.taken) for each in result.tallies], result.moments) == ([(4, 0), (0, 9)], ())


def test_the_dead_are_called_dead_by_those_who_may_know():
    game = Game("ABC")
    game.do(SetWound, "B", wound=Wound.DEAD)
    game.do(SetMeter, "C", meter="stun", value=0)
    endings = [[each.ending for each in summary(game, seat).tallies] for seat in (GM, PLAYER)]
    assert endings == [["Unhurt", "Dead", "Knocked out"], ["Unhurt", "Down", "Down"]]

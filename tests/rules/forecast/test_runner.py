import pytest
from msgspec.structs import replace

from rules.data.starters import archetypes
from rules.engine.core.refusal import Refused
from rules.engine.fight.rulings import Harm
from rules.engine.fight.state import Side, TableSettings
from rules.engine.fight.turns import Finish, NextRound
from rules.engine.forecast import inquiry
from rules.engine.forecast.inquiry import FairFightInquiry, OutcomeInquiry, SampleSize, kinds_of_thug
from rules.engine.forecast.playbook import WhyUnused
from rules.engine.forecast.report import report
from rules.engine.forecast.runner import ForecastPlan, OutOfTime, Runner
from rules.engine.forecast.tally import Tally, chance
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.overruling import SetWound
from tests.rules.forecast.casting import (
    PLAYBOOK,
    after,
    begun,
    blast,
    fighter,
    fighter_of,
    forecast,
    lined_up,
    power,
)

CANNON = fighter("Cannon", blast("30d6"), stats={"dex": "30d6"})
WALL = fighter("Wall", skills={"pd": 30})


def test_batches_add_up_to_one_long_run_and_a_seed_repeats():
    cast = [fighter_of(each.hero) for each in archetypes(350)]
    fight = lined_up(cast[:4], cast[4:])
    whole = forecast(fight, 3, seed=3)
    late, early = (Runner(PLAYBOOK, fight, ForecastPlan(seed=3)).run(*part) for part in ((2, 1), (1, 0)))
    assert late + early == whole
    assert forecast(fight, 1, seed=4) != early


@pytest.mark.parametrize(("times", "trials"), [(81, 263), (15, 148), (0, 20), (1, 29), (20, 20)])
def test_each_end_of_an_interval_is_two_of_its_own_standard_errors_away(times, trials):
    estimate = chance(times, trials)
    assert estimate.low < estimate.high
    for end in estimate.low, estimate.high:
        assert (times / trials - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / trials)


@pytest.mark.parametrize(
    ("heroes", "foes", "fights", "words"),
    [
        (96, 4, 100, "A walkover for the heroes"),
        (15, 85, 100, "The foes should win"),
        (75, 25, 100, "The heroes should win"),
        (65, 35, 100, "Close, with the edge to the heroes"),
        (45, 55, 100, "Anyone’s fight"),
        (30, 5, 100, "A stalemate"),
        (4, 0, 4, "Too early to say"),
    ],
)
def test_the_verdict(heroes, foes, fights, words):
    fight = lined_up([WALL], [WALL])
    wins, fates = {Side.HEROES: heroes, Side.FOES: foes}, dict.fromkeys(fight.order, (0, 0, 0))
    assert report(PLAYBOOK, fight, Tally(fights, wins=wins, rounds={3: fights}, fates=fates)).verdict == words


@pytest.mark.parametrize(("lethal", "dying"), [(False, 0), (True, 5)])
def test_only_lethal_attacks_kill(lethal, dying):
    fight = lined_up([CANNON], [fighter()])
    tally = forecast(fight, 5, tactics="plain", lethal=lethal)
    assert (tally.wins, tally.rounds) == ({Side.HEROES: 5}, {1: 5})
    assert [tally.fates[who] for who in fight.order] == [(0, 0, 0), (5, 5, dying)]


def test_a_fight_nobody_can_win_is_a_draw_after_100_rounds():
    tally = forecast(lined_up([WALL], [WALL]), 2, tactics="plain")
    assert (tally.draw.value, tally.rounds, tally.actions) == (1, {100: 2}, 400)


def test_a_running_fight_goes_on_from_where_it_stands_and_never_waits_for_real_dice():
    fight = begun([WALL], [WALL, fighter("Down")])
    wall, _, down = fight.order
    fight = after(
        fight,
        NextRound(),
        NextRound(),
        Harm(targets=(down,), meter="stun", amount=99),
        SetWound(who=wall, wound=Wound.WOUNDED),
    )
    rules = replace(fight.rules, initiative_every_round=True)
    tally = forecast(replace(fight, table=TableSettings(always_ask=True), rules=rules), 1, tactics="plain")
    assert (tally.rounds, tally.actions) == ({100: 1}, 200)
    assert down not in tally.fates
    assert tally.fates[wall] == (0, 0, 0)


def test_there_must_be_a_contest():
    with pytest.raises(Refused, match="two sides"):
        forecast(lined_up([WALL], []), 1)
    with pytest.raises(Refused, match="over"):
        forecast(after(begun([WALL], [WALL]), Finish()), 1)


def test_the_caller_can_end_a_long_fight():
    with pytest.raises(OutOfTime):
        Runner(PLAYBOOK, lined_up([WALL], [WALL]), ForecastPlan(), overdue=lambda: True).play(0)


def test_powers_that_were_not_used_are_named_with_the_reason():
    hero = fighter(
        "Ada",
        blast("6d6", "Big"),
        blast("1d6", "Small"),
        power("flight", "2d6", "Wings"),
        power("healing", "2d6", "Salve"),
        blast("2d6", "Bomb", modifiers=[{"key": "explosion"}]),
        power("telepathy", "2d6", "Pry"),
        {"key": "missile-deflection", "name": "Parry"},
        {"key": "shape-shift", "name": "Mask"},
        power("force-field", "1d6", "Shield", protects="pd"),
        skills={"ocv": 9},
    )
    fight = lined_up([hero], [fighter("Bo")])
    unused = report(PLAYBOOK, fight, forecast(fight, 3, tactics="plain")).unused
    assert [(each.name, each.why, each.powers) for each in unused] == [
        ("Ada", WhyUnused.NOT_CHOSEN, ("Small",)),
        ("Ada", WhyUnused.NO_OCCASION, ("Salve", "Bomb", "Parry")),
        ("Ada", WhyUnused.NEEDS_POSITIONS, ("Wings",)),
        ("Ada", WhyUnused.PROMPTED, ("Pry",)),
        ("Ada", WhyUnused.STORY, ("Mask",)),
    ]


def answered(question, fight):
    return question.finished(Runner(PLAYBOOK, fight, ForecastPlan("plain")))


def fair_number(heroes, foes):
    fight = lined_up(heroes, foes)
    (kind,) = kinds_of_thug(PLAYBOOK.system, fight)
    return answered(FairFightInquiry.about(PLAYBOOK.system, fight, kind), fight).best


def test_long_fights_use_up_the_budget_sooner(monkeypatch):
    monkeypatch.setattr(inquiry, "FULL", SampleSize(fights=50, actions=500))
    assert answered(OutcomeInquiry(), lined_up([CANNON], [fighter()])).tally.fights == 50
    assert answered(OutcomeInquiry(), lined_up([WALL], [WALL])).tally.fights == 3


@pytest.mark.parametrize("now", [1, 3, 7])
def test_three_of_a_kind_are_a_fair_fight_for_three_of_the_same(now, monkeypatch):
    monkeypatch.setattr(inquiry, "CLOSER", SampleSize(40, 9999))
    thug = fighter("Thug", blast("3d6"), extra_stun=5)
    assert fair_number([thug] * 3, [thug] * now) == 3


def test_the_search_ends_when_no_number_is_fair(monkeypatch):
    monkeypatch.setattr(inquiry, "CLOSER", SampleSize(2, 9999))
    monkeypatch.setattr(inquiry, "ROUGH", SampleSize(1, 9999))
    giant = fighter("Giant", blast("30d6"), stats={"dex": "30d6"}, skills={"pd": 30})
    assert fair_number([giant], [fighter()]) == inquiry.MOST_THUGS
    assert fair_number([fighter()], [giant] * 2) == 1

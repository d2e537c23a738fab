import pytest
from django.urls import reverse

from encounters.demo import create_demo
from encounters.forecast import runs
from encounters.forecast.runs import ForecastRun
from rules.engine.fight.roster import Join
from rules.engine.fight.rulings import Harm
from rules.engine.fight.state import Side
from rules.engine.forecast import inquiry
from rules.engine.forecast.inquiry import SampleSize
from rules.engine.forecast.playbook import WhyUnused
from rules.engine.forecast.report import report
from rules.engine.forecast.runner import ForecastPlan, Runner
from tests.encounters import in_process
from tests.factories.encounters import EncounterFactory, Sitting
from tests.rules.forecast.casting import PLAYBOOK, blast, fighter

THUG = fighter("Thug", blast("3d6"), extra_stun=5)


@pytest.fixture
def table(campaign, gm, client, monkeypatch):
    """Two against four of the same. The batches are played in this process, to a small budget."""
    monkeypatch.setattr(runs.POOL, "advance", in_process.advance)
    monkeypatch.setattr(runs, "FIRST_SECONDS", 0)
    monkeypatch.setattr(inquiry, "FULL", SampleSize(40, 9999))
    monkeypatch.setattr(inquiry, "CLOSER", SampleSize(40, 9999))
    sitting = Sitting(EncounterFactory(campaign=campaign), gm)
    sitting.play(Join(sheet=THUG, name="<b>Ada</b>", side=Side.HEROES, copies=2))
    sitting.play(Join(sheet=THUG, name="Thug", side=Side.FOES, copies=4, grouped=True, hidden=True))
    client.force_login(gm)
    return sitting


def url(table, name=""):
    return reverse(f"encounters:forecast{name}", args=[table.pk])


def begin(client, table, **plan):
    return client.get(url(table), plan).context["run"].token


def ask(client, table, run, **more):
    return client.post(url(table, "_batch"), {"run": run, **more})


def to_the_end(client, table, run, **more):
    reply = ask(client, table, run, **more)
    while not reply.context["done"]:
        reply = ask(client, table, run, **more | {"sealed": reply.context["sealed"]})
    return reply


@pytest.mark.parametrize("system", ["weghero", "megs"])
def test_a_demo_is_forecast_on_its_board(system, client, gm):
    encounter = create_demo(gm, system)
    client.force_login(gm)
    page = client.get(url(encounter))
    assert "Played on the board" in page.text
    run = page.context["run"]
    tally = Runner(run.playbook, run.fight, run.plan).run(2)
    assert (tally.refused, tally.draw.value) == (0, 0)
    rules = run.playbook.system.board
    ways = {way.name for each in run.fight.present for way in rules.ways(run.fight, each) if way.usual}
    for unused in report(run.playbook, run.fight, tally).unused:
        assert unused.why is not WhyUnused.NEEDS_POSITIONS
        assert ways.isdisjoint(unused.powers)


def test_the_page_speaks_of_no_board_when_there_is_none(client, table):
    assert "Played on the board" not in client.get(url(table)).text


def test_the_page_comes_to_what_one_long_run_gives(client, table):
    revision = table.encounter.revision
    reply = to_the_end(client, table, begin(client, table, seed=7, tactics="plain"))
    tally = Runner(PLAYBOOK, table.fight, ForecastPlan("plain", 7)).run(40)
    found = reply.context["report"]
    assert (found.sides[0].wins, found.rounds) == (tally.win(Side.HEROES), tally.mean_rounds)
    assert "&lt;b&gt;Ada" in reply.text
    assert table.encounter.revision == revision


def test_play_can_go_on_meanwhile_and_the_page_says_so(client, table):
    run = begin(client, table)
    first = ask(client, table, run)
    assert "has changed" not in first.text
    table.play(Harm(targets=(table["Thug 1"],), meter="stun", amount=99))
    later = to_the_end(client, table, run, sealed=first.context["sealed"])
    assert "has changed" in later.text
    assert len(later.context["report"].outlooks) == 6


def test_a_tally_belongs_to_its_run_and_a_run_to_its_encounter(client, table, campaign):
    run = begin(client, table)
    sealed = ask(client, table, run).context["sealed"]
    elsewhere = ForecastRun.begin(EncounterFactory(campaign=campaign), ForecastPlan()).token
    for token, tally in ((begin(client, table, seed=2), sealed), (elsewhere, ""), (run[1:], ""), (run, "x")):
        reply = ask(client, table, token, sealed=tally)
        assert (reply.status_code, reply.text) == (409, runs.EXPIRED)


@pytest.mark.parametrize(("field", "value"), [("seed", "many"), ("seed", "-1"), ("tactics", "bold")])
def test_a_bad_choice_is_marked_and_nothing_runs(client, table, field, value):
    reply = client.get(url(table), {field: value})
    assert list(reply.context["form"].errors) == [field]
    assert "data-inquiry" not in reply.text


def test_with_one_side_the_page_says_what_is_needed(client, table, campaign):
    assert "two sides" in client.get(url(EncounterFactory(campaign=campaign))).text


def test_a_fair_number_is_found_and_can_be_taken(client, table):
    thug = table["Thug 1"]
    reply = to_the_end(client, table, begin(client, table, tactics="plain"), thug=thug)
    assert "2 × Thug" in reply.text
    for count in (2, 2, 5):
        client.post(url(table, "_number"), {"thug": thug, "count": count})
        foes = [each for each in table.fight.present if each.side is Side.FOES]
        assert len(foes) == count
        assert all(each.hidden for each in foes)

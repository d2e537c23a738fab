import os
import signal
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace

from encounters.forecast import machine, pool, process, worker
from encounters.forecast.pool import Pool
from encounters.forecast.worker import Job
from rules.data.megs import built_in_catalogue
from rules.data.megs.heroes import ready_made_heroes
from rules.data.starters import archetypes
from rules.engine.core.refusal import Refused
from rules.engine.forecast import inquiry
from rules.engine.forecast.inquiry import FairFightInquiry, OutcomeInquiry, SampleSize, kinds_of_thug
from rules.engine.forecast.lineup import line_up, set_apart
from rules.engine.forecast.question import Bout
from rules.engine.forecast.rating import Rating
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.forecast.tally import Tally
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.resolving import fight_sheet
from rules.engine.megs.tactics.playbook import MEGS_PLAYBOOK
from tests.rules.forecast.casting import PLAYBOOK, blast, fighter, fighter_of, lined_up

THUG = fighter("Thug", blast("3d6"), extra_stun=5)
DUEL = Job(PLAYBOOK, [lined_up([THUG], [THUG])], ForecastPlan())
FEW = OutcomeInquiry(fights=12)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and sends Unix signals")


def alone(job, question):
    return question.finished(*(Runner(job.playbook, each, job.plan) for each in job.lineups))


def in_batches(workers, job, question, seconds):
    while question.progress < 1:
        question = workers.advance(job, question, seconds)
    return question


def all_ready(workers, size):
    while sum(each.ready for each in workers.workers) < size:
        workers.advance(DUEL, OutcomeInquiry(), 0.05)
    return workers


@pytest.fixture(scope="module")
def pair():
    with closing(Pool(2)) as workers:
        yield workers


@pytest.fixture(scope="module")
def answers():
    """Each kind of question, and each game. The budgets of actions end a sample before its fights do."""
    cast = [fighter_of(each.hero) for each in archetypes(250)]
    megs = [fight_sheet(each.block, built_in_catalogue()) for each in ready_made_heroes().values()]
    on_board = set_apart(line_up(MEGS_PLAYBOOK.system, MegsOptions(), [megs[:1], megs[1:2]]), 20)
    gang = lined_up([THUG] * 3, [THUG])
    fair = FairFightInquiry.about(PLAYBOOK.system, gang, *kinds_of_thug(PLAYBOOK.system, gang))
    duels = [lined_up(cast[:1], [each]) for each in cast[1:3]]
    asked = [
        (DUEL, OutcomeInquiry()),
        (Job(MEGS_PLAYBOOK, [on_board], ForecastPlan(seed=5)), OutcomeInquiry(fights=6)),
        (Job(PLAYBOOK, [gang], ForecastPlan("plain")), fair),
        (Job(PLAYBOOK, duels, ForecastPlan(seed=2)), Rating((0, 0), 4)),
    ]
    with pytest.MonkeyPatch.context() as patch:
        for name, actions in ("FULL", 200), ("ROUGH", 100), ("CLOSER", 400):
            patch.setattr(inquiry, name, SampleSize(99, actions))
        yield [(job, question, alone(job, question)) for job, question in asked]


@pytest.mark.parametrize(("size", "seconds"), [(1, 0.02), (2, 60), (3, 0)])
def test_a_seed_gives_one_result_whatever_the_workers_and_the_batches(answers, pair, size, seconds):
    with closing(Pool(size)) as own:
        workers = all_ready(pair if size == 2 else own, size)
        for job, question, expected in answers:
            assert in_batches(workers, job, question, seconds) == expected
        assert len(workers.workers) == size
        assert all(each.pace for each in workers.workers)


def test_a_command_hands_over_to_workers_only_if_the_job_is_long(monkeypatch):
    monkeypatch.setattr(pool, "_TRIAL_SECONDS", 0)
    with closing(Pool(1)) as workers:
        monkeypatch.setattr(pool, "SMALL_JOB_SECONDS", 1e9)
        assert workers.finish(DUEL, FEW) == alone(DUEL, FEW)
        assert not workers.workers
        monkeypatch.setattr(pool, "SMALL_JOB_SECONDS", 0)
        assert workers.finish(DUEL, FEW) == alone(DUEL, FEW)
        (started,) = workers.workers
        assert started.pipe.poll(60)
        assert workers.finish(DUEL, FEW) == alone(DUEL, FEW)
        assert started.pace
    assert not started.process.is_alive()


def test_a_refusal_counts_only_if_the_question_comes_to_that_fight():
    first, second = islice(FEW.upcoming(), 2)
    for fights, refused in (1, False), (2, True):
        batch = pool._Batch(OutcomeInquiry(fights=fights), 60)
        batch.take({second: Refused("No.")})
        assert not batch.refusal
        batch.take({first: Tally(1)})
        assert (bool(batch.refusal), batch.wants_more) == (refused, False)


def test_a_refusal_reaches_the_page_and_leaves_the_workers_fit_for_more(pair, monkeypatch):
    with pytest.raises(Refused, match="two sides"):
        pair.advance(replace(DUEL, lineups=[lined_up([THUG], [])]), FEW, 0)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "MAX_FIGHT_SECONDS", -1)
        with pytest.raises(Refused, match=worker.TOO_LONG):
            pair.advance(DUEL, FEW, 0)
    assert pair.advance(DUEL, FEW, 60) == alone(DUEL, FEW)


def test_workers_have_low_priority(pair):
    for each in all_ready(pair, 2).workers:
        assert psutil.Process(each.process.pid).nice() >= process.LOW_PRIORITY


@on_linux
def test_a_worker_is_sent_nothing_on_its_standard_input(pair):
    pid = all_ready(pair, 1).workers[0].process.pid
    workers, ours = (Path(f"/proc/{each}/fd/0").readlink() for each in (pid, "self"))
    assert workers in (Path("/dev/null"), ours)


def test_a_killed_workers_fights_are_played_again(pair, monkeypatch):
    victim = all_ready(pair, 2).workers[0]
    ask = victim.ask
    monkeypatch.setattr(victim, "ask", lambda *asked: (victim.process.kill(), ask(*asked)))
    assert pair.advance(DUEL, FEW, 60) == alone(DUEL, FEW)
    assert victim not in all_ready(pair, 2).workers


def test_it_makes_do_when_the_system_allows_no_more_processes(pair, monkeypatch):
    def refuse(playbook):
        raise BlockingIOError

    all_ready(pair, 2)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "WorkerProcess", refuse)
        patch.setattr(pair, "_size", 3)
        assert pair.advance(DUEL, FEW, 60) == alone(DUEL, FEW)


class Fatal(Bout, frozen=True):
    def __reduce__(self):
        return os._exit, (1,)


def test_a_fight_that_ends_every_worker_is_given_up_on():
    question = SimpleNamespace(progress=0, upcoming=lambda: iter([Fatal(0)]))
    with closing(Pool(1)) as workers, pytest.raises(Refused, match="no answer"):
        workers.advance(DUEL, question, 0)


@on_linux
@pytest.mark.parametrize("name", ["small", "more than a pipe holds" * 100_000], ids=["reading", "writing"])
def test_a_stuck_worker_is_stopped_at_the_deadline_and_replaced(pair, monkeypatch, name):
    stuck = [each.process for each in all_ready(pair, 1).workers]
    for each in stuck:
        os.kill(each.pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "DEADLINE_SECONDS", 0.1)
        with pytest.raises(Refused, match="no answer"):
            pair.advance(replace(DUEL, plan=ForecastPlan(name)), FEW, 0)
    assert not any(each.is_alive() for each in stuck)
    assert pair.advance(DUEL, FEW, 60) == alone(DUEL, FEW)


def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(worker.signal, "signal", lambda *_: None)
    monkeypatch.setattr(worker, "_end_with_the_parent", lambda: None)
    monkeypatch.setattr(worker, "collect_seldom", lambda: None)
    waits = []
    worker.serve(SimpleNamespace(send=lambda _: None, poll=waits.append), PLAYBOOK)
    assert waits == [120]


def test_a_third_forecast_is_told_to_wait_and_holds_no_thread():
    workers = Pool()
    for _ in range(pool.MOST_WAITING):
        workers._places.acquire()
    assert workers.advance(DUEL, FEW, 0) is None


def test_the_worker_of_every_game_loads_no_django():
    from encounters.systems import TRACKER_PLUGINS

    games = (type(game.playbook).__module__ for game in TRACKER_PLUGINS.values())
    modules = ", ".join(["weghero_site.cli", pool.__name__, *games])
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'django' not in sys.modules"], check=True
    )


PARENT = """
import threading, time
from tests.rules.forecast.casting import *
from encounters.forecast import pool, worker
from rules.engine.forecast.inquiry import OutcomeInquiry

def announce():
    while len(workers.workers) < 2:
        time.sleep(0.01)
    time.sleep(0.1)
    print(*(each.process.pid for each in workers.workers), flush=True)

walls, workers = [fighter(skills={"pd": 30})] * 2, pool.Pool(2)
threading.Thread(target=announce, daemon=True).start()
try:
    workers.advance(worker.Job(PLAYBOOK, [lined_up(walls, walls)], ForecastPlan()), OutcomeInquiry(), 600)
except KeyboardInterrupt:
    pass
"""


@on_linux
@pytest.mark.parametrize("how", ["killed", "Ctrl+C"])
def test_busy_and_starting_workers_end_quietly_with_their_parent(how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], start_new_session=True, **pipes) as parent:
        pids = list(map(int, parent.stdout.readline().split()))
        assert [psutil.pid_exists(pid) for pid in pids] == [True, True]
        if how == "killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The workers hold these pipes too, so they close only when the last has ended.
        assert parent.communicate(timeout=60) == (b"", b"")


GB = 2**30


@pytest.mark.parametrize(
    ("files", "free", "room"),
    [
        ({}, 64 * GB, 32),
        ({}, 3 * GB, 10),
        ({}, 0, 1),
        ({"cpu.max": "max 100000", "memory.max": "max", "memory.current": "5"}, 64 * GB, 32),
        ({"cpu.max": "250000 100000"}, 64 * GB, 3),
        ({"system.slice/cpu.max": "400000 100000"}, 64 * GB, 4),
        ({"system.slice/weghero.service/cpu.max": "50000 100000"}, 64 * GB, 1),
        ({"memory.max": 2 * GB, "memory.current": GB}, 64 * GB, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64 * GB, 32),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 64 * GB, 2),
        ({"memory/memory.limit_in_bytes": GB, "memory/memory.usage_in_bytes": 0}, 64 * GB, 3),
    ],
)
def test_there_is_a_worker_for_each_core_that_may_be_used_while_memory_lasts(
    files, free, room, tmp_path, monkeypatch
):
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda me: range(32), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    written = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (written | {"proc/self/cgroup": "0::/system.slice/weghero.service"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert machine.room_for_workers(tmp_path) == room

"""What a simulated attack and a whole fight cost, what a board adds, and how a forecast slows the tracker.

Run `python -m benchmarks.forecast`. It exits with 1 if any misses its goal.
"""

import json
import random
import re
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from statistics import median
from time import process_time

from benchmarks.cores import gains_from_the_cores
from benchmarks.served import Tab, serving
from encounters.forecast.worker import Job, collect_seldom
from rules.data import built_in_catalogue, megs
from rules.data.megs.heroes import ready_made_heroes
from rules.data.starters import archetypes
from rules.engine.fight.command import Command
from rules.engine.fight.play import apply, sides_standing
from rules.engine.fight.rolls import Dice
from rules.engine.fight.state import AnyFight
from rules.engine.fight.turns import Start
from rules.engine.forecast.inquiry import FULL
from rules.engine.forecast.lineup import line_up, set_apart
from rules.engine.forecast.playbook import PLAIN, AnyPlaybook
from rules.engine.forecast.runner import ForecastPlan, Runner
from rules.engine.forecast.tally import Tally
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.resolving import fight_sheet
from rules.engine.megs.tactics.playbook import MEGS_PLAYBOOK
from rules.engine.weghero.fighter import FightRules
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.herofile import load_hero
from rules.engine.weghero.tactics.playbook import WEG_HERO_PLAYBOOK as PLAYBOOK
from tests.journeys.server import ROOT, Server

ATTACK_GOAL, BOARD_GOAL, TRACKER_GOAL = 25, 2.4, 2
FIGHT_GOAL, FIGHT_ON_A_BOARD_GOAL = 2500, 6000
APART, FIGHTS = 20, 100
RUNS = 15


def duels() -> Iterator[AnyFight]:
    for line in (ROOT / "tests/cases/forecast.jsonl").read_text(encoding="utf-8").splitlines():
        heroes = [load_hero(side) for side in json.loads(line)["sides"]]
        sides = [[appraise(hero, built_in_catalogue()).fighter] for hero in heroes]
        yield line_up(PLAYBOOK.system, heroes[0].campaign.fight_rules, sides)


def seconds_each(work: Callable[[], int]) -> float:
    """`work` says how many things it did."""
    start = process_time()
    count = work()
    return (process_time() - start) / count


def sixteen_dice(times: int = 10_000) -> int:
    randint = random.randint
    for _ in range(16 * times):
        randint(1, 6)
    return times


def attacks_of(fight: AnyFight) -> list[tuple[AnyFight, Command]]:
    """Every attack of 40 fights by the plain tactics, each with the fight as it then stood."""
    rng, plain, found = random.Random(1), PLAYBOOK.tactics[PLAIN](), []
    for _ in range(40):
        now = apply(PLAYBOOK.system, fight, Start(), Dice(rng)).fight
        while len(sides_standing(PLAYBOOK.system, now)) > 1:
            (attack,) = plain.act(now, now.combatants[now.clock.actor])
            found.append((now, attack))
            now = apply(PLAYBOOK.system, now, attack, Dice(rng)).fight
    return found


def simulated_attack() -> float:
    runners = [Runner(PLAYBOOK, fight, ForecastPlan(PLAIN)) for fight in duels()]
    attacks, rng = [each for fight in duels() for each in attacks_of(fight)], random.Random(1)

    def applied() -> int:
        for fight, attack in attacks:
            apply(PLAYBOOK.system, fight, attack, Dice(rng))
        return len(attacks)

    def forecast() -> int:
        return sum(runner.run(40).actions for runner in runners)

    runs = [[seconds_each(work) for work in (sixteen_dice, applied, forecast)] for _ in range(RUNS)]
    dice, alone, whole = (1e6 * median(column) for column in zip(*runs, strict=True))
    print(f"Sixteen calls of randint:        {dice:6.1f} µs")
    print(f"An attack through apply:         {alone:6.1f} µs, {alone / dice:4.1f}× (goal: {ATTACK_GOAL}×)")
    print(f"With tactics, initiative, tally: {whole:6.1f} µs, {whole / dice:4.1f}×")
    return alone / dice


def four_against_four() -> AnyFight:
    sheets = [appraise(each.hero, built_in_catalogue()).fighter for each in archetypes(250)]
    return line_up(PLAYBOOK.system, FightRules(), [sheets[:4], sheets[4:8]])


def megs_three_against_three() -> AnyFight:
    sheets = [fight_sheet(each.block, megs.built_in_catalogue()) for each in ready_made_heroes().values()]
    return line_up(MEGS_PLAYBOOK.system, MegsOptions(), [sheets[:3], sheets[3:6]])


def whole_forecast(playbook: AnyPlaybook, fight: AnyFight) -> tuple[int, float, float]:
    """The fights played, and the mean seconds of one and of sixteen dice, which take turns."""
    runner, tally, playing, dice = Runner(playbook, fight, ForecastPlan()), Tally(), 0.0, 0.0
    while FULL.spent(tally) < 1:
        start = process_time()
        tally += runner.play(tally.fights)
        playing += process_time() - start
        dice += seconds_each(lambda: sixteen_dice(100))
    return tally.fights, playing / tally.fights, dice / tally.fights


def cost_of_a_fight(label: str, playbook: AnyPlaybook, fight: AnyFight, goal: int) -> float:
    """In a new process, set up as a forecast's worker is, so that every cache starts cold."""
    with ProcessPoolExecutor(1, initializer=collect_seldom, max_tasks_per_child=1) as process:
        fights, each, dice = process.submit(whole_forecast, playbook, fight).result()
    print(f"{label:32} {1e3 * each:6.1f} ms, {each / dice:,.0f}× over {fights:,} fights (goal: {goal:,}×)")
    return each / dice


def cost_of_a_board(fight: AnyFight) -> float:
    """The two kinds of fight take turns, and share cached odds."""
    runners = [Runner(PLAYBOOK, each, ForecastPlan()) for each in (fight, set_apart(fight, APART))]
    seconds = [0.0, 0.0]
    for number in range(FIGHTS):
        for place, runner in enumerate(runners):
            start = process_time()
            runner.play(number)
            seconds[place] += process_time() - start
    without, on_board = (1e3 * each / FIGHTS for each in seconds)
    print(f"Four against four, no board:     {without:6.1f} ms")
    ratio = f"{on_board / without:4.2f}× (goal: {BOARD_GOAL}×)"
    print(f"On a board, {APART} m apart:          {on_board:6.1f} ms, {ratio}")
    return on_board / without


@contextmanager
def forecasting(tab: Tab, path: str) -> Iterator[None]:
    """Asks for batch after batch, as the page does."""
    run = re.search(r'name="run" value="([^"]+)"', tab.get(path).text)[1]
    stop = threading.Event()

    def batch(sealed: str) -> str:
        reply = tab.post(f"{path}batch/", {"run": run, "sealed": sealed})
        more = re.search(r'data-more\s+data-sealed="([^"]+)"', reply.text)
        return more[1] if more else ""

    def go_on(sealed: str) -> None:
        while not stop.is_set():
            sealed = batch(sealed)

    thread = threading.Thread(target=go_on, args=[batch("")])
    thread.start()
    try:
        yield
        if not thread.is_alive():
            sys.exit("The forecast stopped before the attacks were over.")
    finally:
        stop.set()
        thread.join()


def tracker_slowdown(server: Server) -> float:
    """In the demo's fight. Each attack is undone, so that all are the same one."""
    from encounters.demo import create_demo
    from weghero_site.accounts.models import User

    gm = User.objects.create_user("GM")
    encounter, tab = create_demo(gm), Tab(server, gm)
    path = encounter.get_absolute_url()

    def post(do: str) -> float:
        encounter.refresh_from_db()
        return tab.post(f"{path}command/", {"do": do, "turn": encounter.turn}).seconds

    def attacks() -> list[float]:
        return [(post("act"), post("undo"))[0] for _ in range(20)]

    post("act")  # starts the fight
    attacks()
    if '"ocv"' not in encounter.entries.latest("number").story:
        sys.exit("The turn's usual action is no longer an attack.")
    quiet, busy = [], []
    for _ in range(6):
        quiet += attacks()
        with forecasting(Tab(server, gm), f"{path}forecast/"):
            busy += attacks()
    slowdown = median(busy) / median(quiet)
    print(f"An attack in the tracker:        {1e3 * median(quiet):6.1f} ms")
    ratio = f"{slowdown:4.2f}× (goal: {TRACKER_GOAL}×)"
    print(f"While a forecast runs:           {1e3 * median(busy):6.1f} ms, {ratio}")
    return slowdown


def main() -> int:
    fight, trios = four_against_four(), set_apart(megs_three_against_three(), APART)
    missed = [simulated_attack() > ATTACK_GOAL, cost_of_a_board(fight) > BOARD_GOAL]
    for label, playbook, each, goal in (
        ("A whole forecast's mean fight:", PLAYBOOK, fight, FIGHT_GOAL),
        ("The same on a board:", PLAYBOOK, set_apart(fight, APART), FIGHT_ON_A_BOARD_GOAL),
        ("MEGS, three a side on a board:", MEGS_PLAYBOOK, trios, FIGHT_ON_A_BOARD_GOAL),
    ):
        missed.append(cost_of_a_fight(label, playbook, each, goal) > goal)
    missed.append(not gains_from_the_cores(Job(PLAYBOOK, [fight], ForecastPlan())))
    with serving() as server:
        missed.append(tracker_slowdown(server) > TRACKER_GOAL)
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())

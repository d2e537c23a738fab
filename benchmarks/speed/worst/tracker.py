"""Every kind of tracker request, in a fight with heavy sheets, from joining it to its summary."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

import msgspec

from benchmarks.served import Failed, Fields, Reply, Tab
from benchmarks.speed.pages import HTMX, Tracker
from benchmarks.speed.scenes import Table
from benchmarks.speed.worst.casts import GROUP, Case, cases, prepare, usual_cases
from benchmarks.speed.worst.timing import Timing
from characters.models import Hero
from encounters.access import Visitor
from encounters.models import Screen
from encounters.storage.journal import Journal, write
from encounters.storage.reading import fight_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.choices import action_key
from rules.engine.fight.command import Command
from rules.engine.fight.limits import MAX_NUMBER
from rules.engine.fight.menu import ActionOption
from rules.engine.fight.seat import GM
from rules.engine.fight.state import MAX_ACTIONS, MAX_COMBATANTS
from rules.engine.fight.turns import Declare, Finish, NextRound, Skip
from tests.journeys.server import Server

Step = tuple[str, Reply]
TAKEN = 2  # of the actions on offer, besides the first


def timings(server: Server, words: str) -> Iterator[Timing]:
    warm_up(server)
    for case in cases() if words else usual_cases():
        if words in f"{case}, {case.cast}":
            for kind, reply in HeavyFight(server, case).steps():
                yield Timing(f"{kind}, with {case.cast}", str(case), reply.seconds)


def warm_up(server: Server) -> None:
    """A process's first page imports modules and reads the rules, whatever the sheets."""
    at = Table()
    page = Tracker(Tab(server, at.gm), at.fight(at.twelve()).get_absolute_url())
    page.skip()


class HeavyFight:
    """No request is sent twice, so each request finds the caches as play leaves them."""

    def __init__(self, server: Server, case: Case) -> None:
        at, self.encounter, self.heroes = prepare(case)
        self.gm, self.player = Tab(server, at.gm), Tab(server, at.players[0])
        self.path = self.encounter.get_absolute_url()
        self.tv = Screen.objects.create(campaign=at.campaign).get_absolute_url()
        self.copies = MAX_COMBATANTS - 1 if case.cast == GROUP else 1
        self.as_gm, self.declares = Visitor(at.gm, gm=True), at.campaign.system == "weghero"

    def steps(self) -> Iterator[Step]:
        hero, *others = self.heroes
        yield "Joining", self._send(do="add", initiative=str(MAX_NUMBER), **{f"hero-{hero.pk}": "on"})
        yield from self._join(others)
        yield "The GM’s page", self.gm.get(self.path)
        yield "Starting", self._send(do="act")
        fight = fight_of(self.encounter)
        who = next(each.id for each in fight.present if each.source == hero.reference)
        self.foes = [each.id for each in fight.present if each.id != who]
        if fight.clock.actor != who:
            raise Failed(f"{hero.name} is not the first to act.")
        yield from self._pages()
        for dialog in ("add", f"who:{who}", f"effect:{who}"):
            yield "A dialog", self._look("live", {"dialog": dialog})
        if self.declares:
            yield "Declaring actions", self._press(Declare(who=who, actions=MAX_ACTIONS))
        options = _one_of_each(TRACKER_PLUGINS[self.encounter.system].menu.options(fight, who, GM))
        for option in options:
            yield "An action’s form", self._look("live", self._plan(option))
        attacks = [each for each in options if each.aims == "foe"]
        for option in attacks[: 1 + TAKEN]:
            yield from self._attack(option)
        yield from self._round_of(attacks[0])
        yield "The end of a round", self._press(NextRound())
        yield "Ending the fight", self._press(Finish())
        yield "The summary", self.gm.get(f"{self.path}summary/")
        yield "The log as text", self.gm.get(f"{self.path}log.txt")

    def _join(self, heroes: list[Hero]) -> Iterator[Step]:
        """All at once, or as many at once as may be. Being told to add fewer is timed too."""
        while heroes:
            for count in range(len(heroes), 0, -1):
                fields = {f"hero-{each.pk}": str(self.copies) for each in heroes[:count]}
                reply = self._send(ok=(200, 409) if count > 1 else (200,), do="add", grouped="on", **fields)
                yield "Joining", reply
                if reply.status == 200:
                    break
            heroes = heroes[count:]

    def _pages(self) -> Iterator[Step]:
        yield "The GM’s page", self.gm.get(self.path)
        yield "A player’s page", self.player.get(self.path)
        yield "The TV", self.gm.get(self.tv)

    def _attack(self, option: ActionOption) -> Iterator[Step]:
        """It is aimed at everyone, if it can be. In the end it is undone, so the next finds them standing."""
        plan, head = self._plan(option) | {"plan-advice": "on"}, self.encounter.head
        yield "Odds and advice", self._look("live", plan)
        for part in ("odds", "advice"):
            yield "Slow odds and advice", self._look("odds", plan | {"part": part})
        yield from self._act("An attack", plan)
        if self.encounter.head == head:
            return
        yield from self._pages()
        yield "Undo", self._send(do="undo")
        yield "Redo", self._send(do="redo")
        yield "The end of a round", self._press(NextRound())
        yield "Strike out", self._send(ok=(200, 409), do="strike", entry=str(head + 1))
        while self.encounter.head > head:
            yield "Undo", self._send(do="undo")

    def _round_of(self, option: ActionOption) -> Iterator[Step]:
        """The same attack with every action, while the others skip, until the log is full of it."""
        who = fight_of(self.encounter).clock.actor
        for _ in range(MAX_ACTIONS):
            fight = fight_of(self.encounter)
            if fight.clock.pass_no == 1 and fight.clock.actor != who and self.declares:
                self._pass_until(who)
            elif fight.clock.actor != who:
                break
            yield from self._act("A round of attacks", self._plan(option))
        yield from self._pages()

    def _pass_until(self, who: str) -> None:
        def skip(journal: Journal) -> None:
            while (actor := journal.fight.clock.actor) not in (who, "") and journal.fight.clock.pass_no == 1:
                journal.play(Skip(who=actor), turn=journal.encounter.turn)

        self.encounter = write(self.encounter.pk, self.as_gm, skip).encounter

    def _act(self, kind: str, plan: Fields) -> Iterator[Step]:
        """An attack that is too large is refused, and that is timed too."""
        yield kind, self._send(ok=(200, 409), do="act", **plan)
        while self.encounter.pause:
            yield kind, self._send(do="resume")

    def _plan(self, option: ActionOption) -> dict[str, str | list[str]]:
        return {
            "plan-for": action_key(fight_of(self.encounter)),
            "plan-option": option.key,
            "plan-foe": self.foes,
        }

    def _look(self, address: str, fields: Fields) -> Reply:
        return self.gm.get(f"{self.path}{address}/?{urlencode(fields, doseq=True)}", HTMX)

    def _press(self, command: Command) -> Reply:
        return self._send(press=msgspec.json.encode(command).decode())

    def _send(self, ok: tuple[int, ...] = (200,), **fields: str | list[str]) -> Reply:
        reply = self.gm.post(f"{self.path}command/", {"turn": self.encounter.turn, **fields}, HTMX, ok)
        self.encounter.refresh_from_db()
        return reply


def _one_of_each(options: list[ActionOption]) -> list[ActionOption]:
    """Of those under one rule that begin alike, such as a hundred blasts, the first."""
    firsts: dict[tuple[str, str, str], ActionOption] = {}
    for option in options:
        firsts.setdefault((option.rule, option.verb, re.split(r"[/\d]", option.key)[0]), option)
    return list(firsts.values())

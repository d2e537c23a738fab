"""The GM's call for a roll: asking, answering, and closing it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from characters.models import Hero
from encounters.access import Visitor
from encounters.campaign_log import reading
from encounters.campaign_log.kinds.called import MAX_ASKED, AskedHero, CalledRoll
from encounters.campaign_log.reading import SeenEntry
from encounters.campaign_log.visit import TableVisit
from encounters.campaign_log.writing import LockedLog
from encounters.rolls.cast import RollingCharacter
from encounters.rolls.fields import GO, RollFields
from encounters.systems import TRACKER_PLUGINS
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused
from rules.engine.fight.checks import CheckTerms, Trait

MAX_OPEN_CALLS = 5
IN_SECRET = "secret"
STALE = "That control is out of date. Reload the page."


class CallForm(RollFields):
    lasting = ("trait",)

    def __init__(self, visit: TableVisit) -> None:
        super().__init__(TRACKER_PLUGINS[visit.campaign.system], "ask-", visit.data, visit.problem)
        self.campaign, self.party = visit.campaign, visit.rolling(_party(visit))

    @cached_property
    def traits(self) -> dict[str, Trait]:
        traits = self.game.askable_traits(self.campaign, [each.roller for each in self.party])
        return {each.name: each for each in traits}

    @property
    def picked(self) -> list[str]:
        return [] if self._sent else self.data.getlist(f"{self.prefix}hero")

    def asked(self) -> list[RollingCharacter]:
        """With nobody picked, it is everyone."""
        asked = [each for each in self.party if not self.picked or _value(each) in self.picked]
        if not asked:
            raise Refused("There is nobody in the party to ask.")
        if len(asked) > MAX_ASKED:
            raise Refused(f"One call asks up to {MAX_ASKED} heroes. Pick some of them.")
        return asked

    def values(self) -> dict[str, Any]:
        self.after_sending()
        trait = self.traits.get(self.given("trait")) or next(iter(self.traits.values()))
        chances: dict[str, str] = {}
        with self.previewing():
            terms = CheckTerms(trait, self.difficulty())
            for each in self.party[:MAX_ASKED]:
                prospect = self.rules.prospect(each.roller, terms)
                chances[_value(each)] = prospect.code if prospect.chance is None else percent(prospect.chance)
        options = {name: name for name in self.traits}
        return {
            "form": self,
            "main": [
                self.field("trait", "Ask for", value=trait.name, options=options),
                self.difficulty_field(),
            ],
            "heroes": [
                (_value(each), each.speaker.name, chances.get(_value(each), "")) for each in self.party
            ],
            "hidden": bool(self.given("hidden")),
        }


class AnswerForm(RollFields):
    def __init__(self, visit: TableVisit, key: str, place: int) -> None:
        game = TRACKER_PLUGINS[visit.campaign.system]
        super().__init__(game, f"answer-{key}-{place}-", visit.data, visit.problem)

    def values(self, call: CalledRoll, character: RollingCharacter) -> dict[str, Any]:
        """`call` is as the reader sees it, so a secret difficulty gives no odds."""
        values: dict[str, Any] = {"form": self, "name": character.speaker.name}
        prospect = None
        with self.previewing():
            terms = replace(self.terms(character, call.trait), difficulty=call.difficulty)
            prospect = values["prospect"] = self.rules.prospect(character.roller, terms)
            values["chance"] = "" if prospect.chance is None else percent(prospect.chance)
        return values | {
            "more": [*self.adjusting_fields(character), self.total_field(prospect.hand if prospect else None)]
        }


def _party(visit: TableVisit) -> list[Hero]:
    return [hero for hero in visit.heroes if not hero.gms_own]


def _value(character: RollingCharacter) -> str:
    return str(character.hero.pk) if character.hero else ""


def _open_calls(visit: TableVisit) -> list[tuple[SeenEntry, CalledRoll]]:
    """Oldest first."""
    entries = reading.waiting(visit.campaign.pk, visit.reader)[::-1]
    return [(each, each.data) for each in entries if isinstance(each.data, CalledRoll)]


def ask(log: LockedLog, visit: TableVisit) -> None:
    if TRACKER_PLUGINS[visit.campaign.system].check_rules is None:
        raise Refused("This game has no rolls between fights.")
    form = CallForm(visit)
    with form.refusing():
        asked, difficulty, trait = form.asked(), form.difficulty(), form.traits.get(form.given("trait"))
        if trait is None:
            raise Refused("Nobody in the party has that any more.", "trait")
        secret, hidden = form.given(GO) == IN_SECRET, bool(form.given("hidden"))
        if hidden and difficulty is None:
            raise Refused("Give the difficulty that is to be secret.", "difficulty")
        if not secret and len(_open_calls(visit)) >= MAX_OPEN_CALLS:
            raise Refused(f"{MAX_OPEN_CALLS} calls for a roll are still open. Close one first.")
        plain, by = RollFields(form.game, "", QueryDict(), None), Visitor(visit.member.user, gm=True)
        answers = tuple(
            AskedHero(each.speaker, plain.attempt(each, CheckTerms(trait, difficulty), by), by_gm=True)
            if secret
            else AskedHero(each.speaker)
            for each in asked
        )
    log.add(CalledRoll(trait, answers, difficulty, hidden), secret=secret)


def answer(log: LockedLog, visit: TableVisit) -> None:
    entry, call = log.find(visit.data.get("call", ""), CalledRoll)
    place = next((at for at in range(len(call.asked)) if str(at) == visit.data.get("place")), None)
    if place is None:
        raise Refused(STALE)
    asked = call.asked[place]
    heroes = [hero for hero in visit.heroes if hero.reference == asked.who.source]
    if not heroes:
        raise Refused(f"You cannot roll for {asked.who.name}.")
    if asked.attempt:
        raise Refused(f"{asked.who.name} has already rolled {call.trait.name}, and that roll stands.")
    if call.closed:
        raise Refused(f"The GM has closed the call for {call.trait.name}.")
    (character,), form = visit.rolling(heroes), AnswerForm(visit, entry.key, place)
    with form.refusing():
        terms = replace(form.terms(character, call.trait), difficulty=call.difficulty)
        attempt = form.attempt(character, terms, Visitor(visit.member.user, gm=visit.reader.gm))
    answered = replace(asked, attempt=attempt, by_gm=visit.reader.gm)
    log.change(entry, replace(call, asked=(*call.asked[:place], answered, *call.asked[place + 1 :])))


def change(log: LockedLog, visit: TableVisit) -> None:
    entry, call = log.find(visit.data.get("call", ""), CalledRoll)
    changes = {
        "close": replace(call, closed=True),
        "reopen": replace(call, closed=False),
        "tell": replace(call, secret_difficulty=False),
    }
    changed = changes.get(visit.data.get("do", ""))
    if changed is None:
        raise Refused(STALE)
    if changed.waiting() and not call.waiting() and len(_open_calls(visit)) >= MAX_OPEN_CALLS:
        raise Refused(f"{MAX_OPEN_CALLS} calls for a roll are still open. Close one first.")
    log.change(entry, changed)


def asking_values(visit: TableVisit) -> dict[str, Any] | None:
    if visit.reader.gm and TRACKER_PLUGINS[visit.campaign.system].check_rules and _party(visit):
        return CallForm(visit).values()
    return None


def answering_values(visit: TableVisit) -> dict[str, Any] | None:
    """A player has the calls that want their heroes. The GM has every open one."""
    calls = _open_calls(visit) if TRACKER_PLUGINS[visit.campaign.system].check_rules else []
    wanted = {each.who.source for _, call in calls for each in call.asked if each.attempt is None}
    heroes: Sequence[Hero] = [hero for hero in visit.heroes if hero.reference in wanted]
    characters, cards = {each.speaker.source: each for each in visit.rolling(heroes)}, []
    for entry, call in calls:
        answers = [
            AnswerForm(visit, entry.key, place).values(call, characters[each.who.source]) | {"place": place}
            for place, each in enumerate(call.asked)
            if each.attempt is None and each.who.source in characters
        ]
        if answers or visit.reader.gm:
            cards.append({"key": entry.key, "call": call, "answers": answers})
    return {"calls": cards} if cards else None

"""How far someone has got. It is all in the address, so Back and reload work, and nothing is stored."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle

from django.http import QueryDict
from django.urls import reverse
from msgspec.structs import replace

from characters.heroes.forms import HeroHome
from rules.engine.core.limits import MAX_NAME
from rules.engine.weghero.guide.building import VILLAIN_LEVELS, build, build_villain, chosen_name
from rules.engine.weghero.guide.questions import Answers, Card, Question, questions, random_answers
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.options import Options
from rules.systems.weghero.store import current_catalogue

SEED_DIGITS = 6
_NAME_TRIES = 5
_DANGERS = ("thug", "hood", "skull", "demon", "dragon")  # emblems, from the least
_LABELS = {
    "place": "Built for",
    "level": "Danger",
    "style": "Fights",
    "theme": "Powers",
    "travel": "Gets about",
    "life": "Out of costume",
    "trouble": "Haunted by",
}


@dataclass(frozen=True)
class Step:
    question: Question
    chosen: Card | None

    @property
    def label(self) -> str:
        return _LABELS[self.question.key]


def new_seed() -> int:
    return secrets.randbelow(10**SEED_DIGITS)


class Progress:
    """An answer that is not on offer counts as not given, so its question is asked again."""

    def __init__(self, places: Mapping[str, HeroHome], given: QueryDict) -> None:
        self.places, self.given = places, given
        self.place = places.get(given.get("place", ""))
        self.name = given.get("name", "").replace("\0", "")[:MAX_NAME]
        seed = given.get("seed", "")[:SEED_DIGITS]
        self.seed = int(seed) if seed.isdecimal() else new_seed()
        self.villain = bool(self.place and self.place.gms_own)

    @cached_property
    def catalogue(self) -> Catalogue:
        return current_catalogue(self.place.campaign.pk if self.place and self.place.campaign else None)

    @cached_property
    def steps(self) -> list[Step]:
        asked = [_where(self.places)]
        if self.place:
            asked += [_how_dangerous()] * self.villain
            about = questions(self.catalogue, self.place.options)
            asked += [each for each in about if not (self.villain and each.key == "trouble")]
        return [
            Step(each, next((card for card in each.cards if card.key == self.given.get(each.key)), None))
            for each in asked
        ]

    @property
    def answers(self) -> dict[str, str]:
        return {step.question.key: step.chosen.key for step in self.steps if step.chosen}

    @property
    def unanswered(self) -> Step | None:
        return next((step for step in self.steps if not step.chosen), None)

    def address(self, **changes: str | int) -> str:
        query = {**self.answers, "name": self.name, "seed": self.seed, **changes}
        return reverse("characters:guided_start", query={k: v for k, v in query.items() if v != ""})

    def surprise_address(self, place: HeroHome) -> str:
        """Every answer at random, but for where the character plays and how dangerous a villain is."""
        seed = new_seed()
        drawn = random_answers(seed, self.catalogue, place.options)
        return self.address(seed=seed, **{key: getattr(drawn, key) for key in Answers.__struct_fields__})

    def renamed_address(self, place: HeroHome) -> str:
        """A theme has few names, so the next seed may well draw the same one."""
        was = self._name(place, "", self.seed)
        seeds = [(self.seed + n) % 10**SEED_DIGITS for n in range(1, _NAME_TRIES + 1)]
        seed = next((each for each in seeds if self._name(place, "", each) != was), self.seed)
        return self.address(name="", seed=seed)

    def document(self, place: HeroHome, name: str = "") -> Hero:
        level = int(self.answers["level"]) if self.villain else None
        built = _built(self._about_them, level, self.catalogue, place.options)
        return replace(built, name=self._name(place, name, self.seed))

    @property
    def _about_them(self) -> Answers:
        given = self.answers
        return Answers(**{key: given.get(key, "") for key in Answers.__struct_fields__})

    def _name(self, place: HeroHome, typed: str, seed: int) -> str:
        return chosen_name(self._about_them, typed, self.catalogue, place.options, seed, self.villain)


@lru_cache(maxsize=8)
def _built(answers: Answers, villains_level: int | None, catalogue: Catalogue, options: Options) -> Hero:
    """Building is slow, and the same character is wanted for each look, each new name, and to be stored."""
    if villains_level is None:
        return build(answers, "", catalogue, options)
    return build_villain(answers, "", villains_level, catalogue, options)


def _where(places: Mapping[str, HeroHome]) -> Question:
    def card(place: HeroHome) -> Card:
        if place.gms_own:
            return Card(place.key, place.label, "A villain, whom your players cannot see.", "wanted-poster")
        if place.campaign:
            return Card(place.key, place.label, "A hero who keeps to this campaign’s limits.", "sworn-oath")
        return Card(place.key, place.label, "You can move them into a campaign later.", "rolling-dice")

    return Question("place", "Where will they play?", tuple(map(card, places.values())))


def _how_dangerous() -> Question:
    levels = zip(VILLAIN_LEVELS.items(), cycle(_DANGERS))
    cards = (
        Card(str(points), words, f"About {points} points.", emblem) for (points, words), emblem in levels
    )
    return Question("level", "How dangerous are they?", tuple(cards))

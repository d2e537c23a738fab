"""What the forms for rolls share. They are redrawn as they are filled in, to show the odds."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import SystemRandom

from django.http import QueryDict
from msgspec.structs import replace

from encounters.access import Visitor
from encounters.campaign_log.kinds.rolled import Attempt
from encounters.rolls.cast import RollingCharacter
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.core.limits import MAX_POINTS
from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight.checks import OWN_ROLL, CheckRules, CheckTerms, Difficulty, Rival, Trait
from rules.engine.fight.rolls import MAX_TYPED, Dice, DiceSpec

MAX_TYPED_TEXT = 20
GO = "go"  # the name of the button that sends a form


@dataclass(frozen=True, slots=True)
class DrawnField:
    name: str
    label: str
    value: str = ""
    hint: str = ""
    options: Mapping[str, str] | None = None  # for a list: labels by value
    suggestions: Sequence[Difficulty] = ()
    numeric: bool = False
    version: str = ""  # part of its id, so that a list of other things is a new field
    error: str = ""
    warning: str = ""  # of a value that is taken all the same

    @property
    def id(self) -> str:
        return self.name + self.version

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list((self.options or {}).items())

    @property
    def shown(self) -> str:
        return self.options.get(self.value, "") if self.options else self.value


class RollFields:
    """Its fields' names begin with `prefix`. So does the field of any refusal that `refusing` lets out."""

    lasting: Sequence[str] = ()  # the fields that keep their values once it has been sent

    def __init__(self, game: TrackerPlugin, prefix: str, data: QueryDict, problem: Refused | None) -> None:
        assert game.check_rules
        self.game, self.prefix, self.data = game, prefix, data
        self.rules: CheckRules = game.check_rules
        self.problem = problem if problem and problem.field.startswith(prefix) else None
        self._sent = False
        self._placed = False

    def after_sending(self) -> None:
        """Called before it is drawn, since the reply to a roll comes from the same data as the roll."""
        self._sent = self.prefix + GO in self.data and self.problem is None

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise Refused(str(refusal), self.prefix + refusal.field) from None

    @contextmanager
    def previewing(self) -> Iterator[None]:
        try:
            with self.refusing():
                yield
        except Refused as refusal:
            self.problem = self.problem or refusal

    @property
    def other_error(self) -> str:
        """A refusal that none of the fields shows. Read it after them."""
        return "" if self._placed or self.problem is None else str(self.problem)

    def given(self, name: str) -> str:
        if self._sent and name not in self.lasting:
            return ""
        return self.data.get(self.prefix + name, "").strip()

    def short(self, name: str) -> str:
        text = self.given(name)
        if len(text) > MAX_TYPED_TEXT:
            raise Refused(f"That is over {MAX_TYPED_TEXT} characters long.", name)
        return text

    def number(self, name: str, most: int) -> int | None:
        text = self.short(name)
        if text and not (text.isdecimal() and int(text) <= most):
            raise Refused(f"Give a whole number from 0 to {most:,}, or leave it empty.", name)
        return int(text) if text else None

    def field(self, name: str, label: str, **more: object) -> DrawnField:
        refused = self.problem is not None and self.problem.field == self.prefix + name
        self._placed |= refused
        parts = {
            "value": self.given(name)[: MAX_TYPED_TEXT * 5],
            "error": str(self.problem) if refused else "",
        }
        return DrawnField(self.prefix + name, label, **parts | more)  # type: ignore[arg-type]

    def difficulty(self) -> Difficulty | None:
        text = self.short("difficulty")
        return self.rules.read_difficulty(text) if text else None

    def difficulty_field(self) -> DrawnField:
        hint = self.rules.difficulty_hint or "None"
        return self.field("difficulty", "Difficulty", hint=hint, suggestions=self.rules.difficulties)

    def total_field(self, hand: DiceSpec | None) -> DrawnField:
        warning = ""
        with suppress(Refused):  # rolling says why
            if hand and (total := self.number(OWN_ROLL, MAX_TYPED)) is not None and total not in hand.totals:
                warning = f"{hand.code} makes {hand.totals.words}."
        return self.field(OWN_ROLL, "Real dice", hint="Their total", numeric=True, warning=warning)

    def adjusting_fields(self, character: RollingCharacter) -> list[DrawnField]:
        rules = self.rules
        fields = [self.field("modifier", rules.modifier_label, hint=rules.modifier_hint)]
        if rules.effect_label:
            options = {"": "The same"} | {each.key: each.name for each in rules.traits(character.roller)}
            fields.append(self.field("effect", rules.effect_label, options=options))
        if character.hero:
            fields += [
                self.field(key, label, hint="0", numeric=True) for key, label in rules.spending.items()
            ]
        return fields

    def terms(self, character: RollingCharacter, trait: Trait) -> CheckTerms:
        """With nothing yet to beat."""
        modifier, effect = self.short("modifier"), self.given("effect") if self.rules.effect_label else ""
        spending = self.rules.spending if character.hero else ()
        return CheckTerms(
            trait,
            modifier=self.rules.read_modifier(modifier) if modifier else 0,
            effect=effect if any(each.key == effect for each in self.rules.traits(character.roller)) else "",
            points={key: points for key in spending if (points := self.number(key, MAX_POINTS))},
        )

    def dice(self, who: str) -> Dice:
        total = self.number(OWN_ROLL, MAX_TYPED)
        return Dice(SystemRandom(), {} if total is None else {OWN_ROLL: total}, hands={who})

    def attempt(
        self,
        character: RollingCharacter,
        terms: CheckTerms,
        by: Visitor,
        rival: Rival | None = None,
        request_id: str = "",
    ) -> Attempt:
        """Rolls, and pays for any points."""
        rules = self.rules
        result = rules.roll(character.roller, terms, self.dice(character.roller.who), rival)
        words = [f"{rules.modifier_label} {self.given('modifier')}"] if terms.modifier else []
        words += [f"{rules.spending[key]}: {points}" for key, points in terms.points.items()]
        attempt = Attempt(result, tuple(words))
        try:
            attempt.check()  # so that the log holds nothing that its file could not bring back
        except Unreadable as problem:
            raise Refused(str(problem)) from None
        if terms.points and character.hero:
            spent = self.game.pay_for_check(character.hero, sum(terms.points.values()), by, request_id)
            return replace(attempt, spent=spent)
        return attempt

"""A roll from a sheet. The Table page, a hero's own page and the tracker all use this one form."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from characters.models import Campaign
from encounters.access import Visitor
from encounters.campaign_log import reading
from encounters.campaign_log.kinds.called import CalledRoll
from encounters.campaign_log.kinds.rolled import Attempt, Opponent, Rolled, knows
from encounters.campaign_log.readers import Reader
from encounters.campaign_log.visit import TableVisit
from encounters.campaign_log.writing import LockedLog
from encounters.models import CampaignEntry
from encounters.rolls.cast import RollingCast, RollingCharacter, cast_of
from encounters.rolls.fields import DrawnField, RollFields
from encounters.systems import TRACKER_PLUGINS
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused
from rules.engine.fight.checks import OWN_ROLL, CheckResult, CheckTerms, RatedRoll, Rival, Trait
from rules.engine.fight.rolls import RollRequest

PREFIX = "roll-"
JUST_DICE = "dice"
RIVAL = "rival:"
OFFERED = 8  # earlier entries whose rolls can be opposed
GONE = "That is no longer on the sheet. Reload the page."


@dataclass(frozen=True, slots=True)
class EarlierRoll:
    opponent: Opponent
    roll: RatedRoll
    secret: bool


class SheetRoll(RollFields):
    lasting = ("who", "trait", "code", "secret")

    def __init__(
        self,
        cast: RollingCast,
        reader: Reader,
        campaign: Campaign | None,
        data: QueryDict,
        problem: Refused | None = None,
    ) -> None:
        """`campaign` is the one whose log takes the roll, if any does."""
        super().__init__(cast.game, PREFIX, data, problem)
        self.cast, self.reader, self.campaign = cast, reader, campaign
        self.who = self.given("who") or next(iter(cast.names), JUST_DICE)

    @property
    def secret(self) -> bool:
        return bool(self.given("secret"))

    @cached_property
    def character(self) -> RollingCharacter | None:
        return self.cast.load(self.who) if self.who in self.cast.names else None

    @cached_property
    def rival(self) -> RollingCharacter | None:
        who = self.given("against").removeprefix(RIVAL)
        return self.cast.load(who) if self.given("against") in self._rivals else None

    @property
    def _rivals(self) -> dict[str, str]:
        others = self.cast.names.items() if self.reader.gm else ()
        return {RIVAL + who: name for who, name in others if who != self.who}

    @cached_property
    def _earlier(self) -> dict[str, EarlierRoll]:
        """Whole, and so not to be drawn. The one that is chosen stays, however many have come since."""
        if self.campaign is None:
            return {}
        rows = reading.rows_for(self.campaign.pk, self.reader)
        rows = rows.filter(kind__in=[Rolled.kind, CalledRoll.kind], removed=False)
        key = self.given("against").partition(":")[0]
        chosen = rows.filter(key=key) if key.isascii() and key.isalnum() else ()
        return {value: roll for row in (*rows[:OFFERED], *chosen) for value, roll in _rolls_in(row).items()}

    def _trait(self, character: RollingCharacter, field: str) -> Trait | None:
        return next(
            (each for each in self.rules.traits(character.roller) if each.key == self.given(field)), None
        )

    def _plan(
        self, character: RollingCharacter, trait: Trait
    ) -> tuple[CheckTerms, Rival | None, Opponent | None]:
        terms, against = self.terms(character, trait), self.given("against")
        if terms.points and self.secret and not character.speaker.foe:
            raise Refused(
                "The player would see those points go. Roll it in the open.", next(iter(terms.points))
            )
        if not against:
            return replace(terms, difficulty=self.difficulty()), None, None
        if self.rival:
            theirs = self._trait(self.rival, "rival_trait") or trait
            return terms, Rival(self.rival.roller, theirs), Opponent(self.rival.speaker, theirs.name)
        earlier = self._earlier.get(against)
        if earlier is None:
            raise Refused("That is no longer there to roll against.", "against")
        if earlier.secret and not self.secret:
            raise Refused("That roll is secret. Reveal it, or make this one in secret too.", "against")
        return replace(terms, earlier=earlier.roll), None, earlier.opponent

    def roll(self, by: Visitor, request_id: str = "") -> Rolled:
        with self.refusing():
            if self.who == JUST_DICE:
                dice, hand = self.dice(""), self.rules.read_dice(self.short("code"), self.cast.rules)
                dice.stage([RollRequest(OWN_ROLL, "", "", hand)])
                return Rolled(Attempt(CheckResult(RatedRoll(replace(dice.rolls[0], working=""), 0))))
            if self.character is None:
                raise Refused("You can no longer roll for that character.", "who")
            trait = self._trait(self.character, "trait")
            if trait is None:
                raise Refused(GONE, "trait")
            terms, rival, opponent = self._plan(self.character, trait)
            attempt = self.attempt(self.character, terms, by, rival, request_id)
            return Rolled(attempt, self.character.speaker, trait.name, terms.difficulty, opponent)

    def roll_into(self, log: LockedLog) -> None:
        assert log.author
        log.add(self.roll(Visitor(log.author, gm=log.reader.gm)), secret=self.secret)

    def values(self) -> dict[str, Any]:
        """For `rolls/form.html`."""
        self.after_sending()
        values: dict[str, Any] = {"form": self, "may_hide": self.reader.gm and self.campaign is not None}
        choices = {**self.cast.names, JUST_DICE: "Just dice"}
        if self.who not in choices:
            self.who = next(iter(choices))
        hand = None
        if self.character is None:
            main, more = [self.field("code", "Dice", hint="3d6+1 or 1d20")], []
            with suppress(Refused):  # it may be half typed
                hand = self.rules.read_dice(self.short("code"), self.cast.rules)
        else:
            traits = self.rules.traits(self.character.roller)
            trait = self._trait(self.character, "trait") or traits[0]
            with self.previewing():
                values |= self._prospect(self.character, trait)
                hand = values["prospect"].hand
            main = [self._trait_field(self.character, "trait", "Roll", trait.key), *self._against_fields()]
            more = self.adjusting_fields(self.character)
        more.append(self.total_field(hand))
        return values | {
            "main": [self.field("who", "Who", value=self.who, options=choices), *main],
            "more": more,
        }

    def _prospect(self, character: RollingCharacter, trait: Trait) -> dict[str, Any]:
        terms, rival, opponent = self._plan(character, trait)
        if opponent and not (self.rules.total_is_enough or knows(self.reader, opponent.who)):
            terms = replace(terms, earlier=None)  # the odds would give away what is on the other's sheet
        prospect = self.rules.prospect(character.roller, terms, rival)
        return {"prospect": prospect, "chance": "" if prospect.chance is None else percent(prospect.chance)}

    def _trait_field(self, character: RollingCharacter, name: str, label: str, value: str) -> DrawnField:
        options = {} if name == "trait" else {"": "The same"}
        for each in self.rules.traits(character.roller):
            options[each.key] = f"{each.name} {self.rules.prospect(character.roller, CheckTerms(each)).code}"
        whose = self.who if name == "trait" else self.given("against").removeprefix(RIVAL)
        return self.field(name, label, value=value, options=options, version=f"-{whose}")

    def _against_fields(self) -> list[DrawnField]:
        options = {"": "A difficulty"}
        for value, each in self._earlier.items():
            words = f"{each.opponent.who.name}’s {each.opponent.trait}, {each.roll.total}"
            options[value] = f"{words} (secret)" if each.secret else words
        options |= self._rivals
        fields = [self.field("against", "Against", options=options)] if len(options) > 1 else []
        if self.rival:
            return [
                *fields,
                self._trait_field(self.rival, "rival_trait", "Who uses", self.given("rival_trait")),
            ]
        return fields if self.given("against") in self._earlier else [*fields, self.difficulty_field()]


def _rolls_in(row: CampaignEntry) -> dict[str, EarlierRoll]:
    data = reading.data_of(row)
    if isinstance(data, CalledRoll):
        made = [(each.who, data.trait.name, each.attempt) for each in data.asked]
    else:
        made = [(data.who, data.trait, data.attempt)] if isinstance(data, Rolled) and data.who else []
    return {
        f"{row.key}:{place}": EarlierRoll(Opponent(who, trait), attempt.result.made, row.secret)
        for place, (who, trait, attempt) in enumerate(made)
        if attempt and attempt.result.made
    }


def at_table(visit: TableVisit) -> SheetRoll:
    if TRACKER_PLUGINS[visit.campaign.system].check_rules is None:
        raise Refused("This game has no rolls between fights.")
    cast = cast_of(visit.heroes, visit.campaign, visit.rolling)
    return SheetRoll(cast, visit.reader, visit.campaign, visit.data, visit.problem)


def slot_values(visit: TableVisit) -> dict[str, Any] | None:
    return at_table(visit).values() if TRACKER_PLUGINS[visit.campaign.system].check_rules else None

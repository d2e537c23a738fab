"""What the actor is about to do. The page sends its choices with every request."""

import json
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from django import forms
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.datastructures import MultiValueDict
from msgspec import Struct

from encounters.models.plans import SentPlan
from encounters.tracker.context import TrackerContext
from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Command
from rules.engine.fight.draft import NOT_HERE
from rules.engine.fight.menu import ActionField, ActionOption
from rules.engine.fight.order import action_held
from rules.engine.fight.roster import MAX_NAME
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.targets import likely_targets
from weghero_site.common.prepared import prepared, store

PREFIX = "plan-"
POINTED = "-spot"  # after a spot field's name, for a point on the board. It outranks the list
_WORDS = forms.CharField(required=False, max_length=MAX_NAME)


class FieldValue(Struct, frozen=True):
    field: ActionField
    shown: str  # as sent, or the default
    value: object = None
    error: str = ""
    pointed: str = ""  # a spot's point, if it was given on the board


class TurnChoices:
    """The choices for the action in hand: the page's, or else those last sent for it, or the defaults."""

    def __init__(self, context: TrackerContext) -> None:
        fight, seat, menu = context.fight, context.seat, context.game.menu
        self._context = context
        self.who = who = fight.clock.actor
        self.key = action_key(fight)
        self._data = context.data if context.data.get(f"{PREFIX}for") == self.key else self._recalled()
        self._lost = ""  # why something chosen has been put aside
        self.wants_advice = f"{PREFIX}advice" in self._data
        self.options = menu.options(fight, who, seat)
        self.option = self._option()
        self.settings = [self._read(field) for field in menu.fields(fight, who, self.option, seat)]
        aim = menu.aim_field(fight, who, self.option, seat, self._values()) if fight.board else None
        self.aim = self._read(aim) if aim else None
        self.aims = "" if aim else self.option.aims  # whom there is a choice of
        self.several = bool(self.aims) and menu.takes_several(fight, who, self.option, self._values())
        self.targets = self._targets() if self.aims else []
        if self.aim:
            self.settings.append(self.aim)
            with suppress(Refused):  # the command says why
                self.targets = menu.found_at(fight, who, self.option, self._values())
        so_far = {} if any(each.error for each in self.settings) else self._values()
        self.settings += map(
            self._read, menu.target_fields(fight, who, self.option, self.targets, seat, so_far)
        )
        gear = self._data.get(PREFIX + menu.gear_field) if self.aims else ""
        if gear and gear != self._values().get(menu.gear_field):
            self._lost = "That gear cannot be aimed at now."

    def command(self, *, as_sent: bool = False) -> Command:
        """The chosen command. Raises Refused, and with `as_sent` also if a choice is no longer possible."""
        if as_sent and self._lost:
            raise Refused(self._lost)
        for setting in self.settings:
            if setting.error:
                raise Refused(setting.error, setting.field.name)
        if self.aims and not self.targets:
            raise Refused("Choose a target.", "targets")
        context = self._context
        return context.game.menu.command(context.fight, self.who, self.option, self.targets, self._values())

    @property
    def bystanders_attacked(self) -> list[str]:
        """Those among the chosen targets. Whom an area on the board catches is told with its odds."""
        fight, engine = self._context.fight, self._context.game.engine
        targets = (fight.combatants[who] for who in (self.targets if self.aims == "foe" else ()))
        return [
            each.id for each in targets if each.side is Side.BYSTANDERS and not engine.is_object(fight, each)
        ]

    def keep(self) -> None:
        """Stores them, so that they come back after an undo or someone's cutting in."""
        context = self._context
        choices = {"option": [self.option.key], self.aims: self.targets} | {
            each.field.name: [each.shown[:MAX_NAME]] for each in self.settings if not each.error
        }
        choices |= {each.field.name + POINTED: [each.pointed] for each in self.settings if each.pointed}
        sent = SentPlan(
            encounter=context.encounter,
            action=self.key,
            author=context.visitor.user,
            choices={PREFIX + name: values for name, values in choices.items() if name},
            fallen=[who for who in self.targets if self._is_down(who)],
        )
        store(sent, replacing=("encounter", "action"))

    def _recalled(self) -> MultiValueDict[str, str]:
        context = self._context
        author, sent, fallen = next(iter(_kept(context.encounter.pk, self.key)), (None, "{}", "[]"))
        # What the GM chose for a hero may tell of someone hidden.
        if not context.visitor.gm and author != context.visitor.user.pk:
            return MultiValueDict()
        choices, fallen = MultiValueDict(json.loads(sent)), json.loads(fallen)
        # Earlier turns may have gone otherwise this time.
        if foes := choices.getlist(f"{PREFIX}foe"):
            choices.setlist(f"{PREFIX}foe", [who for who in foes if who in fallen or not self._is_down(who)])
        return choices

    def _is_down(self, who: str) -> bool:
        fight = self._context.fight
        return who in fight.combatants and self._context.game.engine.is_down(fight, fight.combatants[who])

    def _values(self) -> dict[str, object]:
        return {setting.field.name: setting.value for setting in self.settings}

    def _option(self) -> ActionOption:
        by_key = {option.key: option for option in self.options}
        if (chosen := self._data.get(f"{PREFIX}option")) in by_key:
            return by_key[chosen]
        if chosen:
            self._lost = "That action is no longer possible."
        if urgent := next((option for option in self.options if option.urgent), None):
            return urgent
        habit = by_key.get(self._context.fight.combatants[self.who].habit.using)
        if habit and not habit.spent:
            return habit
        attacks = (option for option in self.options if option.aims == "foe" and not option.spent)
        return max(attacks, key=lambda option: option.might, default=self.options[0])

    def _targets(self) -> list[str]:
        context, name = self._context, PREFIX + self.option.aims
        fight = context.fight
        sent = list(dict.fromkeys(filter(None, self._data.getlist(name))))
        in_sight = {each.id for each in fight.present if context.seat.sees(each)}
        targets = [who for who in sent if who in in_sight]
        if targets != sent:
            self._lost = NOT_HERE
        if not targets and not (self.several and name in self._data):
            reaches = partial(context.game.menu.reaches, fight, self.who, self.option)
            targets = likely_targets(
                context.game.engine, fight, fight.combatants[self.who], self.option, context.seat, reaches
            )
        return targets if self.several else targets[:1]

    def _read(self, field: ActionField) -> FieldValue:
        sent = self._data.get(PREFIX + field.name)
        if field.kind == "tick":
            ticked = bool(field.default if sent is None else sent)
            return FieldValue(field, "on" if ticked else "", ticked)
        if field.kind == "pick":
            keys = [key for key, _ in field.choices]
            picked = next(key for key in (sent, str(field.default), keys[0]) if key in keys)
            return FieldValue(field, picked or "", picked)
        shown = str(field.default) if sent is None else sent
        if field.kind == "spot":
            pointed = self._data.get(PREFIX + field.name + POINTED, "")[:MAX_NAME]
            spot = pointed or (shown == field.default and field.default_at) or shown
            return FieldValue(field, shown, spot, pointed=pointed)
        parser = _whole_number(field.least, field.most) if field.kind == "number" else _WORDS
        try:
            value = parser.clean(shown.replace(",", "") if field.kind == "number" else shown)
        except forms.ValidationError as problem:
            return FieldValue(field, shown, error=problem.messages[0])
        return FieldValue(field, shown, value)


@lru_cache(maxsize=64)
def _whole_number(least: int, most: int) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=least, max_value=most)


@prepared
def _kept(encounter_id: int, action: str) -> QuerySet[Any, Any]:
    plans = SentPlan.objects.filter(encounter=encounter_id, action=action)
    return plans.values_list("author", Cast("choices", TextField()), Cast("fallen", TextField()))


def sent_choices(context: TrackerContext) -> TurnChoices | None:
    """The request's choices, if they are for the action in hand and that is the visitor's to take."""
    actor = context.fight.combatants.get(context.fight.clock.actor)
    if (
        actor
        and context.seat.controls(actor)
        and context.data.get(f"{PREFIX}for") == action_key(context.fight)
    ):
        return TurnChoices(context)
    return None


def choose(context: TrackerContext, option: str, field: str, spot: str) -> None:
    """Puts this option, aimed at this spot, in place of the request's choices."""
    for name in [name for name in context.data if name.startswith(PREFIX)]:
        del context.data[name]
    for name, value in {"for": action_key(context.fight), "option": option, field + POINTED: spot}.items():
        context.data[PREFIX + name] = value


def action_key(fight: AnyFight) -> str:
    """Names this action of this combatant. Unlike the turn token, it outlasts an abort, a pause or a wait."""
    clock = fight.clock
    if held := action_held(fight, clock.actor):
        # An extra action is not one of the round's, held back.
        return f"{clock.actor}-{held.id}" if held.power else f"{clock.actor}-{held.since}-{held.tries - 1}"
    return f"{clock.actor}-{clock.round}-{clock.spent.get(clock.actor, 0)}"

"""The GM's say over a fight, in any system."""

from collections.abc import Iterable

from django import forms

from characters.models import Hero, Membership
from encounters.tracker.adding import SIDES
from encounters.tracker.forms import AboutOne, CommandForm, choose_from
from encounters.tracker.scene import Scene
from rules.engine.fight import roster, rulings, turns
from rules.engine.fight.command import Command
from rules.engine.fight.effects import Change
from rules.engine.fight.initiative import place_name, place_of
from rules.engine.fight.limits import MAX_NUMBER
from rules.engine.fight.state import AnyCombatant, Side, Table
from rules.engine.refusal import Refused, Unreadable

CHANGES = 3  # the pools that one effect of the GM's can change


class SetMeter(AboutOne):
    do = "meter"

    meter = forms.CharField(widget=forms.HiddenInput)
    value = forms.IntegerField(min_value=-MAX_NUMBER, max_value=MAX_NUMBER)

    def fit(self, scene: Scene, combatant: AnyCombatant) -> None:
        for meter in scene.game.engine.status(scene.fight, combatant).meters:
            if meter.key == self["meter"].value():
                self.fields["value"].label = f"{meter.name}, of {meter.most}"
                self.initial["value"] = meter.now

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [rulings.SetMeter(**self.cleaned_data)]


class SetInitiative(AboutOne):
    do = "initiative"

    initiative = forms.IntegerField(min_value=0, max_value=MAX_NUMBER)

    def fit(self, scene: Scene, combatant: AnyCombatant) -> None:
        self.initial["initiative"] = combatant.initiative

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [turns.Place(**self.cleaned_data)]


class SetPlace(AboutOne):
    """What dragging a row does, for a keyboard or a phone."""

    do = "place"

    ahead_of = forms.ChoiceField(label="Goes just before", required=False)

    def fit(self, scene: Scene, combatant: AnyCombatant) -> None:
        places: dict[str, list[AnyCombatant]] = {}
        for each in scene.fight.present:
            places.setdefault(place_of(each), []).append(each)
        own = list(places).index(place_of(combatant))
        del places[place_of(combatant)]
        others = [(sharing[0].id, place_name([each.name for each in sharing])) for sharing in places.values()]
        choices = [*others, ("", "Nobody: last")]
        choose_from(self.fields["ahead_of"], choices)
        self.initial["ahead_of"] = choices[own][0]

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [turns.Place(**self.cleaned_data)]


class Edit(AboutOne):
    do = "edit"

    name = forms.CharField(max_length=roster.MAX_NAME + 4)
    side = forms.TypedChoiceField(choices=SIDES, coerce=Side)
    player = forms.TypedChoiceField(label="Played by", coerce=int, empty_value=None, required=False)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)
    revealed = forms.BooleanField(label="Players see the numbers", required=False)
    whole_group = forms.BooleanField(label="The same for the whole group", required=False)

    def fit(self, scene: Scene, combatant: AnyCombatant) -> None:
        seats = Membership.objects.filter(campaign=scene.encounter.campaign_id, role=Membership.Role.PLAYER)
        players = seats.order_by("user__username").values_list("user_id", "user__username")
        choose_from(self.fields["player"], [("", "The GM"), *players])
        self.initial.update(
            {name: getattr(combatant, name) for name in self.fields if hasattr(combatant, name)}
        )
        if not combatant.group:
            del self.fields["whole_group"]

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [roster.Edit(**self.cleaned_data)]


class Refresh(AboutOne):
    do = "refresh"

    def commands(self, scene: Scene) -> Iterable[Command]:
        who = self.cleaned_data["who"]
        hero = source_of(scene, scene.fight.combatants[who])
        if hero is None:
            raise Refused("That sheet is no longer in this campaign.")
        return [roster.Refresh(who=who, sheet=scene.game.sheets_of([hero])[hero.pk])]


def source_of(scene: Scene, combatant: AnyCombatant) -> Hero | None:
    return Hero.objects.filter(campaign=scene.encounter.campaign_id, reference=combatant.source).first()


class AboutSeveral(CommandForm):
    closes = True

    targets = forms.MultipleChoiceField(
        label="Who", widget=forms.CheckboxSelectMultiple, error_messages={"required": "Choose at least one."}
    )

    def set_up(self, scene: Scene) -> None:
        choose_from(self.fields["targets"], [(each.id, each.name) for each in scene.fight.present])
        self.initial["targets"] = [self.initial.get("who")]
        self.sides: dict[str, list[str]] = {}
        for each in scene.fight.present:
            self.sides.setdefault(each.side.value, []).append(each.id)

    def clean_targets(self) -> tuple[str, ...]:
        return tuple(self.cleaned_data["targets"])


class Harm(AboutSeveral):
    do = "harm"
    title = "Damage or heal"
    button = "Apply"
    field_order = ["amount", "sign", "meter"]

    amount = forms.IntegerField(
        min_value=1, max_value=MAX_NUMBER, widget=forms.NumberInput({"data-autofocus": True})
    )
    sign = forms.TypedChoiceField(label="As", choices=[(1, "Damage"), (-1, "Healing")], coerce=int)
    meter = forms.ChoiceField(label="To")

    def set_up(self, scene: Scene) -> None:
        super().set_up(scene)
        choose_from(self.fields["meter"], scene.game.meters.items())
        if len(scene.game.meters) == 1:
            [(self.initial["meter"], self.fields["amount"].label)] = scene.game.meters.items()
            self.fields["meter"].widget = forms.HiddenInput()

    def commands(self, scene: Scene) -> Iterable[Command]:
        given = self.cleaned_data
        return [rulings.Harm(given["targets"], given["meter"], given["sign"] * given["amount"])]


class AddEffect(AboutSeveral):
    do = "effect"
    title = "An effect of your own"
    button = "Add the effect"

    name = forms.CharField(
        max_length=roster.MAX_NAME, widget=forms.TextInput({"data-autofocus": True, "placeholder": "On fire"})
    )
    ends = forms.ChoiceField(required=False)
    rounds = forms.IntegerField(
        label="Or after rounds", required=False, min_value=1, max_value=rulings.MAX_ROUNDS
    )
    obvious = forms.BooleanField(label="Anyone can see it", required=False, initial=True)

    def set_up(self, scene: Scene) -> None:
        super().set_up(scene)
        ends = [
            (f"{moment}:{each.id}", f"{moment.title()} {each.name}’s next turn")
            for each in scene.fight.present
            for moment in ("before", "after")
        ]
        choose_from(self.fields["ends"], [("", "By hand"), *ends])
        self._traits = scene.game.traits(scene.fight)
        for n in range(CHANGES):
            self.fields[f"trait{n}"] = forms.ChoiceField(
                label="It also changes" if n else "It changes",
                choices=[("", "Nothing"), *self._traits.items()],
                required=False,
            )
            example = forms.TextInput({"placeholder": scene.game.change_example})
            self.fields[f"by{n}"] = forms.CharField(label="By", required=False, max_length=20, widget=example)
        self.order_fields(
            [
                "name",
                "targets",
                "ends",
                "rounds",
                *(f"{f}{n}" for n in range(CHANGES) for f in ("trait", "by")),
            ]
        )

    def commands(self, scene: Scene) -> Iterable[Command]:
        given, changes, words = self.cleaned_data, [], []
        for n in range(CHANGES):
            trait, text = given[f"trait{n}"], given[f"by{n}"]
            if text and not trait:
                raise Refused("Choose what it changes.", f"trait{n}")
            if trait:
                try:
                    amount, written = scene.game.read_change(text)
                except Unreadable as problem:
                    raise Refused(str(problem), f"by{n}") from None
                changes.append(Change(trait, amount))
                words.append(f"{written} {self._traits[trait]}")
        if given["ends"] and given["rounds"]:
            raise Refused("Give a turn or a number of rounds, not both.", "rounds")
        moment, _, turn_of = given["ends"].partition(":")
        return [
            rulings.AddEffect(
                given["targets"],
                given["name"],
                tuple(changes),
                ", ".join(words),
                given["rounds"],
                turn_of,
                moment == "before",
                given["obvious"],
            )
        ]


class Surprise(AboutSeveral):
    do = "surprise"
    title = "Who is surprised?"
    button = "Surprise them"

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [turns.Surprise(self.cleaned_data["targets"])]


class Remove(AboutSeveral):
    do = "remove"
    title = "Remove from the fight"
    button = "Remove them"

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [roster.Remove(self.cleaned_data["targets"])]


class SetTable(CommandForm):
    do = "table"
    title = "At this table"

    players_act = forms.BooleanField(
        label="Players take their own turns", help_text="From their phones. You still can.", required=False
    )
    open_numbers = forms.BooleanField(
        label="Open numbers",
        help_text="Players see the dice and numbers of every foe in sight.",
        required=False,
    )
    always_ask = forms.BooleanField(
        label="Pause for every roll that nobody calls for",
        help_text="Such as breaking free or clinging to life, so that real dice can be typed in.",
        required=False,
    )

    def set_up(self, scene: Scene) -> None:
        self.initial.update({name: getattr(scene.fight.table, name) for name in self.fields})

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [rulings.SetTable(Table(**self.cleaned_data))]


class TakeUpOptions(CommandForm):
    do = "options"

    def commands(self, scene: Scene) -> Iterable[Command]:
        return [rulings.SetRules(rules=scene.game.rules_of(scene.encounter.campaign))]


SEVERAL = (Harm, AddEffect, Surprise, Remove)
FORMS = (SetMeter, SetInitiative, SetPlace, Edit, Refresh, *SEVERAL, SetTable, TakeUpOptions)

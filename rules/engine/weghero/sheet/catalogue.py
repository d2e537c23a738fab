"""What can be bought. Every kind of entry has one flat shape, so that it fits a form and a spreadsheet.

    price = (cost + choices' costs + (rate + choices' rates) × level) × choices' `times`

For an advantage or limitation the same sum is its value, such as -0.5. Figures are exact decimals.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.engine.core.limits import MAX_POINTS, Points
from rules.engine.weghero.bonuses import parse_bonus
from rules.engine.weghero.dice import MAX_PIPS
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import SENSE_GROUPS, STATS, Effect
from rules.engine.weghero.sheet.measures import check_measure
from rules.engine.weghero.sheet.options import Keys
from rules.engine.weghero.sheet.recipe_items import MAX_RECIPE_ITEMS, Descriptors, RecipeItem, Role

ZERO = Decimal(0)
ONE = Decimal(1)
MAX_SETTING = 99_999

Key = Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*\Z", max_length=80)]
Name = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=2_000)]


class Section(StrEnum):
    POWER = "power"
    SENSE = "sense"
    FRAMEWORK = "framework"
    ADVANTAGE = "advantage"
    LIMITATION = "limitation"
    SKILL = "skill"
    TALENT = "talent"
    PERK = "perk"
    DISADVANTAGE = "disadvantage"
    THEME = "theme"
    READY_MADE = "ready-made"
    PACKAGE = "package"

    @property
    def label(self) -> str:
        return "ready-made power" if self is Section.READY_MADE else self.value


MODIFIERS = (Section.ADVANTAGE, Section.LIMITATION)
BOUGHT_AS_POWERS = (Section.POWER, Section.SENSE, Section.TALENT, Section.PERK)
# These have no price, and no hero holds one: they put ordinary items on a hero, or group those that do.
RECIPES = (Section.THEME, Section.READY_MADE, Section.PACKAGE)
PRICED = tuple(section for section in Section if section not in RECIPES)


class PlayChange(StrEnum):
    """What an entry or a choice changes in play. `fighter.CombatModifiers` says what each size means.

    The size is its `setting`, times those of the choices that change nothing else; or else its level.
    """

    NOTHING = ""
    ACTIVATION = "activation"
    SKILL_ROLL = "skill-roll"
    SIDE_EFFECT = "side-effect"
    SIDE_EFFECT_ALWAYS = "side-effect-always"
    CHARGES = "charges"
    LASTING_CHARGES = "lasting-charges"
    EXTRA_END = "extra-end"
    FOCUS = "focus"
    ACCESSIBLE = "accessible"
    OBVIOUS = "obvious"
    OPEN_FOCUS = "open-focus"
    CONDITION = "condition"
    GROUNDED = "grounded"
    CONCENTRATION = "concentration"
    DELAY = "delay"
    NEEDS_HANDS = "needs-hands"
    LOCKOUT = "lockout"
    ALWAYS_ON = "always-on"
    SELF_ONLY = "self-only"
    OTHERS_ONLY = "others-only"
    NO_PUSH = "no-push"
    NO_MANEUVERS = "no-maneuvers"
    AREA = "area"
    AREA_SIZE = "area-size"
    EXPLOSION = "explosion"
    SELECTIVE = "selective"
    PERSONAL_IMMUNITY = "personal-immunity"
    SHOTS = "shots"
    INDIRECT = "indirect"
    RANGED = "ranged"
    NO_RANGE = "no-range"
    MENTAL = "mental"
    NO_RANGE_PENALTY = "no-range-penalty"
    RANGE_PENALTY = "range-penalty"
    SHORT_RANGE = "short-range"
    LONG_RANGE = "long-range"
    FADES_WITH_RANGE = "fades-with-range"
    AFFECTS_DESOLID = "affects-desolid"
    AFFECTS_PHYSICAL = "affects-physical"
    LENDING = "lending"
    SHIELD = "shield"
    OFFENSIVE = "offensive"
    LINKED = "linked"
    PIERCING = "piercing"
    SEMI_PIERCING = "semi-piercing"
    PENETRATING = "penetrating"
    NND = "nnd"
    CONTINUOUS = "continuous"
    CUMULATIVE = "cumulative"
    SPLIT_WOUNDS = "split-wounds"
    STUN_ONLY = "stun-only"
    WOUNDS = "wounds"
    KNOCKBACK = "knockback"
    NO_KNOCKBACK = "no-knockback"
    DOES_KNOCKBACK = "does-knockback"
    FADE_ROUNDS = "fade-rounds"
    UNSEEN = "unseen"
    WEAKNESS_SCOPE = "weakness-scope"
    PERSISTENT = "persistent"
    NONPERSISTENT = "nonpersistent"
    HARDENED = "hardened"
    ONLY_AGAINST = "only-against"
    ABLATIVE = "ablative"
    AS_DEFENSE = "as-defense"
    STEADFAST = "steadfast"
    SHOWS_ON_ATTACK = "shows-on-attack"
    TARGETING = "targeting"
    SEES_IN_DARK = "sees-in-dark"
    SLOW_MISSILES = "slow-missiles"
    REFLECTS = "reflects"
    FOLLOW_THROUGH = "follow-through"
    AS_STRENGTH = "as-strength"
    UNSHAKABLE = "unshakable"
    UNSTUNNABLE = "unstunnable"
    NO_BLEEDING = "no-bleeding"
    RAGE = "rage"
    CHANGES_FORM = "changes-form"
    GIANT = "giant"
    QUICK_CHANGE = "quick-change"
    UNLUCK = "unluck"
    TURNS_UP = "turns-up"  # between fights, so it is no field of `CombatModifiers`

    @property
    def is_for_fights(self) -> bool:
        return self not in (PlayChange.NOTHING, PlayChange.TURNS_UP)


class PlayClass(StrEnum):
    APPLIED = "applied"  # the engine does it
    PROMPTED = "prompted"  # it needs a judgment, so the tracker asks
    STORY = "story"  # it has no part in a fight


def check_figures(owner: str, *figures: Decimal | None) -> None:
    for figure in figures:
        if figure is not None and not (
            figure.is_finite() and -MAX_POINTS <= figure <= MAX_POINTS and figure == round(figure, 2)
        ):
            raise ValueError(f"{owner}: a price has two decimal places at most, and is within {MAX_POINTS}")


class Choice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One option of a pick-one `group`, or with no group an adder. Group and key identify it."""

    group: Annotated[str, Meta(pattern=r"^[a-z0-9-]*\Z", max_length=80)] = ""
    key: Key
    name: Name
    aliases: Keys = ()  # other names that a stat block may give it
    cost: Decimal = ZERO  # added; for an adder, each time it is taken
    rate: Decimal = ZERO  # added to the entry's price for a level
    times: Decimal = ONE  # multiplies the whole price
    steps: Annotated[int, Meta(ge=0, le=99)] = 0  # prices the first group as if this many rows further on
    uncaps: bool = False  # with it, the entry's `most` does not hold
    default: bool = False  # taken when nothing is chosen. A group with no default can be left out
    most: Annotated[int, Meta(ge=1, le=999)] = 1  # how many times an adder can be taken
    needs: Keys = ()  # offered only with one of these options
    setting: Annotated[int, Meta(ge=0, le=MAX_SETTING)] = (
        0  # in play: shots, charges, a percentage… Several multiply
    )
    against: Name = ""  # in play: the defense that then applies
    changes: PlayChange = PlayChange.NOTHING  # with its own `setting`
    bonuses: Keys = ()  # each time it is taken
    sense: Name = ""  # the sense group that it names
    descriptors: Keys = ()
    retired: bool = False
    codes: Keys = ()  # Hero Designer's OPTIONID, or an adder's XMLID
    group_code: Name = ""  # the XMLID of the adder that holds this option, if the entry itself does not

    def __post_init__(self) -> None:
        check_figures(self.name, self.cost, self.rate, self.times)
        for bonus in self.bonuses:
            parse_bonus(bonus)
        if self.sense not in ("", *SENSE_GROUPS):
            raise ValueError(f"{self.name}: the sense group must be one of {', '.join(SENSE_GROUPS)}")

    @property
    def has_rule(self) -> bool:
        return bool(self.changes.is_for_fights or self.bonuses or self.against or self.descriptors)


class OptionGroup(Struct, frozen=True):
    key: str
    options: tuple[Choice, ...]
    default: Choice | None

    @property
    def name(self) -> str:
        return self.key.upper() if self.key in ("ocv", "dcv") else self.key.replace("-", " ").capitalize()


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    key: Key  # never changes, and is unique across the sections
    section: Section
    name: Name
    description: Prose = ""
    aliases: Keys = ()  # other names: RKA
    words: Keys = ()  # what it does: fly, shield

    cost: Decimal = ZERO
    rate: Decimal = ZERO
    # A level is a pip of its dice, a plain count, or a point of a linked sheet's total.
    scale: Literal["", "dice", "levels", "sheet"] = ""
    level_name: Name = ""  # what one level gives
    measure: Name = ""  # what all its levels come to, as `measures.measure_at` reads it
    min_level: Points = 1
    max_level: Points = MAX_PIPS
    least: Decimal | None = None  # bounds on the price
    most: Decimal | None = None
    choices: Annotated[tuple[Choice, ...], Meta(max_length=200)] = ()
    subject: Name = ""  # if the buyer says what it is about, the question: "Who hunts you"

    # Powers, senses, talents and perks.
    types: Keys = ()  # attack, defense, mental…: what modifiers' `applies_to` and `not_for` name
    duration: Literal["instant", "constant", "persistent"] = "instant"
    effect: Effect | None = None
    second_effect: Effect | None = None
    asks: tuple[Literal["against", "protects", "raises", "lowers"], ...] = ()  # the buyer's to choose
    allows: Keys = ()  # the answers open to `against` or `protects`

    # Advantages and limitations. Besides types these may name a power's key, its duration, or "ranged".
    applies_to: Keys = ()  # any one is enough; none means any power
    not_for: Keys = ()

    # In play. These and the effect decide its `play_class`.
    changes: PlayChange = PlayChange.NOTHING
    setting: Annotated[int, Meta(ge=0, le=MAX_SETTING)] = 0
    bonuses: Keys = ()  # as `bonuses.parse_bonus` reads them
    prompt: Name = ""  # the question that the tracker asks. Its bonuses then wait for a yes
    trigger: Literal["", "hit", "round"] = ""  # when a disadvantage is asked about
    helps: Keys = ()  # the stats and skills beside whose rolls a story entry shows

    stat: Name = ""  # a skill's. Blank if the buyer chooses

    # Themes, ready-made powers and packages.
    theme: Name = ""  # its key
    role: Role = Role.NONE
    items: Annotated[tuple[RecipeItem, ...], Meta(max_length=MAX_RECIPE_ITEMS)] = ()
    emblem: Name = ""
    descriptors: Descriptors = ()  # what a theme's powers are made of
    hero_names: Keys = ()  # that suit a hero of this theme
    villain_names: Keys = ()
    origin: Prose = ""  # how someone came by its powers, told to them: "The cold answers to you."

    retired: bool = False  # still priced for those who have it, but no longer offered
    dropped: Prose = ""  # why it has no place in this game
    instead: Keys = ()  # the entries to take in its place

    supplement: bool = False  # from a HERO supplement, not the rulebook
    codes: Keys = ()  # Hero Designer's XMLID
    hero_levels: Annotated[int, Meta(ge=1, le=999)] = 1  # this many of Hero Designer's LEVELS…
    becomes: Annotated[int, Meta(ge=1, le=999)] = 1  # …are this many levels here

    def __post_init__(self) -> None:
        check_figures(self.name, self.cost, self.rate, self.least, self.most)
        for bonus in self.bonuses:
            parse_bonus(bonus)
        check_measure(self.measure)
        if self.stat and self.stat not in STATS:
            raise ValueError(f"{self.name}: the stat must be one of {', '.join(STATS)}")
        if self.min_level > self.max_level:
            raise ValueError(f"{self.name}: the lowest level is above the highest")
        if len({(choice.group, choice.key) for choice in self.choices}) < len(self.choices):
            raise ValueError(f"{self.name}: two of its choices have the same group and key")
        if self.section in MODIFIERS:
            figures = [self.cost, self.rate, *(x for row in self.choices for x in (row.cost, row.rate))]
            if any(figure * 4 % 1 for figure in figures):
                raise ValueError(f"{self.name}: a modifier's values are whole quarters, such as -0.75")

    @property
    def offered(self) -> bool:
        return not (self.retired or self.dropped)

    @property
    def purpose(self) -> str:
        """What kind of recipe it is: "ready-made area attack", "package of skills"."""
        if self.section is Section.PACKAGE:
            return f"package of {self.role}"
        return f"{self.section} {self.role.label}".strip()

    @cached_property
    def play_class(self) -> PlayClass:
        asks = self.prompt or self.trigger or self.changes in (PlayChange.CONDITION, PlayChange.UNLUCK)
        if asks or (self.effect and KINDS[self.effect.kind].is_prompted):
            return PlayClass.PROMPTED
        changes = self.changes.is_for_fights
        has_rule = self.effect or changes or self.bonuses or any(one.has_rule for one in self.choices)
        rolled_or_built_on = self.section in (Section.SKILL, Section.FRAMEWORK)
        if has_rule or rolled_or_built_on or "vulnerability" in self.types:
            return PlayClass.APPLIED
        return PlayClass.STORY

    @property
    def custom(self) -> bool:
        """The buyer sets its price."""
        return "custom" in self.types

    @property
    def groups(self) -> tuple[OptionGroup, ...]:
        rows: dict[str, list[Choice]] = {}
        for choice in self.choices:
            if choice.group:
                rows.setdefault(choice.group, []).append(choice)
        return tuple(
            OptionGroup(key, tuple(options), next((option for option in options if option.default), None))
            for key, options in rows.items()
        )

    @property
    def adders(self) -> tuple[Choice, ...]:
        return tuple(choice for choice in self.choices if not choice.group)

    def choices_beyond(self, other: "Entry") -> tuple[Choice, ...]:
        known = {(choice.group, choice.key) for choice in other.choices}
        return tuple(choice for choice in self.choices if (choice.group, choice.key) not in known)

    def from_hero(self, levels: int | Decimal) -> int:
        """Hero Designer's LEVELS as levels here, to the nearest."""
        return int((2 * levels * self.becomes + self.hero_levels) // (2 * self.hero_levels))


class Catalogue:
    """Entries by key, in order. Of two with one key, the later counts."""

    def __init__(
        self,
        entries: Iterable[Entry] = (),
        carried: frozenset[str] = frozenset(),
        withheld: frozenset[str] = frozenset(),
    ) -> None:
        self.withheld = withheld  # keys of other campaigns' entries, for a hero who took one before leaving
        self.carried = carried  # keys whose prices came with a hero, and that nobody here has vouched for
        self._entries = {entry.key: entry for entry in entries}
        self._priced = [entry for entry in self._entries.values() if entry.section not in RECIPES]

    def __getitem__(self, key: str) -> Entry:
        return self._entries[key]

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def offered(self, *sections: Section) -> list[Entry]:
        """What can be newly taken, from these sections or from all that have a price."""
        among = self if any(section in RECIPES for section in sections) else self._priced
        return [entry for entry in among if entry.offered and (not sections or entry.section in sections)]

    def by_code(self, code: str, *sections: Section) -> list[Entry]:
        """Entries with this Hero Designer XMLID. One code can name several, and a dropped one."""
        return [
            entry for entry in self if code in entry.codes and (not sections or entry.section in sections)
        ]

    def carrying(self, entries: Iterable[Entry]) -> "Catalogue":
        """This catalogue, with any entries and choices that a hero brings. None of ours is replaced,
        unless it is withheld, or is a recipe, which no hero can have meant.
        """
        new = []
        for entry in entries:
            ours = self.shown.get(entry.key)
            if ours is None or (ours.section in RECIPES and entry.section not in RECIPES):
                new.append(entry)
            elif ours.section is entry.section and (extra := entry.choices_beyond(ours)):
                added = tuple(replace(choice, default=False) for choice in extra)
                new.append(replace(ours, choices=ours.choices + added))
        if not new:
            return self
        keys = {entry.key for entry in new}
        return Catalogue([*self, *new], self.carried | keys, self.withheld - keys)

    @cached_property
    def shown(self) -> "Catalogue":
        """Without the entries that are withheld."""
        if self.withheld.isdisjoint(self._entries):
            return self
        return Catalogue(
            (each for each in self if each.key not in self.withheld), self.carried, self.withheld
        )

"""The hero file: what a player chose, and no prices. It is stored data; see docs/developers/formats.md."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.engine.core.limits import MAX_STORY, Notes, Points, Word
from rules.engine.weghero.dice import parse_code
from rules.engine.weghero.effects.ladder import RUNGS
from rules.engine.weghero.fighter import STATS, HowItTravels, check_kind
from rules.engine.weghero.sheet.catalogue import Entry, Name, check_figures
from rules.engine.weghero.sheet.options import Options, Pips, Waiver
from rules.engine.weghero.sheet.points import parse_value
from rules.engine.weghero.sheet.recipe_items import MAX_MODIFIERS, Added, Chosen, Descriptors

FORMAT = "weghero/1"
STARTING_PIPS = 2

MAX_ITEMS = 300  # in any one list
MAX_FRAMEWORKS = 30
MAX_SHEETS = 20
MAX_METRES = 9_999

# The fields that hold items: a hero's, and an item's own.
LISTS = ("powers", "frameworks", "talents", "perks", "foci", "named_skills", "maneuvers", "disadvantages")
INNER_LISTS = ("modifiers", "slots")

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]*\Z", max_length=40)]
Story = Annotated[str, Meta(max_length=MAX_STORY)]
FrameworkKind = Literal["multipower", "elemental-control", "variable-power-pool"]

_ITEMS = Meta(max_length=MAX_ITEMS)
pips_of = lru_cache(maxsize=1024)(parse_code)


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Anything in a list. Edits, problems and links name it by an id that is unique within the hero."""

    id: Id = ""


class Modifier(Item, frozen=True, kw_only=True):
    key: Word = ""  # none for a custom one
    name: Name = ""  # the player's words: the Focus's object, the defense that stops an NND
    value: Word | None = None  # "-1/2". With a key, it overrides the catalogue's
    levels: Points | None = None
    options: Chosen = {}
    adders: Added = {}
    descriptors: Descriptors = ()  # that stop an NND, or that a defense works against

    def __post_init__(self) -> None:
        if self.value is not None:
            parse_value(self.value)
        elif not self.key:
            raise ValueError('a modifier needs a "key" or a "value"')


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=MAX_MODIFIERS)]


class Power(Item, frozen=True, kw_only=True):
    """A power, boost, sense, talent or perk."""

    key: Word
    name: Name = ""
    dice: Word | None = None  # as bought, for an entry on the dice scale
    levels: Points | None = None
    against: Word = ""
    protects: Word = ""
    raises: Word = ""  # a stat, a skill's key or a named skill's id; for Aid, also a power's key
    lowers: Word = ""
    subject: Name = ""
    descriptors: Descriptors = ()  # what it is; for Absorption, what it absorbs
    options: Chosen = {}
    adders: Added = {}
    modifiers: Modifiers = ()
    slot: Literal["fixed", "flexible"] = "fixed"  # read only in a Multipower
    takes: Points = 0  # of its reserve or pool while it is on, if that is more than it would anyway
    focus: Id = ""  # one of the hero's `foci`
    linked_to: Id = ""  # the power that it goes off with
    sheet: Word = ""  # the linked sheet of a form, duplicate, summoned being or follower
    other_sheets: Annotated[tuple[Word, ...], Meta(max_length=MAX_SHEETS - 1)] = ()  # its further forms
    points: Points | None = None  # a custom entry's fixed price; or a linked total, when there is no sheet
    rate: Decimal | None = None  # a custom power's price for a pip
    effect: str | None = None  # a custom power's
    # A custom power's settings for that kind. One left out is the kind's usual.
    ranged: bool | None = None
    mental: bool | None = None
    metres: Annotated[int, Meta(ge=1, le=MAX_METRES)] | None = None
    travel: HowItTravels | None = None
    percent: Annotated[int, Meta(ge=1, le=100)] | None = None
    rungs: Annotated[tuple[Name, ...], Meta(min_length=RUNGS, max_length=RUNGS)] | None = None
    notes: Notes = ""

    def __post_init__(self) -> None:
        if self.effect is not None:
            check_kind(self.effect)
        if self.dice is not None:
            pips_of(self.dice)
        if self.rate is not None:
            check_figures("rate", self.rate)
            if self.rate < 0:
                raise ValueError("a rate cannot be below 0")

    @property
    def pips(self) -> int | None:
        return None if self.dice is None else pips_of(self.dice)

    @property
    def linked_sheets(self) -> tuple[str, ...]:
        return (self.sheet, *self.other_sheets) if self.sheet else self.other_sheets


Powers = Annotated[tuple[Power, ...], _ITEMS]


class Framework(Item, frozen=True, kw_only=True):
    kind: FrameworkKind
    name: Name = ""
    points: Points  # the reserve, base or pool
    modifiers: Modifiers = ()
    focus: Id = ""
    slots: Powers = ()
    notes: Notes = ""


class Focus(Item, frozen=True, kw_only=True):
    """One object, entered once. Each power or framework that names it takes the Focus limitation."""

    name: Name
    options: Chosen = {}
    adders: Added = {}

    @property
    def modifier(self) -> Modifier:
        return Modifier(id=self.id, key="focus", name=self.name, options=self.options, adders=self.adders)


class NamedSkill(Item, frozen=True, kw_only=True):
    """A skill with a subject (Knowledge, Language), or a custom one. Its id is its key in `pools`."""

    key: Word
    subject: Name = ""
    stat: Literal["", "str", "con", "dex", "int", "ego", "pre"] = ""  # where the entry leaves it open
    pips: Pips = 1

    def stat_under(self, entry: Entry) -> str:
        return entry.stat or self.stat or "int"


class Disadvantage(Item, frozen=True, kw_only=True):
    key: Word = ""  # none for a custom one
    name: Name = ""
    subject: Name = ""
    descriptors: Descriptors = ()  # of the attacks that set it off
    points: Points | None = None  # with a key, it overrides the catalogue's
    levels: Points | None = None
    options: Chosen = {}
    adders: Added = {}
    notes: Notes = ""

    def __post_init__(self) -> None:
        if not self.key and self.points is None:
            raise ValueError('a disadvantage needs a "key" or "points"')


class SavedManeuver(Item, frozen=True, kw_only=True):
    name: Name
    ocv: Pips = 0
    dcv: Pips = 0
    damage: Pips = 0


class Hero(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: str
    name: Name
    identity: Name = ""
    emblem: Word = ""  # shown when there is no portrait. A blank or unknown one gives the default
    campaign: Options | None = None  # written on export; a stored hero uses its campaign's
    experience: Points = 0
    stats: dict[Word, Word] = {}  # die codes; one left out is 1d6-1
    extra_stun: Points = 0
    skills: Annotated[dict[Word, Pips], _ITEMS] = {}  # pips bought
    named_skills: Annotated[tuple[NamedSkill, ...], _ITEMS] = ()
    combat_levels: Pips = 0
    maneuvers: Annotated[tuple[SavedManeuver, ...], _ITEMS] = ()
    talents: Powers = ()
    perks: Powers = ()
    powers: Powers = ()
    frameworks: Annotated[tuple[Framework, ...], Meta(max_length=MAX_FRAMEWORKS)] = ()
    foci: Annotated[tuple[Focus, ...], Meta(max_length=MAX_FRAMEWORKS)] = ()
    disadvantages: Annotated[tuple[Disadvantage, ...], _ITEMS] = ()
    waivers: Annotated[tuple[Waiver, ...], Meta(max_length=10)] = ()  # only the GM may change these
    background: Story = ""
    notes: Story = ""
    portrait: bytes = b""  # written on export; a stored hero's is kept beside it
    entries: tuple[Entry, ...] = ()  # from another installation's catalogue
    sheets: "Annotated[dict[Word, Hero], Meta(max_length=MAX_SHEETS)]" = {}  # linked sheets, carried along

    def stat(self, key: str) -> int:
        code = self.stats.get(key)
        return STARTING_PIPS if code is None else pips_of(code)

    @property
    def stat_pips(self) -> dict[str, int]:
        return {key: self.stat(key) for key in STATS}

    def all_powers(self) -> Iterator[Power]:
        """Stand-alone powers, then slots, talents and perks."""
        yield from self.powers
        for framework in self.frameworks:
            yield from framework.slots
        yield from self.talents
        yield from self.perks

    @property
    def has_links(self) -> bool:
        return any(power.linked_sheets for power in self.all_powers())

    def all_modifiers(self) -> Iterator[Modifier]:
        holders: list[Power | Framework] = [*self.all_powers(), *self.frameworks]
        return chain.from_iterable(holder.modifiers for holder in holders)

    def all_items(self) -> Iterator[Item]:
        others = (*self.frameworks, *self.foci, *self.named_skills, *self.maneuvers, *self.disadvantages)
        return chain(self.all_powers(), others, self.all_modifiers())

    def entry_keys(self) -> set[str]:
        """Every catalogue entry that this hero uses."""
        keys = {getattr(item, "key", "") for item in self.all_items()} | set(self.skills)
        keys |= {framework.kind for framework in self.frameworks} | {"focus" for _ in self.foci}
        return keys - {""}

    def keys_named(self) -> set[str]:
        """The same, and whatever its powers raise or lower."""
        aimed_at = {key for power in self.all_powers() for key in (power.raises, power.lowers) if key}
        return self.entry_keys() | aimed_at


def new_hero(name: str) -> Hero:
    return Hero(format=FORMAT, name=name)


_I = TypeVar("_I", bound=Item)


def with_ids(hero: Hero, new_id: Callable[[], str] | None = None) -> Hero:
    """Gives an id to each item that has none, or repeats an earlier one's. By default: i1, i2…"""
    ids = [item.id for item in hero.all_items()]
    taken = set(ids)
    if "" not in taken and len(taken) == len(ids):
        return hero
    fresh = iter(new_id, None) if new_id else (f"i{number}" for number in count(1))
    seen = {""}

    def named(item: _I) -> _I:
        changes: dict[str, object] = {}
        if item.id in seen:
            changes["id"] = next(id for id in fresh if id not in taken and id not in seen)
        seen.add(str(changes.get("id", item.id)))
        for field in INNER_LISTS:
            if inner := getattr(item, field, ()):
                changes[field] = tuple(map(named, inner))
        return replace(item, **changes) if changes else item

    return replace(hero, **{field: tuple(map(named, getattr(hero, field))) for field in LISTS})

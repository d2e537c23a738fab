"""A MEGS character: a stat block, typed or bought with Hero Points. See docs/developers/formats.md."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, count
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules.engine.core.limits import MAX_STORY, Points
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.methods import MAX_BUDGET, MegsOptions
from rules.engine.megs.sheet.attributes import ATTRIBUTES as ATTRIBUTES
from rules.engine.megs.sheet.attributes import AttackKind as AttackKind
from rules.engine.megs.sheet.attributes import Attribute as Attribute
from rules.engine.megs.sheet.entry import MAX_FACTOR, Entry
from rules.engine.megs.sheet.play import MAX_SHIFTS, Kind, Play, Tag

FORMAT = "megs/1"
KG_AT_0_APS = 25  # and each AP doubles it
AVERAGE = 2  # an ordinary person's APs
MAX_HERO_POINTS = 9_999
MAX_BONUS = 3 * MAX_APS
MAX_ITEMS = 100  # in any one list
MAX_NAME = 200
MAX_NOTE = 1_000
MAX_GADGETS = 20
MAX_PARTS = 20  # in any one list of a power's or a gadget's
MAX_SHOTS = 999
MAX_REMARKS = 50_000  # characters, in its items' names and notes, that a fight copies whole

Reliability = Literal[0, 2, 3, 5, 7, 9, 11]
RELIABILITIES: tuple[Reliability, ...] = get_args(Reliability)
BARE_VALUES = ("av", "ev", "range")
LISTS = ("powers", "skills", "attacks", "defenses")
STORIES = ("advantages", "drawbacks", "equipment", "background", "notes")

Aps = Annotated[int, Meta(ge=0, le=MAX_APS)]
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]*\Z", max_length=40)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Story = Annotated[str, Meta(max_length=MAX_STORY)]
_ITEMS = Meta(max_length=MAX_ITEMS)
_PARTS = Meta(max_length=MAX_PARTS)
Key = Annotated[str, Meta(max_length=80)]  # of a catalogue entry
FactorChange = Annotated[int, Meta(ge=-MAX_FACTOR, le=MAX_FACTOR)]


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    id: Id = ""
    name: Name


class Listed(Item, frozen=True, kw_only=True):
    """What the catalogue may list. With no key it is known by its name, and with no name by its key."""

    name: Name = ""
    key: Key = ""
    notes: Annotated[str, Meta(max_length=MAX_NOTE)] = ""


class Modifier(Listed, frozen=True, kw_only=True):
    """A Bonus or a Limitation."""

    factor_change: FactorChange = 0  # counts if its entry is variable, or if it has none


class Ability(Listed, frozen=True, kw_only=True):
    """A power, a skill, or gear that has APs."""

    aps: Aps = 0
    linked: bool = False
    factor_change: FactorChange = 0  # the net of custom Bonuses and Limitations
    modifiers: Annotated[tuple[Modifier, ...], _PARTS] = ()
    subskills: Annotated[tuple[Key, ...], _PARTS] = ()  # those kept. With none, it is the whole skill
    adds_to: Annotated[tuple[Id, ...], _PARTS] = ()  # a reserve's attributes and powers. With none, any
    play: Play | None = None  # only on a resolved block, and only if the catalogue has it


class Feature(Listed, frozen=True, kw_only=True):
    """An advantage or a drawback."""

    price: Points = 0  # counts if its entry is variable
    only: Tag = ""  # the tag of attack, if its entry leaves that to the buyer
    shifts: Annotated[int, Meta(ge=-MAX_SHIFTS, le=0)] = 0  # in place of such an entry's own
    play: Play | None = None


class Gadget(Item, frozen=True, kw_only=True):
    stats: dict[Attribute, Aps] = {}  # it lacks any that is left out
    substitutes: Annotated[tuple[Attribute, ...], _PARTS] = ()  # those that its user may use as their own
    hardened: bool = False
    av: Aps = 0
    ev: Aps = 0
    range: Aps = 0
    powers: Annotated[tuple[Ability, ...], _PARTS] = ()
    skills: Annotated[tuple[Ability, ...], _PARTS] = ()
    features: Annotated[tuple[Feature, ...], _PARTS] = field(default=(), name="traits")
    reliability: Reliability = 5
    shots: Annotated[int, Meta(ge=0, le=MAX_SHOTS)] = 0  # with none, it never runs out
    can_be_taken: bool = True
    notes: Annotated[str, Meta(max_length=MAX_NOTE)] = ""

    def stat(self, key: Attribute) -> int:
        return self.stats.get(key, 0)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.powers, *self.skills)

    def id_of(self, value: str) -> str:
        """The id of one of its attributes or bare values."""
        return f"{self.id}-{value}"

    def usable(self) -> dict[str, tuple[str, int]]:
        """The name and APs of all that its user can roll, by id."""
        values = {"av": self.av, "ev": self.ev} | {str(key): self.stat(key) for key in self.substitutes}
        own = {self.id_of(key): (f"{self.name} {key.upper()}", aps) for key, aps in values.items() if aps}
        return own | {each.id: (f"{self.name}’s {each.name}", each.aps) for each in self.abilities}


# In both of these, a value names an attribute or an ability's id. Blank leaves the usual attribute.
class SavedAttack(Item, frozen=True, kw_only=True):
    kind: AttackKind = AttackKind.PHYSICAL
    av: Id = ""
    av_adds: Id = ""
    ev: Id = ""
    ev_adds: Id = ""
    killing: bool = False


class SavedDefense(Item, frozen=True, kw_only=True):
    kind: AttackKind = AttackKind.PHYSICAL
    ov: Id = ""
    ov_adds: Id = ""
    rv: Id = ""
    rv_adds: Id = ""


STAND_INS = ("av", "av_adds", "ev", "ev_adds", "ov", "ov_adds", "rv", "rv_adds")


class InPlay(Struct, frozen=True, kw_only=True):
    """Play has begun, so whatever is bought beyond `start` is growth, at its own rates."""

    start: "StatBlock"  # the purchases as they stood then
    kept: Annotated[int, Meta(ge=0, le=MAX_BUDGET)] = 0  # what was left of the budget, and became Hero Points


class StatBlock(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    format: str
    name: Name
    campaign: MegsOptions | None = None  # written on export
    budget: Annotated[int, Meta(ge=0, le=MAX_BUDGET)] | None = None  # with none it is typed, not bought
    stats: dict[Attribute, Aps] = {}
    wealth: Aps = 0
    initiative_bonus: Annotated[int, Meta(ge=-MAX_BONUS, le=MAX_BONUS)] = 0  # beyond what the rules give
    hero_points: Annotated[int, Meta(ge=0, le=MAX_HERO_POINTS)] = 0
    weight: Aps = AVERAGE  # resists knockback, and takes STR to carry
    powers: Annotated[tuple[Ability, ...], _ITEMS] = ()
    skills: Annotated[tuple[Ability, ...], _ITEMS] = ()
    features: Annotated[tuple[Feature, ...], _ITEMS] = field(default=(), name="traits")
    gadgets: Annotated[tuple[Gadget, ...], Meta(max_length=MAX_GADGETS)] = ()
    attacks: Annotated[tuple[SavedAttack, ...], _ITEMS] = ()
    defenses: Annotated[tuple[SavedDefense, ...], _ITEMS] = ()
    advantages: Story = ""
    drawbacks: Story = ""
    equipment: Story = ""
    background: Story = ""
    notes: Story = ""
    emblem: Id = ""  # shown when there is no portrait. A blank or unknown one gives the default
    portrait: bytes = b""  # written on export; a stored character's is kept beside it
    in_play: InPlay | None = None
    entries: tuple[Entry, ...] = ()  # home-made ones, for a catalogue that lacks them
    # Only `resolving.resolved` sets these. A fight's sheet from before the catalogue has neither.
    resolved: bool = False
    repertoire: tuple[Ability, ...] = ()  # the powers that a mimic can act as

    @property
    def is_bought(self) -> bool:
        return self.budget is not None

    def stat(self, key: Attribute) -> int:
        return self.stats.get(key, AVERAGE)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.powers, *self.skills)

    @property
    def is_object(self) -> bool:
        return not (self.stat("dex") or self.stat("mind"))

    def for_a_fight(self) -> "StatBlock":
        """Drops the long texts, which would be copied into the journal. Advantages bear on initiative."""
        block = replace(self, drawbacks="", equipment="", background="", notes="", in_play=None, entries=())
        remarks = (len(each.notes) + len(each.name) for each in self.all_items() if isinstance(each, Listed))
        is_long = self.resolved and any(length > MAX_REMARKS for length in accumulate(remarks))
        return _without_remarks(block) if is_long else block

    def all_items(self) -> Iterator[Item]:
        """Those inside a power or a gadget too."""
        return items_in(self)

    def keys_named(self) -> set[str]:
        listed = [item for item in self.all_items() if isinstance(item, Listed)]
        subskills = {key for item in listed if isinstance(item, Ability) for key in item.subskills}
        earlier = self.in_play.start.keys_named() if self.in_play else set()
        return {item.key for item in listed if item.key} | subskills | earlier

    def trait(self, key: str) -> tuple[str, int] | None:
        """The name and APs of an attribute, or of the ability with this id."""
        return self._traits.get(key)

    def traits(self) -> Mapping[str, tuple[str, int]]:
        return self._traits

    @cached_property
    def by_kind(self) -> Mapping[Kind, list[Ability]]:
        """Its resolved powers and skills, and then its gadgets'."""
        found: dict[Kind, list[Ability]] = {}
        for each in (*self.abilities, *(each for gadget in self.gadgets for each in gadget.abilities)):
            for kind in dict.fromkeys(each.play.kinds if each.play else ()):
                found.setdefault(kind, []).append(each)
        return found

    @cached_property
    def _traits(self) -> dict[str, tuple[str, int]]:
        own = {each.id: (each.name, each.aps) for each in self.abilities}
        for gadget in self.gadgets:
            own |= gadget.usable()
        return own | {str(key): (key.upper(), self.stat(key)) for key in ATTRIBUTES}


_LISTS_OF: dict[type[Struct], tuple[str, ...]] = {
    StatBlock: (*LISTS, "features", "gadgets"),
    Gadget: ("powers", "skills", "features"),
    Ability: ("modifiers",),
}


def lists_of(holder: Struct) -> tuple[str, ...]:
    """The fields in which a block, a gadget or an ability holds items."""
    return _LISTS_OF.get(type(holder), ())


def _without_remarks(holder: Any) -> Any:
    """With no notes on its abilities, and no list of the modifiers that their `play` has counted."""
    if isinstance(holder, Ability):
        return replace(holder, notes="", modifiers=())
    lists = {name: tuple(map(_without_remarks, getattr(holder, name))) for name in lists_of(holder)}
    return replace(holder, **lists)


def items_in(holder: Struct) -> Iterator[Item]:
    for name in lists_of(holder):
        for item in getattr(holder, name):
            yield item
            if type(item) in _LISTS_OF:
                yield from items_in(item)


def new_block(name: str) -> StatBlock:
    return StatBlock(format=FORMAT, name=name, stats=dict.fromkeys(ATTRIBUTES, AVERAGE))


def new_object(name: str, body: int, kg: int = 0, emblem: str = "") -> StatBlock:
    """With no `kg`, it is taken to weigh as many APs as its BODY."""
    stats = dict.fromkeys(ATTRIBUTES, 0)
    weight = ((kg - 1) // KG_AT_0_APS).bit_length() if kg else body
    return StatBlock(format=FORMAT, name=name, stats={**stats, "body": body}, weight=weight, emblem=emblem)


def with_ids(block: StatBlock) -> StatBlock:
    """Gives an id to each item that has none, repeats an earlier one's, or uses a reserved word."""
    seen = {"", "hero", "stat", "new", "wealth", *ATTRIBUTES, *AttackKind}
    seen |= {gadget.id_of(value) for gadget in block.gadgets for value in (*ATTRIBUTES, *BARE_VALUES)}
    taken = {item.id for item in block.all_items()}
    fresh = (id for number in count(1) if (id := f"i{number}") not in taken)

    def within(holder: Any) -> Any:
        return replace(
            holder, **{name: tuple(map(named, getattr(holder, name))) for name in lists_of(holder)}
        )

    def named(item: Item) -> Any:
        item = replace(item, id=next(fresh)) if item.id in seen else item
        seen.add(item.id)
        return within(item)

    identified: StatBlock = within(block)
    return identified

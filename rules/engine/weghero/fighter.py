"""A sheet as a fight needs it: every price forgotten, every choice made.

A combatant keeps a copy of this in the encounter's snapshot, so these shapes are stored data.
"""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")

STATS = ("str", "con", "dex", "int", "ego", "pre")
BODY_DEFENSES = ("pd", "ed")
# Not skills: these are empty unless a power buys them.
BOUGHT_DEFENSES = {"power-defense": "Power Defense", "flash-defense": "Flash Defense"}
DEFENSES = (*BODY_DEFENSES, "mental-defense", *BOUGHT_DEFENSES)
SIGHT, HEARING = "sight", "hearing"
SENSE_GROUPS = (SIGHT, HEARING, "mental", "radio", "smell", "touch", "unusual")


class FightRules(Struct, frozen=True, kw_only=True):
    """The campaign options that change how a fight plays."""

    stun_per_pip: int = 1
    wounds: Literal["comic", "classic"] = "comic"
    wild_die: bool = False
    initiative_every_round: bool = False
    actions_together: bool = False
    defenses_exempt: bool = False


KIND_KEYS: set[str] = set()  # of the effect kinds, which `effects.kind.register` adds


def check_kind(key: str) -> None:
    if key not in KIND_KEYS:
        nearest = get_close_matches(key.lower()[:80], KIND_KEYS, n=1, cutoff=0)
        raise ValueError(f'The effect "{key[:80]}" is not known. The nearest is "{nearest[0]}".')


class Bonus(Struct, frozen=True, array_like=True):
    """Pips for a trait, or for one of `bonuses.ROLLS`. Below 0 it is a penalty."""

    trait: str
    pips: int
    per: int = 0  # they come for each so many of the power's pips or levels, or with 0 just once

    def at(self, level: int) -> int:
        return self.pips * (level // self.per) if self.per else self.pips


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A judgment that the tracker asks for. A yes gives the bonuses, or with none marks the target."""

    name: str
    question: str
    bonuses: tuple[Bonus, ...] = ()


HowItTravels = Literal["", "jump", "fly", "glide", "teleport", "tunnel"]
TRAVELS: dict[HowItTravels, str] = {
    "": "Along the ground",
    "jump": "In a leap",
    "fly": "By flying",
    "glide": "By gliding",
    "teleport": "By teleporting",
    "tunnel": "By tunneling",
}


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a power does in play: a kind, and the settings that kind reads."""

    kind: str
    against: str = ""  # the defense that resists it; for a reduction, the defense whose STUN it cuts
    mental: bool = False  # EOCV against EDCV
    ranged: bool = False
    raises: tuple[str, ...] = ()  # defense and boost: a pip to each for a pip of the power. Also Aid
    lowers: str = ""  # adjust: a stat, a skill or a power's catalogue key. Transfer sets both
    rungs: tuple[str, ...] = ()  # ladder: the four levels, mildest first
    percent: int = 0  # reduction
    metres: int = 0  # movement: one move, for each pip
    travel: HowItTravels = ""  # movement: if not on the ground
    sustained: bool = False  # blind: lasts while the power is on, as Darkness does
    named: str = ""  # what the row shows while it lasts, such as "Flying"
    senses: tuple[str, ...] = ()  # the sense groups that it blocks, fools, guards or belongs to

    def __post_init__(self) -> None:
        check_kind(self.kind)


class CombatModifiers(Struct, frozen=True, omit_defaults=True):
    """All that changes how one power plays. Most fields are set by the `PlayChange` of the same name."""

    # What it takes to use
    activation: int | None = None  # the N of "N-"
    skill: str = ""  # that must be rolled first, in the player's words
    skill_difficulty: int = 0
    side_effect: int = 0  # pips of STUN that its user takes when it fails
    side_effect_always: bool = False
    charges: int | None = None
    lasting_charges: bool = False  # one keeps a Continuous attack up for as long as it goes on
    extra_end: int = 1  # the multiplier
    focus: str = ""  # the object's name; powers that share one are lost together
    accessible: bool = False  # a Disarm can knock its Focus away
    obvious: bool = False  # onlookers can tell what its Focus is
    conditions: tuple[str, ...] = ()  # by name. Each can be switched to "fails", with every power that has it
    grounded: bool = False  # on a board, it fails while its user is in the air
    concentration: int = 0  # pips of DCV, until its user's next turn
    delay: int = 0  # 1 for the end of this round, and 2 for each whole round
    needs_hands: bool = False
    lockout: bool = False
    always_on: bool = False
    self_only: bool = False
    others_only: bool = False
    no_push: bool = False
    no_maneuvers: bool = False

    # Whom it reaches
    area: bool = False
    shape: str = ""
    area_points: int = 0  # its active points without the area advantage, which set its size
    area_size: int = 1  # the multiplier
    explosion: int = 0  # the steps of 2 m over which its total loses 2
    selective: bool = False
    personal_immunity: bool = False
    shots: int = 1  # Autofire
    indirect: bool = False
    no_range_penalty: bool = False
    range_penalty: bool = False  # though it is mental
    short_range: bool = False
    long_range: int = 0  # levels, of five times as far
    fades_with_range: bool = False
    affects_desolid: bool = False
    affects_physical: bool = False
    lending: int = (
        0  # 1 if its owner goes without meanwhile, 2 if not, and 3 if it can be forced on a foe too
    )
    shield: bool = False
    offensive: bool = False  # a Damage Shield that can be aimed too

    # What a hit does
    piercing: int = 0  # levels of Armor Piercing
    semi_piercing: bool = False
    penetrating: int = 0
    nnd: str | None = None  # the defense that stops it, in the player's words
    stopped_by: tuple[str, ...] = ()  # and as descriptors
    continuous: bool = False
    cumulative: int = 0  # how many times over its dice's best roll it can build up
    split_wounds: bool = False  # Reduced Penetration
    knockback: int = 100  # percent
    no_knockback: bool = False
    does_knockback: bool = False
    fade_rounds: int = 1  # that each pip of an adjustment lasts
    unseen: bool = False  # using it does not give an invisible user away
    weakness_scope: int = 1  # a found weakness helps one attack, 2 those like it, or 3 all

    # While it is on
    hardened: int = 0
    only_against: tuple[str, ...] = ()  # descriptors
    ablative: bool = False
    steadfast: int = 0  # how many times a Drain of it is halved
    shows_on_attack: bool = False
    targeting: bool = False
    sees_in_dark: bool = False
    slow_missiles: int = 0  # it deflects only 1 what is thrown, or 2 what is slower than a bullet
    reflects: bool = False
    follow_through: bool = False
    as_strength: bool = False  # it can grab and throw, with its dice as STR
    giant: bool = False  # height and reach double for each 3 of its pips
    unshakable: bool = False
    unstunnable: bool = False
    no_bleeding: bool = False

    # Disadvantages
    rage: int = 0  # the N of the "N-" that ends it
    changes_form: bool = False
    unluck: bool = False

    @property
    def can_fail(self) -> bool:
        """Whether it has a roll to make before it works."""
        return self.activation is not None or self.skill_difficulty > 0


class Ability(Struct, frozen=True, omit_defaults=True):
    """A power, boost or talent that can be used or switched on."""

    id: str
    name: str
    key: str  # its catalogue key, which is how a Drain names it
    effects: tuple[Effect, ...]  # the first aims it; a second lands on the same hit
    pips: int | None = None
    active: int = 0  # its active points, which is what a Drain must overcome if it has no dice
    duration: Literal["instant", "constant", "persistent"] = "instant"
    play: CombatModifiers = CombatModifiers()
    notes: tuple[str, ...] = ()  # its modifiers in words
    elemental: bool = False  # a slot of an Elemental Control, which in play is like any other power
    reserve: str = ""  # the Multipower or pool it is a slot of
    draw: int = 0  # what it takes of that reserve at full strength
    flexible: bool = False  # a slot that can run on fewer pips
    linked_to: str = ""  # the ability it goes off with
    body: "Fighter | None" = None  # form and summon: the linked sheet
    bodies: int = 1  # summon: how many can be out
    levels: int = 0  # of one that has no dice
    descriptors: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()  # its owner's while it is on, or for an attack, that attack's
    inflicts: tuple[Bonus, ...] = ()  # on those whom it lands on, if its kind says so
    prompts: tuple[Prompt, ...] = ()

    @property
    def kind(self) -> str:
        return self.effects[0].kind

    @property
    def level(self) -> int:
        return self.levels if self.pips is None else self.pips


class Reserve(Struct, frozen=True):
    """A Multipower or a Variable Power Pool: its slots share these points."""

    id: str
    name: str
    points: int
    slow: bool = False  # changing what it holds takes an action


class Skill(Struct, frozen=True, omit_defaults=True):
    name: str
    stat: str
    bought: int = 0
    usable: bool = True  # not if the campaign wants training and none was bought


class Split(Struct, frozen=True, array_like=True):
    """Combat levels as assigned, in pips."""

    ocv: int = 0
    dcv: int = 0
    damage: int = 0

    @property
    def levels(self) -> int:
        return self.ocv + self.dcv + self.damage


class Maneuver(Struct, frozen=True):
    name: str
    split: Split


SOURCE_MANEUVERS = (
    Maneuver("Defensive Strike", Split(1, 3, 0)),
    Maneuver("Martial Strike", Split(0, 2, 2)),
    Maneuver("Offensive Strike", Split(0, 1, 3)),
)


class Vulnerability(Struct, frozen=True):
    name: str
    percent: int  # of the STUN: 150 or 200
    descriptors: tuple[str, ...] = ()


class Drawback(Struct, frozen=True, omit_defaults=True):
    """A disadvantage. One with a `trigger` is asked about whenever that may have come."""

    id: str
    name: str
    trigger: Literal["", "hit", "round"] = ""
    descriptors: tuple[str, ...] = ()  # a hit with one of these is its trigger, for certain
    levels: int = 0
    play: CombatModifiers = CombatModifiers()
    bonuses: tuple[Bonus, ...] = ()


class StoryEntry(Struct, frozen=True):
    """Something bought that has no part in a fight, and the skills that it could help."""

    name: str
    helps: tuple[str, ...]


class Fighter(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    stats: dict[str, int]
    skills: dict[str, Skill]  # those that every hero rolls in a fight, and any bought
    stun: int
    combat_levels: int = 0
    maneuvers: tuple[Maneuver, ...] = ()
    abilities: tuple[Ability, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    vulnerabilities: tuple[Vulnerability, ...] = ()
    solidity: int | None = None  # set only for an object, such as a door: its defense in pips
    drawbacks: tuple[Drawback, ...] = ()
    story: tuple[StoryEntry, ...] = ()
    notes: str = ""  # the start of the sheet's, for the GM
    emblem: str = ""
    kg: int = 0  # an object's weight, if that does not go by its name and its defense

    @cached_property
    def features(self) -> frozenset[str]:
        """Its powers' kinds and the `CombatModifiers` that they set, so that play can pass over the rest."""
        return frozenset(name for each in self.abilities for name in (each.kind, *_fields_set(each.play)))

    @cached_property
    def among(self) -> Callable[[tuple[str, ...]], tuple[Ability, ...]]:
        """Gives the abilities that have these ids, in the sheet's order. Play keeps asking about a few."""
        return lru_cache(maxsize=16)(partial(_among, self.abilities))

    @cached_property
    def kept(self) -> dict[object, Any]:
        """One answer for each function that play keeps asking about this sheet."""
        return {}

    @cached_property
    def powered_traits(self) -> frozenset[str]:
        """The traits and rolls that any of its powers raises, or gives a bonus to."""
        raised = (trait for each in self.abilities for effect in each.effects for trait in effect.raises)
        return frozenset((*raised, *(bonus.trait for each in self.abilities for bonus in each.bonuses)))


def once_a_sheet(function: Callable[[Fighter], T]) -> Callable[[Fighter], T]:
    """Its answer is shared, so nobody may change it."""

    @wraps(function)
    def kept(fighter: Fighter) -> T:
        answer: T | None = fighter.kept.get(function)
        if answer is None:
            answer = fighter.kept[function] = function(fighter)
        return answer

    return kept


def _among(abilities: tuple[Ability, ...], ids: tuple[str, ...]) -> tuple[Ability, ...]:
    wanted = set(ids)
    return tuple(each for each in abilities if each.id in wanted)


@lru_cache(maxsize=1024)
def _fields_set(play: CombatModifiers) -> tuple[str, ...]:
    return tuple(name for name in play.__struct_fields__ if getattr(play, name) != getattr(_PLAIN, name))


_PLAIN = CombatModifiers()

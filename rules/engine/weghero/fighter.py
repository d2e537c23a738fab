"""A sheet as a fight needs it: every price forgotten, every choice made.

A combatant keeps a copy of this in the encounter's snapshot, so these shapes are stored data.
"""

from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

STATS = ("str", "con", "dex", "int", "ego", "pre")
BODY_DEFENSES = ("pd", "ed")
# Not skills: these are empty unless a power buys them.
BOUGHT_DEFENSES = {"power-defense": "Power Defense", "flash-defense": "Flash Defense"}
DEFENSES = (*BODY_DEFENSES, "mental-defense", *BOUGHT_DEFENSES)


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
    sustained: bool = False  # blind: lasts while the power is on, as Darkness does
    named: str = ""  # movement and utility: what the row shows while it lasts, such as "Invisible"

    def __post_init__(self) -> None:
        check_kind(self.kind)


class CombatModifiers(Struct, frozen=True, omit_defaults=True):
    """The modifiers that change play, summed for one power."""

    piercing: int = 0  # levels of Armor Piercing
    hardened: int = 0
    nnd: str | None = None  # the defense that stops it, in the player's words
    area: bool = False
    shots: int = 1  # Autofire
    activation: int | None = None  # the N of "N-"
    charges: int | None = None
    focus: str = ""  # the object's name; powers that share one are lost together
    extra_end: int = 1  # the multiplier
    affects_desolid: bool = False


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
    notes: tuple[str, ...] = ()  # the other modifiers, for the GM to apply
    elemental: bool = False  # a slot of an Elemental Control, which in play is like any other power
    reserve: str = ""  # the Multipower or pool it is a slot of
    draw: int = 0  # what it takes of that reserve at full strength
    flexible: bool = False  # a slot that can run on fewer pips
    linked_to: str = ""  # the ability it goes off with
    body: "Fighter | None" = None  # form and summon: the linked sheet
    bodies: int = 1  # summon: how many can be out

    @property
    def kind(self) -> str:
        return self.effects[0].kind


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


class Fighter(Struct, frozen=True, omit_defaults=True):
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

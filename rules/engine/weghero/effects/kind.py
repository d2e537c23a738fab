"""What a kind of effect must bring. The sheet, play, odds, panel and tactics know kinds only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol, TypeVar, get_origin, get_type_hints

from msgspec.structs import replace

from rules.engine.core.percentages import percent
from rules.engine.fight.effects import TimedEffect
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight
from rules.engine.weghero.dice import Pool
from rules.engine.weghero.effects.hit import AttackStep, Hit
from rules.engine.weghero.fighter import DEFENSES, KIND_KEYS, SENSE_GROUPS, Ability, Effect

AIM = ("mental", "ranged")
Fault = tuple[str, str]  # a setting, and what is wrong with it
OddsFigure = tuple[str, str, str]  # a value, its label and its explanation


class EffectKind(ABC):
    key: ClassVar[str]  # in catalogue files, hero files and stored fights, so it is for ever
    label: ClassVar[str]  # for the admin. Blank if no catalogue entry can have it
    rule: ClassVar[str]  # its anchor on the rules pages

    # On the sheet

    settings: ClassVar[tuple[str, ...]] = ()  # the fields of `Effect` that it reads
    questions: ClassVar[tuple[str, ...]] = ()  # those that an entry may leave to its buyer
    modifier_type: ClassVar[str] = ""  # a word that modifiers' `applies_to` can match
    custom_label: ClassVar[str] = ""  # for a player. Blank if no custom power can have it
    custom_settings: ClassVar[Mapping[str, Any]] = {}  # what a custom power starts with
    custom_questions: ClassVar[tuple[str, ...]] = ()
    custom_is_constant: ClassVar[bool] = False
    adds: ClassVar[Literal["", "own", "worn"]] = (
        ""  # pips to what it `raises`: as the trait itself, or over it
    )
    body: ClassVar[Literal["", "form", "extra"]] = ""  # what its linked sheet is, if it has one
    is_prompted: ClassVar[bool] = False  # the GM says what it does, each time that it is used
    may_be_against_any: ClassVar[bool] = False  # with no `against`, it works on every attack
    raises_stun: ClassVar[bool] = False  # STUN is among what it can raise
    inflicts: ClassVar[bool] = False  # its entry's bonuses are for those whom it lands on

    def faults(self, effect: Effect, asked: Collection[str]) -> Iterator[Fault]:
        """What is wrong with an entry's settings, where its buyer is `asked` for these."""
        is_open = self.may_be_against_any and not effect.against
        if "against" in self.settings and effect.against not in DEFENSES and not is_open:
            yield "against", "Choose the defense."
        if not set(effect.senses) <= set(SENSE_GROUPS):
            yield "senses", f"The sense groups are {', '.join(SENSE_GROUPS)}."

    def answered(self, effect: Effect, question: str, answer: str) -> Effect:
        if question in ("against", "lowers"):
            return replace(effect, **{question: answer})
        return replace(effect, raises=(answer,))

    def sized(self, effect: Effect, size: int) -> Effect:
        """The effect, given the number that its chosen options multiply to."""
        return effect

    def is_attack(self, effect: Effect) -> bool:
        return False

    # While it is on

    starts_on: ClassVar[bool] = False
    is_innate: ClassVar[bool] = False  # nobody would switch it off, so it has no switch
    guards: ClassVar[bool] = False  # it stands between a hit and its owner
    bars_attacks: ClassVar[bool] = False
    shown_as: ClassVar[str] = ""  # on a row, if anyone can see that it is on

    @property
    def works_unasked(self) -> bool:
        """Whether being on is all that it takes to help in a fight."""
        return self.guards or bool(self.adds) or (self.starts_on and not self.bars_attacks)

    def is_switched(self, ability: Ability) -> bool:
        """Whether it works by being on, and not by being used."""
        return False

    def is_kept_up(self, effect: Effect) -> bool:
        """Whether it is used once and then lasts while it stays on."""
        return False

    def attack_steps(self, ability: Ability, who: str, attack: Ability) -> Iterable[AttackStep]:
        """What a power that is on adds to its owner's attack."""
        return ()

    def defense_steps(self, ability: Ability, hit: Hit) -> Iterable[AttackStep]:
        """What a power that is on adds to a hit on its owner."""
        return ()

    def needs_gm(self, ability: Ability) -> bool:
        """Whether the GM must say what it does, as the fight has no rule for it or no linked sheet."""
        return self.is_prompted or (bool(self.body) and ability.body is None)

    # The timed effects that it leaves on someone

    leaves: ClassVar[tuple[str, ...]] = ()
    ending: ClassVar[str] = ""  # in words, for one that the clock does not end
    is_resisted_each_round: ClassVar[bool] = False

    def resist(self, draft: HeroDraft, who: str, effect: TimedEffect) -> None:
        """The victim's one try a round to be rid of it."""
        raise NotImplementedError

    def end_round(self, draft: HeroDraft, who: str, effect: TimedEffect) -> None:  # noqa: B027
        """What becomes of it as each later round ends."""

    def has_lapsed(self, draft: HeroDraft, who: str, effect: TimedEffect) -> bool:
        return False


class StandingKind(EffectKind):
    """It works for as long as it is switched on."""

    custom_is_constant = True
    starts_on = True

    def is_switched(self, ability: Ability) -> bool:
        return True


class UsedKind(EffectKind):
    """An action is spent on it, with no roll to hit."""

    moves: ClassVar[bool] = False
    can_be_pushed: ClassVar[bool] = True

    @abstractmethod
    def use(self, draft: HeroDraft, who: str, ability: Ability, pool: Pool) -> None: ...


class Prospect(Protocol):
    """One effect of a hit, as the tactics see it. Putting an enemy out of the fight is worth 1."""

    @property
    def hit(self) -> Hit: ...
    @property
    def amounts(self) -> Sequence[float]:
        """The chance of each amount, from 0."""

    @property
    def chance(self) -> float:
        """That it does anything."""

    @property
    def rounds_ahead(self) -> int:
        """How long a lasting effect is counted for."""

    @property
    def lost_round(self) -> float:
        """What it is worth if the target loses a round. It is nothing if they are losing them already."""

    @property
    def setback(self) -> float:
        """What the target's pools suffer from a middling success, over the rounds that it lasts."""

    @property
    def struggle(self) -> tuple[float, int]:
        """What a round of the target's is worth, and the dice of their hardest blow."""

    def chance_that(self, wins: Callable[[int, int], bool], pips: int, against: int) -> float: ...


class AimedKind(EffectKind):
    """It lands on a target."""

    # Whether `amount` reads how far the roll is ahead, how many times over (up to `most`), or the roll alone.
    scale: ClassVar[Literal["margin", "multiple", "roll"]]
    most: ClassVar[int] = 1
    unit: ClassVar[str] = ""  # what its amounts count, if they are more than yes and no
    roll_label: ClassVar[str] = "Effect"  # blank for the name of the trait behind it
    verb: ClassVar[str] = "take effect"
    latest_stands: ClassVar[bool] = False  # of several hits, where otherwise the greatest does

    stuns: ClassVar[bool] = False
    wounds: ClassVar[bool] = False  # and so can break an object
    mends: ClassVar[bool] = False
    weakens: ClassVar[bool] = False  # it leaves the target open to others
    is_solid: ClassVar[bool] = False  # the intangible are beyond it, whatever it is against
    covers_area: ClassVar[bool] = False
    needs_dice: ClassVar[bool] = True
    minds_its_user: ClassVar[bool] = False  # `aimed` reads the attacker, so the tactics share no sums
    spreads: ClassVar[bool] = False  # it takes any number of targets, with a roll for each

    @abstractmethod
    def amount(self, roll: int, defense: int) -> int:
        """How much of its effect these totals bring, where 0 is nothing. Play and the odds both ask this."""

    @abstractmethod
    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None: ...

    @abstractmethod
    def worth(self, prospect: Prospect) -> float:
        """What a hit on an enemy is worth to the tactics, apart from any STUN."""

    def is_attack(self, effect: Effect) -> bool:
        return not self.is_friendly(effect)

    def is_friendly(self, effect: Effect) -> bool:
        return False

    def why_not_by(self, attacker: HeroCombatant, ability: Ability, target: HeroCombatant) -> str:
        """Why this user cannot use it on them, from what the user knows."""
        return ""

    def rolls_to_hit(self, effect: Effect) -> bool:
        return not self.is_friendly(effect)

    def is_rolled(self, effect: Effect) -> bool:
        """Whether the power's dice are thrown as it lands."""
        return True

    def sure_amount(self, pips: int) -> int:
        """The amount of one that is not rolled."""
        return 1

    def leaves_trait_open(self, effect: Effect) -> bool:
        """Whether its user says, each time, which trait it changes."""
        return False

    def aimed(
        self, fight: HeroFight, attacker: HeroCombatant, target: HeroCombatant, hit: Hit, trait: str
    ) -> Hit:
        """The hit, with whatever this kind does to its pools or takes from the chosen `trait`."""
        return hit

    def why_harmless(self, hit: Hit) -> str:
        """Why the hit, once `aimed`, has nothing to work on."""
        return ""

    def why_not(self, target: HeroCombatant) -> str:
        """Why it cannot be used on them, if it cannot. Only a seat that sees their numbers may ask."""
        return ""

    def lasts(self, amount: int) -> float:
        """The rounds for which that amount counts in full."""
        return amount

    def figures(
        self, amounts: Sequence[float], *, unit: str, to_hit: bool, wounded: bool
    ) -> Iterator[OddsFigure]:
        """The effect's odds in words, from the chance of each amount."""
        yield percent(sum(amounts[1:])), f"of hits {self.verb}" if to_hit else f"to {self.verb}", ""
        if unit:
            yield from self.amount_figures(amounts)

    def amount_figures(self, amounts: Sequence[float]) -> Iterator[OddsFigure]:
        yield f"{mean_of(amounts):.1f}", f"{self.unit.lower()} on average", ""


def mean_of(amounts: Sequence[float]) -> float:
    return sum(amount * chance for amount, chance in enumerate(amounts))


KINDS: dict[str, EffectKind] = {}
AIMED: dict[str, AimedKind] = {}
USED: dict[str, UsedKind] = {}
JOINING_ATTACKS: set[str] = set()  # the kinds that have `attack_steps`
BARRING_ATTACKS: set[str] = set()
LEFT_BY: dict[str, EffectKind] = {}  # by the kind of timed effect
ENDINGS: dict[str, str] = {}  # likewise

_Kind = TypeVar("_Kind", bound=type[EffectKind])


def register(kind_class: _Kind) -> _Kind:
    """Adds a kind to the game. One that lacks a method or an attribute fails here, as it is imported."""
    kind = kind_class()
    wanted = (name for name, hint in get_type_hints(kind_class).items() if get_origin(hint) is ClassVar)
    if missing := [name for name in wanted if not hasattr(kind, name)]:
        raise TypeError(f"{kind_class.__name__} lacks {', '.join(missing)}.")
    KINDS[kind.key] = kind
    KIND_KEYS.add(kind.key)
    if isinstance(kind, AimedKind):
        AIMED[kind.key] = kind
    if isinstance(kind, UsedKind):
        USED[kind.key] = kind
    if kind_class.attack_steps is not EffectKind.attack_steps:
        JOINING_ATTACKS.add(kind.key)
    if kind.bars_attacks:
        BARRING_ATTACKS.add(kind.key)
    LEFT_BY.update(dict.fromkeys(kind.leaves, kind))
    ENDINGS.update(dict.fromkeys(kind.leaves, kind.ending))
    return kind_class

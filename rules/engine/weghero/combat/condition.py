"""What a fight does to a WEG HERO combatant. These shapes are stored data."""

from typing import Annotated, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.engine.fight.draft import FightDraft
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.fields import Behaviour
from rules.engine.fight.state import Combatant, Fight
from rules.engine.weghero.combat.chart import Wound, wound_after
from rules.engine.weghero.fighter import Ability, Fighter, FightRules, Split

# The kinds of timed effect that change which powers someone has, or that pools call by their label.
HELD, GRABBED = "held", "grabbed"
BORROWED, LENT = "borrowed", "lent"
LOCKED_OUT, ENRAGED = "locked-out", "enraged"
ENVIRONMENT, FOOLED, PROMPTED = "environment", "fooled", "prompted"
LOAN_MARK = "~"  # in the id of a borrowed power

How = Literal["lethal", "pulled", "mended", "succumbed", "set"]


class WoundMark(Struct, frozen=True):
    """One step in a history of wounds. Any can be struck out, and the rest still add up."""

    id: str
    how: How
    wound: Wound
    round: int

    def applied_to(self, current: Wound) -> Wound:
        if self.how == "set":
            return self.wound
        if self.how == "succumbed":
            return Wound.DEAD if current is Wound.MORTALLY_WOUNDED else current
        if self.how == "mended":
            return Wound(current - 1) if Wound.UNHURT < current < Wound.DEAD else current
        return wound_after(current, self.wound, lethal=self.how == "lethal")


class Condition(Struct, frozen=True, omit_defaults=True):
    lost: Annotated[int, Behaviour.COUNT] = 0  # STUN
    marks: Annotated[tuple[WoundMark, ...], Behaviour.HISTORY] = ()
    split: Split = Split()
    lethal: bool = False
    form: str = ""  # the Multiform in use
    # Powers switched on, and slots that hold their share of a reserve.
    on: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()
    dialed: dict[str, int] = {}  # flexible slots running on fewer pips
    used: Annotated[dict[str, int], Behaviour.COUNT] = {}  # charges, by `charge_key`
    taken: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # Foci
    dropped: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # Foci, which an action picks up
    failing: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # the conditions that are not met
    worn: Annotated[dict[str, int], Behaviour.COUNT] = {}  # the hits that have got through Ablative defenses
    # By power and target: those on whom Find Weakness has been tried, and what Cumulative has come to.
    studied: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()
    built_up: Annotated[dict[str, int], Behaviour.COUNT] = {}
    asked: dict[str, int] = {}  # disadvantages, each with the round in which its trigger may have come
    sensed_in: int = 0  # the round of their last Combat Sense roll
    rerolled: Annotated[dict[str, int], Behaviour.COUNT] = {}  # by the id of the Luck or Unluck
    # First aid and Healing, which each work once a fight.
    treated: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()
    daunted: Annotated[int, Behaviour.COUNT] = 0  # presence attacks tried on them in plain sight
    # Those that they have tried from hiding, on each target.
    tried_unseen: Annotated[dict[str, int], Behaviour.COUNT] = {}
    made_by: str = ""  # the owner's power that summoned or raised this combatant
    # The turn of their last attack, and the points of each reserve that it keeps until each foe has answered.
    attacked_at: int = 0
    committed: dict[str, int] = {}
    fizzled: dict[str, int] = {}  # powers that failed to switch on, each with their owner's `last_turn` then
    # The last round in which they were attacked, and tried to break free.
    attacked_in: int = 0
    last_escape_round: int = field(default=0, name="stirred_in")

    @property
    def wound(self) -> Wound:
        wound = Wound.UNHURT
        for mark in self.marks:
            wound = mark.applied_to(wound)
        return wound

    @property
    def wounded_in(self) -> int:
        """The round in which the present wound was reached."""
        wound, since = Wound.UNHURT, 0
        for mark in self.marks:
            if mark.applied_to(wound) is not wound:
                wound, since = mark.applied_to(wound), mark.round
        return since

    def charge_key(self, ability: str) -> str:
        power = ability.partition(".")[0]  # the forms of one Multiform share its Charges
        return f"{self.form}/{power}" if self.form else power


HeroCombatant = Combatant[Condition]
HeroFight = Fight[Fighter, Condition, FightRules]
HeroDraft = FightDraft[Fighter, Condition, FightRules]


def form_of(sheet: Fighter, form: str) -> Fighter:
    if form:
        for ability in sheet.abilities:
            if ability.id == form and ability.body:
                return ability.body
    return sheet


def active_sheet(fight: HeroFight, combatant: HeroCombatant) -> Fighter:
    """The sheet in force: their own or that of the form they have taken, with any powers lent to them."""
    sheet = fight.sheets[combatant.sheet]
    if combatant.condition.form:
        sheet = form_of(sheet, combatant.condition.form)
    for effect in combatant.effects:
        if effect.kind == BORROWED:
            sheet = replace(sheet, abilities=(*sheet.abilities, *_borrowed(fight, effect)))
    return sheet


def borrowed_id(loan: TimedEffect) -> str:
    """It does not name the lender, who may be hidden."""
    return f"{loan.id}{LOAN_MARK}{loan.power}"


def _borrowed(fight: HeroFight, loan: TimedEffect) -> list[Ability]:
    """The power stands alone with its borrower, who cannot lend it on. A hidden owner's has no name.

    One that is no help was forced on them, and cannot be switched off.
    """
    owner = fight.combatants[loan.source]
    return [
        replace(
            each,
            id=borrowed_id(loan),
            name="A lent power" if owner.hidden else each.name,
            reserve="",
            flexible=False,
            linked_to="",
            notes=(),
            play=replace(
                each.play,
                lending=0,
                focus="",
                charges=each.play.charges and 1,  # the one that lending it spent
                always_on=each.play.always_on or not loan.helpful,
            ),
        )
        for each in form_of(fight.sheets[owner.sheet], owner.condition.form).abilities
        if each.id == loan.power
    ]


def is_object(fight: HeroFight, combatant: HeroCombatant) -> bool:
    return active_sheet(fight, combatant).solidity is not None


def stun_left(fight: HeroFight, combatant: HeroCombatant) -> int:
    return active_sheet(fight, combatant).stun - combatant.condition.lost


def is_out(fight: HeroFight, combatant: HeroCombatant) -> bool:
    condition = combatant.condition
    if not (condition.lost or condition.marks):
        return False
    if condition.lost >= form_of(fight.sheets[combatant.sheet], condition.form).stun:
        return True
    return bool(condition.marks) and condition.wound >= Wound.INCAPACITATED

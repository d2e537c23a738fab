"""The part of a MEGS combatant that changes in a fight. This is stored data."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.caches import MB, sized_cache
from rules.engine.core.refusal import Refused
from rules.engine.fight.draft import FightDraft
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.fields import Behaviour
from rules.engine.fight.state import Combatant, Fight
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import Ability, AttackKind, Attribute, StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.usable import SheetIndex, index_of
from rules.engine.megs.sheet.values import value_of

POOLS: tuple[Attribute, ...] = tuple(kind.attributes[2] for kind in AttackKind)
HERO_POINTS = "hero-points"
WRECKED = "wrecked"
ACTING_AS, BORROWING, ENDURING = "acting-as", "borrowing", "enduring"  # kinds of effect

# Ask at each hit, spend just enough to stay conscious, or take what comes.
LastDitch = Literal["ask", "to-stand", "never"]


class Condition(Struct, frozen=True, omit_defaults=True):
    lost: Annotated[dict[str, int], Behaviour.COUNT] = {}  # from each of the three current conditions
    hero_points: Annotated[int, Behaviour.COUNT] = 0
    purse: int = 0  # the sheet's Hero Points, as the fight last saw them
    ov_points: int = 0  # to spend against the next attack
    rv_points: int = 0
    last_ditch: LastDitch = "ask"
    off: Annotated[
        tuple[str, ...], Behaviour.SWITCHES
    ] = ()  # saved defenses, and concealing gear, not in use
    desperate_in: int | None = None  # the round of the last desperation recovery
    fired: Annotated[dict[str, int], Behaviour.COUNT] = {}  # shots used, by gadget
    escaped: Annotated[dict[str, int], Behaviour.COUNT] = {}  # RAPs won against each hold, by its effect's id
    killed: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # conditions with killing damage
    used: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # what a power can do only once in a fight
    shown: Annotated[tuple[str, ...], Behaviour.SWITCHES] = ()  # gadgets that onlookers have seen in use
    endured: bool = False  # their time to act at 0 BODY has begun
    made_by: str = ""  # the power of the owner's that summoned them

    @property
    def spent(self) -> int:
        return self.purse - self.hero_points


MegsCombatant = Combatant[Condition]
MegsFight = Fight[StatBlock, Condition, MegsOptions]
MegsDraft = FightDraft[StatBlock, Condition, MegsOptions]


def block_of(fight: MegsFight, combatant: MegsCombatant) -> StatBlock:
    """Their sheet, with each mimic as the power that it is acting as, and any power that they were lent."""
    block = fight.sheets[combatant.sheet]
    changes = []
    for effect in combatant.effects:
        if effect.kind == ACTING_AS:
            changes.append((effect, index_of(block)))
        elif effect.kind == BORROWING and (lender := fight.combatants.get(effect.source)):
            changes.append((effect, index_of(fight.sheets[lender.sheet])))
    return _changed(index_of(block), tuple(changes)) if changes else block


@sized_cache(128, 6 * MB, lambda own, changes: sum(each.size for each in {own, *dict(changes).values()}))
def _changed(own: SheetIndex, changes: tuple[tuple[TimedEffect, SheetIndex], ...]) -> StatBlock:
    """Each effect comes with the sheet of its power. The answer is kept, so that it is indexed only once."""
    block = own.block
    for effect, owner in changes:
        if effect.kind == ACTING_AS:
            block = _acting_as(block, effect.power, effect.against)
        else:
            lent = (each for each in owner.block.powers if each.id == effect.power)
            borrowed = (replace(each, id=f"lent-{effect.id}", name=effect.label) for each in lent)
            block = replace(block, powers=(*block.powers, *borrowed), resolved=True)
    return block


def _acting_as(block: StatBlock, mimic: str, key: str) -> StatBlock:
    """The mimic keeps its id and APs, and what its Bonuses and Limitations give it."""
    other = next((each for each in block.repertoire if each.key == key), None)

    def swapped(power: Ability) -> Ability:
        if not (power.id == mimic and power.play and Kind.MIMIC in power.play.kinds and other and other.play):
            return power
        play = replace(other.play, **power.play.settings() | {"range": other.play.range})
        return replace(power, name=f"{other.name} ({power.name})", play=play)

    gadgets = tuple(replace(each, powers=tuple(map(swapped, each.powers))) for each in block.gadgets)
    return replace(block, powers=tuple(map(swapped, block.powers)), gadgets=gadgets)


def aps_of(fight: MegsFight, combatant: MegsCombatant, trait: str) -> int:
    return value_of(block_of(fight, combatant), [trait], combatant.effects).aps


def of_kind(block: StatBlock, kind: Kind, mode: str = "") -> list[Ability]:
    """Its gadgets' too."""
    return [each for each in block.by_kind.get(kind, ()) if each.play and mode in ("", each.play.mode)]


def powers_of(fight: MegsFight, combatant: MegsCombatant, kind: Kind, mode: str = "") -> list[Ability]:
    """The powers and skills of this kind that have any APs just now."""
    found = of_kind(block_of(fight, combatant), kind, mode)
    return [each for each in found if aps_of(fight, combatant, each.id)]


def power_named(fight: MegsFight, combatant: MegsCombatant, kind: Kind, id: str, mode: str = "") -> Ability:
    for power in powers_of(fight, combatant, kind, mode):
        if power.id == id:
            return power
    raise Refused(f"{combatant.name} has no such power.", "using")


def best_aps(fight: MegsFight, combatant: MegsCombatant, kind: Kind, mode: str = "") -> int:
    found = of_kind(block_of(fight, combatant), kind, mode)
    return max((aps_of(fight, combatant, each.id) for each in found), default=0)


def current(fight: MegsFight, combatant: MegsCombatant, pool: Attribute) -> int:
    return block_of(fight, combatant).stat(pool) - combatant.condition.lost.get(pool, 0)


def harmed(fight: MegsFight, combatant: MegsCombatant) -> list[tuple[int, int]]:
    """The current and full value of each condition that has lost something."""
    lost, block = combatant.condition.lost, block_of(fight, combatant)
    return [(block.stat(pool) - lost[pool], block.stat(pool)) for pool in POOLS if pool in lost]


def is_out(fight: MegsFight, combatant: MegsCombatant) -> bool:
    if not combatant.condition.lost:
        return False
    emptied = sum(now <= 0 for now, _ in harmed(fight, combatant))
    return emptied > 1 or (emptied == 1 and not is_enduring(fight, combatant))


def has_no_body_left(fight: MegsFight, combatant: MegsCombatant) -> bool:
    return "body" in combatant.condition.lost and current(fight, combatant, "body") <= 0


def is_enduring(fight: MegsFight, combatant: MegsCombatant) -> bool:
    """Whether they act on with no BODY left. It holds from the blow, before their time is started."""
    return (
        (not combatant.condition.endured or combatant.effect(ENDURING) is not None)
        and best_aps(fight, combatant, Kind.HEAL, "endure") > 0
        and has_no_body_left(fight, combatant)
        and not is_dead(fight, combatant)
    )


def is_dying(fight: MegsFight, combatant: MegsCombatant) -> bool:
    return any(now < 0 for now, _ in harmed(fight, combatant))


def is_dead(fight: MegsFight, combatant: MegsCombatant) -> bool:
    return any(now < -full for now, full in harmed(fight, combatant))


def state_of(fight: MegsFight, combatant: MegsCombatant) -> str:
    """How someone is down, or blank for anyone conscious."""
    if not is_out(fight, combatant):
        return ""
    if block_of(fight, combatant).is_object:
        return WRECKED
    return "dead" if is_dead(fight, combatant) else "dying" if is_dying(fight, combatant) else "unconscious"

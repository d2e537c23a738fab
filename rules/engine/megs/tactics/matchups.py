"""What one combatant's attacks come to against another, wherever they stand and before any Hero Points."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from hashlib import blake2s
from heapq import nlargest

from msgspec import Struct, msgpack
from msgspec.structs import replace

from rules.engine.core.caches import MB, SizedCache
from rules.engine.core.refusal import Refused
from rules.engine.fight.effects import TimedEffect
from rules.engine.megs.action import ActionValues
from rules.engine.megs.combat import strain
from rules.engine.megs.combat.attack import Aim, Attack, aim
from rules.engine.megs.combat.condition import (
    ACTING_AS,
    BORROWING,
    Condition,
    MegsCombatant,
    MegsFight,
    block_of,
)
from rules.engine.megs.combat.holds import FLEEING, OBEYING
from rules.engine.megs.combat.maneuvers import MANEUVERS
from rules.engine.megs.combat.reserves import SHARED
from rules.engine.megs.combat.senses import SPOTTED
from rules.engine.megs.sheet.block import Attribute, SavedAttack, StatBlock
from rules.engine.megs.sheet.substitutes import SUBSTITUTING
from rules.engine.megs.sheet.usable import play_of
from rules.engine.megs.sheet.values import attack_substitutions, usual_attacks, value_of
from rules.engine.megs.tactics.spending import chances

Substitutes = tuple[tuple[str, str], ...]

MOST_ATTACKS = 8  # are weighed besides a punch, as each is tried against all the others
_MANEUVERS = ("critical-blow", "devastating", "flailing")
_HINDRANCE = 0.25  # of a RAP of damage is what one that only hinders counts for
# Most matchups come of trying something out, and only their rates are wanted again. Shots take far more room.
_MATCHUPS_KEPT, _SHOTS_KEPT, _SHEETS_KEPT = 30_000, 2000, 500
_FRESH = Condition()


class Shot(Struct, frozen=True):
    """One attack. Its `aim` may have been taken at a twin of the target."""

    aim: Aim
    substitutes: Substitutes
    actions: dict[str, ActionValues]  # by maneuver
    rate: float  # the share of the target's unhurt condition that its RAPs come to, in the mean
    tires: bool


class Matchup(Struct, frozen=True):
    harm: float  # the best rate of an attack that does damage
    threat: float  # of any attack


def pool_of(aimed: Aim) -> Attribute:
    return aimed.attack.kind.attributes[2]


def unbraced(aimed: Aim) -> ActionValues:
    return replace(aimed.action, ov=aimed.ov.aps - aimed.ov_points, rv=aimed.rv.aps - aimed.rv_points)


def is_controlled(combatant: MegsCombatant) -> bool:
    """They are taken never to obey, and so to spend each turn on escaping."""
    return any(each.kind in (OBEYING, FLEEING) for each in combatant.effects)


def with_combatants(fight: MegsFight, *changed: MegsCombatant) -> MegsFight:
    return replace(fight, combatants=fight.combatants | {each.id: each for each in changed})


class Matchups:
    """The combatants that it is asked about may be other than the fight has them."""

    def __init__(self) -> None:
        # Each key has a list, which holds the answer once it is known. So no fight is kept alive.
        self._matchups: Callable[[Hashable], list[Matchup]] = lru_cache(_MATCHUPS_KEPT)(lambda _: [])
        self._shots: Callable[[Hashable], list[tuple[Shot, ...]]] = lru_cache(_SHOTS_KEPT)(lambda _: [])
        # A sheet is kept alive, so that no other takes its id.
        self._sheets = SizedCache[tuple[StatBlock, bytes]](_SHEETS_KEPT, 50 * MB)

    def of(self, fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant) -> Matchup:
        if not (known := self._matchups(self._key(fight, attacker, target))):
            shots = self.shots(fight, attacker, target)
            harm = max((each.rate for each in shots if not each.aim.landing), default=0.0)
            threat = max((each.rate for each in shots), default=0.0)
            known.append(Matchup(harm, threat))
        return known[0]

    def shots(self, fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant) -> tuple[Shot, ...]:
        if not (known := self._shots(self._key(fight, attacker, target))):
            known.append(tuple(_shots(with_combatants(fight, attacker, target), attacker, target)))
        return known[0]

    def _key(self, fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant) -> Hashable:
        sheets = self._digest(fight.sheets[attacker.sheet]), self._digest(fight.sheets[target.sheet])
        return sheets, _attacking(attacker, target), _defending(target)

    def _digest(self, block: StatBlock) -> bytes:
        """Each summoning makes a new sheet, which is the same as the last in all but its identity."""
        if (known := self._sheets.get(id(block))) is None:
            encoded = msgpack.encode(block)
            known = self._sheets.put(id(block), (block, blake2s(encoded).digest()), len(encoded))
        return known[1]


def at_rest(combatant: MegsCombatant) -> MegsCombatant:
    """As their sheet has them, and as they have set their powers."""
    settings = tuple(each for each in combatant.effects if each.kind in (ACTING_AS, SHARED))
    return replace(combatant, effects=settings, condition=_FRESH)


def _attacking(attacker: MegsCombatant, target: MegsCombatant) -> Hashable:
    """All of their state that bears on their attacks. Each attack chooses its substitutes afresh."""
    effects = [
        _gist(each)
        for each in attacker.effects
        if each.kind != SUBSTITUTING and (each.kind != SPOTTED or each.other == target.id)
    ]
    return tuple(effects), tuple(attacker.condition.fired.items())


def _defending(target: MegsCombatant) -> Hashable:
    """All of their state that bears on their defense."""
    return tuple([_gist(each) for each in target.effects if each.kind != SPOTTED]), target.condition.off


def _gist(effect: TimedEffect) -> Hashable:
    """A borrowed power takes its id from the effect."""
    return effect.kind, effect.changes, effect.power, effect.against, effect.kind == BORROWING and effect.id


def _ways_to_attack(block: StatBlock, attacker: MegsCombatant) -> Iterator[tuple[SavedAttack, Substitutes]]:
    """Where a substitute with a choice would count, each of its choices is a way."""
    *own, punch = usual_attacks(block)
    if len(own) > MOST_ATTACKS:
        own = nlargest(
            MOST_ATTACKS, own, key=lambda each: value_of(block, [each.ev or "str"], attacker.effects).aps
        )
    for attack in () if is_controlled(attacker) else (*own, punch):
        powers = (each.power for each in attack_substitutions(block, attack, attacker.effects))
        if power := next((each for each in powers if len(play_of(each).replaces) > 1), None):
            yield from ((attack, ((power.id, choice),)) for choice in play_of(power).replaces)
        else:
            yield attack, ()


def _shots(fight: MegsFight, attacker: MegsCombatant, target: MegsCombatant) -> Iterator[Shot]:
    for attack, chosen in _ways_to_attack(block_of(fight, attacker), attacker):
        command = Attack(
            who=attacker.id, using=attack.id, targets=(target.id,), substitutes=chosen, ruled=True
        )
        try:
            aimed = aim(fight, command)
        except Refused:
            continue
        plain, full = unbraced(aimed), block_of(fight, target).stat(pool_of(aimed))
        actions = {"": plain} | {key: _by_maneuver(plain, key) for key in _MANEUVERS}
        raps = max(sum(chances(each, fight.rules)[:full]) for each in actions.values())
        rate = raps / max(1, full) * (_HINDRANCE if aimed.landing else 1)
        yield Shot(aimed, chosen, actions, rate, bool(strain.fatigue_of(fight, attacker, aimed.rolled)))


def _by_maneuver(action: ActionValues, key: str) -> ActionValues:
    maneuver = MANEUVERS[key]
    return replace(
        action,
        ov_shifts=action.ov_shifts + maneuver.ov_shifts,
        rv_shifts=action.rv_shifts + maneuver.rv_shifts,
    )

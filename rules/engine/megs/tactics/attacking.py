"""The attacks that a combatant could make, each with what its RAPs would be worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect
from rules.engine.megs.combat import strain
from rules.engine.megs.combat.attack import Aim, Attack
from rules.engine.megs.combat.condition import MegsCombatant, block_of
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.substitutes import SUBSTITUTING
from rules.engine.megs.sheet.usable import aps_now, play_of
from rules.engine.megs.tactics import hindering
from rules.engine.megs.tactics.closing import sweep_from_here
from rules.engine.megs.tactics.matchups import Shot, pool_of
from rules.engine.megs.tactics.prospects import Prospect, settled
from rules.engine.megs.tactics.situation import Situation
from rules.engine.megs.tactics.spending import Payoff, expected

CAUGHT_WITH_NO_BOARD = 3
_WEAKENINGS_TRIED = 3  # of the target's strongest powers


def attacks(now: Situation, *, lethal: bool) -> Iterator[Prospect]:
    sweeps: dict[object, dict[str, Prospect]] = defaultdict(dict)
    for target in now.enemies:
        for shot in now.matchups.shots(now.fight, now.me, target):
            tries = (_at(now, shot, target, power, lethal=lethal) for power in _to_weaken(now, shot, target))
            best = max(tries, key=lambda each: each.worth)
            if play_of(shot.aim.power).area:
                sweeps[shot.aim.attack.id, shot.substitutes][target.id] = best
            else:
                yield best
    for by_target in sweeps.values():
        yield _sweep(now, by_target)


def _to_weaken(now: Situation, shot: Shot, target: MegsCombatant) -> Sequence[str]:
    if not (shot.aim.landing and shot.aim.landing.key == Kind.WEAKEN):
        return [""]
    powers = sorted(
        block_of(now.fight, target).powers, key=lambda each: -(aps_now(each, target.effects) or 0)
    )
    return [each.id for each in powers if play_of(each).kinds][:_WEAKENINGS_TRIED] or [""]


def _at(now: Situation, shot: Shot, target: MegsCombatant, weakens: str, *, lethal: bool) -> Prospect:
    aimed, me = replace(shot.aim, weakens=weakens), now.me
    command = Attack(
        who=me.id,
        using=aimed.attack.id,
        targets=(target.id,),
        killing=lethal,
        weakens=weakens,
        substitutes=shot.substitutes,
    )
    fatigue = sum(
        expected(action, now.fight.rules, now.damage(me, pool))
        for _, pool, action in (strain.fatigue_of(now.fight, me, aimed.rolled) if shot.tires else ())
    )
    payoff = payoff_of(now, aimed, target)
    return settled(
        Prospect(0.0, command, shot.actions, payoff, aimed.attack, fatigue + _guard_lost(now, shot)), now
    )


def _guard_lost(now: Situation, shot: Shot) -> float:
    """A substitute that is chosen for the attack replaces nothing else until its user's next turn."""
    held = [TimedEffect(SUBSTITUTING, "", power=power, against=choice) for power, choice in shot.substitutes]
    return -now.gain_each_round(now.me, replace(now.me, effects=(*now.me.effects, *held))) if held else 0.0


def payoff_of(now: Situation, aimed: Aim, target: MegsCombatant) -> Payoff:
    if aimed.landing and aimed.power:
        return hindering.payoff_of(now, aimed, aimed.landing, aimed.power, target)
    pool = pool_of(aimed)
    payoff, lost = now.damage(target, pool), now.me.condition.lost.get(pool, 0)
    if not (lost and play_of(aimed.power).drains):
        return payoff
    return tuple(each + now.a_rap(now.me, pool) * (raps < lost) for raps, each in enumerate(payoff))


def _sweep(now: Situation, by_target: dict[str, Prospect]) -> Prospect:
    """The maneuver and Hero Points are chosen against the best target, as though the rest were the same."""
    caught = sorted(by_target, key=lambda who: -by_target[who].worth)
    command, attack = by_target[caught[0]].command, by_target[caught[0]].attack
    if not now.fight.board:
        caught = caught[:CAUGHT_WITH_NO_BOARD]
    elif attack and isinstance(command, Attack) and (aimed := sweep_from_here(now.fight, command, attack)):
        command, caught = aimed, [who for who in caught if who in aimed.targets] or caught[:1]
    else:
        caught = caught[:1]  # to move toward
    best = by_target[caught[0]]
    gains = [by_target[who].worth + best.toll for who in caught]
    times = sum(gains) / gains[0] if gains[0] > 0 else 1.0
    payoff = tuple(times * each for each in best.payoff)
    return settled(replace(best, command=replace(command, targets=tuple(caught)), payoff=payoff), now)

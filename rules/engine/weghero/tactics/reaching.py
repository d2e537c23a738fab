"""What the sensible tactics can reach from where they stand, and what the distance costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from msgspec.structs import replace

from rules.engine.fight.board import terrain
from rules.engine.fight.space import Point, distance
from rules.engine.forecast.positioning import Menace
from rules.engine.forecast.surroundings import Striking, Surroundings
from rules.engine.weghero import distances
from rules.engine.weghero.combat import arsenal, maneuvers
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight
from rules.engine.weghero.tactics.matchups import Matchups
from rules.engine.weghero.tactics.placing import striking_of
from rules.engine.weghero.tactics.planned import PlannedAttack
from rules.engine.weghero.tactics.profiles import Profile, alone

BRAWLS_BELOW = 0.75  # whoever does less than this share of their best from afar would rather close


@dataclass(frozen=True, slots=True)
class Delivery:
    """How one profile's attack gets to its target."""

    striking: Striking
    minds_range: bool
    minds_cover: bool
    span: int  # how far apart two can be for its area to catch both
    whole_move: int  # of a charge


class Deliveries:
    def __init__(self, matchups: Matchups) -> None:
        self._matchups = matchups
        self._strikings: dict[Striking, Striking] = {}
        self.of, self.varied = cache(self._delivery), cache(self._varied)
        self.blow_of = cache(lambda profile: self.of(matchups.attack(profile, arsenal.PUNCH)).striking)

    def _delivery(self, attack: PlannedAttack) -> Delivery:
        plan, striking = attack.plan, striking_of(alone(attack.attacker), attack.plan)
        area = distances.area_of(attack.ability) if plan.area else None
        return Delivery(
            self._strikings.setdefault(striking, striking),  # as a key, the very same one is quick to match
            striking.ranged and plan.takes_range_penalty,
            striking.ranged and not (striking.passes_walls or plan.area),
            0 if area is None else 2 * striking.metres if area.shape == "spots" else 2 * area.size + 4,
            plan.way.metres if plan.way else 0,
        )

    def _varied(self, attack: PlannedAttack, **options: int) -> PlannedAttack:
        return self._matchups.attack(attack.attacker, attack.ability, replace(attack.given, **options))


class Reaching:
    """One combatant's turn on the board."""

    def __init__(
        self, matchups: Matchups, deliveries: Deliveries, fight: HeroFight, me: HeroCombatant, *, rough: bool
    ) -> None:
        self.matchups, self.deliveries, self.fight = matchups, deliveries, fight
        self.around = Surroundings(BOARD, fight, me)
        self.rough = rough  # it is not their turn, so nothing is placed
        self._moves: dict[tuple[str, Striking], float] = {}

    @cached_property
    def _spots(self) -> dict[str, tuple[Point, int]]:
        """Where each is, and how far from here."""
        return {each.id: (at, distance(self.around.here, at)) for each, at in terrain.tokens(self.fight)}

    def moves_to(self, who: str, striking: Striking) -> float:
        if (moves := self._moves.get((who, striking))) is None:
            moves = self._moves[who, striking] = self.around.moves_to(self.fight.combatants[who], striking)
        return moves

    def measured(self, attack: PlannedAttack, who: str) -> PlannedAttack | None:
        """The attack with range, cover and the length of a charge. None if it cannot be made now."""
        around, delivery = self.around, self.deliveries.of(attack)
        moves, (goal, metres) = self.moves_to(who, delivery.striking), self._spots[who]
        if delivery.whole_move:
            return self._charge(attack, delivery, moves, metres)
        if moves > around.free_moves:
            return None
        if attack.ability is arsenal.THROW:
            blow = self.deliveries.blow_of(attack.attacker)
            if self.moves_to(who, blow) <= around.free_moves:  # a punch is a die better
                return None
        step = cover = 0
        if delivery.minds_range and metres > distances.SHORT_RANGE:
            fastest = max((way.metres for way in around.usable(delivery.striking.ways)), default=0)
            step = distances.range_step(metres - int(fastest * around.free_moves) + 1)
        if delivery.minds_cover and self.fight.scene.places:
            cover = terrain.cover_between(self.fight, around.here, goal)
        if attack.ability.play.short_range:
            step = 0
        return self.deliveries.varied(attack, range=step, cover=cover) if step or cover else attack

    def _charge(
        self, attack: PlannedAttack, delivery: Delivery, moves: float, gap: int
    ) -> PlannedAttack | None:
        """One with no `metres` of its own is made only to get there. Only a Move By can run on for speed."""
        given = attack.given
        free, maneuver = self.around.free_moves, maneuvers.MANEUVERS[given.maneuver]
        if moves > free + 1 or (moves <= free and not given.metres) or self.around.me.footing.carried_by:
            return None
        if given.metres and not maneuver.recoils:
            return attack
        pips = min(maneuvers.MOST_FOR_SPEED, min(gap, delivery.whole_move) // maneuver.metres_a_pip)
        return self.deliveries.varied(attack, metres=pips * maneuver.metres_a_pip)

    def could_catch(self, attack: PlannedAttack, one: str, other: str) -> bool:
        return distance(self._spots[one][0], self._spots[other][0]) <= self.deliveries.of(attack).span

    def is_brawler(self, attacker: Profile, target: Profile) -> bool:
        afar, shot = self.matchups.best_shot(attacker, target)
        return not shot or shot.given.debris or afar < BRAWLS_BELOW * self.matchups.rate(attacker, target)

    def menaces(self, me: Profile, enemies: Sequence[tuple[str, Profile]], share: float) -> list[Menace]:
        """I draw my `share` of their attacks, and am that share of my side."""
        found = []
        for who, enemy in enemies:
            shot = self.matchups.best_shot(enemy, me)[0]
            more = max(0.0, self.matchups.rate(enemy, me) - shot)
            at = terrain.position(self.fight.combatants[who])
            found.append(Menace(at, self.deliveries.blow_of(enemy), shot * share**2, more * share**2))
        return found

"""Attacking a place: breaking a sealed edge, or beating a hazard back."""

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import moving, stakes, terrain, trips
from rules.engine.fight.command import Action
from rules.engine.fight.scene import Place
from rules.engine.fight.space import distance, toward
from rules.engine.fight.state import AnyFight
from rules.engine.weghero import distances
from rules.engine.weghero.combat import arsenal, chart, costs, perception, pools, powers, switching
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroDraft
from rules.engine.weghero.dice import Pool, Term
from rules.engine.weghero.fighter import Ability


class StrikePlace(Action, frozen=True, kw_only=True):
    """A place cannot dodge, so only the damage is rolled."""

    place: str
    using: str = arsenal.PUNCH.id
    push: int = 0

    def open_to(self, fight: AnyFight) -> str:
        place = fight.scene.place(self.place)
        return Action.open_to(self, fight) if place and not place.state.hidden else ""

    def act(self, draft: HeroDraft) -> None:
        fight, me, place = draft.fight, draft[self.who], draft.fight.scene.place(self.place)
        if place is None or not (place.is_sealed or place.is_hazardous):
            raise Refused("Choose a sealed place or a hazard.", "place")
        ability = arsenal.find_attack(fight, me, self.using)
        if ability.play.delay or (place.is_sealed and not arsenal.can_break(ability)) or ability.pips == 0:
            raise Refused("It takes an attack that does damage.", "using")
        if powers.is_intangible(fight, me) and not ability.play.affects_physical:
            raise Refused(f"{me.name} cannot attack while intangible.", "using")
        costs.require_pool_behind(fight, me, "ocv")
        draft.log("strikes-place", self.who, what="something" if place.state.hidden else place.name)
        if fight.board and place.outline and not self._get_near(draft, place, ability):
            return
        costs.ready(draft, self.who, ability)
        costs.pay_push(draft, self.who, self.push)
        switching.commit(draft, self.who, [ability])
        if costs.activates(draft, self.who, ability):
            self._roll(draft, place, ability)
        if not ability.play.unseen:
            perception.give_place_away(draft, self.who)

    def _get_near(self, draft: HeroDraft, place: Place, ability: Ability) -> bool:
        fight, me = draft.fight, draft[self.who]
        here, most = terrain.position(me), distances.range_of(ability)
        edge = terrain.nearest_edge(place, here)
        metres = distance(here, edge)
        obstacle = None if ability.play.indirect else terrain.between(fight, here, edge, but=place.id)
        if metres <= (most or BOARD.reach(fight, me)) and not obstacle:
            return True
        if obstacle and most is not None:
            raise Refused(f"{obstacle.name} is in the way.", "place")
        if most is not None:
            raise Refused(
                f"{place.name} is {metres:,} m away, and {ability.name} reaches {most:,} m.", "place"
            )
        beside = toward(edge, here, distances.USUAL_REACH)
        if obstacle := terrain.between(fight, beside, edge, but=place.id):
            raise Refused(f"{obstacle.name} is in the way.", "place")
        trip = trips.best_trip(BOARD, fight, me, beside)
        if not moving.can_afford(BOARD, fight, me, trip):
            raise moving.OutOfReach(f"{place.name} is {metres:,} m away, and out of reach.", "place")
        return moving.go(draft, self.who, trip)

    def _roll(self, draft: HeroDraft, place: Place, ability: Ability) -> None:
        me = draft[self.who]
        pool = arsenal.own_dice(draft.fight, me, ability).adjusted("push", self.push)
        if arsenal.adds_levels(ability, ability.effects[0]):
            pool = pool.adjusted("levels", pools.levels(me).damage)
        pips = place.defense or 0 if place.is_sealed or not place.hazard else place.hazard.strength
        against = Pool(Term("Defense" if place.state.hidden else place.name, pips))
        if ability.play.piercing and place.is_sealed:
            against = against.adjusted("Armor Piercing", chart.pierced(pips) - pips)
        damage, defense = draft.contest(
            pools.ask_for(draft, "damage", self.who, pool, "Damage"),
            pools.ask_for(draft, "defense", "", against),
        )
        works = chart.breaks(damage, defense) if place.is_sealed else damage > defense
        draft.log("succeeded" if works else "failed", self.who)
        if works and place.is_sealed:
            stakes.set_open(draft, place.id)
        elif works:
            stakes.shrink(draft, place, chart.margin(damage, defense))

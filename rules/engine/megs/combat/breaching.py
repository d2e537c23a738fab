"""Attacking a place: breaking a sealed edge, or beating a hazard back."""

from rules.engine.core.refusal import Refused
from rules.engine.fight import command
from rules.engine.fight.board import moving, stakes, terrain, trips
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.scene import Place
from rules.engine.fight.space import Point, distance, toward
from rules.engine.megs import distances
from rules.engine.megs.action import ActionValues
from rules.engine.megs.combat import arsenal, harm, impacts, measuring, strain
from rules.engine.megs.combat.arsenal import attack_named, av_and_ev
from rules.engine.megs.combat.attack import raised
from rules.engine.megs.combat.board_rules import BOARD
from rules.engine.megs.combat.condition import MegsDraft, MegsFight, block_of
from rules.engine.megs.combat.kinds import KINDS
from rules.engine.megs.combat.rolling import roll_action
from rules.engine.megs.sheet.block import AttackKind
from rules.engine.megs.sheet.values import Value


class StrikePlace(command.Action, frozen=True, kw_only=True):
    """An edge's BODY or a hazard's APs are both OV and RV."""

    place: str
    using: str = AttackKind.PHYSICAL.value
    av_points: int = 0
    ev_points: int = 0

    def open_to(self, fight: MegsFight) -> str:
        place = fight.scene.place(self.place)
        return super().open_to(fight) if place and not place.state.hidden else ""

    def struck(self, fight: MegsFight) -> Place:
        place = fight.scene.place(self.place)
        if place is None or not (place.is_sealed or place.is_hazardous):
            raise Refused("Choose a sealed place or a hazard.", "place")
        return place

    def rolled(self, fight: MegsFight) -> tuple[str, ...]:
        me = fight.combatants[self.who]
        return arsenal.rolled_in(block_of(fight, me), attack_named(fight, me, self.using), me.effects)

    def values(self, fight: MegsFight) -> tuple[Value, Value]:
        me = fight.combatants[self.who]
        attack = attack_named(fight, me, self.using)
        if self.struck(fight).is_sealed and attack.kind is not AttackKind.PHYSICAL:
            raise Refused("It takes a physical attack.", "using")
        if not arsenal.does_damage(block_of(fight, me), attack):
            raise Refused(f"{attack.name} does no damage.", "using")
        for kind in KINDS.values():
            kind.check_attack(fight, me, attack)
        strain.require_ready(fight, me, self.rolled(fight))
        av, ev = av_and_ev(fight, me, attack)
        return raised(av, self.av_points, "av"), raised(ev, self.ev_points, "ev")

    def action(self, fight: MegsFight) -> ActionValues:
        (av, ev), place = self.values(fight), self.struck(fight)
        aps = place.hazard.strength if place.hazard and not place.is_sealed else place.defense or 0
        fails_on = strain.fails_on(block_of(fight, fight.combatants[self.who]), self.rolled(fight))
        return ActionValues(av.aps, aps, ev.aps, aps, fails_on=fails_on)

    def spot_beside(self, fight: MegsFight, here: Point) -> Point:
        return toward(terrain.nearest_edge(self.struck(fight), here), here, moving.TOKEN_WIDTH)

    def step(self, fight: MegsFight) -> Trip | None:
        """The step that a blow includes. Raises Refused if it is too far."""
        me, place = fight.combatants[self.who], self.struck(fight)
        most = measuring.range_of(block_of(fight, me), attack_named(fight, me, self.using), me.effects)
        if not fight.board or most is None:
            return None
        here = terrain.position(me)
        if (metres := distance(here, terrain.nearest_edge(place, here))) <= most:
            return None
        trip = trips.best_trip(BOARD, fight, me, self.spot_beside(fight, here))
        if most > distances.REACH or not moving.can_afford(BOARD, fight, me, trip):
            away = distances.in_words(metres)
            raise moving.OutOfReach(f"{place.name} is {away} away, and out of reach.", "place")
        return trip

    def act(self, draft: MegsDraft) -> None:
        fight = draft.fight
        place, (av, ev), action = self.struck(fight), self.values(fight), self.action(fight)
        trip, rolled = self.step(fight), self.rolled(fight)
        draft.log("strikes-place", self.who, what="something" if place.state.hidden else place.name)
        if trip and not moving.go(draft, self.who, trip):
            return
        harm.spend(draft, self.who, self.av_points, "AV", "av_points")
        harm.spend(draft, self.who, self.ev_points, "EV", "ev_points")
        strain.fire(draft, self.who, rolled)
        acting = f"AV {av.aps} ({av.working}), EV {ev.aps} ({ev.working})"
        secret = not fight.table.open_numbers
        result = roll_action(draft, action, self.who, acting, "", f"OV {action.ov}", secret=secret)
        if strain.gives_out(draft, self.who, rolled, result):
            return
        if not (impacts.breaks(place, result) if place.is_sealed else result.raps):
            draft.log("failed", self.who)
        elif place.is_sealed:
            stakes.set_open(draft, place.id)
        else:
            stakes.shrink(draft, place, result.raps)
        strain.tire(draft, self.who, rolled)

"""The part of a turn panel that is the same on any game's board: moving, carrying and riding.

A game's menu lists these options among its own, and hands back any that this one `owns`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import destinations, moving, spots, terrain, trips
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.board.moves import Carry, GetIn, MoveTo, SetDown, Step
from rules.engine.fight.board.trips import Trip
from rules.engine.fight.board_rules import WHOLE_MOVE, BoardRules
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionOption, Offer, Settings
from rules.engine.fight.scene import MAX_HEIGHT
from rules.engine.fight.seat import Seat
from rules.engine.fight.space import distance
from rules.engine.fight.state import AnyCombatant, AnyFight, Side

_OWN = ":board/"
MOVE, CARRY = f"{_OWN}move/", f"{_OWN}carry"
TO = "to"
HEIGHT = ActionField("height", "Height in metres", "number", most=MAX_HEIGHT)
NEAR = 10  # metres, within which carrying a bystander is in sight, and not under More
MOST_VEHICLES = 3  # that are offered


class BoardMenu(Struct, frozen=True):
    rules: BoardRules
    rule: str = ""  # the anchor of moving on the game's rules pages

    def owns(self, option: ActionOption) -> bool:
        return option.key.startswith(_OWN)

    def options(self, fight: AnyFight, who: str, seat: Seat) -> list[ActionOption]:
        """Move, and Carry if there is anyone or anything to carry. With no board there are none."""
        me = fight.combatants[who]
        if not is_placed(fight, me):
            return []
        move = ActionOption(move_key(self.rules, fight, me), "Move", "Move", handy=True, rule=self.rule)
        loads = [
            (not self._needs_saving(fight, each), metres, each.id)
            for each, metres in spots.nearest_first(fight, me, seat)
            if not (each.footing.carried_by or each.footing.wall_to)
        ]
        if not loads:
            return [replace(move, urgent=self._has_only_to_rescue(fight, me))]
        is_safe, metres, load = min(loads)
        handy = not is_safe and metres <= NEAR
        carry = ActionOption(
            CARRY, "Carry", "Pick up", "friend", handy=handy, suggests=(load,), rule=self.rule
        )
        if not self._has_only_to_rescue(fight, me):
            return [move, carry]
        if handy and not self._is_rescuing(fight, me):
            return [move, replace(carry, urgent=True)]
        return [replace(move, urgent=True), carry]

    def _has_only_to_rescue(self, fight: AnyFight, me: AnyCombatant) -> bool:
        """With no foe in the scene, the suggestion is not an attack, which could only hit the innocent."""
        if me.side is not Side.HEROES or not any(
            each.safe and not each.state.hidden for each in fight.scene.places
        ):
            return False
        in_sight = [each for each in fight.present if not each.hidden]
        return all(each.side in (me.side, Side.BYSTANDERS) for each in in_sight) and any(
            self._needs_saving(fight, each) for each in in_sight
        )

    def _is_rescuing(self, fight: AnyFight, me: AnyCombatant) -> bool:
        loads = (fight.combatants[each] for each in moving.with_loads(fight, me.footing.carried_by or me.id))
        return any(each is not me and self._needs_saving(fight, each) for each in loads)

    def _needs_saving(self, fight: AnyFight, each: AnyCombatant) -> bool:
        return moving.is_to_be_saved(self.rules, fight, each) and not terrain.is_safe(fight, each.footing.at)

    def fields(self, fight: AnyFight, who: str, option: ActionOption) -> list[ActionField]:
        if option.key == CARRY:
            return []
        ways = trips.ways_to_choose(self.rules, fight, fight.combatants[who])
        listed = ((each.key, f"{each.name}, {self.rules.distance_in_words(each.metres)}") for each in ways)
        best = [("", "The best way")] if any(each.usual for each in ways) else []
        return [ActionField("by", "Moving by", "pick", choices=(*best, *listed)), HEIGHT] if ways else []

    def aim_field(
        self, fight: AnyFight, who: str, option: ActionOption, seat: Seat, settings: Settings
    ) -> ActionField | None:
        """A Move starts on the way to safety for whoever carries a bystander, or else to the nearest foe."""
        if option.key == CARRY:
            return None
        me = fight.combatants[who]

        def listed() -> Iterator[tuple[str, str]]:
            with suppress(Refused):  # the panel says why they cannot move
                for each in destinations.destinations(self.rules, fight, who, seat, settings.get("by", "")):
                    note = " (free)" if each.free else "" if each.in_one_move else " (over a move)"
                    yield each.key, each.words + note

        rescuing = self._is_rescuing(fight, me)
        refuges = (
            spots.PLACE + each.id for each in fight.scene.places if each.safe and not each.state.hidden
        )
        foes = (
            each.id
            for each, metres in spots.nearest_first(fight, me, seat)
            if each.side not in (me.side, Side.BYSTANDERS) and not each.hidden and metres > moving.TOKEN_WIDTH
        )
        return ActionField(TO, "To", "spot", next(refuges, "") if rescuing else next(foes, ""), listed=listed)

    def command(
        self, fight: AnyFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        if option.key == CARRY:
            return Carry(who=who, load=targets[0])
        me, by = fight.combatants[who], settings.get("by", "")
        return move_to(self.rules, fight, me, settings[TO], by, settings.get(HEIGHT.name))

    def marks(self, fight: AnyFight, who: str, command: Command | None) -> Marks | None:
        """Where the actor is, and how far they can step. A game adds what its attacks show."""
        me = fight.combatants[who]
        if not is_placed(fight, me):
            return None
        ways, left = trips.ways_of(self.rules, fight, me), trips.movement_left(self.rules, fight, me)
        free = max((trips.metres_in(each, left) for each in ways if each.usual), default=0)
        marks = Marks(terrain.position(me), free)
        with suppress(Refused):  # the panel says why
            if isinstance(command, Step | MoveTo):
                return self._of_a_move(fight, me, command, marks)
            if isinstance(command, Carry) and command.load != who:
                marks = self.aimed(fight, replace(marks, reach=self.rules.reach(fight, me)), [command.load])
                trip = moving.step_into_reach(self.rules, fight, me, fight.combatants[command.load])
                return self.after_step(marks, trip)
        return marks

    def aimed(self, fight: AnyFight, marks: Marks, targets: Sequence[str]) -> Marks:
        """With an arrow to the first of the targets, and its distance."""
        if not (placed := [who for who in targets if fight.combatants[who].footing.at]):
            return marks
        aim = terrain.spot_nearest(fight.combatants[placed[0]], marks.origin)
        words = self.rules.distance_in_words(distance(marks.origin, aim))
        return replace(marks, aim=aim, words=words, caught=tuple(placed))

    def after_step(self, marks: Marks, trip: Trip | None) -> Marks:
        """With the step that a touch includes, if it needs one."""
        if trip is None:
            return replace(marks, note="Within reach")
        gone = self.rules.distance_in_words(trip.cost)
        return replace(marks, path=trip.path, words=gone, note=f"First a step of {gone} by {trip.way.name}")

    def _of_a_move(self, fight: AnyFight, me: AnyCombatant, move: Step | MoveTo, marks: Marks) -> Marks:
        words, left = self.rules.distance_in_words, trips.movement_left(self.rules, fight, me)
        whole = trips.best_trip(self.rules, fight, me, move.to, move.by)
        trip = trips.cut_to(fight, whole, left + WHOLE_MOVE) or whole
        notes = [f"{words(trip.cost)} by {trip.way.name}"]
        if trip.end.height:
            notes.append(f"ends {words(trip.end.height)} up")
        if trip.end != whole.end:
            notes.append(f"stops {words(whole.cost - trip.cost)} short")
        notes += (
            f"through {each.name}, a hazard"
            for each in fight.scene.places
            if each.is_hazardous and not each.state.hidden and not each.holds(trip.path[0])
            if (
                each.holds(trip.end)
                if trip.way.travel == "teleport"
                else any(each.span(*leg) for leg in trip.legs)
            )
        )
        notes.append("free, with the action still to come" if isinstance(move, Step) else "takes the action")
        return replace(
            marks,
            origin=trip.path[0],
            free_move=trips.metres_in(trip.way, left),
            whole_move=trips.metres_in(trip.way, left + WHOLE_MOVE),
            path=trip.path,
            words=words(trip.cost),
            note=" · ".join(notes),
        )

    def move_nearer(self, fight: AnyFight, who: str, spot: str) -> list[Offer]:
        """For what is out of reach: a Move as far toward that spot, or combatant, as it goes."""
        try:
            move = move_to(self.rules, fight, fight.combatants[who], spot)
        except Refused:
            return []
        return [Offer("Step" if isinstance(move, Step) else "Move", move)]

    def pick_up(self, fight: AnyFight, who: str, loads: Sequence[str]) -> list[Offer]:
        """What to do with bystanders in place of attacking them. A rehearsal weeds them."""
        return [Offer(f"Pick up {fight.combatants[each].name}", Carry(who=who, load=each)) for each in loads]

    def offers(self, fight: AnyFight, who: str, seat: Seat) -> list[Offer]:
        """What takes no action: setting down, and getting in and out. A rehearsal weeds them."""
        me = fight.combatants[who]
        carrier = fight.combatants.get(me.footing.carried_by)
        found = [
            Offer(f"{words} {load.name}", SetDown(who=who, load=load.id))
            for words, holder in (("Set down", who), ("Let out", me.footing.carried_by * me.footing.drives))
            for each in (moving.loads_of(fight, holder) if holder else ())
            if each != who and seat.sees(load := fight.combatants[each])
        ]
        if carrier:
            found.append(Offer("Get out" if carrier.footing.vehicle else "Get down", SetDown(who=who)))
        elif any(each.footing.vehicle for each in fight.combatants.values()):
            vehicles = [each for each, _ in spots.nearest_first(fight, me, seat) if each.footing.vehicle]
            found += (
                Offer(f"Get in {each.name}", GetIn(who=who, vehicle=each.id))
                for each in vehicles[:MOST_VEHICLES]
            )
        return found


def move_to(
    rules: BoardRules, fight: AnyFight, me: AnyCombatant, spot: str, by: str = "", height: int | None = None
) -> Step | MoveTo:
    """A move that the free move covers is a Step, which leaves the turn's action unspent."""
    trip = destinations.trip_to(rules, fight, me, spot, by, height)
    kind = Step if moving.can_afford(rules, fight, me, trip) else MoveTo
    return kind(who=me.id, to=trip.end, by=trip.way.key)


def is_placed(fight: AnyFight, combatant: AnyCombatant) -> bool:
    return fight.board is not None and combatant.footing.at is not None


def move_key(rules: BoardRules, fight: AnyFight, combatant: AnyCombatant) -> str:
    """It changes with each step taken, so that the panel then goes back to suggesting an action."""
    return f"{MOVE}{trips.movement_left(rules, fight, combatant)}"

"""An attack: the values that it sets against each other, and its rolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight import command, order
from rules.engine.fight.board import moving, terrain
from rules.engine.fight.draft import NOT_HERE
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.limits import within
from rules.engine.fight.space import Point
from rules.engine.fight.state import MAX_COMBATANTS, LastAttack
from rules.engine.megs.action import ActionResult
from rules.engine.megs.combat import areas, arsenal, guarding, harm, landing, maneuvers, measuring, strain
from rules.engine.megs.combat.aim import Aim as Aim
from rules.engine.megs.combat.aim import Layout
from rules.engine.megs.combat.condition import MegsCombatant, MegsDraft, MegsFight, block_of
from rules.engine.megs.combat.kinds import KINDS, landing_of
from rules.engine.megs.combat.maneuvers import MANEUVERS, OV_SHIFTS, TAKE_AWAY
from rules.engine.megs.combat.rolling import check_shifts, roll_action
from rules.engine.megs.sheet import substitutes
from rules.engine.megs.sheet.block import AttackKind, Gadget, SavedAttack
from rules.engine.megs.sheet.usable import gadget_of, play_of, power_behind
from rules.engine.megs.sheet.values import Value, attack_substitutions

POINTS = "Hero Points"


class Attack(command.Action, frozen=True, kw_only=True):
    using: str  # a kind of attack, a saved one's id, or a power's, to be both AV and EV
    kind: AttackKind = AttackKind.PHYSICAL  # for a power
    targets: tuple[str, ...]
    av: str = ""  # an attribute, power or skill that stands in this once
    ev: str = ""
    maneuver: str = ""
    team: int = 1  # how many are attacking together
    unskilled: bool = False
    killing: bool = False
    ov_shifts: int = 0  # for range, cover or anything else
    rv_shifts: int = 0
    av_points: int = 0
    ev_points: int = 0
    ov_points: int = 0  # the defender's, in place of any that they have set aside
    rv_points: int = 0
    ruled: bool = False  # the GM sets aside reach, sealed edges, cover and darkness
    at: Point | None = None  # an area's center on the board. With none, it is on the first target
    substitutes: tuple[tuple[str, str], ...] = ()  # each one's id, and the value that it is to replace
    gadget: str = ""  # the target's, to be broken, or with Take Away taken
    weakens: str = ""  # the target's power

    def open_to(self, fight: MegsFight) -> str:
        return "" if self.ov_points or self.rv_points or self.ruled else super().open_to(fight)

    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def gear_unseen_on(self, fight: MegsFight) -> tuple[str, ...]:
        if not (self.gadget or (self.maneuver == TAKE_AWAY and len(set(self.targets)) == 1)):
            return ()
        return tuple(who for who in self.targets if self.gadget not in fight.combatants[who].condition.shown)

    def act(self, draft: MegsDraft) -> None:
        fight, me = draft.fight, draft[self.who]
        attack, planned = attack_of(fight, me, self), aims(fight, self)
        is_area, rolled = bool(areas.radius_of(block_of(fight, me), attack)), _rolled(fight, self, attack)
        self._declare(draft, attack, is_area=is_area)
        draft.set(self.who, habit=LastAttack(self.using, tuple(dict.fromkeys(self.targets))))
        self._hold_substitutes(draft, attack)
        if is_area:
            self._use(draft, rolled)
            self._sweep(draft, planned)
        elif reached := self._close_in(draft, planned[0]):
            self._use(draft, rolled)
            result = self._roll(draft, planned[0])
            for target in () if strain.gives_out(draft, self.who, rolled, result) else reached:
                landing.strike(draft, planned[0], result, target)
        else:
            return
        strain.tire(draft, self.who, rolled)
        if (maneuver := MANEUVERS.get(self.maneuver)) and maneuver.stance:
            hold_stance(draft, self.who, maneuver.name, TraitChange(OV_SHIFTS, maneuver.ov_shifts))

    def _declare(self, draft: MegsDraft, attack: SavedAttack, *, is_area: bool) -> None:
        manner = [MANEUVERS[self.maneuver].name] if self.maneuver else []
        manner += ["killing combat"] * (self.killing or attack.killing)
        detail = f" ({', '.join(manner)})" if manner else ""
        how = f"{attack.kind}ly" if attack.name == attack.kind.title() else f"with {attack.name}"
        targets = list(dict.fromkeys(self.targets))
        # With fewer than two in sight, calling it a multi-attack would betray the rest.
        in_sight = [target for target in targets if not draft[target].hidden]
        if is_area or in_sight:
            block = block_of(draft.fight, draft[self.who])
            strain.show(draft, self.who, gadget_of(block, attack.ev) or gadget_of(block, attack.av))
        if is_area:
            draft.log("area-attacks", self.who, what=how, detail=detail)
        elif len(in_sight) > 1:
            draft.log("multi-attacks", self.who, other=in_sight[0], what=how, detail=detail)
        else:
            for target in targets:
                draft.log("attacks", self.who, other=target, what=how, detail=detail)

    def _hold_substitutes(self, draft: MegsDraft, attack: SavedAttack) -> None:
        """What each replaces now, it replaces until their next turn."""
        me = draft[self.who]
        block, chosen = block_of(draft.fight, me), dict(self.substitutes)
        made = attack_substitutions(block, attack, me.effects, chosen)
        chosen |= {each.power.id: each.choice for each in made}
        for earlier in (each for each in me.effects if each.kind == substitutes.SUBSTITUTING):
            draft.end_effect(self.who, earlier, quietly=True)
        for power in substitutes.with_a_choice(block) if chosen else ():
            if choice := chosen.get(power.id):
                label, end = (
                    f"{power.name} as {choice.upper()}",
                    order.first_turn_next_round(draft.fight, me.id),
                )
                held = TimedEffect(substitutes.SUBSTITUTING, label, end=end, helpful=True, fleeting=True)
                draft.begin_effect(self.who, replace(held, power=power.id, against=choice), quietly=True)

    def _close_in(self, draft: MegsDraft, aimed: Aim) -> Sequence[str]:
        """Take any step. Returns the targets that the attack can still land on."""
        if (layout := aimed.layout) is None:
            return aimed.targets
        if layout.trip and not moving.go(draft, self.who, layout.trip):
            return ()
        kind, source = aimed.attack.kind, layout.source
        return [
            each for each in aimed.targets if not measuring.is_screened(draft, self.who, kind, source, each)
        ]

    def _use(self, draft: MegsDraft, rolled: Sequence[str]) -> None:
        harm.spend(draft, self.who, self.av_points, "AV", "av_points")
        harm.spend(draft, self.who, self.ev_points, "EV", "ev_points")
        strain.fire(draft, self.who, rolled)

    def _sweep(self, draft: MegsDraft, planned: Sequence[Aim]) -> None:
        """A pause for someone hidden, whether for dice or for Last Ditch Defense, would betray them."""
        for aimed in planned:
            target = draft[aimed.opposer]
            if target.removed or not self._close_in(draft, aimed):
                continue
            is_unseen = target.hidden and target.id not in (self.who, *self.targets)
            result = self._roll(draft, aimed, among=True, unasked=is_unseen)
            if strain.gives_out(draft, self.who, aimed.rolled, result):
                return
            if unasked := is_unseen and target.condition.last_ditch == "ask":
                draft.set_condition(target.id, last_ditch="to-stand")
            landing.strike(draft, aimed, result, target.id)
            if unasked:
                draft.set_condition(target.id, last_ditch="ask")

    def _roll(
        self, draft: MegsDraft, aimed: Aim, *, among: bool = False, unasked: bool = False
    ) -> ActionResult:
        harm.spend(draft, aimed.opposer, aimed.ov_points, "OV", "ov_points")
        harm.spend(draft, aimed.resister, aimed.rv_points, "RV", "rv_points")
        if guarding.is_seen(draft[self.who]):
            draft.set_condition(aimed.opposer, ov_points=0)
            draft.set_condition(aimed.resister, rv_points=0)
        if aimed.opposer == aimed.resister:
            draft.log("values", aimed.opposer, other=self.who, detail=f"{aimed.opposing}, {aimed.resisting}")
        else:
            draft.log("values", aimed.opposer, other=self.who, detail=aimed.opposing)
            draft.log("values", aimed.resister, other=self.who, detail=aimed.resisting)
        for who in (
            () if guarding.is_seen(draft[self.who]) else dict.fromkeys((aimed.opposer, aimed.resister))
        ):
            if draft[who].condition.ov_points or draft[who].condition.rv_points:
                draft.log("points-kept", who, other=self.who)
        for name, shifts, holder in (
            ("OV", aimed.ov_shifts, aimed.opposer),
            ("RV", aimed.rv_shifts, aimed.resister),
        ):
            if shifts.terms:
                draft.log("shifts", self.who, other=holder, what=name, detail=shifts.as_changes)
        sides, secret = (self.who, aimed.acting, aimed.opposer, aimed.opposing), len(aimed.targets) > 1
        return roll_action(draft, aimed.action, *sides, secret=secret, among=among, unasked=unasked)


def aim(fight: MegsFight, command: Attack) -> Aim:
    """The first of its `aims`."""
    if not (planned := aims(fight, command)):
        raise Refused("It catches nobody.", "at")
    return planned[0]


def aims(fight: MegsFight, command: Attack) -> list[Aim]:
    """One for each roll: an area has one for each whom it catches, and any other attack one in all."""
    attacker = fight.combatants[command.who]
    block, attack = block_of(fight, attacker), attack_of(fight, attacker, command)
    for kind in KINDS.values():
        kind.check_attack(fight, attacker, attack)
    rolled, power = _rolled(fight, command, attack), power_behind(block, attack)
    strain.require_ready(fight, attacker, rolled)
    killing, layout = command.killing or attack.killing, layout_of(fight, command, attack)
    if layout and layout.footprint:
        groups = [[each] for each in areas.caught(fight, attacker, attack, layout.footprint, killing=killing)]
    else:
        targets = _targets(fight, command)
        groups = [[each] for each in targets] if play_of(power).area else [targets]
    av, ev = arsenal.av_and_ev(fight, attacker, attack, dict(command.substitutes))
    av, ev = raised(av, command.av_points, "av"), raised(ev, command.ev_points, "ev")
    ov_shifts, rv_shifts = _shifts(command, max(map(len, groups), default=1))
    gadget = _gadget(fight, command, attack, groups)
    broken = None if command.maneuver == TAKE_AWAY else gadget
    coming = guarding.Incoming(attacker, attack, power, layout, broken, command.ov_points, command.rv_points)
    found: list[Aim] = []
    for group in groups:
        opposer, resister = guarding.guards(fight, coming, group)
        can_fail = not found and (not group[0].hidden or group[0].id in command.targets)
        aimed = Aim(
            who=command.who,
            attack=attack,
            targets=tuple(target.id for target in group),
            killing=killing,
            av=av,
            ev=ev,
            ov=raised(opposer.value, opposer.points, "ov"),
            rv=raised(resister.value, resister.points, "rv"),
            ov_shifts=ov_shifts.also(opposer.shifts.terms),
            rv_shifts=rv_shifts.also(resister.shifts.terms),
            opposer=opposer.who,
            resister=resister.who,
            ov_points=opposer.points,
            rv_points=resister.points,
            layout=layout,
            power=power,
            landing=landing_of(power),
            fails_on=strain.fails_on(block, rolled) if can_fail else 0,
            rolled=rolled,
            gadget=gadget,
            maneuver=command.maneuver,
            weakens=command.weakens,
        )
        found.append(aimed)
    return found


def layout_of(fight: MegsFight, command: Attack, attack: SavedAttack) -> Layout | None:
    """None if the board has no say. Raises Refused."""
    attacker = fight.combatants[command.who]
    if not fight.board or command.ruled:
        return None
    if not areas.radius_of(block_of(fight, attacker), attack):
        return measuring.lay_out(fight, attacker, attack, _targets(fight, command))
    first = _targets(fight, command)[0] if command.targets else None
    return areas.lay_out(fight, attacker, attack, command.at or (terrain.position(first) if first else None))


def _rolled(fight: MegsFight, command: Attack, attack: SavedAttack) -> tuple[str, ...]:
    me, chosen = fight.combatants[command.who], dict(command.substitutes)
    block = block_of(fight, me)
    open_to_choose = (
        {each.id: play_of(each).replaces for each in substitutes.with_a_choice(block)} if chosen else {}
    )
    if any(choice not in open_to_choose.get(power, ()) for power, choice in chosen.items()):
        raise Refused(f"{me.name} cannot substitute that.", "substitutes")
    return arsenal.rolled_in(block, attack, me.effects, chosen)


def _gadget(
    fight: MegsFight, command: Attack, attack: SavedAttack, groups: Sequence[Sequence[MegsCombatant]]
) -> Gadget | None:
    """Unless told which, Take Away goes for the first gadget that can be taken, if there is one."""
    takes = command.maneuver == TAKE_AWAY
    if not (takes or command.gadget):
        return None
    is_fit = [len(each) for each in groups] == [1] and arsenal.can_strike_gadgets(
        block_of(fight, fight.combatants[command.who]), attack
    )
    held = strain.gadgets_in_hand(fight, groups[0][0]) if is_fit else []
    found = [each for each in held if command.gadget in ("", each.id) and (each.can_be_taken or not takes)]
    if command.gadget and not found:
        raise Refused(f"This attack cannot {'take' if takes else 'break'} that gadget.", "gadget")
    return found[0] if found else None


def hold_stance(draft: MegsDraft, who: str, name: str, change: TraitChange) -> None:
    """A change to one's own defense that lasts until one's next turn."""
    detail = f"OV {change.amount:+d}{' CS' if change.trait == OV_SHIFTS else ''}".replace("-", "−")
    end = order.first_turn_next_round(draft.fight, who)
    stance = TimedEffect("stance", name, detail, end, (change,), obvious=True, helpful=change.amount > 0)
    draft.begin_effect(who, stance, quietly=True)


def attack_of(fight: MegsFight, attacker: MegsCombatant, command: Attack) -> SavedAttack:
    block, attack = (
        block_of(fight, attacker),
        arsenal.attack_named(fight, attacker, command.using, command.kind),
    )
    if not (command.av or command.ev):
        return attack
    for field, key in ("av", command.av), ("ev", command.ev):
        if key and not block.trait(key):
            raise Refused(f"{attacker.name} has no such power or skill.", field)
    name = attack.name if attack.id not in list(AttackKind) else block.traits()[command.ev or command.av][0]
    attack = replace(attack, name=name, av=command.av or attack.av, ev=command.ev or attack.ev)
    return arsenal.with_settings(block, attack)


def _targets(fight: MegsFight, command: Attack) -> list[MegsCombatant]:
    if not 1 <= len(command.targets) <= maneuvers.MAX_TARGETS:
        raise Refused(f"Choose from 1 to {maneuvers.MAX_TARGETS} targets.", "targets")
    if any(who not in fight.combatants or fight.combatants[who].removed for who in command.targets):
        raise Refused(NOT_HERE, "targets")
    if command.who in command.targets:
        raise Refused("Choose someone other than the attacker.", "targets")
    return [fight.combatants[who] for who in dict.fromkeys(command.targets)]


def raised(value: Value, points: int, role: str) -> Value:
    if not 0 <= points <= value.aps:
        raise Refused(
            f"Spend from 0 to {value.aps}: Hero Points at most double the {role.upper()}.", f"{role}_points"
        )
    return value.plus("stops at 0", value.aps - value.total).plus(POINTS, points)


def _shifts(command: Attack, targets: int) -> tuple[Value, Value]:
    crowd, unskilled = maneuvers.multi_attack_shifts(targets), maneuvers.UNSKILLED_SHIFTS * command.unskilled
    shifts = [
        ("multi-attack", crowd, crowd),
        (
            "team attack",
            maneuvers.team_attack_shifts(within(command.team, 1, MAX_COMBATANTS, "A team", "team")),
            0,
        ),
        ("unskilled", unskilled, unskilled),
        ("other", check_shifts(command.ov_shifts, "ov_shifts"), check_shifts(command.rv_shifts, "rv_shifts")),
    ]
    if command.maneuver:
        if (maneuver := MANEUVERS.get(command.maneuver)) is None:
            raise Refused("That is not one of the maneuvers.", "maneuver")
        shifts.insert(0, (maneuver.name, maneuver.ov_shifts, maneuver.rv_shifts))
    return (
        Value(tuple((name, ov) for name, ov, _ in shifts if ov)),
        Value(tuple((name, rv) for name, _, rv in shifts if rv)),
    )

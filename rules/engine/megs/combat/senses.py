"""The kinds `blind` and `hide`."""

from collections.abc import Iterator, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight.command import Command
from rules.engine.fight.draft import NOT_HERE
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.menu import ActionField, ActionOption, Offer, Settings
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import Side
from rules.engine.megs.combat.actions import Brace, switchable
from rules.engine.megs.combat.condition import (
    MegsCombatant,
    MegsDraft,
    MegsFight,
    aps_of,
    block_of,
    is_out,
    of_kind,
    powers_of,
)
from rules.engine.megs.combat.dice_actions import DiceAction, points_fields, points_in
from rules.engine.megs.combat.kinds import AimedKind, Landing, PowerKind, register
from rules.engine.megs.combat.maneuvers import OV_SHIFTS
from rules.engine.megs.combat.phases import after_phases
from rules.engine.megs.sheet.block import Ability, AttackKind, StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.usable import gadget_of
from rules.engine.megs.sheet.values import Value

BLINDED, SPOTTED = "blinded", "spotted"
SHIFTS = 2


@register
class Blind(AimedKind):
    key = Kind.BLIND
    note = "Does no damage: each RAP blinds them for a phase"

    def land(self, draft: MegsDraft, landing: Landing) -> None:
        end = after_phases(draft, landing.target, landing.raps)
        if earlier := draft[landing.target].effect(BLINDED):
            if earlier.end and earlier.end.round > end.round:
                draft.log("no-stronger", landing.target)
                return
            draft.end_effect(landing.target, earlier, quietly=True)
        changes = (TraitChange(OV_SHIFTS, -SHIFTS),)
        blinded = TimedEffect(BLINDED, "Blinded", end=end, changes=changes, obvious=True, source=landing.who)
        draft.begin_effect(landing.target, blinded, quietly=True)
        draft.log("blinded", landing.target, what=counted(landing.raps, "phase"))

    def shifts_to_ov(
        self, fight: MegsFight, attacker: MegsCombatant, against: AttackKind, target: MegsCombatant
    ) -> Value:
        is_hindered = against is AttackKind.PHYSICAL and attacker.effect(BLINDED) is not None
        return Value().plus("attacking blind", SHIFTS * is_hindered)


def concealing_gear(block: StatBlock) -> list[Ability]:
    """The powers of gadgets that hide their user. Each that has a switch starts a fight unused."""
    gear = {each.id for each in of_kind(block, Kind.HIDE) if gadget_of(block, each.id)}
    return [each for each in switchable(block) if each.id in gear] if gear else []


def unused_gear(fight: MegsFight, user: MegsCombatant) -> list[Ability]:
    return [each for each in powers_of(fight, user, Kind.HIDE) if each.id in user.condition.off]


def concealed_by(fight: MegsFight, combatant: MegsCombatant) -> Ability | None:
    """The best power that hides them just now."""
    powers = powers_of(fight, combatant, Kind.HIDE)
    if not powers or is_out(fight, combatant):
        return None
    in_use = (each for each in powers if each.id not in combatant.condition.off)
    return max(in_use, key=lambda each: aps_of(fight, combatant, each.id), default=None)


def concealment(fight: MegsFight, combatant: MegsCombatant) -> int:
    power = concealed_by(fight, combatant)
    return aps_of(fight, combatant, power.id) if power else 0


def is_concealed_from(fight: MegsFight, combatant: MegsCombatant, seeker: MegsCombatant) -> bool:
    return concealment(fight, combatant) > 0 and not any(
        (each.kind, each.other) == (SPOTTED, combatant.id) for each in seeker.effects
    )


class Spot(DiceAction, frozen=True, kw_only=True):
    target: str

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    def traits(self, fight: MegsFight) -> Sequence[str]:
        return "int", "will"

    def difficulty(self, fight: MegsFight) -> int:
        seeker, target = fight.combatants[self.who], fight.combatants.get(self.target)
        if target is None or target.removed:
            raise Refused(NOT_HERE, "targets")
        if target is seeker or not is_concealed_from(fight, target, seeker):
            raise Refused(f"{target.name} is not concealed from {seeker.name}.", "targets")
        return concealment(fight, target)

    def goal(self, fight: MegsFight) -> tuple[int, str]:
        return 1, "to spot them"

    def act(self, draft: MegsDraft) -> None:
        self.difficulty(draft.fight)
        draft.log("seeks", self.who, other=self.target)
        if not self.roll(draft, self.target).raps:
            draft.log("failed", self.who)
            return
        label, veiled = f"Has spotted {draft[self.target].name}", "Has spotted someone"
        spotted = TimedEffect(SPOTTED, label, obvious=True, helpful=True, other=self.target, veiled=veiled)
        draft.begin_effect(self.who, spotted, quietly=True)
        draft.log("spots", self.who, other=self.target)


@register
class Hide(PowerKind):
    key = Kind.HIDE

    def shifts_to_ov(
        self, fight: MegsFight, attacker: MegsCombatant, against: AttackKind, target: MegsCombatant
    ) -> Value:
        is_hindered = against is AttackKind.PHYSICAL and is_concealed_from(fight, target, attacker)
        return Value().plus("concealed", SHIFTS * is_hindered)

    def options(self, fight: MegsFight, actor: MegsCombatant, seat: Seat) -> Iterator[ActionOption]:
        sought = [
            each.id
            for each in fight.present
            if each.side not in (actor.side, Side.BYSTANDERS)
            and seat.sees(each)
            and is_concealed_from(fight, each, actor)
        ]
        if sought:
            av, ev = Spot(who=actor.id, target=sought[0]).values(fight)
            yield ActionOption(
                self.option_key(),
                "Spot",
                "Look",
                "foe",
                f"{av.aps}/{ev.aps}",
                notes=("INT and WILL against the power that conceals them",),
                handy=True,
                suggests=(sought[0],),
                might=-1,
                rule="megs-kind-hide",
            )

    def offers(self, fight: MegsFight, combatant: MegsCombatant) -> Iterator[Offer]:
        for each in unused_gear(fight, combatant):
            if not is_out(fight, combatant):
                name = block_of(fight, combatant).traits()[each.id][0]
                yield Offer(f"Use {name}", Brace(who=combatant.id, switch=each.id, on=True))

    def fields(
        self, fight: MegsFight, actor: MegsCombatant, option: ActionOption, seat: Seat
    ) -> list[ActionField]:
        return points_fields(actor, "av", "ev")

    def command(
        self, fight: MegsFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        return Spot(who=who, target=targets[0], **points_in(settings))

"""The kind `heal`, where it gives a recovery check. `enduring.py` has its other mode."""

from collections.abc import Iterator, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import moving
from rules.engine.fight.command import Command
from rules.engine.fight.draft import NOT_HERE
from rules.engine.fight.menu import ActionField, ActionOption, Offer, Settings
from rules.engine.fight.rulings import MAX_ROUNDS
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import Side
from rules.engine.megs.action import ActionValues
from rules.engine.megs.combat import harm
from rules.engine.megs.combat.condition import (
    POOLS,
    MegsCombatant,
    MegsDraft,
    MegsFight,
    aps_of,
    best_aps,
    block_of,
    current,
    has_no_body_left,
    is_dead,
    power_named,
    powers_of,
)
from rules.engine.megs.combat.dice_actions import DiceAction, points_fields, points_in
from rules.engine.megs.combat.kinds import PowerKind, register
from rules.engine.megs.combat.restraint import allow_physical_action
from rules.engine.megs.combat.rolling import roll_action, roll_unasked
from rules.engine.megs.sheet.block import Ability, Attribute
from rules.engine.megs.sheet.play import Kind

BASHING_REST, KILLING_REST = 10, 15  # APs of time: an hour and a day


def depth(fight: MegsFight, combatant: MegsCombatant, pool: Attribute) -> int:
    """A recovery check's OV and RV."""
    return max(0, -current(fight, combatant, pool))


def pools_healed(power: Ability) -> Sequence[Attribute]:
    return (power.play and power.play.heals) or POOLS


def _use_up(draft: MegsDraft, who: str, use: str) -> None:
    draft.set_condition(who, used=(*draft[who].condition.used, use))


class Heal(DiceAction, frozen=True, kw_only=True):
    using: str
    target: str
    pool: Attribute | None = None  # with none, the lowest of those that are harmed

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    @property
    def use(self) -> str:
        return f"{self.using}/{self.target}"

    def power(self, fight: MegsFight) -> Ability:
        return power_named(fight, fight.combatants[self.who], Kind.HEAL, self.using, "other")

    def traits(self, fight: MegsFight) -> Sequence[str]:
        return (self.power(fight).id,) * 2

    def patient(self, fight: MegsFight) -> MegsCombatant:
        """Nothing is refused for a reason that a player could not see."""
        healer, patient = fight.combatants[self.who], fight.combatants.get(self.target)
        if patient is None or patient.removed:
            raise Refused(NOT_HERE, "targets")
        if patient is healer or block_of(fight, patient).is_object:
            raise Refused("Choose some other person to heal.", "targets")
        if not patient.condition.lost:
            raise Refused(f"{patient.name} is unhurt.", "targets")
        if self.use in healer.condition.used:
            raise Refused(f"{healer.name} has already tried this on {patient.name}.", "targets")
        return patient

    def treated(self, fight: MegsFight) -> Attribute:
        patient = self.patient(fight)
        lost = patient.condition.lost
        return min(
            pools_healed(self.power(fight)),
            key=lambda pool: (pool not in lost, pool != self.pool, current(fight, patient, pool)),
        )

    def difficulty(self, fight: MegsFight) -> int:
        return depth(fight, self.patient(fight), self.treated(fight))

    def goal(self, fight: MegsFight) -> tuple[int, str]:
        patient, pool = self.patient(fight), self.treated(fight)
        if is_dead(fight, patient) or pool not in patient.condition.lost:
            return 0, ""
        if (now := current(fight, patient, pool)) <= 0:
            return 1 - now, f"to lift {pool.upper()} above 0"
        return patient.condition.lost[pool], f"to restore all {pool.upper()}"

    def act(self, draft: MegsDraft) -> None:
        self.action(draft.fight)
        allow_physical_action(draft[self.who], "using")
        draft.log("treats", self.who, other=self.target, what=self.power(draft.fight).name)
        if not moving.come_within_reach(draft, self.who, self.target):
            return
        pool, (can_mend, _) = self.treated(draft.fight), self.goal(draft.fight)
        raps = self.roll(draft, self.target).raps
        _use_up(draft, self.who, self.use)
        if raps and can_mend:
            draft.log("mends", self.target)
            harm.change_pool(draft, self.target, pool, -raps)
        else:
            draft.log("failed", self.who)


def _regain(draft: MegsDraft, who: str, pool: Attribute, raps: int) -> None:
    if not raps:
        draft.log("no-better", who)
    harm.change_pool(draft, who, pool, -raps)


def revivals(fight: MegsFight, combatant: MegsCombatant) -> list[Ability]:
    """The powers that could give them a check just now."""
    if not has_no_body_left(fight, combatant):
        return []
    powers = powers_of(fight, combatant, Kind.HEAL, "revive")
    return [each for each in powers if each.id not in combatant.condition.used]


class Revive(Command, frozen=True, kw_only=True):
    """It takes no action. If nobody calls for it, it comes as the round ends."""

    who: str
    using: str

    def open_to(self, fight: MegsFight) -> str:
        return self.who if fight.table.players_act else ""

    def action(self, fight: MegsFight) -> ActionValues:
        user = fight.combatants[self.who]
        aps, below = aps_of(fight, user, self.using), depth(fight, user, "body")
        return ActionValues(aps, below, aps, below)

    def perform(self, draft: MegsDraft) -> None:
        user = draft.present(self.who)
        power = next((each for each in revivals(draft.fight, user) if each.id == self.using), None)
        if power is None:
            raise Refused("That works once a fight, at 0 BODY or less.", "using")
        action = self.action(draft.fight)
        draft.log("revives", self.who, what=power.name)
        _use_up(draft, self.who, power.id)
        acting, opposing = f"AV and EV {action.av} ({power.name})", f"OV {action.ov}"
        if draft.upkeep:
            result = roll_unasked(draft, action, power.name, f"-revive.{power.id}", self.who, acting)
        else:
            result = roll_action(draft, action, self.who, acting, self.who, opposing)
        _regain(draft, self.who, "body", result.raps)


def regeneration(fight: MegsFight, combatant: MegsCombatant) -> int:
    """The APs of time for which each phase counts, if they are harmed and can mend."""
    if not combatant.condition.lost or is_dead(fight, combatant):
        return 0
    return best_aps(fight, combatant, Kind.HEAL, "regenerate")


def phases_between_checks(fight: MegsFight, combatant: MegsCombatant, pool: Attribute) -> int:
    is_killing = pool in combatant.condition.killed or depth(fight, combatant, pool)
    return 1 << max(0, (KILLING_REST if is_killing else BASHING_REST) - regeneration(fight, combatant))


def next_check(fight: MegsFight, combatant: MegsCombatant) -> str:
    wait = min(
        phases_between_checks(fight, combatant, pool) for pool in POOLS if pool in combatant.condition.lost
    )
    if wait > MAX_ROUNDS:
        return "too slowly for a fight"
    return "each round" if wait == 1 else f"once every {wait} rounds"


def end_round(draft: MegsDraft) -> None:
    for who in (each.id for each in draft.fight.present if each.condition.lost):
        for power in revivals(draft.fight, draft[who]):
            if has_no_body_left(draft.fight, draft[who]):
                Revive(who=who, using=power.id).perform(draft)
        for pool in POOLS if regeneration(draft.fight, draft[who]) else ():
            _regenerate(draft, draft[who], pool)


def _regenerate(draft: MegsDraft, user: MegsCombatant, pool: Attribute) -> None:
    fight, name = draft.fight, pool.upper()
    if pool not in user.condition.lost or fight.clock.round % phases_between_checks(fight, user, pool):
        return
    full, below = block_of(fight, user).stat(pool), depth(fight, user, pool)
    action, acting = ActionValues(full, below, full, below), f"AV and EV {full} ({name})"
    draft.log("regenerates", user.id, what=name)
    result = roll_unasked(draft, action, f"Regain {name}", f"-regenerate.{pool}", user.id, acting)
    _regain(draft, user.id, pool, result.raps)


@register
class Healing(PowerKind):
    key = Kind.HEAL

    def options(self, fight: MegsFight, actor: MegsCombatant, seat: Seat) -> Iterator[ActionOption]:
        for power in powers_of(fight, actor, Kind.HEAL, "other"):
            hurt = [
                each
                for each in fight.present
                if each.condition.lost and each is not actor and seat.sees(each)
                if Heal(who=actor.id, using=power.id, target=each.id).use not in actor.condition.used
                if not block_of(fight, each).is_object
            ]
            friends = [each.id for each in hurt if each.side in (actor.side, Side.BYSTANDERS)]
            aps = aps_of(fight, actor, power.id)
            yield ActionOption(
                self.option_key(power.id),
                power.name,
                "Heal",
                "friend",
                f"{aps}/{aps}",
                notes=("A recovery check for someone touched, once each",),
                handy=bool(friends),
                suggests=tuple(friends[:1] or (each.id for each in hurt[:1])),
                rule="megs-kind-heal",
            )

    def fields(
        self, fight: MegsFight, actor: MegsCombatant, option: ActionOption, seat: Seat
    ) -> Iterator[ActionField]:
        pools = pools_healed(power_named(fight, actor, Kind.HEAL, self.rest_of(option), "other"))
        if len(pools) > 1:
            choices = (("", "Their worst hurt"), *((pool, f"{pool.upper()} first") for pool in pools))
            yield ActionField("pool", "What to heal", "pick", choices=choices)
        yield from points_fields(actor, "av", "ev")

    def command(
        self, fight: MegsFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        using, pool = self.rest_of(option), settings.get("pool") or None
        return Heal(who=who, using=using, target=targets[0], pool=pool, **points_in(settings))

    def offers(self, fight: MegsFight, combatant: MegsCombatant) -> Iterator[Offer]:
        for power in revivals(fight, combatant):
            yield Offer(f"Get up with {power.name}", Revive(who=combatant.id, using=power.id))

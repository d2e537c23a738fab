"""All that a MEGS combatant does besides attacking."""

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight import command
from rules.engine.fight.effects import Expiry, TimedEffect, TraitChange
from rules.engine.fight.initiative import sharing_place
from rules.engine.fight.limits import within
from rules.engine.megs.action import ActionValues
from rules.engine.megs.combat import harm, strain
from rules.engine.megs.combat.attack import hold_stance, raised
from rules.engine.megs.combat.condition import (
    POOLS,
    LastDitch,
    MegsCombatant,
    MegsDraft,
    MegsFight,
    block_of,
    current,
    is_dead,
)
from rules.engine.megs.combat.maneuvers import DODGE_SHIFTS, OV_SHIFTS
from rules.engine.megs.combat.restraint import allow_physical_action
from rules.engine.megs.combat.rolling import check_aps, roll_action
from rules.engine.megs.dice import ActionDice
from rules.engine.megs.sheet.additions import dodging
from rules.engine.megs.sheet.block import MAX_HERO_POINTS, Ability, AttackKind, Attribute, StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.usable import SWITCHED_OFF, gadget_of, play_of, usable
from rules.engine.megs.sheet.values import INITIATIVE, Value, value_of

DYING_PRICE = 1  # of a desperation recovery


class Dodge(command.Action, frozen=True, kw_only=True):
    acrobatic: bool = False  # add the APs of Acrobatics to OV, in place of the shift

    def act(self, draft: MegsDraft) -> None:
        allow_physical_action(draft[self.who])
        _, aps = dodging(block_of(draft.fight, draft[self.who]), draft[self.who].effects)
        if self.acrobatic and not aps:
            raise Refused(f"{draft[self.who].name} has no Acrobatics.", "acrobatic")
        draft.log("dodges", self.who)
        change = TraitChange("physical-ov", aps) if self.acrobatic else TraitChange(OV_SHIFTS, DODGE_SHIFTS)
        hold_stance(draft, self.who, "Dodging", change)


class Check(command.Action, frozen=True, kw_only=True):
    """Any other dice action: a power, skill or attribute against a difficulty."""

    av: str
    ev: str = ""  # blank for the same as the AV
    ov: int = 0
    rv: int = 0
    av_points: int = 0
    ev_points: int = 0

    def values(self, fight: MegsFight) -> tuple[Value, Value]:
        actor = fight.combatants[self.who]
        block = block_of(fight, actor)
        if not (block.trait(self.av) and block.trait(self.ev or self.av)):
            raise Refused(f"{actor.name} has no such power or skill.", "av")
        return (
            raised(value_of(block, [self.av], actor.effects, "av"), self.av_points, "av"),
            raised(value_of(block, [self.ev or self.av], actor.effects, "ev"), self.ev_points, "ev"),
        )

    def action(self, fight: MegsFight) -> ActionValues:
        (av, ev), ov, rv = self.values(fight), check_aps(self.ov, "ov"), check_aps(self.rv, "rv")
        return ActionValues(av.aps, ov, ev.aps, rv, fails_on=self.fails_on(fight))

    def fails_on(self, fight: MegsFight) -> int:
        return strain.fails_on(block_of(fight, fight.combatants[self.who]), (self.av, self.ev))

    def act(self, draft: MegsDraft) -> None:
        (av, ev), action = self.values(draft.fight), self.action(draft.fight)
        if self.av in AttackKind.PHYSICAL.attributes:
            allow_physical_action(draft[self.who], "av")
        strain.require_ready(draft.fight, draft[self.who], (self.av, self.ev), fires=False)
        draft.log("checks", self.who, what=av.terms[0][0])
        harm.spend(draft, self.who, self.av_points, "AV", "av_points")
        harm.spend(draft, self.who, self.ev_points, "EV", "ev_points")
        acting = f"AV {av.aps} ({av.working}), EV {ev.aps} ({ev.working})"
        result = roll_action(draft, action, self.who, acting, self.who, f"OV {self.ov}")
        if not strain.gives_out(draft, self.who, (self.av, self.ev), result):
            draft.log("succeeded" if result.success else "failed", self.who, what=result.words)
        strain.tire(draft, self.who, (self.av, self.ev))


class FreeCheck(command.Command, frozen=True):
    """A `Check` that the GM says takes no action."""

    check: Check

    def perform(self, draft: MegsDraft) -> None:
        draft.present(self.check.who)
        self.check.act(draft)


class JustRoll(command.Command, frozen=True):
    """The dice for a trait, against values that the GM keeps in their head."""

    who: str
    trait: str

    def open_to(self, fight: MegsFight) -> str:
        return self.who

    def perform(self, draft: MegsDraft) -> None:
        draft.present(self.who)
        av, _ = Check(who=self.who, av=self.trait).values(draft.fight)
        name, hand = av.terms[0][0], ActionDice(draft.fight.rules.method.dice, f"AV {av.aps} ({av.working})")
        draft.log("checks", self.who, what=name)
        draft.roll(draft.ask("skill", f"{name} {av.aps}", self.who, hand))


class Recover(command.Command, frozen=True, kw_only=True):
    """A recovery check, which takes no turn: after a rest that the GM allows, or bought in desperation."""

    who: str
    pool: Attribute
    desperate: bool = False

    def open_to(self, fight: MegsFight) -> str:
        return self.who if self.desperate and fight.table.players_act else ""

    def action(self, fight: MegsFight) -> ActionValues:
        combatant = fight.combatants[self.who]
        full, below = (
            block_of(fight, combatant).stat(self.pool),
            max(0, -current(fight, combatant, self.pool)),
        )
        return ActionValues(full, below, full, below)

    def price(self, fight: MegsFight) -> int:
        return (DYING_PRICE if self.action(fight).ov else fight.rules.desperation_price) * self.desperate

    def perform(self, draft: MegsDraft) -> None:
        combatant, fight, name = draft.present(self.who), draft.fight, self.pool.upper()
        if self.pool not in POOLS or self.pool not in combatant.condition.lost:
            raise Refused(f"{combatant.name} has no {name} to recover.", "pool")
        if is_dead(fight, combatant):
            raise Refused(f"{combatant.name} is dead.")
        if self.desperate and combatant.condition.desperate_in == fight.clock.round:
            raise Refused(f"{combatant.name} has already tried a desperation recovery this round.")
        action = self.action(fight)
        draft.log("desperate" if self.desperate else "rests", self.who, what=name)
        if self.desperate:
            harm.spend(draft, self.who, self.price(fight), "the check")
            draft.set_condition(self.who, desperate_in=fight.clock.round)
        acting = f"AV and EV {action.av} ({name})"
        result = roll_action(draft, action, self.who, acting, self.who, f"OV {action.ov}")
        draft.log("succeeded" if result.success else "failed", self.who, what=result.words)
        regained = min(result.raps, action.ov) if self.desperate and action.ov else result.raps
        harm.change_pool(draft, self.who, self.pool, -regained)


class Hasten(command.Choice, frozen=True, kw_only=True):
    """Spend Hero Points on the next roll for initiative."""

    points: int

    def perform(self, draft: MegsDraft) -> None:
        bidder, roller = draft.present(self.who), draft[sharing_place(draft.fight, self.who)[0]]
        if roller.id != self.who:
            raise Refused(f"{bidder.name} shares {roller.name}’s roll for initiative, so the bid is theirs.")
        if not draft.fight.clock.round and bidder.initiative is not None:
            raise Refused(
                f"{bidder.name}’s initiative for round 1 is set already, so a bid would add nothing."
            )
        next_round = draft.fight.clock.round + 1
        draft.log("hastens", self.who, amount=next_round)
        harm.spend(
            draft,
            self.who,
            within(self.points, 1, MAX_HERO_POINTS, "Hero Points", "points"),
            INITIATIVE,
            "points",
        )
        changes, detail = (TraitChange(INITIATIVE, self.points),), f"Initiative +{self.points}"
        bid = TimedEffect("haste", "Hero Point bid", detail, Expiry(next_round), changes, helpful=True)
        draft.begin_effect(self.who, bid, quietly=True)


def switchable(block: StatBlock) -> list[Ability]:
    """The powers that work unasked, but for those that a saved defense's switch covers."""
    saved = {key for each in block.defenses for key in (each.ov, each.ov_adds, each.rv, each.rv_adds)}
    return [
        each
        for each in usable(block)
        if each.id not in saved and not (play := play_of(each)).when
        if any(
            (play.rv, play.ov, play.strength, play.weight, Kind.HIDE in play.kinds, play.mode == "regenerate")
        )
    ]


def switched_off(combatant: MegsCombatant, power: str) -> TimedEffect | None:
    return next(
        (each for each in combatant.effects if (each.kind, each.power) == (SWITCHED_OFF, power)), None
    )


def is_switched_on(combatant: MegsCombatant, power: str) -> bool:
    return power not in combatant.condition.off and not switched_off(combatant, power)


class Brace(command.Choice, frozen=True, kw_only=True):
    """Settle whichever of these are given, ahead of the next attack. Points are paid when it comes."""

    ov_step: int = 0  # more Hero Points to set aside, up to all that there are
    rv_step: int = 0
    last_ditch: LastDitch | None = None
    switch: str = ""  # a saved defense or a power, to turn `on` or off
    on: bool = False

    def perform(self, draft: MegsDraft) -> None:
        combatant = draft.present(self.who)
        block = block_of(draft.fight, combatant)
        power = next((each for each in switchable(block) if each.id == self.switch), None)
        if power:
            self._switch(draft, power)
        elif self.switch and all(each.id != self.switch for each in block.defenses):
            raise Refused(f"{combatant.name} has no such defense.")
        before = draft[self.who].condition
        ov = max(0, min(before.ov_points + self.ov_step, before.hero_points - before.rv_points))
        rv = max(0, min(before.rv_points + self.rv_step, before.hero_points - ov))
        off = {*before.off} if power else {*before.off, self.switch} - {"", self.switch if self.on else ""}
        last_ditch = self.last_ditch or before.last_ditch
        draft.set_condition(
            self.who, ov_points=ov, rv_points=rv, last_ditch=last_ditch, off=tuple(sorted(off))
        )
        if draft[self.who].condition != before:
            aside = f", with {counted(ov + rv, 'Hero Point')} set aside" if ov + rv else ""
            draft.log("braces", self.who, detail=aside)

    def _switch(self, draft: MegsDraft, power: Ability) -> None:
        me = draft[self.who]
        if self.on == is_switched_on(me, power.id):
            return
        gadget = gadget_of(block_of(draft.fight, me), power.id)
        if self.on and gadget and power.id in me.condition.off:
            strain.require_ready(draft.fight, me, [power.id], fires=False)
            draft.log("uses-gadget", self.who, what=gadget.name)
            strain.show(draft, self.who, gadget)
        else:
            draft.log("switches", self.who, what=power.name, detail="on" if self.on else "off")
        if effect := switched_off(me, power.id):
            draft.end_effect(self.who, effect, quietly=True)
        elif self.on:
            draft.set_condition(self.who, off=tuple(each for each in me.condition.off if each != power.id))
        else:
            label = f"{power.name} is off"
            strain.put_out_of_use(draft, self.who, SWITCHED_OFF, label, [power.id], power=power.id)

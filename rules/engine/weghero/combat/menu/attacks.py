"""The actions that aim something. Their fields come from the plan of the attack."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board.spots import AT
from rules.engine.fight.command import Command
from rules.engine.fight.limits import MAX_NUMBER
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.weghero.combat import arsenal, chart, maneuvers, measuring, powers, preparing
from rules.engine.weghero.combat.aim import AttackOptions
from rules.engine.weghero.combat.attack import MAX_KG, Attack
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.defenses import needs_a_ruling
from rules.engine.weghero.combat.menu import aiming
from rules.engine.weghero.combat.menu.action import Turn, TurnAction
from rules.engine.weghero.combat.menu.fields import adjustable, number_in, pips_in, push_field, weapon_field
from rules.engine.weghero.combat.menu.power_use import power_option
from rules.engine.weghero.combat.plan import AttackPlan, plan_attack, usual_metres_out
from rules.engine.weghero.combat.stand_ins import OBJECTS, Break
from rules.engine.weghero.dice import Pool, die_code, pip_change
from rules.engine.weghero.effects.disarm import foci_in_hand
from rules.engine.weghero.effects.hold import held_as_cover
from rules.engine.weghero.effects.kind import AIMED
from rules.engine.weghero.effects.weakness import ALL_ATTACKS, FindWeakness
from rules.engine.weghero.fighter import BODY_DEFENSES, Ability
from rules.engine.weghero.pools import lift_kg

HANDY_POWERS = 5
FOCUS = "focus"  # the field for what a Disarm goes for

_VERBS = {arsenal.THROW.id: "Throw", arsenal.GRAB.id: "Grab"}
_OWN_RULES = {arsenal.PUNCH.id: "to-hit", arsenal.THROW.id: "throw", arsenal.GRAB.id: "grab"}
_RANGE = ActionField("range", "Range", "pick", "", (("", "+ range"), ("1", "Long −1D"), ("2", "Extreme −2D")))
_COVER = ActionField(
    "cover", "Cover", "pick", "", (("", "+ cover"), ("1", "Half cover −1D"), ("2", "Heavy cover −2D"))
)
_OTHER_PIPS = tuple((str(pips), f"{pip_change(pips)} to hit") for pips in (9, 6, 3, 2, 1, -1, -2, -3, -6, -9))
_OTHER = ActionField("ocv", "Other modifier", "pick", "", (("", "+ to hit"), *_OTHER_PIPS), rare=True)
_NUMBER = ActionField(
    "number", "An area or an object is hit on", "number", chart.STATIONARY_TARGET, most=MAX_NUMBER, rare=True
)
_AGAINST = (("pd", "against PD"), ("ed", "against ED"), ("mental-defense", "against Mental Defense"))


class AttackAction(TurnAction):
    """Powers and the punch. An option's key is its ability's id."""

    key = ""

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        for place, ability in enumerate(arsenal.aimed_powers(turn.fighter)):
            yield replace(_option(turn, ability), handy=place < HANDY_POWERS)
        yield replace(_option(turn, arsenal.PUNCH), handy=True)

    def plan(self, turn: Turn, option: ActionOption) -> AttackPlan:
        return plan_attack(turn.fight, turn.actor, arsenal.find_attack(turn.fight, turn.actor, option.key))

    def _chosen_plan(self, turn: Turn, option: ActionOption) -> AttackPlan:
        """The plan with the settings so far, which can change what the attack is."""
        if turn.so_far:
            with suppress(Refused):  # the panel says why
                return self.command(turn, option, (), turn.so_far).unmeasured(turn.fight)
        return self.plan(turn, option)

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        fight, actor, plan = turn.fight, turn.actor, self.plan(turn, option)
        if plan.ability is arsenal.THROW or plan.maneuver is maneuvers.THROW_AFAR:
            yield from _thrown_fields(turn, plan)
        if plan.kind.key == FindWeakness.key and plan.ability.play.weakness_scope < ALL_ATTACKS:
            attacks = tuple((each.id, f"for {each.name}") for each in arsenal.piercing(fight, actor))
            yield ActionField("trait", "For the attack", "pick", choices=attacks)
        if not plan.maneuver:
            yield from self._modifiers(turn, plan)
        if turn.seat.gm and plan.rolls_to_hit:
            yield _OTHER
            if not (plan.ability.play.area or plan.maneuver):
                yield ActionField("area", "An area: several targets", "tick", rare=True)
            yield _NUMBER
            yield ActionField("descriptor", "Also counts as, such as fire", "text", rare=True)

    def _modifiers(self, turn: Turn, plan: AttackPlan) -> Iterable[ActionField]:
        fight, actor = turn.fight, turn.actor
        if plan.can_be_pushed:
            yield push_field(fight)
        yield from aiming.ruling_fields(turn, plan) if turn.on_board else _range_and_cover(fight, plan)
        if not plan.rolls_to_hit:
            return
        if not plan.why_no_haymaker(fight):
            yield ActionField("haymaker", "Haymaker", "tick", key="h")
        if any(kind.wounds for kind in plan.kinds):
            yield ActionField("lethal", "Lethal", "tick", actor.condition.lethal, key="l")

    def aim_field(self, turn: Turn, option: ActionOption) -> ActionField | None:
        try:
            return aiming.area_field(turn, self.command(turn, option, (), turn.so_far))
        except Refused:  # the panel says why
            return None

    def found_at(self, turn: Turn, option: ActionOption) -> list[str]:
        return [each.id for each in aiming.inside(turn, self.command(turn, option, (), turn.so_far))]

    def reaches(self, turn: Turn, option: ActionOption, target: HeroCombatant) -> bool:
        try:
            measuring.measured(turn.fight, self.plan(turn, option), [target])
        except Refused:
            return False
        return True

    def takes_several(self, turn: Turn, option: ActionOption, settings: Settings) -> bool:
        return (
            self.plan(turn, option).spreads or bool(settings.get("area")) or _kg(settings) >= arsenal.CAR_KG
        )

    def target_fields(
        self, turn: Turn, option: ActionOption, targets: Sequence[HeroCombatant]
    ) -> Iterable[ActionField]:
        fight, seat, plan = turn.fight, turn.seat, self._chosen_plan(turn, option)
        if plan.maneuver:  # its modifiers depend on the attack that it is made with
            yield from self._modifiers(turn, plan)
        if arsenal.leaves_trait_open(plan.ability):
            traits = adjustable(
                [active_sheet(fight, each) for each in targets if seat.sees_numbers(fight, each)]
            )
            yield ActionField(
                "trait", "Changes", "pick", "", (("", "Choose what it changes"), *traits.items())
            )
        if turn.on_board:
            yield from aiming.selective_fields(plan, targets)
        if not plan.is_hostile:
            return
        if plan.ability.play.explosion and not turn.on_board:
            for place, target in enumerate(targets):
                out = usual_metres_out(plan, place)
                yield ActionField(
                    f"out-{target.id}", f"m from the center: {target.name}", "number", out, most=MAX_NUMBER
                )
        if len(targets) == 1 and (held := held_as_cover(fight, targets[0].id, turn.actor.id)):
            yield ActionField("shielded", f"Behind {held.name}", "tick")
        stuns, nnd = any(kind.stuns for kind in plan.kinds), plan.ability.play.nnd
        descriptors = plan.descriptors(fight, plan.ability)
        for target in targets if seat.gm else ():
            whose = f"{target.name}: " if len(targets) > 1 else ""
            for which, weakness in enumerate(active_sheet(fight, target).vulnerabilities if stuns else ()):
                if needs_a_ruling(weakness, descriptors):
                    label = f"{whose}{weakness.name}, ×{weakness.percent / 100:g} STUN"
                    yield ActionField(f"weak-{target.id}-{which}", label, "tick")
            if nnd is not None and not plan.ability.play.stopped_by:
                yield ActionField(f"immune-{target.id}", f"{whose}Has {nnd or 'its defense'}", "tick")

    def command(self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings) -> Attack:
        given = _attack_options(turn.fight, targets, settings)
        if turn.on_board:
            given = replace(given, **aiming.circumstances(turn, settings))
        return Attack(
            who=turn.actor.id,
            using=option.key,
            targets=aiming.aimed_at(turn, targets, settings) if AT in settings else tuple(targets),
            lethal=settings.get("lethal"),
            circumstances=given,
            name=settings.get("thing", ""),
            kg=_kg(settings),
        )


class NaturalAction(AttackAction):
    """Throw, Grab, Awe and Terrify, which come later in the list."""

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        return (_option(turn, each) for each in arsenal.NATURAL.values() if each is not arsenal.PUNCH)


class ManeuverAction(AttackAction):
    """Move By, Disarm and the rest, each of which is made with one of several attacks."""

    key = ":maneuver/"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        for each in maneuvers.MANEUVERS.values():
            if each.attacks_of(turn.fighter):
                aims: Literal["friend", "foe"] = "friend" if each is maneuvers.LEND else "foe"
                verb = "Lend" if each is maneuvers.LEND else "Attack"
                option = ActionOption(
                    self.key + each.key, each.name, verb, aims, notes=(each.summary,), rule=each.rule
                )
                if ram := self._ram(turn, option):
                    notes = (f"It does {ram.name}’s defense as damage",)
                    option = replace(option, handy=True, notes=notes, rule="vehicles")
                yield option

    def _ram(self, turn: Turn, option: ActionOption) -> Ability | None:
        """A driver's Move Through is the vehicle's."""
        is_charge = turn.actor.footing.drives and self.subject(option) == maneuvers.MOVE_THROUGH.key
        return arsenal.ram(turn.fight, turn.actor) if is_charge else None

    def _attacks(self, turn: Turn, option: ActionOption) -> list[tuple[Ability, Pool]]:
        if ram := self._ram(turn, option):
            return [(ram, arsenal.own_dice(turn.fight, turn.actor, ram))]
        maneuver = maneuvers.MANEUVERS[self.subject(option)]
        attacks = [
            (each, arsenal.own_dice(turn.fight, turn.actor, maneuver.made_of(each)))
            for each in maneuver.attacks_of(turn.fighter)
        ]

        def is_unready(ability: Ability) -> bool:
            slow = preparing.takes_time(turn.fight, turn.actor.id, ability)
            return slow or not powers.is_at_hand(turn.actor, ability)

        return sorted(attacks, key=lambda pair: (is_unready(pair[0]), -pair[1].pips))

    def plan(self, turn: Turn, option: ActionOption) -> AttackPlan:
        given = AttackOptions(maneuver=self.subject(option))
        return plan_attack(turn.fight, turn.actor, self._attacks(turn, option)[0][0], given)

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        choices = (
            (each.id, f"with {pool.base.reason} {pool.code if pool.pips else ''}".strip())
            for each, pool in self._attacks(turn, option)
        )
        yield ActionField("with", "With", "pick", choices=tuple(choices))
        if turn.on_board:
            if self.subject(option) == maneuvers.MOVE_BY.key:
                yield aiming.end_field(turn)
        elif way := self.plan(turn, option).way:
            yield ActionField("metres", f"m moved ({way.name})", "number", way.metres, most=MAX_NUMBER)
        yield from super().fields(turn, option)

    def target_fields(
        self, turn: Turn, option: ActionOption, targets: Sequence[HeroCombatant]
    ) -> Iterable[ActionField]:
        if self.subject(option) == maneuvers.DISARM.key and targets:
            only_obvious = not turn.seat.sees_numbers(turn.fight, targets[0])
            if foci := foci_in_hand(turn.fight, targets[0], only_obvious=only_obvious):
                yield ActionField(
                    FOCUS, "Knocking away", "pick", choices=tuple((each, each) for each in foci)
                )
        yield from super().target_fields(turn, option, targets)

    def command(self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings) -> Attack:
        attack = super().command(turn, option, targets, settings)
        metres = settings.get("metres", attack.circumstances.metres)
        given = replace(attack.circumstances, maneuver=self.subject(option), metres=metres)
        return replace(attack, using=settings["with"], circumstances=given)


class ImprovisedAction(AttackAction):
    key = arsenal.IMPROVISED

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        if turn.seat.gm:
            yield ActionOption(self.key, "Improvised attack", "Attack", "foe", rule="to-hit")

    def plan(self, turn: Turn, option: ActionOption) -> AttackPlan:
        return plan_attack(turn.fight, turn.actor, arsenal.improvised("", 1, "pd"))

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        yield ActionField("dice", "Dice", "text")
        yield ActionField("against", "Against", "pick", choices=_AGAINST)
        yield ActionField("name", "Called", "text")
        yield from super().fields(turn, option)

    def command(self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings) -> Attack:
        attack = super().command(turn, option, targets, settings)
        return replace(
            attack, name=settings["name"], pips=pips_in(settings, "dice"), against=settings["against"]
        )


class BreakAction(TurnAction):
    key = ":break"

    def options(self, turn: Turn) -> Iterable[ActionOption]:
        if turn.seat.gm:
            yield ActionOption(self.key, "Break an object", "Break", rule="break")

    def fields(self, turn: Turn, option: ActionOption) -> Iterable[ActionField]:
        things = tuple((name, f"{name} {die_code(pips)}") for name, pips in OBJECTS.items())
        yield ActionField("object", "Object", "pick", choices=things)
        yield from (weapon_field(turn.fight, turn.actor), push_field(turn.fight))
        if not plan_attack(turn.fight, turn.actor, arsenal.PUNCH).why_no_haymaker(turn.fight):
            yield ActionField("haymaker", "Haymaker", "tick")
        yield ActionField("called", "Or its name", "text")
        yield ActionField("solidity", "and defense dice", "text")

    def command(
        self, turn: Turn, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        return Break(
            who=turn.actor.id,
            using=settings["with"],
            thing=settings["called"] or settings["object"],
            defense=pips_in(settings, "solidity") if settings["solidity"] else OBJECTS[settings["object"]],
            circumstances=_attack_options(turn.fight, (), settings),
        )


def _option(turn: Turn, ability: Ability) -> ActionOption:
    kind, effect = AIMED[ability.kind], ability.effects[0]
    verb = _VERBS.get(ability.id, "Attack") if kind.rolls_to_hit(effect) else "Use"
    option = power_option(turn, ability, ability.id, verb)
    if option.key != ability.id:
        return option
    dice, is_natural = arsenal.own_dice(turn.fight, turn.actor, ability), ability.id in arsenal.NATURAL
    # An NND or a mental blast meets little defense. A Throw, Grab or Awe is never assumed.
    is_soft = ability.play.nnd is not None or (kind.stuns and effect.against not in BODY_DEFENSES)
    might = dice.pips * (2 if is_soft else 1)
    return replace(
        option,
        aims="friend" if kind.is_friendly(effect) else "foe",
        dice=dice.code if is_natural else option.dice,
        might=0 if is_natural and ability is not arsenal.PUNCH else might,
        rule=_OWN_RULES.get(ability.id, option.rule),
    )


def _thrown_fields(turn: Turn, plan: AttackPlan) -> Iterable[ActionField]:
    """On a board only the GM can say that something is there which is not shown."""
    most, rare = lift_kg(arsenal.lifting_pips(turn.fight, turn.actor, plan.ability)), turn.on_board
    if turn.on_board:
        yield aiming.thrown_field(turn)
    if turn.seat.gm or not turn.on_board:
        yield ActionField("thing", "Or throwing" if rare else "Throwing", "text", rare=rare)
        yield ActionField("kg", f"kg (lifts {most:,})", "number", most=MAX_KG, rare=rare)


def _range_and_cover(fight: HeroFight, plan: AttackPlan) -> Iterable[ActionField]:
    """With no board to measure them, they are set by hand."""
    if not plan.rolls_to_hit:
        return
    if plan.effect.ranged and not plan.ability.play.short_range:
        if plan.takes_range_penalty:
            yield _RANGE
        elif plan.ability.play.fades_with_range:
            yield replace(_RANGE, choices=(("", "+ range"), ("1", "Long"), ("2", "Extreme")))
    if not plan.is_indirect(fight):
        yield _COVER


def _kg(settings: Settings) -> int:
    return number_in(settings, "kg") or arsenal.usual_kg(settings.get("thing") or "")


def _attack_options(fight: HeroFight, targets: Sequence[str], settings: Settings) -> AttackOptions:
    numbers = {name: number_in(settings, name) for name in ("push", "range", "cover", "ocv")}
    ticks = {name: bool(settings.get(name)) for name in ("haymaker", "shielded", "area")}
    given: dict[str, Any] = {**numbers, **ticks}
    target_number = settings.get("number")
    return AttackOptions(
        trait=settings.get("trait") or settings.get(FOCUS, ""),
        descriptor=settings.get("descriptor") or "",
        from_center=tuple((who, out) for who in targets if (out := settings.get(f"out-{who}"))),
        target_number=chart.STATIONARY_TARGET if target_number is None else target_number,
        vulnerable=tuple(
            (who, which)
            for who in targets
            for which in range(len(active_sheet(fight, fight.combatants[who]).vulnerabilities))
            if settings.get(f"weak-{who}-{which}")
        ),
        immune=tuple(who for who in targets if settings.get(f"immune-{who}")),
        **given,
    )

"""The fields that a board gives an attack: where an area lands, what is thrown, and the GM's rulings."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.board import spots, terrain
from rules.engine.fight.board.spots import AT, BEST
from rules.engine.fight.menu import ActionField, Settings
from rules.engine.fight.space import Point
from rules.engine.fight.state import Side
from rules.engine.weghero import distances
from rules.engine.weghero.combat import measuring, weights
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.board_rules import BOARD
from rules.engine.weghero.combat.condition import HeroCombatant, is_object, is_out
from rules.engine.weghero.combat.menu.action import Turn
from rules.engine.weghero.combat.plan import AttackPlan

END, STOP, BACK = "end", "stop", "back"
_RANGES = (("", "Range as measured"), ("0", "In range"), ("1", "Long range"), ("2", "Extreme range"))
_REACHES = (("", "Reach as measured"), ("0", "Within reach"))
_COVERS = (("", "Cover as measured"), ("0", "No cover"), ("1", "Half cover −1D"), ("2", "Heavy cover −2D"))


def ruling_fields(turn: Turn, plan: AttackPlan) -> Iterator[ActionField]:
    """The GM can overrule what the board measures, for one attack."""
    if not turn.seat.gm:
        return
    if plan.effect.ranged:
        yield ActionField("ruled-range", "Range", "pick", choices=_RANGES, rare=True)
    elif not (plan.area or plan.way):
        yield ActionField("ruled-range", "Reach", "pick", choices=_REACHES, rare=True)
    if plan.rolls_to_hit and not plan.is_indirect(turn.fight):
        yield ActionField("ruled-cover", "Cover", "pick", choices=_COVERS, rare=True)


def thrown_field(turn: Turn) -> ActionField:
    things = (
        (each.id, f"{each.name}, {weights.kg_of(turn.fight, each):,} kg, {metres:,} m away")
        for each, metres in spots.nearest_first(turn.fight, turn.actor, turn.seat)
        if is_object(turn.fight, each) and not each.footing.wall_to
    )
    return ActionField("object", "Throwing", "pick", choices=(("", "Debris, −1D"), *things))


def end_field(turn: Turn) -> ActionField:
    """Where a Move By ends."""

    def listed() -> Iterator[tuple[str, str]]:
        yield from (("", "straight on"), (STOP, "stop there"), (BACK, "back to the start"))
        yield from spots.to_aim_at(BOARD, turn.fight, turn.actor, turn.seat, "on to")

    return ActionField(END, "Then", "spot", listed=listed)


def circumstances(turn: Turn, settings: Settings) -> dict[str, Any]:
    """What these fields come to, as changes to the `AttackOptions`. Raises Refused."""
    here, given = terrain.position(turn.actor), {"thing": settings.get("object", "")}
    for name in ("range", "cover"):
        if ruled := settings.get(f"ruled-{name}"):
            given |= {name: int(ruled), f"{name}_ruled": True}
    if settings.get(AT) == BEST:
        raise Refused("Nobody that it is meant for is within its reach. Move first, or choose a spot.", AT)
    if AT in settings:
        given["at"] = spots.aimed_at(turn.fight, here, settings[AT], AT)
    elif (end := settings.get(END)) == STOP:
        given["metres"] = 0
    elif end:
        given["at"] = here if end == BACK else spots.aimed_at(turn.fight, here, end, END, here.height)
    return given


# Areas


def is_placed_at_a_spot(plan: AttackPlan) -> bool:
    """An area of any shape has no one spot: its user picks whom its spots are on."""
    area = distances.area_of(plan.ability)
    return plan.area and not (area and area.shape == "spots")


def area_field(turn: Turn, attack: Attack) -> ActionField | None:
    """Its best spot favors whom its user last aimed at."""
    fight, me, plan = turn.fight, turn.actor, attack.unmeasured(turn.fight)
    if not is_placed_at_a_spot(plan):
        return None
    area, here, given = distances.area_of(plan.ability), terrain.position(me), attack.circumstances
    is_about_user = not plan.effect.ranged and (area is None or area.shape == "radius")
    kg = weights.kg_of(fight, fight.combatants[given.thing]) if given.thing else attack.kg
    last_target = next(iter(me.habit.targets), "")

    def caught_at(spot: Point) -> Iterator[HeroCombatant]:
        for each in inside(turn, replace(attack, circumstances=replace(given, at=spot))):
            if (not plan.ability.play.selective or _is_meant(plan, each)) and _counts(turn, each):
                yield each

    return spots.area_field(
        BOARD,
        fight,
        me,
        turn.seat,
        is_about_user=is_about_user,
        best_in=lambda known: here if is_about_user else measuring.best_spot(known, plan, last_target, kg),
        caught_at=caught_at,
        word="on" if plan.effect.ranged else "toward",
    )


def _counts(turn: Turn, each: HeroCombatant) -> bool:
    """A foe who is down is no gain, but a bystander who is down is still in danger."""
    return bool(spots.warning(BOARD, turn.fight, turn.actor, each)) or not is_out(turn.fight, each)


def inside(turn: Turn, attack: Attack) -> list[HeroCombatant]:
    """Everyone in its area, whether or not a Selective power would spare them. Raises Refused."""
    everyone = tuple(
        each.id for each, _ in terrain.tokens(turn.fight) if each.id != attack.circumstances.thing
    )
    layout = replace(attack, targets=everyone).plan(turn.fight).layout
    return [turn.fight.combatants[who] for who in layout.caught] if layout else []


def _is_meant(plan: AttackPlan, other: HeroCombatant) -> bool:
    return other.side is not Side.BYSTANDERS and (other.side is plan.attacker.side) == plan.is_friendly


def selective_fields(plan: AttackPlan, found: Sequence[HeroCombatant]) -> Iterator[ActionField]:
    for each in found if plan.ability.play.selective and is_placed_at_a_spot(plan) else ():
        yield ActionField(f"catch-{each.id}", each.name, "tick", _is_meant(plan, each) and not each.hidden)


def aimed_at(turn: Turn, found: Sequence[str], settings: Settings) -> tuple[str, ...]:
    """Whom a placed area names. It catches the hidden and the fallen too, but its user does not mean them."""
    fight = turn.fight
    usual = {who: not (fight.combatants[who].hidden or is_out(fight, fight.combatants[who])) for who in found}
    ticks = [settings[name] for who in found if (name := f"catch-{who}") in settings]
    if ticks and not any(ticks):
        raise Refused("Tick whom it catches.", "targets")
    return tuple(who for who in found if settings.get(f"catch-{who}", usual[who]))

"""The MEGS turn panel: from a chosen option and its settings to a command."""

from collections.abc import Iterator, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight import order
from rules.engine.fight.board import spots, terrain
from rules.engine.fight.board.marks import Marks
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionMenu, ActionOption, Offer, Settings
from rules.engine.fight.seat import Seat
from rules.engine.fight.turns import TakeWaiting
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.combat import area_menu, arsenal, attack_menu, board_menu, measuring
from rules.engine.megs.combat.actions import Check, Dodge, Recover
from rules.engine.megs.combat.attack import Attack
from rules.engine.megs.combat.attack_menu import trait_choices as trait_choices
from rules.engine.megs.combat.board_menu import MOVES, STRIKE_PLACE
from rules.engine.megs.combat.breaching import StrikePlace
from rules.engine.megs.combat.condition import POOLS, MegsCombatant, MegsFight, block_of
from rules.engine.megs.combat.dice_actions import points_fields
from rules.engine.megs.combat.kinds import KINDS, owner_of
from rules.engine.megs.combat.maneuvers import DODGE_SHIFTS
from rules.engine.megs.sheet.additions import dodging
from rules.engine.megs.sheet.block import StatBlock
from rules.engine.megs.sheet.play import Kind
from rules.engine.megs.sheet.usable import aps_now, having

# No id can hold a slash. A power's id follows CHECK for a roll of that power.
DODGE, CHECK = "/dodge", "/check"


class MegsMenu(ActionMenu):
    gear_field = "gadget"

    def options(self, fight: MegsFight, who: str, seat: Seat) -> list[ActionOption]:
        actor = fight.combatants[who]
        block = block_of(fight, actor)
        return [
            *attack_menu.options(fight, actor),
            *(option for kind in KINDS.values() for option in kind.options(fight, actor, seat)),
            *MOVES.options(fight, who, seat),
            ActionOption(DODGE, "Dodge", "Dodge", notes=("Harder to hit until their next turn",), handy=True),
            ActionOption(CHECK, "Skill or power", "Roll", handy=True),
            *_check_options(fight, actor),
            *(
                ActionOption(each.id, f"Attack with {each.name}", "Attack", "foe", f"{each.aps}/{each.aps}")
                for each in arsenal.unsaved_powers(block)
            ),
            *board_menu.strike_options(fight, actor),
        ]

    def fields(self, fight: MegsFight, who: str, option: ActionOption, seat: Seat) -> list[ActionField]:
        actor = fight.combatants[who]
        block = block_of(fight, actor)
        if MOVES.owns(option):
            return MOVES.fields(fight, who, option)
        if kind := owner_of(option):
            return list(kind.fields(fight, actor, option, seat))
        if option.key == STRIKE_PLACE:
            return [*board_menu.strike_fields(fight, actor), *points_fields(actor, "av", "ev")]
        if option.key == DODGE:
            name, aps = dodging(block, actor.effects)
            ways = ("", f"+{DODGE_SHIFTS} Column Shift"), ("acrobatic", f"{name}, +{aps} to physical OV")
            return [ActionField("acrobatic", "How", "pick", choices=ways)] if aps else []
        if option.key.startswith(CHECK):
            return [*_check_fields(block, option), *points_fields(actor, "av", "ev")]
        ruled = [board_menu.RULED] if fight.board and seat.gm else []
        return [*attack_menu.fields(fight, actor, option), *ruled, *points_fields(actor, "av", "ev")]

    def takes_several(self, fight: MegsFight, who: str, option: ActionOption, settings: Settings) -> bool:
        return bool(settings.get(attack_menu.SEVERAL)) or (
            _is_attack(option) and area_menu.has_area(fight, attack_menu.command(who, option, (), settings))
        )

    def target_fields(
        self,
        fight: MegsFight,
        who: str,
        option: ActionOption,
        targets: Sequence[str],
        seat: Seat,
        so_far: Settings,
    ) -> list[ActionField]:
        """A player sets their own points aside beforehand. The GM may also type them here."""
        aimed_at = [fight.combatants[each] for each in targets]
        if not (aimed_at and _is_attack(option)):
            return []
        if area_menu.has_area(fight, attack_menu.command(who, option, (), so_far)):
            return []
        own = attack_menu.target_fields(fight, fight.combatants[who], option, aimed_at[0], seat, so_far)
        richest = max(aimed_at, key=lambda each: each.condition.hero_points)
        points = points_fields(richest, "ov", "rv", whose="Target’s ") if seat.gm else []
        return [*(own if len(aimed_at) == 1 else ()), *points]

    def command(
        self, fight: MegsFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        if MOVES.owns(option):
            return MOVES.command(fight, who, option, targets, settings)
        if owner := owner_of(option):
            return owner.command(fight, who, option, targets, settings)
        if option.key == DODGE:
            return Dodge(who=who, acrobatic=bool(settings.get("acrobatic")))
        if option.key.startswith(CHECK):
            return Check(who=who, **{"av": option.key.removeprefix(CHECK), **attack_menu.arguments(settings)})
        if option.key == STRIKE_PLACE:
            return StrikePlace(who=who, **attack_menu.arguments(settings))
        attack = attack_menu.command(who, option, targets, settings)
        return area_menu.placed(fight, attack, settings) if spots.AT in settings else attack

    def aim_field(
        self, fight: MegsFight, who: str, option: ActionOption, seat: Seat, settings: Settings
    ) -> ActionField | None:
        if _is_attack(option):
            return area_menu.field(fight, attack_menu.command(who, option, (), settings), seat)
        return MOVES.aim_field(fight, who, option, seat, settings) if MOVES.owns(option) else None

    def found_at(self, fight: MegsFight, who: str, option: ActionOption, settings: Settings) -> list[str]:
        if not _is_attack(option):
            return []
        attack = area_menu.placed(fight, attack_menu.command(who, option, (), settings), settings)
        return [each.id for each in area_menu.inside(fight, attack)]

    def reaches(self, fight: MegsFight, who: str, option: ActionOption, target: str) -> bool:
        me = fight.combatants[who]
        if not _is_attack(option):
            return True
        try:
            attack = arsenal.attack_named(fight, me, option.key)
            measuring.lay_out(fight, me, attack, [fight.combatants[target]])
        except Refused:
            return False
        return True

    def marks(self, fight: MegsFight, who: str, command: Command | None) -> Marks | None:
        return board_menu.marks_of(fight, who, command)

    def ways_to_close(self, fight: MegsFight, who: str, command: Command) -> tuple[list[Offer], list[str]]:
        if isinstance(command, StrikePlace):
            here = terrain.position(fight.combatants[who])
            return MOVES.move_nearer(fight, who, spots.as_text(command.spot_beside(fight, here))), []
        at = command.at if isinstance(command, Attack) else None
        goals = [spots.as_text(at)] if at else command.aimed_at()[:1]
        return [offer for each in goals for offer in MOVES.move_nearer(fight, who, each)], []

    def out_of_turn_actions(self, fight: MegsFight, who: str) -> list[Offer]:
        combatant = fight.combatants[who]
        offers = (
            [Offer("Take the waiting action", TakeWaiting(who))] if combatant.effect(order.WAITING) else []
        )
        for pool in POOLS:
            if pool in combatant.condition.lost:
                check = Recover(who=who, pool=pool, desperate=True)
                offers.append(
                    Offer(f"Recover {pool.upper()} for {counted(check.price(fight), 'Hero Point')}", check)
                )
        return offers + [offer for kind in KINDS.values() for offer in kind.offers(fight, combatant)]


def _is_attack(option: ActionOption) -> bool:
    return option.aims == "foe" and not owner_of(option)


def _check_options(fight: MegsFight, actor: MegsCombatant) -> Iterator[ActionOption]:
    for each in having(block_of(fight, actor), Kind.CHECK):
        if (aps := aps_now(each, actor.effects)) is not None:
            yield ActionOption(
                CHECK + each.id, each.name, "Roll", dice=f"{aps}/{aps}", rule="megs-kind-check"
            )


def _check_fields(block: StatBlock, option: ActionOption) -> Iterator[ActionField]:
    if option.key == CHECK:
        yield ActionField("av", "AV", "pick", choices=trait_choices(block))
        yield ActionField("ev", "EV", "pick", choices=(("", "The same as AV"), *trait_choices(block, "EV: ")))
    yield ActionField("ov", "Against OV", "number", 0, most=MAX_APS)
    yield ActionField("rv", "and RV", "number", 0, most=MAX_APS)

"""The actions that put a gadget back to use: picking it up, reloading it and repairing it."""

from collections.abc import Iterator, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Action, Command
from rules.engine.fight.effects import TimedEffect
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.fight.seat import Seat
from rules.engine.megs.combat import strain
from rules.engine.megs.combat.condition import MegsCombatant, MegsDraft, MegsFight, aps_of, block_of
from rules.engine.megs.combat.dice_actions import DiceAction, points_fields, points_in
from rules.engine.megs.combat.kinds import PowerKind, register
from rules.engine.megs.combat.restraint import allow_physical_action
from rules.engine.megs.sheet.unlisted import is_named
from rules.engine.megs.sheet.usable import FAILED, TAKEN

RULE = "megs-gadgets-in-a-fight"
_READY, _REPAIR = "ready/", "repair/"


def _effect(user: MegsCombatant, kind: str, power: str) -> TimedEffect | None:
    return next((each for each in user.effects if (each.kind, each.power) == (kind, power)), None)


class Ready(Action, frozen=True, kw_only=True):
    """Pick up a gadget that was taken away, or else reload it."""

    gadget: str

    def act(self, draft: MegsDraft) -> None:
        me = draft[self.who]
        allow_physical_action(me)
        gadget = next((each for each in block_of(draft.fight, me).gadgets if each.id == self.gadget), None)
        if gadget and (taken := _effect(me, TAKEN, gadget.id)):
            draft.log("picks-up", self.who, what=gadget.name)
            draft.end_effect(self.who, taken, quietly=True)
        elif gadget and gadget.id in me.condition.fired:
            draft.log("reloads", self.who, what=gadget.name)
            fired = {key: shots for key, shots in me.condition.fired.items() if key != gadget.id}
            draft.set_condition(self.who, fired=fired)
        else:
            raise Refused(f"{me.name} has no such gadget to pick up or reload.", "gadget")
        strain.show(draft, self.who, gadget)


class Repair(DiceAction, frozen=True, kw_only=True):
    ability: str

    def failure(self, fight: MegsFight) -> TimedEffect:
        me = fight.combatants[self.who]
        if (effect := _effect(me, FAILED, self.ability)) is None:
            raise Refused(f"{me.name} has nothing of the kind to repair.", "ability")
        return effect

    def traits(self, fight: MegsFight) -> Sequence[str]:
        me = fight.combatants[self.who]
        skills = [each.id for each in block_of(fight, me).skills if is_named(each.key, "Gadgetry")]
        return [max(["int", *skills], key=lambda key: aps_of(fight, me, key))] * 2

    def difficulty(self, fight: MegsFight) -> int:
        return self.failure(fight).weight

    def goal(self, fight: MegsFight) -> tuple[int, str]:
        return 1, "to repair it"

    def act(self, draft: MegsDraft) -> None:
        failure = self.failure(draft.fight)
        allow_physical_action(draft[self.who])
        draft.log("repairs", self.who)
        if (result := self.roll(draft)).raps:
            draft.log("succeeded", self.who, what=result.words)
            draft.end_effect(self.who, failure, quietly=True)
        else:
            draft.log("failed", self.who)


@register
class Gadgets(PowerKind):
    key = "gadget"

    def options(self, fight: MegsFight, actor: MegsCombatant, seat: Seat) -> Iterator[ActionOption]:
        for gadget in block_of(fight, actor).gadgets:
            key = self.option_key(_READY + gadget.id)
            if _effect(actor, TAKEN, gadget.id):
                yield ActionOption(key, f"Pick up {gadget.name}", "Pick up", handy=True, rule=RULE)
            elif gadget not in strain.gadgets_in_hand(fight, actor):
                continue
            elif gadget.id in actor.condition.fired:
                is_empty = not strain.shots_left(actor, gadget)
                yield ActionOption(key, f"Reload {gadget.name}", "Reload", handy=is_empty, rule=RULE)
            for ability, (name, _) in gadget.usable().items():
                if _effect(actor, FAILED, ability):
                    av, ev = Repair(who=actor.id, ability=ability).values(fight)
                    label = f"Repair {gadget.name if ability == gadget.id_of('ev') else name}"
                    key, dice = self.option_key(_REPAIR + ability), f"{av.aps}/{ev.aps}"
                    yield ActionOption(key, label, "Repair", dice=dice, handy=True, rule=RULE)

    def fields(
        self, fight: MegsFight, actor: MegsCombatant, option: ActionOption, seat: Seat
    ) -> list[ActionField]:
        return points_fields(actor, "av", "ev") if self.rest_of(option).startswith(_REPAIR) else []

    def command(
        self, fight: MegsFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        if (rest := self.rest_of(option)).startswith(_READY):
            return Ready(who=who, gadget=rest.removeprefix(_READY))
        return Repair(who=who, ability=rest.removeprefix(_REPAIR), **points_in(settings))

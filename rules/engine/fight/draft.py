"""The working copy of a fight while one command plays out."""

from hashlib import blake2s
from typing import Any, Generic

from msgspec.structs import replace

from rules.engine.core.refusal import Refused
from rules.engine.fight.effects import TimedEffect, without_weakest_like
from rules.engine.fight.events import Event
from rules.engine.fight.limits import MAX_DICE_THROWN, MAX_ROLLS, MOST_REPEATS
from rules.engine.fight.recording import Segment
from rules.engine.fight.rolls import Decision, Dice, DiceSpec, RollRequest
from rules.engine.fight.state import Combatant, ConditionT, Fight, RulesT, SheetT
from rules.engine.fight.system import CombatRules

NOT_HERE = "They are not in this fight."


class FightDraft(Generic[SheetT, ConditionT, RulesT]):
    """The working copy that a command is played on. Only its own `fight.combatants` changes in place."""

    def __init__(
        self,
        system: CombatRules[SheetT, ConditionT, RulesT],
        fight: Fight[SheetT, ConditionT, RulesT],
        dice: Dice,
    ) -> None:
        self.system = system
        self.fight = replace(fight, combatants=dict(fight.combatants))
        self.dice = dice
        self.events: list[Event] = []
        self.segments: list[Segment] = [(0, False, fight.combatants, [], fight.scene)]
        self.upkeep = False
        self.giving_way = False  # so an overtaken action is not offered yet
        self.timed_from = 0  # the round that the action in progress belongs to
        self.part = 0  # counts the members, when a group acts in one step
        self._dice_counted = 0
        self.scope = ""  # keeps roll names apart when a group acts in one step

    def __getitem__(self, who: str) -> Combatant[ConditionT]:
        return self.fight.combatants[who]

    def present(self, who: str, field: str = "") -> Combatant[ConditionT]:
        """A combatant named by a command, who may have left since."""
        combatant = self.fight.combatants.get(who)
        if combatant is None or combatant.removed:
            raise Refused(NOT_HERE, field)
        return combatant

    def new_id(self, purpose: str = "") -> str:
        seed = f"{self.fight.salt}{purpose}{len(self.fight.combatants)}"
        return blake2s(seed.encode(), digest_size=5).hexdigest()

    def set_fight(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def set_clock(self, **changes: Any) -> None:
        self.fight = replace(self.fight, clock=replace(self.fight.clock, **changes))

    def set(self, who: str, /, **changes: Any) -> None:
        combatants = self.fight.combatants
        combatants[who] = replace(combatants[who], **changes)

    def set_condition(self, who: str, /, **changes: Any) -> None:
        combatant: Combatant[Any] = self[who]
        self.fight.combatants[who] = replace(combatant, condition=replace(combatant.condition, **changes))

    def set_footing(self, who: str, /, **changes: Any) -> None:
        self.set(who, footing=replace(self[who].footing, **changes))

    def set_scene(self, **changes: Any) -> None:
        self.set_fight(scene=replace(self.fight.scene, **changes))

    def set_place(self, id: str, /, **changes: Any) -> None:
        """Change a place's state."""
        places = self.fight.scene.places
        self.set_scene(
            places=tuple(
                replace(each, state=replace(each.state, **changes)) if each.id == id else each
                for each in places
            )
        )

    def log(self, kind: str, who: str = "", **facts: Any) -> None:
        self.events.append(Event(kind, who, upkeep=self.upkeep, part=self.part, **facts))

    def begin_segment(self, *, upkeep: bool = False) -> None:
        """Mark where upkeep or a member's deed begins. The changes are found later, and only if wanted."""
        self.upkeep = upkeep
        self.segments.append((self.part, upkeep, self.fight.combatants.copy(), [], self.fight.scene))

    def reaffirm(self, who: str, field: str, switch: str = "") -> None:
        """Say that this deed would have set a value or a switch, had an earlier one not done so already.

        It then stays as it is if the earlier one is struck out.
        """
        self.segments[-1][3].append((who, field, switch))

    # Rolls

    def ask(self, name: str, label: str, who: str, hand: DiceSpec) -> RollRequest:
        return RollRequest(self.scope + name, label, who, hand)

    def stage(self, *requests: RollRequest, unasked: bool = False) -> None:
        """Make these rolls together. `unasked` ones, such as a dying hero's, pause only if the table says."""
        if len(self.dice.made) > MAX_ROLLS:
            self._require_within(len(self.dice.made), MAX_ROLLS, "rolls")
        self.dice.stage(requests, self.fight.table.always_ask if unasked else None)

    def count_dice(self, dice: int) -> None:
        """A game whose pools can grow huge says how many dice are coming, before they are thrown."""
        self._dice_counted += dice
        self._require_within(self._dice_counted, MAX_DICE_THROWN, "dice")

    def _require_within(self, count: int, most: int, what: str) -> None:
        """Each member of a group has as many. Upkeep is never refused, or play could not go on."""
        if count > most * (1 + self.part) and not self.upkeep:
            raise Refused(f"One action can take up to {most:,} {what}, and this takes more.")

    def roll(self, request: RollRequest, needs: int = 0, *, unasked: bool = False, on: str = "") -> int:
        """One roll, logged beside the number it `needs`, which is the secret of whoever it is made `on`."""
        self.stage(request, unasked=unasked)
        self.log("rolls", other=on, rolls=(request.name,), amount=needs)
        return self.dice.total(request)

    def contest(
        self, request: RollRequest, against: RollRequest, *, unasked: bool = False
    ) -> tuple[int, int]:
        self.stage(request, against, unasked=unasked)
        self.log("rolls", rolls=(request.name, against.name))
        return self.dice.total(request), self.dice.total(against)

    def decide(self, name: str, label: str, who: str, decision: Decision) -> int:
        """Pause until whoever controls `who` has chosen."""
        request = self.ask(name, label, who, decision)
        chosen = self.dice.choose(request)
        if chosen not in decision.totals:
            raise Refused(f"Choose from {decision.code}.", request.name)
        return chosen

    # Timed effects

    def begin_effect(self, who: str, effect: TimedEffect, *, quietly: bool = False) -> None:
        combatant = self[who]
        number = combatant.effects_begun + 1
        effect = replace(effect, id=f"e{number}", since=self.timed_from or self.fight.clock.round)
        effects = (*combatant.effects, effect)
        if len(effects) > MOST_REPEATS:
            effects = without_weakest_like(effect, effects)
        self.set(who, effects=effects, effects_begun=number)
        kind = "helpful-effect" if effect.helpful else "obvious-effect" if effect.obvious else "effect"
        detail = "" if effect.secret else effect.detail
        self.log(
            "quiet-effect" if quietly else kind, who, other=effect.named, what=effect.label, detail=detail
        )

    def change_effect(self, who: str, changed: TimedEffect) -> None:
        self.set(who, effects=tuple(changed if old.id == changed.id else old for old in self[who].effects))

    def end_effect(self, who: str, effect: TimedEffect, *, quietly: bool = False) -> None:
        self.set(who, effects=tuple(other for other in self[who].effects if other.id != effect.id))
        if quietly:
            return
        alike = (other for other in self[who].effects if other.likeness == effect.likeness)
        left = max(alike, key=lambda other: other.weight, default=None)
        if left is None:
            kind = "obvious-effect-over" if effect.obvious else "effect-over"
            self.log(kind, who, other=effect.named, what=effect.label)
        elif left.weight < effect.weight and not left.secret:
            self.log("effect-eases", who, what=left.label, detail=left.detail)


AnyDraft = FightDraft[Any, Any, Any]

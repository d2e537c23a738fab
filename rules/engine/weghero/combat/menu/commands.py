"""WEG HERO's turn panel: the list of its actions, and what may be done out of turn."""

from collections.abc import Sequence

from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionMenu, ActionOption, Offer, Settings
from rules.engine.fight.seat import GM, Seat
from rules.engine.fight.turns import TakeWaiting
from rules.engine.weghero.combat import actions, guarding
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.condition import HeroFight, is_out
from rules.engine.weghero.combat.menu import attacks, basic, power_use
from rules.engine.weghero.combat.menu.action import Turn, TurnAction
from rules.engine.weghero.combat.plan import BLOCKING

# In the order that the panel lists them.
ACTIONS = (
    attacks.AttackAction(),
    basic.MoveAction(),
    basic.DodgeAction(),
    basic.SkillAction(),
    basic.EscapeAction(),
    basic.RecoverAction(),
    basic.BlockAction(),
    power_use.UseAction(),
    power_use.FormAction(),
    power_use.ReadyAction(),
    attacks.ManeuverAction(),
    basic.ContestAction(),
    basic.FirstAidAction(),
    attacks.BreakAction(),
    attacks.ImprovisedAction(),
)
_BY_KEY = {action.key: action for action in ACTIONS}


def _action(option: ActionOption) -> TurnAction:
    """Any key that names no other action is an attack's."""
    return _BY_KEY.get("".join(option.key.partition("/")[:2]), ACTIONS[0])


def _turn(fight: HeroFight, who: str, seat: Seat = GM) -> Turn:
    return Turn(fight, fight.combatants[who], seat)


class WegHeroMenu(ActionMenu):
    catches_self = True

    def options(self, fight: HeroFight, who: str, seat: Seat) -> list[ActionOption]:
        turn = _turn(fight, who, seat)
        return [option for action in ACTIONS for option in action.options(turn)]

    def fields(self, fight: HeroFight, who: str, option: ActionOption, seat: Seat) -> list[ActionField]:
        return list(_action(option).fields(_turn(fight, who, seat), option))

    def takes_several(self, fight: HeroFight, who: str, option: ActionOption, settings: Settings) -> bool:
        return _action(option).takes_several(_turn(fight, who), option, settings)

    def target_fields(
        self, fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], seat: Seat
    ) -> list[ActionField]:
        aimed_at = [fight.combatants[target] for target in targets]
        return list(_action(option).target_fields(_turn(fight, who, seat), option, aimed_at))

    def command(
        self, fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        return _action(option).command(_turn(fight, who), option, targets, settings)

    def reactions(self, fight: HeroFight, targets: Sequence[str]) -> list[Offer]:
        offers = []
        for target in map(fight.combatants.__getitem__, targets):
            if not target.effect(guarding.DODGING):
                offers.append(Offer("Abort to Dodge", guarding.Abort(target.id, "dodge"), note=target.name))
            if not target.effect(BLOCKING):
                offers.append(Offer("Abort to Block", guarding.Abort(target.id, "block"), note=target.name))
        return offers

    def helps(self, fight: HeroFight, reaction: Command, against: Command) -> bool:
        if not isinstance(reaction, guarding.Abort):
            return True
        if not isinstance(against, Attack):
            return False
        plan = against.plan(fight)
        if reaction.guard == "block":
            return plan.can_be_blocked(fight, fight.combatants[reaction.who])
        return not plan.effect.mental

    def out_of_turn_actions(self, fight: HeroFight, who: str) -> list[Offer]:
        combatant = fight.combatants[who]
        if is_out(fight, combatant):
            return [Offer("Call for a Recover", actions.Rouse(who))]
        offers = [Offer("Let go", actions.Release(who))]
        if combatant.effect(order.WAITING):
            offers += [
                Offer("Act now", TakeWaiting(who)),
                Offer("Cut in with a DEX roll", guarding.CutIn(who)),
            ]
        return offers

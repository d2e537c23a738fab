"""The toy game's rules: a shove takes one die and the shover's Might off the target's Vigor."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight.command import Action
from rules.engine.fight.events import PHRASES, public
from rules.engine.fight.fields import Behaviour
from rules.engine.fight.menu import ActionMenu, ActionOption
from rules.engine.fight.play import SharedCommand
from rules.engine.fight.rolls import Throw, Totals
from rules.engine.fight.roster import Join, Refresh
from rules.engine.fight.rulings import SetRules
from rules.engine.fight.state import Fight
from rules.engine.fight.system import CombatRules, Meter, Status
from rules.engine.forecast.playbook import PLAIN, SENSIBLE, Playbook, Tactics, standing

KEY = "toy"
SIDES = 4


class Options(Struct, frozen=True):
    vigor: int = 10


class Wrestler(Struct, frozen=True):
    format: str = f"{KEY}/1"
    name: str = ""
    might: int = 0
    portrait: bytes = b""
    campaign: Options | None = None


class Condition(Struct, frozen=True):
    lost: Annotated[int, Behaviour.COUNT] = 0


class Die(Struct, frozen=True):
    code: str = f"1d{SIDES}"
    working: str = ""
    empty: bool = False
    totals: Totals = Totals(1, SIDES)

    def throw(self, rng):
        return Throw(rng.randint(1, SIDES))


class Shove(Action, frozen=True, kw_only=True):
    target: str

    def aimed_at(self):
        return (self.target,)

    def act(self, draft):
        draft.log("shoves", self.who, other=draft.present(self.target).id)
        might = draft.fight.sheets[draft[self.who].sheet].might
        rolled = draft.roll(draft.ask("shove", "Shove", self.who, Die()))
        draft.system.harm(draft, self.target, "vigor", rolled + might)


class ToyRules(CombatRules):
    key = KEY
    fight_type = Fight[Wrestler, Condition, Options]
    command_type = SharedCommand | Join[Wrestler, Condition] | Refresh[Wrestler] | SetRules[Options] | Shove
    phrases = PHRASES | {"shoves": public("{who} shoves {other}")}
    most_actions = 1

    def fresh(self, sheet):
        return Condition()

    def carried(self, sheet, condition):
        return condition

    def recarried(self, condition, was, now):
        return now or Condition()

    def refitted(self, sheet, condition, old):
        return condition

    def is_down(self, fight, combatant):
        return combatant.condition.lost >= fight.rules.vigor

    def status(self, fight, combatant):
        lost, vigor = combatant.condition.lost, fight.rules.vigor
        word = "down" if lost >= vigor else "hurt" if lost else "unhurt"
        return Status(word, (Meter("vigor", "Vigor", vigor - lost, vigor),))

    def initiative(self, fight, combatant):
        return Die()

    def tiebreak(self, fight, combatant):
        return 0

    def rolls_each_round(self, rules):
        return False

    def acts_together(self, rules):
        return True

    def harm(self, draft, who, meter, amount):
        condition = draft[who].condition
        draft.set(who, condition=replace(condition, lost=condition.lost + amount))
        draft.log("harm" if amount > 0 else "relief", who, what="Vigor", amount=abs(amount))


RULES = ToyRules()


class ToyMenu(ActionMenu):
    def options(self, fight, who, seat):
        return [ActionOption("shove", "Shove", "Shove", aims="foe", handy=True)]

    def fields(self, fight, who, option, seat):
        return []

    def takes_several(self, fight, who, option, settings):
        return False

    def target_fields(self, fight, who, option, targets, seat, so_far):
        return []

    def command(self, fight, who, option, targets, settings):
        return Shove(who=who, target=targets[0] if targets else "")

    def out_of_turn_actions(self, fight, who):
        return []


class Shoving(Tactics):
    summary = "Shoves the first enemy standing."

    def act(self, fight, combatant):
        enemy = next(each for each in standing(RULES, fight) if each.side is not combatant.side)
        return [Shove(who=combatant.id, target=enemy.id)]


class ToyPlaybook(Playbook):
    system = RULES
    tactics = {SENSIBLE: Shoving, PLAIN: Shoving}
    fates = ("Winded",)
    lethal_label = "Shove harder"
    lethal_note = "Nobody dies of a shove."

    def befell(self, fight, before, after):
        return (after.condition != before.condition,)

    def powers_to_use(self, fight, combatant):
        return ()

    def powers_behind(self, fight, command):
        return ()

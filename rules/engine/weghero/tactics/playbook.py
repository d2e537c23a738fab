"""WEG HERO, as the forecast sees it."""

from collections.abc import Iterable, Sequence

from rules.engine.fight.command import Command
from rules.engine.fight.turns import Skip
from rules.engine.forecast.playbook import PLAIN, SENSIBLE, Playbook, WhyUnused, standing
from rules.engine.weghero.combat.actions import Escape
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.breaching import StrikePlace
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import Condition, HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.guarding import Abort
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import ChangeForm, ChangePool, Switch, Use
from rules.engine.weghero.effects.deflection import deflector
from rules.engine.weghero.effects.ladder import MIND_CONTROL, TURNED_AT
from rules.engine.weghero.fighter import Fighter, FightRules
from rules.engine.weghero.tactics import unused
from rules.engine.weghero.tactics.plain import PlainTactics, by_dice, plain_turn
from rules.engine.weghero.tactics.profiles import overcome_by
from rules.engine.weghero.tactics.sensible import SensibleTactics


class WegHeroPlaybook(Playbook[Fighter, Condition, FightRules]):
    system = WEG_HERO
    tactics = {SENSIBLE: SensibleTactics, PLAIN: PlainTactics}
    fates = ("Wounded", "Dying or dead")
    lethal_label = "Every attack is lethal"
    lethal_note = "Attacks are lethal only for those whose switch is on in the tracker."

    def befell(self, fight: HeroFight, before: HeroCombatant, after: HeroCombatant) -> tuple[bool, ...]:
        """Only a new wound counts, and it counts even if it was healed later."""
        new = after.condition.marks[len(before.condition.marks) :]
        return any(mark.wound for mark in new), after.condition.wound >= Wound.MORTALLY_WOUNDED

    def powers_to_use(self, fight: HeroFight, combatant: HeroCombatant) -> Iterable[str]:
        return unused.waiting_for_use(fight, combatant)

    def why_unused(self, fight: HeroFight, combatant: HeroCombatant, name: str) -> WhyUnused:
        return unused.why_unused(fight, combatant, name)

    def powers_behind_reaction(self, fight: HeroFight, reaction: Command, action: Command) -> Iterable[str]:
        if isinstance(reaction, Abort) and reaction.guard == "block" and isinstance(action, Attack):
            plan = action.plan(fight)
            if plan.effect.ranged and (
                power := deflector(fight, fight.combatants[reaction.who], plan.ability)
            ):
                return [power.name]
        return ()

    def powers_behind(self, fight: HeroFight, command: Command) -> Iterable[str]:
        if isinstance(command, (Attack, Escape, Use, StrikePlace)):
            abilities = active_sheet(fight, fight.combatants[command.who]).abilities
            names = [each.name for each in abilities if command.using in (each.id, each.linked_to)]
            if (
                isinstance(command, Attack)
                and command.circumstances.metres
                and not fight.board
                and (way := command.plan(fight).way)
            ):
                names.append(way.name)
            return names
        if isinstance(command, (Switch, ChangePool, ChangeForm)):
            user = fight.combatants[command.who]
            forms = [each for each in fight.sheets[user.sheet].abilities if each.id == user.condition.form]
            return [each.name for each in (*forms, *unused.at_work(fight, user))]
        return ()

    def is_hostile(self, fight: HeroFight, who: HeroCombatant, command: Command) -> bool:
        return isinstance(command, StrikePlace) or super().is_hostile(fight, who, command)

    def compelled(self, fight: HeroFight, combatant: HeroCombatant) -> Sequence[Command]:
        """In play the GM says what a rung means. Here the high ones cost the turn, or turn it on a friend."""
        rung, key = overcome_by(fight, combatant)
        if not rung:
            return ()
        friends = [
            each
            for each in standing(WEG_HERO, fight)
            if each.side is combatant.side and each is not combatant
        ]
        if key == MIND_CONTROL and rung >= TURNED_AT and friends:
            choices = by_dice(active_sheet(fight, combatant))
            return plain_turn(fight, combatant, choices, [each.id for each in friends], lethal=False)
        return [Skip(who=combatant.id)]


WEG_HERO_PLAYBOOK = WegHeroPlaybook()

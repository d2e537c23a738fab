"""WEG HERO, as the forecast sees it."""

from collections.abc import Iterable, Sequence

from rules.engine.combat import arsenal, powers
from rules.engine.combat.actions import Escape
from rules.engine.combat.attack import Attack
from rules.engine.combat.chart import Wound
from rules.engine.combat.condition import Condition, HeroCombatant, HeroFight, body
from rules.engine.combat.system import WEG_HERO
from rules.engine.combat.using import ChangeForm, ChangePool, Switch, Use
from rules.engine.fight.command import Command
from rules.engine.fight.turns import Skip
from rules.engine.fighter import Ability, EffectKind, Fighter, FightRules
from rules.engine.forecast.playbook import PLAIN, SENSIBLE, Playbook, standing
from rules.engine.forecast.weghero.plain import Plain, by_dice, plain_attack
from rules.engine.forecast.weghero.sensible import Sensible
from rules.engine.forecast.weghero.stances import overcome_by
from rules.engine.forecast.weghero.worth import MIND_CONTROL, TURNED_AT

_WORK_UNASKED = EffectKind.DEFENSE, EffectKind.BOOST, EffectKind.REDUCTION


def _at_work(fight: HeroFight, combatant: HeroCombatant) -> list[Ability]:
    return [each for each in powers.running(fight, combatant) if each.kind in _WORK_UNASKED]


class WegHeroPlaybook(Playbook[Fighter, Condition, FightRules]):
    system = WEG_HERO
    tactics = {SENSIBLE: Sensible, PLAIN: Plain}
    fates = ("Wounded", "Dying or dead")
    lethal_label = "Every attack is lethal"
    lethal_note = "Attacks are lethal only for those whose switch is on in the tracker."

    def befell(self, fight: HeroFight, before: HeroCombatant, after: HeroCombatant) -> tuple[bool, ...]:
        """Only a new wound counts, and it counts even if it was healed later."""
        new = after.condition.marks[len(before.condition.marks) :]
        return any(mark.wound for mark in new), after.condition.wound >= Wound.MORTALLY_WOUNDED

    def powers_to_use(self, fight: HeroFight, combatant: HeroCombatant) -> Iterable[str]:
        abilities = body(fight, combatant).abilities
        in_forms = [
            inner
            for each in abilities
            if each.kind is EffectKind.FORM and each.body
            for inner in each.body.abilities
        ]
        working = {each.name for each in _at_work(fight, combatant)}
        return [each.name for each in (*abilities, *in_forms) if each.name not in working]

    def powers_behind(self, fight: HeroFight, command: Command) -> Iterable[str]:
        if isinstance(command, Attack | Escape | Use):
            if command.using in arsenal.NATURAL:
                return ()
            abilities = body(fight, fight.combatants[command.who]).abilities
            return [each.name for each in abilities if command.using in (each.id, each.linked_to)]
        if isinstance(command, Switch | ChangePool | ChangeForm):
            user = fight.combatants[command.who]
            forms = [each for each in fight.sheets[user.sheet].abilities if each.id == user.condition.form]
            return [each.name for each in (*forms, *_at_work(fight, user))]
        return ()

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
            return [plain_attack(combatant, by_dice(body(fight, combatant)), friends[0].id, lethal=False)]
        return [Skip(who=combatant.id)]


WEG_HERO_PLAYBOOK = WegHeroPlaybook()

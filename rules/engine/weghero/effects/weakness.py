"""Find Weakness: one Perception roll for each target, after which some attacks pierce their armor."""

from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect
from rules.engine.weghero.bonuses import WEAKNESS
from rules.engine.weghero.combat import arsenal, chart, pools, powers
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight, active_sheet
from rules.engine.weghero.descriptors import share_one
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIM, AimedKind, Prospect, register
from rules.engine.weghero.fighter import Ability, Effect

FOUND = "weakness-found"
ONE_ATTACK, LIKE_ATTACKS, ALL_ATTACKS = 1, 2, 3


def has_found_weakness(fight: HeroFight, attacker: HeroCombatant, ability: Ability, target: str) -> bool:
    """Like attacks are those against the same defense, or with a descriptor in common."""
    for effect in attacker.effects:
        if effect.kind != FOUND or effect.other != target:
            continue
        if effect.level >= ALL_ATTACKS or effect.against == ability.id:
            return True
        if effect.level == LIKE_ATTACKS:
            chosen = [each for each in active_sheet(fight, attacker).abilities if each.id == effect.against]
            against, words = (chosen[0].effects[0].against, chosen[0].descriptors) if chosen else ("pd", ())
            if against == ability.effects[0].against or share_one(words, ability.descriptors):
                return True
    return False


@register
class FindWeakness(AimedKind):
    key = "find-weakness"
    label = "Find weakness: a roll to make attacks pierce"
    rule = "find-weakness"
    settings = AIM
    scale = "margin"
    roll_label = ""
    verb = "find one"
    needs_dice = False
    minds_its_user = True
    leaves = (FOUND,)
    ending = "for the fight"

    def is_attack(self, effect: Effect) -> bool:
        return False

    def rolls_to_hit(self, effect: Effect) -> bool:
        return False

    def why_not_by(self, attacker: HeroCombatant, ability: Ability, target: HeroCombatant) -> str:
        tried = f"{ability.id}/{target.id}" in attacker.condition.studied
        return f"{attacker.name} has already studied {target.name}." if tried else ""

    def aimed(
        self, fight: HeroFight, attacker: HeroCombatant, target: HeroCombatant, hit: Hit, trait: str
    ) -> Hit:
        pool = pools.pool_of(fight, attacker, "perception").adjusted(hit.ability.name, hit.ability.level)
        needs = chart.USUAL_DIFFICULTY + sum(each.pips for each in powers.bonuses_to(fight, target, WEAKNESS))
        choice = trait or arsenal.piercing(fight, attacker)[0].id
        return replace(hit, pool=pools.to_act(fight, attacker, pool), needs=max(1, needs), choice=choice)

    def amount(self, roll: int, defense: int) -> int:
        return int(roll >= defense)

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        who = hit.attacker
        draft.set_condition(who, studied=(*draft[who].condition.studied, f"{hit.ability.id}/{hit.target}"))
        if not self.amount(roll, defense):
            draft.log("failed", who, other=hit.target)
            return
        found = TimedEffect(
            FOUND,
            f"Weakness found: {draft[hit.target].name}",
            helpful=True,
            level=hit.ability.play.weakness_scope,
            against=hit.choice,
            other=hit.target,
            veiled="Weakness found",
        )
        draft.begin_effect(who, found)

    def lasts(self, amount: int) -> float:
        return float("inf")

    def worth(self, prospect: Prospect) -> float:
        return prospect.chance * prospect.setback

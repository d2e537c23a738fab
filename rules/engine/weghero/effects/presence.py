"""Presence: Awe and Terrify, which need no roll to hit and last one round."""

from msgspec.structs import replace

from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.order import expiry_after_rounds
from rules.engine.weghero.bonuses import FEAR, TO_ACT
from rules.engine.weghero.combat import pools
from rules.engine.weghero.combat.condition import HeroCombatant, HeroDraft, HeroFight
from rules.engine.weghero.dice import PIPS_PER_DIE
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import Prospect, register
from rules.engine.weghero.effects.ladder import RungsKind
from rules.engine.weghero.fighter import Effect

PRESENCE_RUNGS = ("acts last", "−1D to act", "loses the round's actions", "flees or yields")
HAMPERED = 0.35  # what the tactics think −1D to act is worth, as a share of a round


@register
class Presence(RungsKind):
    key = "presence"
    label = ""  # it comes from skills, and not from powers
    rule = "presence"
    spreads = minds_its_user = True

    def rolls_to_hit(self, effect: Effect) -> bool:
        return False

    def aimed(
        self, fight: HeroFight, attacker: HeroCombatant, target: HeroCombatant, hit: Hit, trait: str
    ) -> Hit:
        tries = target.condition.daunted + attacker.condition.tried_unseen.get(target.id, 0)
        pool = pools.to_act(fight, attacker, hit.pool).adjusted("earlier tries", -PIPS_PER_DIE * tries)
        poise = pools.pool_of(fight, target, "pre"), pools.pool_of(fight, target, "resistance")
        defense = max(poise, key=lambda each: each.pips)
        if hit.ability.key == "terrify":
            defense = pools.with_bonuses(fight, target, defense, FEAR)
        return replace(hit, pool=pool, defense=defense)

    def land(self, draft: HeroDraft, hit: Hit, roll: int, defense: int) -> None:
        _count_try(draft, draft[hit.attacker], draft[hit.target])
        level = self.amount(roll, defense)
        if not level:
            draft.log("resisted", hit.target, other=hit.attacker)
            return
        effect = TimedEffect(
            self.key,
            f"{'Awed' if hit.ability.key == 'awe' else 'Daunted'}: {PRESENCE_RUNGS[level - 1]}",
            end=expiry_after_rounds(draft.fight, hit.attacker),
            changes=(TraitChange(TO_ACT, -PIPS_PER_DIE),) if level == 2 else (),
            hinders="last" if level == 1 else "" if level == 2 else "idle",
            obvious=True,
            level=level,
        )
        draft.begin_effect(hit.target, effect)

    def worth(self, prospect: Prospect) -> float:
        return prospect.lost_round * (HAMPERED * sum(prospect.amounts[2:3]) + sum(prospect.amounts[3:]))


def _count_try(draft: HeroDraft, attacker: HeroCombatant, target: HeroCombatant) -> None:
    """A try from hiding counts only against its maker, or the next in plain sight would betray it."""
    if attacker.hidden:
        tried = attacker.condition.tried_unseen
        draft.set_condition(attacker.id, tried_unseen={**tried, target.id: tried.get(target.id, 0) + 1})
    else:
        draft.set_condition(target.id, daunted=target.condition.daunted + 1)

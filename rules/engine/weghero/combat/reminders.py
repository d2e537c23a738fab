"""Notes to the GM on a hit that a player may have made, since only the GM is offered its tick boxes."""

from msgspec.structs import replace

from rules.engine.weghero.combat.condition import HeroDraft, HeroFight, active_sheet, is_object
from rules.engine.weghero.combat.defenses import needs_a_ruling
from rules.engine.weghero.effects.damage import stun_dealt
from rules.engine.weghero.effects.hit import Hit
from rules.engine.weghero.effects.kind import AIMED

MOST_REMINDERS = 5  # of a target's Vulnerabilities, for one blow


def remind_gm(draft: HeroDraft, before: HeroFight, hit: Hit, damage: int, defense: int) -> None:
    """`before` is the fight as the hit found it: a knockout switches Damage Reduction off."""
    target = before.combatants[hit.target]
    if is_object(before, target):
        return
    if AIMED[hit.effect.kind].stuns and hit.vulnerability == 100:
        weaknesses = active_sheet(before, target).vulnerabilities
        unruled = [each for each in weaknesses if needs_a_ruling(each, hit.descriptors)][:MOST_REMINDERS]
        dealt = stun_dealt(before, hit, damage, defense) if unruled else 0
        for weakness in unruled:
            worse = stun_dealt(before, replace(hit, vulnerability=weakness.percent), damage, defense)
            if worse > dealt:
                draft.log("may-be-vulnerable", hit.target, what=weakness.name, amount=worse - dealt)
    if (nnd := hit.ability.play.nnd) is not None and not hit.ability.play.stopped_by:
        said = [(each.who, each.what, each.detail) for each in draft.events if each.kind == "may-be-immune"]
        what = nnd or "its defense"
        if (hit.target, what, hit.ability.name) not in said:
            draft.log("may-be-immune", hit.target, what=what, detail=hit.ability.name)


def played_by_player(fight: HeroFight, who: str) -> bool:
    return bool(who) and fight.table.players_act and fight.combatants[who].player is not None

"""After the roll to hit: which powers come into it, the dice for each effect, and landing them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine.fight.rolls import RollRequest
from rules.engine.weghero.combat import arsenal, costs, hits, pools, powers, reminders
from rules.engine.weghero.combat.aim import Aim
from rules.engine.weghero.combat.chart import DAMAGING
from rules.engine.weghero.combat.condition import HeroDraft, HeroFight, is_object
from rules.engine.weghero.combat.hits import Hit
from rules.engine.weghero.fighter import Ability, EffectKind


def land_all(draft: HeroDraft, aim: Aim, scored: dict[str, int], linked: list[Ability]) -> None:
    """All of it lands at once, so nothing that one hit does weakens the defense against the next."""
    weapons = hand_weapons(draft.fight, aim)
    duds = [
        each for each in weapons if scored and not costs.activates(draft, aim.attacker.id, each, unasked=True)
    ]
    planned: list[tuple[Hit, list[RollRequest], bool]] = []
    for who, count in scored.items():
        at_object = is_object(draft.fight, draft[who])
        for part, hit in enumerate(aim.hits(draft.fight, draft[who], linked)):
            if at_object and hit.effect.kind is not EffectKind.DAMAGE:
                continue
            # The attacker rolls even so: dice missing from the panel would give the target's defense away.
            harmless = aim.is_harmless(draft.fight, hit)
            failed = [
                guard
                for guard in ([] if harmless else unsure_guards(draft.fight, hit))
                if not costs.activates(draft, who, guard, unasked=True, against=hit.attacker)
            ]
            hit = without(draft.fight, replace(hit, defense=None) if harmless else hit, duds, failed)
            for shot in range(count):
                tag = (f"-{part + 1}" if part else "") + (f"-shot{shot + 1}" if shot else "")
                planned.append((hit, _asks_for(draft, hit, tag, f".{who}" if aim.spreads else ""), harmless))
    draft.stage(*(ask for _, asks, _ in planned for ask in asks))
    for hit, asks, harmless in planned:
        totals = draft.contest(*asks) if len(asks) == 2 else [draft.roll(ask, on=hit.target) for ask in asks]
        if harmless:
            draft.log("no-effect", hit.target, other=hit.attacker)
        elif reminders.played_by_player(draft.fight, hit.attacker):
            before = replace(draft.fight, combatants=dict(draft.fight.combatants))
            hits.land(draft, hit, *totals)
            reminders.remind_gm(draft, before, hit, totals)
        else:
            hits.land(draft, hit, *totals)
    # Last, because a weapon with no charges left adds nothing.
    for weapon in weapons:
        costs.spend_charges(draft, aim.attacker.id, weapon)


def hand_weapons(fight: HeroFight, aim: Aim) -> list[Ability]:
    if aim.ability is not arsenal.PUNCH and aim.ability is not arsenal.THROW:
        return []
    return [each for each in powers.running(fight, aim.attacker) if powers.is_hand_weapon(each)]


def unsure_guards(fight: HeroFight, hit: Hit) -> list[Ability]:
    """The target's Armor and Damage Reduction that must make an Activation Roll against this hit."""
    against = hit.effect.against
    return [
        ability
        for ability in powers.running(fight, fight.combatants[hit.target])
        if ability.play.activation is not None
        and (pools.guards(ability, against) or pools.reduces(ability, against))
    ]


def without(fight: HeroFight, hit: Hit, duds: Sequence[Ability], failed: Sequence[Ability]) -> Hit:
    """The hit, less the attacker's hand weapons and the target's guards that did not activate."""
    for dud in duds:
        hit = replace(hit, pool=hit.pool.adjusted(f"{dud.name} fails", -(dud.pips or 0)))
    if not failed:
        return hit
    ids, target = tuple(guard.id for guard in failed), fight.combatants[hit.target]
    defense = pools.defense_pool(
        fight, target, hit.effect.against, piercing=hit.ability.play.piercing, failed=ids
    )
    return replace(hit, defense=defense, failed=ids)


def _asks_for(draft: HeroDraft, hit: Hit, tag: str, of_target: str) -> list[RollRequest]:
    """An area's dice are thrown once for everyone in it. Presence differs from target to target."""
    if not hit.rolled:
        return []
    label = "Damage" if hit.effect.kind in DAMAGING else "Effect"
    name = f"damage{tag}{of_target if hit.effect.kind is EffectKind.PRESENCE else ''}"
    asks = [pools.ask_for(draft, name, hit.attacker, hit.pool, label)]
    if hit.defense is not None:
        asks.append(pools.ask_for(draft, f"defense{tag}{of_target}", hit.target, hit.defense))
    return asks

"""WEG HERO's turn panel: from a chosen option and its settings to a command."""

from collections.abc import Sequence
from typing import Any

from rules.engine.core.refusal import Refused, Unreadable
from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.menu import ActionField, ActionMenu, ActionOption, Offer, Settings
from rules.engine.fight.seat import Seat
from rules.engine.fight.turns import TakeWaiting
from rules.engine.weghero.combat import actions, arsenal, guarding, switching, using
from rules.engine.weghero.combat.aim import BLOCKING, Aim, AttackOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import STATIONARY_TARGET
from rules.engine.weghero.combat.condition import HeroFight, active_sheet, is_out
from rules.engine.weghero.combat.menu import fields as knobs
from rules.engine.weghero.combat.menu import options as keys
from rules.engine.weghero.combat.stand_ins import OBJECTS, Break
from rules.engine.weghero.dice import parse_code


class WegHeroMenu(ActionMenu):
    catches_self = True

    def options(self, fight: HeroFight, who: str, seat: Seat) -> list[ActionOption]:
        return keys.options(fight, fight.combatants[who], seat)

    def fields(self, fight: HeroFight, who: str, option: ActionOption, seat: Seat) -> list[ActionField]:
        return list(knobs.fields(fight, fight.combatants[who], option, seat))

    def takes_several(self, fight: HeroFight, who: str, option: ActionOption, settings: Settings) -> bool:
        ability = knobs.ability_of(fight, fight.combatants[who], option)
        wide = ability and Aim(fight.combatants[who], ability).spreads
        return bool(wide or settings.get("area")) or _kg(settings) >= arsenal.CAR_KG

    def target_fields(
        self, fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], seat: Seat
    ) -> list[ActionField]:
        aimed_at = [fight.combatants[target] for target in targets]
        return list(knobs.target_fields(fight, fight.combatants[who], option, aimed_at, seat))

    def command(
        self, fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        kind, slash, rest = option.key.partition("/")
        push, difficulty = _number(settings, "push"), _number(settings, "difficulty")
        match kind + slash:
            case keys.MOVE:
                return actions.Move(who=who, by=settings["by"], push=push)
            case keys.DODGE | keys.BLOCK:
                return guarding.Defend(who=who, guard="dodge" if kind == keys.DODGE else "block")
            case keys.RECOVER:
                return actions.Recover(who=who)
            case keys.SKILL:
                return actions.UseSkill(who=who, trait=settings["skill"], difficulty=difficulty, push=push)
            case keys.CONTEST:
                mine, theirs = settings["skill"], settings["theirs"]
                return actions.UseSkill(
                    who=who, trait=mine, versus=targets[0], versus_trait=theirs, push=push
                )
            case keys.TEND:
                return actions.FirstAid(who=who, patient=targets[0])
            case keys.ESCAPE:
                captive, hold = rest.split("/")
                weapon = settings.get("with", arsenal.PUNCH.id)
                return actions.Escape(who=who, captive=captive, effect=hold, using=weapon, push=push)
            case keys.FORM:
                return using.ChangeForm(who=who, form=rest)
            case keys.READY:
                return _change_pool(fight, who, rest)
            case keys.USE:
                rounds, on = settings.get("rounds"), settings.get("on")
                lasts, roll = bool(settings.get("lasts") or rounds or on), bool(settings.get("roll"))
                return using.Use(
                    who=who,
                    using=rest,
                    targets=(on,) if on else (),
                    push=push,
                    roll=roll,
                    difficulty=difficulty,
                    lasts=lasts,
                    rounds=rounds,
                )
            case keys.BREAK:
                return _break(fight, who, settings)
        return _attack(fight, who, option, targets, settings)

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
        aim = against.aim(fight)
        if reaction.guard == "block":
            return aim.can_be_blocked(fight, fight.combatants[reaction.who])
        return not aim.effect.mental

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


def _number(settings: Settings, name: str) -> int:
    return int(settings.get(name) or 0)


def _kg(settings: Settings) -> int:
    return _number(settings, "kg") or arsenal.usual_kg(settings.get("thing") or "")


def _pips(settings: Settings, name: str) -> int:
    if not settings[name]:
        raise Refused("Type its dice, such as 3d6.", name)
    try:
        return parse_code(settings[name])
    except Unreadable as problem:
        raise Refused(str(problem), name) from None


def _circumstances(fight: HeroFight, targets: Sequence[str], settings: Settings) -> AttackOptions:
    numbers = {name: _number(settings, name) for name in ("push", "range", "cover", "ocv")}
    ticks = {name: bool(settings.get(name)) for name in ("haymaker", "shielded", "area")}
    given: dict[str, Any] = {**numbers, **ticks}
    target_number = settings.get("number")
    return AttackOptions(
        trait=settings.get("trait", ""),
        target_number=STATIONARY_TARGET if target_number is None else target_number,
        vulnerable=tuple(
            (who, which)
            for who in targets
            for which in range(len(active_sheet(fight, fight.combatants[who]).vulnerabilities))
            if settings.get(f"weak-{who}-{which}")
        ),
        immune=tuple(who for who in targets if settings.get(f"immune-{who}")),
        **given,
    )


def _attack(
    fight: HeroFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
) -> Attack:
    return Attack(
        who=who,
        using=option.key,
        targets=tuple(targets),
        lethal=settings.get("lethal"),
        circumstances=_circumstances(fight, targets, settings),
        name=settings.get("thing") or settings.get("name", ""),
        kg=_kg(settings),
        pips=_pips(settings, "dice") if option.key == arsenal.IMPROVISED else 0,
        against=settings.get("against", "pd"),
    )


def _break(fight: HeroFight, who: str, settings: Settings) -> Break:
    return Break(
        who=who,
        using=settings["with"],
        thing=settings["called"] or settings["object"],
        defense=_pips(settings, "solidity") if settings["solidity"] else OBJECTS[settings["object"]],
        circumstances=_circumstances(fight, (), settings),
    )


def _change_pool(fight: HeroFight, who: str, slot: str) -> using.ChangePool:
    """The slot comes with as many of those linked to it as fit."""
    fighter, condition = active_sheet(fight, fight.combatants[who]), fight.combatants[who].condition
    wanted = [next(each for each in fighter.abilities if each.id == slot)]
    for linked in arsenal.linked_attacks(fighter, wanted[0]):
        if linked.reserve and switching.with_room_for(fighter, condition, [*wanted, linked]):
            wanted.append(linked)
    on = switching.with_room_for(fighter, condition, wanted)
    if on is None:
        raise Refused(switching.why_no_room(fighter, condition, wanted), "using")
    return using.ChangePool(who=who, on=on, dialed=condition.dialed)

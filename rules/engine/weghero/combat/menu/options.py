"""Everything that a WEG HERO combatant could do with this turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.fight.menu import ActionOption
from rules.engine.fight.seat import Seat
from rules.engine.weghero.combat import arsenal, chart, powers, switching
from rules.engine.weghero.combat.actions import FIRST_AID
from rules.engine.weghero.combat.attack import linked_powers
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet, stun_left
from rules.engine.weghero.combat.hits import GRABBED, HELD
from rules.engine.weghero.fighter import Ability, EffectKind, Fighter

HANDY_POWERS = 5
# The keys of what is not an attack. An attack's key is its ability's id.
MOVE, DODGE, BLOCK, RECOVER, BREAK = ":move", ":dodge", ":block", ":recover", ":break"
SKILL, CONTEST, TEND, ESCAPE, FORM, USE = ":skill", ":contest", ":tend", ":escape/", ":form/", ":use/"
READY = ":ready/"

_VERBS = {arsenal.THROW.id: "Throw", arsenal.GRAB.id: "Grab"}
# Anchors on the rules pages.
_OWN_RULES = {arsenal.PUNCH.id: "to-hit", arsenal.THROW.id: "throw", arsenal.GRAB.id: "grab"}
_KIND_RULES = {
    EffectKind.DAMAGE: "damage-powers",
    EffectKind.MENTAL_DAMAGE: "mental-damage-powers",
    EffectKind.LADDER: "ladder-powers",
    EffectKind.PRESENCE: "presence",
    EffectKind.ADJUST: "adjust-powers",
    EffectKind.HEAL: "heal-powers",
    EffectKind.BLIND: "blind-powers",
    EffectKind.HOLD: "hold-powers",
    EffectKind.BARRIER: "barrier-powers",
    EffectKind.FORM: "form-powers",
    EffectKind.SUMMON: "form-powers",
}


def options(fight: HeroFight, actor: HeroCombatant, seat: Seat) -> list[ActionOption]:
    fighter = active_sheet(fight, actor)
    aimed = [_aimed(fight, actor, ability) for ability in arsenal.aimed_powers(fighter)]
    found = [
        *(replace(option, handy=place < HANDY_POWERS) for place, option in enumerate(aimed)),
        replace(_aimed(fight, actor, arsenal.PUNCH), handy=True),
        ActionOption(
            MOVE, "Move", "Move", handy=True, notes=("Half a move each round is free",), rule="move"
        ),
        ActionOption(
            DODGE,
            "Dodge",
            "Dodge",
            handy=True,
            notes=("+1D DCV until the first turn of next round",),
            rule="dodge",
        ),
        ActionOption(SKILL, "Skill", "Roll", handy=True, rule="skill-rolls"),
        *_escapes(fight, actor, seat),
        ActionOption(
            RECOVER, "Recover", "Recover", handy=2 * stun_left(fight, actor) <= fighter.stun, rule="recover"
        ),
        ActionOption(
            BLOCK,
            "Block",
            "Block",
            notes=("OCV in place of DCV against one hand-to-hand attack",),
            rule="block",
        ),
        *(
            _power(fighter, actor, each, USE + each.id, "Use")
            for each in fighter.abilities
            if powers.is_usable(each)
        ),
        *_forms(fight, actor),
        *(_aimed(fight, actor, each) for each in arsenal.NATURAL.values() if each is not arsenal.PUNCH),
        ActionOption(CONTEST, "Skill against another", "Roll", "foe", rule="skill-rolls"),
        ActionOption(
            TEND,
            "First aid",
            "Give aid",
            "friend",
            suggests=_patients(fight, actor, seat)[:1],
            rule="first-aid",
        ),
    ]
    if seat.gm:
        found.append(ActionOption(BREAK, "Break an object", "Break", rule="break"))
        found.append(ActionOption(arsenal.IMPROVISED, "Improvised attack", "Attack", "foe", rule="to-hit"))
    return _with_pools_changed_first(fighter, actor, found)


def damaging(fight: HeroFight, actor: HeroCombatant) -> list[Ability]:
    """What can break an object or an Entangle, strongest first."""
    attacks = (*arsenal.aimed_powers(active_sheet(fight, actor)), arsenal.PUNCH)
    return sorted(
        (each for each in attacks if each.kind is EffectKind.DAMAGE),
        key=lambda each: -arsenal.own_dice(fight, actor, each).pips,
    )


def _power(fighter: Fighter, actor: HeroCombatant, ability: Ability, key: str, verb: str) -> ActionOption:
    left = powers.charges_left(actor, ability)
    return ActionOption(
        key,
        ability.name,
        verb,
        dice="" if ability.pips is None else powers.power_pool(actor, ability).code,
        stock="" if left is None else f"{left} left",
        notes=(*_reserve_notes(fighter, actor, ability), *_play_notes(ability), *ability.notes),
        spent=left == 0 or bool(powers.why_lost(actor, ability)),
        rule="area"
        if ability.play.area
        else _OWN_RULES.get(ability.id) or _KIND_RULES.get(ability.kind, "movement-powers"),
    )


def _reserve_notes(fighter: Fighter, actor: HeroCombatant, ability: Ability) -> Iterator[str]:
    if not fighter.reserves:
        return
    linked, left_out = linked_powers(fighter, actor, ability)
    slots = [each for each in (ability, *linked) if each.reserve]
    if going_off := switching.displaced(fighter, actor.condition, slots):
        yield f"Switches off {', '.join(each.name for each in going_off)}"
    if left_out:
        yield f"No room for {', '.join(each.name for each in left_out)}"


def _with_pools_changed_first(
    fighter: Fighter, actor: HeroCombatant, found: list[ActionOption]
) -> list[ActionOption]:
    """A power that is not in its slow pool cannot be used yet, so its option is to put it there."""
    changes: dict[str, ActionOption] = {}
    for slot in fighter.abilities if any(each.slow for each in fighter.reserves) else ():
        if pool := switching.pool_to_change(fighter, actor.condition.on, [slot.id]):
            notes = (f"Changing {pool.name} takes an action", *_reserve_notes(fighter, actor, slot))
            option = ActionOption(
                READY + slot.id, f"Ready {slot.name}", "Ready", notes=notes, rule="switching"
            )
            changes |= dict.fromkeys((slot.id, USE + slot.id, FORM + slot.id), option)
    return [replace(changes[each.key], handy=each.handy) if each.key in changes else each for each in found]


def _play_notes(ability: Ability) -> Iterator[str]:
    play = ability.play
    if powers.gm_applies(ability):
        yield "The GM says what it does"
    if play.piercing:
        yield "Armor Piercing"
    if play.nnd is not None:
        yield f"NND, stopped by {play.nnd}" if play.nnd else "NND"
    if play.shots > 1:
        yield f"Autofire, {play.shots} shots"
    if play.extra_end > 1:
        yield f"×{play.extra_end} END, paid in STUN"


def _aimed(fight: HeroFight, actor: HeroCombatant, ability: Ability) -> ActionOption:
    friendly = arsenal.is_friendly(ability.effects[0])
    verb = "Use" if friendly or ability.kind is EffectKind.PRESENCE else _VERBS.get(ability.id, "Attack")
    option = _power(active_sheet(fight, actor), actor, ability, ability.id, verb)
    option = replace(option, aims="friend" if friendly else "foe")
    dice = arsenal.own_dice(fight, actor, ability)
    shown = dice.code if ability.id in arsenal.NATURAL else option.dice
    return replace(option, dice=shown, might=_might(ability, dice.pips))


def _might(ability: Ability, pips: int) -> int:
    """Its pips, doubled where they meet little defense. A Throw, Grab or Awe is never assumed."""
    if ability.id in arsenal.NATURAL and ability is not arsenal.PUNCH:
        return 0
    return 2 * pips if ability.kind is EffectKind.MENTAL_DAMAGE or ability.play.nnd is not None else pips


def _escapes(fight: HeroFight, actor: HeroCombatant, seat: Seat) -> Iterator[ActionOption]:
    for captive in fight.present:
        for hold in captive.effects:
            if hold.kind in (HELD, GRABBED) and seat.sees(captive):
                own = captive.id == actor.id
                label = "Break free" if own else f"Free {captive.name}"
                yield ActionOption(
                    f"{ESCAPE}{captive.id}/{hold.id}",
                    label,
                    "Break free",
                    notes=(hold.label,),
                    handy=own,
                    rule="grab" if hold.kind == GRABBED else "hold-powers",
                )


def _forms(fight: HeroFight, actor: HeroCombatant) -> Iterator[ActionOption]:
    sheet = fight.sheets[actor.sheet]
    if actor.condition.form:
        yield ActionOption(FORM, f"Change back to {sheet.name}", "Change", rule="form-powers")
    for each in sheet.abilities:
        if each.kind is EffectKind.FORM and each.body and each.id != actor.condition.form:
            yield ActionOption(FORM + each.id, f"Change into {each.body.name}", "Change", rule="form-powers")


def _patients(fight: HeroFight, medic: HeroCombatant, seat: Seat) -> tuple[str, ...]:
    return tuple(
        each.id
        for each in fight.present
        if each.side is medic.side
        and each.condition.marks
        and each.condition.wound in chart.FIRST_AID
        and FIRST_AID not in each.condition.treated
        and seat.sees_numbers(fight, each)
    )

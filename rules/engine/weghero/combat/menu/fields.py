"""The settings that each option takes: a Push, range and cover, a difficulty, the tick boxes."""

from collections.abc import Iterator, Sequence

from rules.engine.fight.menu import ActionField, ActionOption
from rules.engine.fight.order import actions_declared_for
from rules.engine.fight.rulings import MAX_ROUNDS
from rules.engine.fight.seat import Seat
from rules.engine.weghero.combat import arsenal, chart, costs, pools, powers
from rules.engine.weghero.combat.aim import held_as_cover, leaves_trait_open
from rules.engine.weghero.combat.attack import MAX_KG
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, active_sheet
from rules.engine.weghero.combat.hits import HELD
from rules.engine.weghero.combat.menu import options as keys
from rules.engine.weghero.combat.stand_ins import OBJECTS
from rules.engine.weghero.dice import die_code, pip_change
from rules.engine.weghero.fighter import STATS, Ability, EffectKind, Fighter
from rules.engine.weghero.pools import CORE_SKILLS, MOVES, lift_kg, trait_name

MAX_TARGET_NUMBER = 999
DIFFICULTIES = (5, 10, 15, 20, 25, 30)

_DIFFICULTY = ActionField(
    "difficulty",
    "Difficulty",
    "pick",
    "",
    (("", "+ difficulty"), *((str(n), f"Difficulty {n}") for n in DIFFICULTIES)),
)
_RANGE = ActionField("range", "Range", "pick", "", (("", "+ range"), ("1", "Long −1D"), ("2", "Extreme −2D")))
_COVER = ActionField(
    "cover", "Cover", "pick", "", (("", "+ cover"), ("1", "Half cover −1D"), ("2", "Heavy cover −2D"))
)
_OTHER_PIPS = tuple((str(pips), f"{pip_change(pips)} to hit") for pips in (9, 6, 3, 2, 1, -1, -2, -3, -6, -9))
_OTHER = ActionField("ocv", "Other modifier", "pick", "", (("", "+ to hit"), *_OTHER_PIPS), rare=True)
_AGAINST = (("pd", "against PD"), ("ed", "against ED"), ("mental-defense", "against Mental Defense"))
_COMMON_TRAITS = (
    *((stat, stat.upper()) for stat in STATS),
    *((key, skill.name) for key, skill in CORE_SKILLS.items()),
)


def rollable(fight: HeroFight, combatant: HeroCombatant) -> tuple[tuple[str, str], ...]:
    """Their skills by name, then their stats, each with its dice as they stand."""
    fighter = active_sheet(fight, combatant)
    skills = sorted(fighter.skills, key=lambda key: fighter.skills[key].name.casefold())
    return tuple(
        (key, f"{trait_name(fighter, key)} {pools.pool_of(fight, combatant, key).code}")
        for key in (*skills, *fighter.stats)
    )


def adjustable(sheets: Sequence[Fighter]) -> dict[str, str]:
    """The stats, skills and powers on these sheets that pips can be put on."""
    traits = dict(_COMMON_TRAITS)
    for sheet in sheets:
        traits |= {key: skill.name for key, skill in sheet.skills.items()}
        traits |= {each.key: each.key.replace("-", " ").title() for each in sheet.abilities}
    return traits


def ability_of(fight: HeroFight, actor: HeroCombatant, option: ActionOption) -> Ability | None:
    key = option.key.removeprefix(keys.USE)
    return arsenal.NATURAL.get(key) or next(
        (each for each in active_sheet(fight, actor).abilities if each.id == key), None
    )


def fields(fight: HeroFight, actor: HeroCombatant, option: ActionOption, seat: Seat) -> Iterator[ActionField]:
    key, ability = option.key, ability_of(fight, actor, option)
    if key == keys.MOVE:
        yield ActionField("by", "Moving by", "pick", choices=tuple((way, way.title()) for way in MOVES))
        yield _push(fight)
    elif key in (keys.SKILL, keys.CONTEST):
        yield ActionField("skill", "Skill", "pick", "perception", rollable(fight, actor))
        yield from [_DIFFICULTY] * (key == keys.SKILL)
        yield _push(fight)
    elif key.startswith(keys.ESCAPE):
        captive, hold = key.removeprefix(keys.ESCAPE).split("/")
        if any(each.id == hold and each.kind == HELD for each in fight.combatants[captive].effects):
            yield _weapon(fight, actor)
        yield _push(fight)
    elif key == keys.BREAK:
        things = tuple((name, f"{name} {die_code(pips)}") for name, pips in OBJECTS.items())
        yield ActionField("object", "Object", "pick", choices=things)
        yield from (_weapon(fight, actor), _push(fight), ActionField("haymaker", "Haymaker", "tick"))
        yield from (
            ActionField("called", "Or its name", "text"),
            ActionField("solidity", "and defense dice", "text"),
        )
    elif key == arsenal.IMPROVISED:
        yield from (
            ActionField("dice", "Dice", "text"),
            ActionField("against", "Against", "pick", choices=_AGAINST),
        )
        yield ActionField("name", "Called", "text")
        yield from _attack(fight, actor, arsenal.improvised("", 1, "pd"), seat)
    elif ability and key.startswith(keys.USE):
        yield from _use(fight, actor, ability, seat)
    elif ability:
        yield from _attack(fight, actor, ability, seat)


def _push(fight: HeroFight) -> ActionField:
    pushes = (
        (str(pips), f"Push +{pips} for {pips * fight.rules.stun_per_pip} STUN")
        for pips in range(1, costs.MAX_PUSH + 1)
    )
    return ActionField("push", "Push", "pick", "", (("", "+ push"), *pushes))


def _weapon(fight: HeroFight, actor: HeroCombatant) -> ActionField:
    attacks = keys.damaging(fight, actor)
    choices = ((each.id, f"with {each.name} {arsenal.own_dice(fight, actor, each).code}") for each in attacks)
    return ActionField("with", "With", "pick", choices=tuple(choices))


def _use(fight: HeroFight, actor: HeroCombatant, ability: Ability, seat: Seat) -> Iterator[ActionField]:
    if ability.kind is not EffectKind.MOVEMENT and not powers.gm_applies(ability):
        return
    if ability.pips is not None:
        yield from (ActionField("roll", "Roll its dice", "tick"), _DIFFICULTY, _push(fight))
    yield ActionField("lasts", "Show it on the row", "tick")
    others = (each for each in fight.present if each.id != actor.id and seat.sees(each))
    choices = (("", "+ on someone else"), *((each.id, f"on {each.name}") for each in others))
    yield ActionField("on", "On someone else", "pick", choices=choices)
    yield ActionField("rounds", "for rounds", "number", least=1, most=MAX_ROUNDS)


def _attack(fight: HeroFight, actor: HeroCombatant, ability: Ability, seat: Seat) -> Iterator[ActionField]:
    effect = ability.effects[0]
    if ability is arsenal.THROW:
        most = lift_kg(pools.pool_of(fight, actor, "lifting").pips)
        yield ActionField("thing", "Throwing", "text")
        yield ActionField("kg", f"kg (lifts {most:,})", "number", most=MAX_KG)
    if ability not in arsenal.UNPUSHABLE:
        yield _push(fight)
    if effect.kind is EffectKind.PRESENCE or arsenal.is_friendly(effect):
        return
    yield from (_RANGE, _COVER) if effect.ranged else (_COVER,)
    if arsenal.is_blow(ability, effect) and actions_declared_for(fight, actor.id) == 1:
        yield ActionField("haymaker", "Haymaker", "tick", key="h")
    if any(each.kind is EffectKind.DAMAGE for each in ability.effects):
        yield ActionField("lethal", "Lethal", "tick", actor.condition.lethal, key="l")
    if seat.gm:
        yield _OTHER
        if not ability.play.area:
            yield ActionField("area", "An area: several targets", "tick", rare=True)
        yield ActionField(
            "number",
            "An area or an object is hit on",
            "number",
            chart.STATIONARY_TARGET,
            most=MAX_TARGET_NUMBER,
            rare=True,
        )


def target_fields(
    fight: HeroFight, actor: HeroCombatant, option: ActionOption, targets: Sequence[HeroCombatant], seat: Seat
) -> Iterator[ActionField]:
    ability = ability_of(fight, actor, option)
    known = [each for each in targets if seat.sees_numbers(fight, each)]
    if option.key == keys.CONTEST:
        theirs = rollable(fight, known[0]) if known else _COMMON_TRAITS
        against = ((key, f"against {label}") for key, label in theirs)
        yield ActionField("theirs", "Against", "pick", "", (("", "against the same"), *against))
        return
    if ability and any(map(leaves_trait_open, ability.effects)):
        traits = adjustable([active_sheet(fight, each) for each in known])
        yield ActionField("trait", "Changes", "pick", "", (("", "Choose what it changes"), *traits.items()))
    if option.aims != "foe":
        return
    if len(targets) == 1 and (held := held_as_cover(fight, targets[0].id, actor.id)) and seat.sees(held):
        yield ActionField("shielded", f"Behind {held.name}", "tick")
    stuns = not ability or any(each.kind in chart.DAMAGING for each in ability.effects)
    for target in targets if seat.gm else ():
        whose = f"{target.name}: " if len(targets) > 1 else ""
        for which, weakness in enumerate(active_sheet(fight, target).vulnerabilities if stuns else ()):
            label = f"{whose}{weakness.name}, ×{weakness.percent / 100:g} STUN"
            yield ActionField(f"weak-{target.id}-{which}", label, "tick")
        if ability and ability.play.nnd is not None:
            yield ActionField(
                f"immune-{target.id}", f"{whose}Has {ability.play.nnd or 'its defense'}", "tick"
            )

"""What a stat, skill or defense rolls and what that measures, on the sheet and in a fight alike."""

from collections.abc import Iterable, Sequence

from rules.engine.weghero.bonuses import ALL_STATS, DAMAGE, TO_ACT
from rules.engine.weghero.dice import FLOOR, Pool, Term
from rules.engine.weghero.effects.kind import AIMED, KINDS
from rules.engine.weghero.fighter import BOUGHT_DEFENSES, Ability, Fighter, FightRules, Skill

# The skills that the rules themselves name. The catalogue adds HERO's.
CORE_SKILLS = {
    "hth-damage": Skill("Hand-to-hand", "str"),
    "lifting": Skill("Lifting", "str"),
    "jumping": Skill("Jumping", "str"),
    "pd": Skill("PD", "str"),
    "running": Skill("Running", "con"),
    "swimming": Skill("Swimming", "con"),
    "stamina": Skill("Stamina", "con"),
    "ed": Skill("ED", "con"),
    "rec": Skill("Recovery", "con"),
    "ocv": Skill("OCV", "dex"),
    "dcv": Skill("DCV", "dex"),
    "perception": Skill("Perception", "int"),
    "eocv": Skill("EOCV", "ego"),
    "edcv": Skill("EDCV", "ego"),
    "mental-defense": Skill("Mental Defense", "ego"),
    "resistance": Skill("Resistance", "ego"),
    "awe": Skill("Awe", "pre"),
    "terrify": Skill("Terrify", "pre"),
}

_OF_AN_ATTACK = ("ocv", "eocv", TO_ACT, DAMAGE)
_LIFT_KG = (100, 200, 400, 800, 1_600, 3_200, 6_400, 12_500, 25_000, 50_000)
_MOST_LIFTING = 999  # pips. Past this the weight has more digits than can be printed
_FIRST_MOVE_METRES = {"running": 12, "swimming": 4, "jumping": 4}
MOVES = tuple(_FIRST_MOVE_METRES)


def trait_name(fighter: Fighter, trait: str) -> str:
    if trait in fighter.skills:
        return fighter.skills[trait].name
    if trait in fighter.stats:
        return trait.upper()
    return BOUGHT_DEFENSES.get(trait) or trait.replace("-", " ").title()


def story_for(fighter: Fighter, trait: str) -> list[str]:
    """The story entries that could help a roll of this stat or skill."""
    return [each.name for each in fighter.story if trait in each.helps]


def bonus_terms(ability: Ability, *traits: str) -> list[Term]:
    """What a power that is on gives its owner. An attack's bonuses to aim and damage are its alone."""
    if not ability.bonuses:
        return []
    if ability.kind in AIMED:
        traits = tuple(each for each in traits if each not in _OF_AN_ATTACK)
    return own_bonuses(ability, *traits)


def own_bonuses(ability: Ability, *traits: str) -> list[Term]:
    pips = sum(bonus.at(ability.level) for bonus in ability.bonuses if bonus.trait in traits)
    return [Term(ability.name, pips)] if pips else []


def trait_pool(
    fighter: Fighter, trait: str, running: Iterable[Ability], changes: Iterable[Term] = ()
) -> Pool:
    """A trait with the `running` powers on. Boosts count as the trait itself, so `changes` lower them too."""
    own, worn = power_terms(fighter, trait, running)
    own += changes
    return pool_with(fighter, trait, own, worn)


def power_terms(fighter: Fighter, trait: str, running: Iterable[Ability]) -> tuple[list[Term], list[Term]]:
    """What these powers add to the trait itself, and what they add as Armor and Force Fields do."""
    skill = fighter.skills.get(trait)
    stat = skill.stat if skill else trait
    own: list[Term] = []
    worn: list[Term] = []
    for ability in running:
        if ability.bonuses:
            own += bonus_terms(ability, trait, stat, *(() if trait in BOUGHT_DEFENSES else (ALL_STATS,)))
        for effect in ability.effects:
            if ability.pips and effect.raises:
                adds = KINDS[effect.kind].adds
                if adds == "own" and (trait in effect.raises or stat in effect.raises):
                    own.append(Term(ability.name, ability.pips))
                elif adds == "worn" and trait in effect.raises:
                    worn.append(Term(ability.name, ability.pips))
    return own, worn


def pool_with(fighter: Fighter, trait: str, own: Sequence[Term], worn: Sequence[Term]) -> Pool:
    """The trait with its `own` terms stops at 0, and only then is what is `worn` added."""
    skill = fighter.skills.get(trait)
    natural = fighter.stats.get(skill.stat, 0) + skill.bought if skill else fighter.stats.get(trait, 0)
    base = Term(trait_name(fighter, trait), natural)
    for term in own:
        natural += term.pips
    if skill and not skill.usable and natural > 0:
        return Pool(base, (*own, Term("untrained", -natural), *worn))
    if worn and natural < 0:
        return Pool(base, (*own, Term(FLOOR, -natural), *worn))
    return Pool(base, (*own, *worn))


def base_stun(str_pips: int, con_pips: int, rules: FightRules) -> int:
    return (str_pips + con_pips) * rules.stun_per_pip


def lift_kg(pips: int) -> int:
    if pips < 2:
        return 50 if pips == 1 else 0
    thousands, step = divmod(min(pips, _MOST_LIFTING) - 2, len(_LIFT_KG))
    return int(_LIFT_KG[step] * 1000**thousands)


def move_metres(skill: str, pips: int) -> int:
    """One move of Running, Swimming or Jumping."""
    return _FIRST_MOVE_METRES[skill] + 2 * (pips - 2) if pips else 0

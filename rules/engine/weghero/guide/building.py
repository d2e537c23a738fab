"""From five answers to an ordinary hero, or a villain."""

from random import Random

from msgspec.structs import replace

from rules.engine.core.words import short
from rules.engine.weghero.guide.fighting import fighting_part
from rules.engine.weghero.guide.powers import items_of
from rules.engine.weghero.guide.purchases import Purchases
from rules.engine.weghero.guide.questions import Answers
from rules.engine.weghero.guide.rounding_out import spend_the_rest, take_extras, take_life, take_travel
from rules.engine.weghero.guide.styles import STYLES
from rules.engine.weghero.guide.targets import usual_limits
from rules.engine.weghero.guide.travels import TRAVELS
from rules.engine.weghero.guide.troubles import ANY_HEROS, ANY_VILLAINS, take_disadvantages
from rules.engine.weghero.guide.wording import SCHEMES, how_to_play, name_for
from rules.engine.weghero.sheet.catalogue import Catalogue, Entry, Section
from rules.engine.weghero.sheet.hero import Hero, new_hero
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.recipes import recipes_on_offer

VILLAIN_LEVELS = {
    150: "A minor menace",
    250: "A match for a new hero",
    350: "A match for a seasoned hero",
    400: "A match for a great hero",
    600: "A threat to a whole team",
}
_VILLAINS_DISADVANTAGES = 100  # points


def build(
    answers: Answers,
    name: str,
    catalogue: Catalogue,
    options: Options,
    *,
    seed: int = 0,
    villain: bool = False,
) -> Hero:
    """An answer that is not on offer is passed over. The seed picks a blank name, and nothing else."""
    chance = Random(repr(answers))
    style, travel = STYLES.get(answers.style, STYLES["blaster"]), TRAVELS.get(answers.travel, TRAVELS["foot"])
    theme = _chosen(answers.theme, Section.THEME, catalogue, options)
    life = _chosen(answers.life, Section.PACKAGE, catalogue, options)
    trouble = None if villain else _chosen(answers.trouble, Section.PACKAGE, catalogue, options)
    ready_made = recipes_on_offer(catalogue, Section.READY_MADE, options.banned)
    recipes = [each for each in ready_made if theme and each.theme == theme.key]

    hero = new_hero(chosen_name(answers, name, catalogue, options, seed, villain))
    bought = Purchases(hero, catalogue, options)
    own = items_of(trouble, bought).disadvantages if trouble else ()
    others = chance.sample(ANY_VILLAINS, len(ANY_VILLAINS)) if villain else ANY_HEROS
    take_disadvantages(bought, (*own, *others))
    budget = bought.left

    title = short(theme.name if theme.name.endswith("s") else f"{theme.name} powers") if theme else ""
    fighting = fighting_part(bought.hero, style, recipes, title, catalogue, options, budget)
    bought = Purchases(fighting.hero, catalogue, replace(options, caps=fighting.limits.caps))
    travel_power = take_travel(bought, travel, recipes, budget)
    skills = take_life(bought, life) if life else []
    take_extras(bought, recipes)
    spend_the_rest(bought, (*style.skills, *skills, *travel.skills), usual_limits(budget).attack_pips)

    story = (
        theme and (theme.origin or theme.description),
        style.background,
        travel.background if travel_power or not travel.power else "",
        life and life.description,
        chance.choice(SCHEMES) if villain else trouble and trouble.description,
    )
    return replace(
        bought.hero,
        emblem=(theme and theme.emblem) or style.emblem,
        background=" ".join(each for each in story if each),
        notes=how_to_play(style, fighting, travel, travel_power),
    )


def chosen_name(
    answers: Answers, typed: str, catalogue: Catalogue, options: Options, seed: int, villain: bool
) -> str:
    theme = _chosen(answers.theme, Section.THEME, catalogue, options)
    return short(typed.strip() or name_for(theme, seed, villain=villain))


def _chosen(key: str, section: Section, catalogue: Catalogue, options: Options) -> Entry | None:
    return next(
        (each for each in recipes_on_offer(catalogue, section, options.banned) if each.key == key), None
    )


def villains_options(points: int, options: Options) -> Options:
    """What a hero of so many points would be held to, under the campaign's other options."""
    earned = min(_VILLAINS_DISADVANTAGES, points // 2)
    caps = usual_limits(points).caps
    return replace(options, base_points=points - earned, max_disadvantages=earned, caps=caps)


def build_villain(
    answers: Answers, name: str, points: int, catalogue: Catalogue, options: Options, *, seed: int = 0
) -> Hero:
    return build(answers, name, catalogue, villains_options(points, options), seed=seed, villain=True)

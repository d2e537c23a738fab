"""Objects that hold powers, and what the hero is without each."""

from collections.abc import Mapping, Sequence

from rules.engine.weghero.dice import Pool
from rules.engine.weghero.fighter import Ability, Fighter
from rules.engine.weghero.pools import CORE_SKILLS, trait_name, trait_pool
from rules.engine.weghero.sheet.abilities import focus_name
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, Appraisal
from rules.engine.weghero.sheet.hero import Framework, Hero, Power
from rules.engine.weghero.sheet.sheet import FocusLine, FocusLoss, ModifierLine, PowerLine

Foci = Mapping[str, ModifierLine]


def focus_of(appraisal: Appraisal, holder: Power | Framework, foci: Foci) -> tuple[ModifierLine, ...]:
    if not holder.focus:
        return ()
    if holder.focus not in foci:
        words = f'There is no Focus with the id "{holder.focus}".{appraisal.hint(holder.focus, foci)}'
        appraisal.error(UNKNOWN_CHOICE, words, holder.id)
        return ()
    return (foci[holder.focus],)


def focus_lines(
    hero: Hero,
    foci: Foci,
    lines: Sequence[PowerLine],
    fighter: Fighter,
    standing: Sequence[Ability],
    pools: dict[str, Pool],
) -> tuple[FocusLine, ...]:
    """The Focus groups, then each other object that a Focus modifier names."""
    groups = {focus.id: focus for focus in hero.foci}
    held: dict[str, tuple[str, ModifierLine, list[PowerLine]]] = {
        id: (groups[id].name, modifier, []) for id, modifier in foci.items()
    }
    by_name = {focus.name: focus.id for focus in hero.foci}
    for line in lines:
        for modifier in line.modifiers:
            if name := focus_name(modifier, line.name):
                key = modifier.id if modifier.id in groups else by_name.setdefault(name, modifier.id)
                held.setdefault(key, (name, modifier, []))[2].append(line)
    return tuple(
        FocusLine(name, groups.get(key), modifier, tuple(powers), _losses(powers, fighter, standing, pools))
        for key, (name, modifier, powers) in held.items()
    )


def _losses(
    powers: Sequence[PowerLine], fighter: Fighter, standing: Sequence[Ability], pools: dict[str, Pool]
) -> tuple[FocusLoss, ...]:
    """What its powers raise, and the core skills under a raised stat."""
    lost = {line.id for line in powers}
    left = [ability for ability in standing if ability.id not in lost]
    raised = {
        trait for one in standing if one.id in lost for effect in one.effects for trait in effect.raises
    }
    raised |= {key for key, skill in CORE_SKILLS.items() if skill.stat in raised}
    losses = (
        FocusLoss(trait_name(fighter, trait), pool, trait_pool(fighter, trait, left))
        for trait, pool in pools.items()
        if trait in raised
    )
    return tuple(loss for loss in losses if loss.without.pips != loss.with_it.pips)

"""Objects that hold powers, and what the hero is without each."""

from collections.abc import Iterable, Mapping, Sequence

from rules.engine.weghero.dice import Pool, Term
from rules.engine.weghero.fighter import Ability, Fighter
from rules.engine.weghero.pools import CORE_SKILLS, pool_with, power_terms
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
    losses = _Losses(fighter, standing, pools)
    return tuple(
        FocusLine(name, groups.get(key), modifier, tuple(powers), losses.of(powers))
        for key, (name, modifier, powers) in held.items()
    )


class _Losses:
    """Each power may be in an object of its own, so the powers' terms are added up once for them all."""

    def __init__(self, fighter: Fighter, standing: Sequence[Ability], pools: dict[str, Pool]) -> None:
        self.fighter, self.standing, self.pools = fighter, {each.id: each for each in standing}, pools
        self.places = {trait: at for at, trait in enumerate(pools)}
        self.whole: dict[str, tuple[int, int]] = {}

    def of(self, powers: Sequence[PowerLine]) -> tuple[FocusLoss, ...]:
        """What its powers raise, and the core skills under a raised stat."""
        lost = [self.standing[id] for id in {line.id for line in powers} & self.standing.keys()]
        raised = {trait for one in lost for effect in one.effects for trait in effect.raises}
        raised |= {key for key, skill in CORE_SKILLS.items() if skill.stat in raised}
        losses = (
            self._loss(trait, lost)
            for trait in sorted(raised & self.places.keys(), key=self.places.__getitem__)
        )
        return tuple(loss for loss in losses if loss.without.pips != loss.with_it.pips)

    def _loss(self, trait: str, lost: Iterable[Ability]) -> FocusLoss:
        if trait not in self.whole:
            self.whole[trait] = self._given(trait, self.standing.values())
        (own, worn), (own_lost, worn_lost) = self.whole[trait], self._given(trait, lost)
        worn_left = [Term("worn", worn - worn_lost)] if worn != worn_lost else []
        without = pool_with(self.fighter, trait, [Term("other powers", own - own_lost)], worn_left)
        return FocusLoss(without.base.reason, self.pools[trait], without)

    def _given(self, trait: str, powers: Iterable[Ability]) -> tuple[int, int]:
        own, worn = power_terms(self.fighter, trait, powers)
        return sum(term.pips for term in own), sum(term.pips for term in worn)

"""What the next pip would buy in each place on a sheet."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rules.engine.core.entered import Entered
from rules.engine.core.refusal import Refused
from rules.engine.core.work import TooMuchWork, WorkBudget
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Fighter
from rules.engine.weghero.odds.sparring import THREATS, Sparring, bout
from rules.engine.weghero.pools import CORE_SKILLS, trait_name
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.edits.values import set_value
from rules.engine.weghero.sheet.hero import Hero
from rules.engine.weghero.sheet.sheet import Sheet

_SKILLS = ("ocv", "dcv", "eocv", "edcv", "hth-damage", *THREATS)
_STATS = ("str", "con", "dex", "ego")
_UNNOTICED = 0.005


class Purchase(Struct, frozen=True):
    """One step up at `address`. Its gains are shares: 0.1 is a tenth more than now."""

    address: str
    name: str
    cost: int
    deals: float  # STUN dealt
    lasts: float  # attacks that it takes to wear the hero down
    barred: str = ""  # the rule that it would break
    attack: str = ""  # the one that deals more, if the hero would have to change to it

    @property
    def worth(self) -> float:
        """The gain for each point. Dealing a tenth more is as good as lasting a tenth longer."""
        return ((1 + self.deals) * (1 + self.lasts) - 1) / max(1, self.cost)


def _places(sheet: Sheet, now: Sparring) -> Iterator[tuple[str, str]]:
    yield from ((f"skill.{key}", CORE_SKILLS[key].name) for key in _SKILLS)
    yield from ((f"stat.{key}", key.upper()) for key in _STATS)
    yield "hero.stun", "STUN"
    yield "hero.combat_levels", "Combat level"
    powers = []
    for line in sheet.power_lines():
        if line.ability and line.pips is not None:
            effect = line.ability.effects[0]
            helps = [trait_name(sheet.fighter, key) for key in effect.raises if key in (*_SKILLS, *_STATS)]
            if line.id == now.attacking.ability.id:
                yield f"item.{line.id}.dice", line.name
            elif helps and KINDS[effect.kind].adds:
                powers.append((f"item.{line.id}.dice", f"{line.name} ({', '.join(helps)})"))
    yield from powers


def _gain(better: float, worse: float) -> float:
    return better / worse - 1 if worse > 0 else 0.0


def purchases(
    sheet: Sheet,
    now: Sparring,
    foe: Fighter,
    catalogue: Catalogue,
    appraise: Callable[[Hero], Sheet],
    budget: WorkBudget,
) -> tuple[list[Purchase], list[str]]:
    """The purchases that make a difference, the best for its points first, even those over budget.

    With them, the names of the places that the budget did not reach. `appraise` pays for its own work.
    """
    known = {problem.words for problem in sheet.errors}
    found, left_out = [], []
    for address, name in _places(sheet, now):
        try:
            after = appraise(set_value(sheet.hero, address, Entered("", 1), catalogue, sheet.options))
            then = bout(after.fighter, foe, sheet.options.fight_rules, budget)
        except TooMuchWork:
            left_out.append(name)
            continue
        except Refused:  # it can go no higher
            continue
        broken = (
            each.words for each in after.errors if each.code != "over-budget" and each.words not in known
        )
        deals = _gain(then.attacking.bite, now.attacking.bite)
        lasts = _gain(now.taken / now.stun, then.taken / then.stun)
        if max(deals, lasts) >= _UNNOTICED:
            best = then.attacking.ability
            attack = best.name if best.id != now.attacking.ability.id else ""
            found.append(
                Purchase(address, name, after.total - sheet.total, deals, lasts, next(broken, ""), attack)
            )
    return sorted(found, key=lambda each: -each.worth), left_out

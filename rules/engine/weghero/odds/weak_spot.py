"""Where a hero falls furthest short of the typical foe, in a sentence."""

from collections.abc import Sequence

from rules.engine.weghero.dice import die_code
from rules.engine.weghero.odds.sparring import MENTAL, THREAT_NAMES, THREATS, Exchange, Sparring
from rules.engine.weghero.pools import CORE_SKILLS

# Faring this many times worse than the typical foe would is worth a warning.
_NOTABLE = 1.25
_NEXT_TO_NOTHING = 1e-9
# One whose Mind Control or Entangle works this often does not need to deal much STUN.
_DEPENDABLE = 0.4


def weak_spot(hero: Sparring, par: Sparring, controls: Sequence[Exchange] = ()) -> str:
    """`par` is the typical foe against itself. `controls` are the hero's attacks that deal no STUN."""
    worse = {key: hero.attacked[key].bite / max(par.attacked[key].bite, _NEXT_TO_NOTHING) for key in THREATS}
    threat = max(worse, key=worse.__getitem__)
    blunter = par.attacking.bite / max(hero.attacking.bite, _NEXT_TO_NOTHING)
    if blunter >= _NOTABLE and (sure := [each for each in controls if each.takes_hold >= _DEPENDABLE]):
        if worse[threat] < _NOTABLE:
            names = " and ".join(each.ability.name for each in sure[:2])
            return (
                f"You deal less STUN than most, so lean on {names}. Your defenses have no glaring weak spot."
            )
        blunter = 0
    if max(blunter, worse[threat]) < _NOTABLE:
        softest = max(THREATS, key=lambda key: hero.attacked[key].bite)
        name, dice = CORE_SKILLS[softest].name, die_code(hero.attacked[softest].defense)
        return f"No glaring weak spot. {THREAT_NAMES[softest]} attacks hurt you most, against {name} {dice}."
    if blunter > worse[threat]:
        return _attacking(hero.attacking, par.attacking)
    return _attacked(threat, hero.attacked[threat], par.attacked[threat], worse[threat])


def _attacking(mine: Exchange, par: Exchange) -> str:
    name = mine.ability.name
    if mine.odds.hit * par.odds.harm.mean_stun < par.odds.hit * mine.odds.harm.mean_stun:
        aim = "EOCV" if mine.ability.effects[0].mental else "OCV"
        return f"Your aim is the weak spot: with {aim} {die_code(mine.ocv)}, {name} misses too often."
    return (
        f"Damage is the weak spot: {name} is your best attack, and {die_code(mine.damage)} "
        f"gets little past a defense of {die_code(mine.defense)}."
    )


def _attacked(threat: str, mine: Exchange, par: Exchange, worse: float) -> str:
    dodge, defense = "EDCV" if threat == MENTAL else "DCV", CORE_SKILLS[threat].name
    causes = {
        f"{dodge} is {die_code(mine.dcv or 0)}, where {die_code(par.dcv or 0)} is usual": (
            mine.odds.hit / max(par.odds.hit, _NEXT_TO_NOTHING)
        ),
        f"{defense} is {die_code(mine.defense)}, where {die_code(par.defense)} is usual": (
            mine.odds.harm.mean_stun / max(par.odds.harm.mean_stun, _NEXT_TO_NOTHING)
        ),
        f"STUN is {mine.stun}, where {par.stun} is usual": par.stun / max(1, mine.stun),
    }
    pace = f"{worse:.1f} times" if worse < 10 else "over 10 times"
    return (
        f"{THREAT_NAMES[threat]} attacks wear you down {pace} as fast as they do others, "
        f"chiefly because your {max(causes, key=causes.__getitem__)}."
    )

"""One power, boost, sense, talent or perk, priced as if it stood alone."""

from decimal import Decimal

from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import STATS, Effect, Fighter
from rules.engine.weghero.sheet.abilities import ability_of, modified
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, Appraisal
from rules.engine.weghero.sheet.catalogue import BOUGHT_AS_POWERS, Entry, PlayChange
from rules.engine.weghero.sheet.effects import (
    CUSTOM_SETTINGS,
    QUESTIONS,
    answer_to,
    answers,
    asks_of,
    effects_of,
    is_answer,
    trait_label,
)
from rules.engine.weghero.sheet.hero import Power
from rules.engine.weghero.sheet.linked_sheets import linked_bodies
from rules.engine.weghero.sheet.memory import PricedPower
from rules.engine.weghero.sheet.modifiers import advantages, check_modifiers, limitations, modifier_line
from rules.engine.weghero.sheet.picks import add_up, check_choices, checked_level, picks_of
from rules.engine.weghero.sheet.play_changes import Taken
from rules.engine.weghero.sheet.pricing import SKILL_RATE, STAT_RATE, Price, price
from rules.engine.weghero.sheet.sheet import ModifierLine, PowerLine


def power_line(
    appraisal: Appraisal, power: Power, shared: tuple[ModifierLine, ...] = ()
) -> tuple[PowerLine, Price]:
    """`shared` are the modifiers of its Focus group and its framework."""
    known = appraisal.earlier.get(power.id)
    if known and known.line.power == power and known.shared == shared:
        appraisal.priced[power.id] = known
        appraisal.problems += known.problems
        return known.line, known.price
    found, hints = len(appraisal.problems), appraisal.hints_left
    line, priced = _priced(appraisal, power, shared)
    # A linked sheet can change by itself, and a hint depends on how many came before it.
    if not (line.entry and line.entry.scale == "sheet") and hints == appraisal.hints_left:
        appraisal.priced[power.id] = PricedPower(shared, line, priced, tuple(appraisal.problems[found:]))
    return line, priced


def _priced(appraisal: Appraisal, power: Power, shared: tuple[ModifierLine, ...]) -> tuple[PowerLine, Price]:
    modifiers = (*(modifier_line(appraisal, modifier) for modifier in power.modifiers), *shared)
    entry = appraisal.entry(power.key, BOUGHT_AS_POWERS, power.id)
    if entry is None:
        return _unpriced(power, modifiers)
    name = power.name or entry.name
    if power.options or power.adders:
        check_choices(appraisal, entry, power.options, power.adders, power.id)
    _check_answers(appraisal, power, entry, name)
    if modifiers:
        check_modifiers(appraisal, power, entry, name, modifiers)

    level, bodies = _level(appraisal, power, entry, name)
    has_dice = entry.scale == "dice" and not (entry.custom and power.dice is None)
    picks = picks_of(entry, power.options, power.adders) if entry.choices else ()
    fixed = Decimal(power.points) if entry.custom and power.points is not None else None
    base, terms = add_up(entry, level, picks, cost=fixed, rate=_rate(power, entry))
    if not base and entry.adders and not entry.scale:
        appraisal.warn("choice-to-make", f"Choose what {name} gives.", power.id)
    pip_shift = appraisal.options.modifiers == "pip-shift"
    priced = price(
        base,
        terms,
        level if has_dice else None,
        advantages(modifiers),
        limitations(modifiers),
        pip_shift=pip_shift,
        naked="naked" in entry.types,
    )
    _check_outcome(appraisal, power, entry, name, priced, modifiers)

    effects = modified(effects_of(power, entry), picks, modifiers)
    # A talent such as Combat Luck has no dice of its own, yet each level adds a pip.
    adds = effects and entry.scale == "levels" and KINDS[effects[0].kind].adds
    pips = level if adds else priced.pips
    ability = None
    if effects:
        body = next(iter(bodies), None)
        own = Taken(entry, level, picks, name, power.subject)
        ability = ability_of(
            power, own, name, effects, pips, priced.active, modifiers, body, pip_shift=pip_shift
        )
    line = PowerLine(
        power=power,
        entry=entry,
        name=name,
        summary=_summary(appraisal, power, entry, effects, pips or 0, bodies),
        level=level,
        pips=priced.pips,
        active=priced.active,
        cost=priced.cost,
        working=priced.working,
        steps=priced.steps,
        picks=picks,
        modifiers=modifiers,
        custom=entry.custom or appraisal.carried(entry),
        ability=ability,
        other_forms=tuple(bodies[1:]),
    )
    return line, priced


def _unpriced(power: Power, modifiers: tuple[ModifierLine, ...]) -> tuple[PowerLine, Price]:
    line = PowerLine(
        power=power,
        entry=None,
        name=power.name or power.key,
        summary="Not in the catalogue",
        level=power.pips or power.levels or 0,
        pips=power.pips,
        active=0,
        cost=0,
        working="no price",
        steps=(),
        modifiers=modifiers,
    )
    return line, Price(0, 0, power.pips, 0, line.working, ())


def _rate(power: Power, entry: Entry) -> Decimal | None:
    if entry.custom:
        return power.rate
    if "boost" in entry.types and "raises" in entry.asks:
        return Decimal(STAT_RATE if power.raises in STATS or not power.raises else SKILL_RATE)
    return None


def _level(appraisal: Appraisal, power: Power, entry: Entry, name: str) -> tuple[int, list[Fighter]]:
    if power.dice is not None and entry.scale != "dice":
        appraisal.error(UNKNOWN_CHOICE, f"{entry.name} has no dice.", power.id)
    if power.levels is not None and entry.scale in ("dice", "sheet"):
        instead = "dice" if entry.scale == "dice" else "points"
        appraisal.error(UNKNOWN_CHOICE, f'{entry.name} takes "{instead}", not "levels".', power.id)
    if (power.points is not None or power.linked_sheets) and entry.scale != "sheet" and not entry.custom:
        appraisal.error(UNKNOWN_CHOICE, f'{entry.name} takes no "points" and no "sheet".', power.id)
    if entry.scale == "sheet":
        return linked_bodies(appraisal, power, entry, name)
    if entry.scale != "dice":
        return checked_level(appraisal, entry, power.levels, power.id), []
    if power.pips == 0 or (power.pips is None and entry.custom):
        return 0, []
    return checked_level(appraisal, entry, power.pips, power.id), []


def _check_answers(appraisal: Appraisal, power: Power, entry: Entry, name: str) -> None:
    hero, catalogue = appraisal.hero, appraisal.catalogue
    asks = asks_of(power, entry)
    for ask in QUESTIONS:
        answer = getattr(power, ask)
        if ask not in asks:
            # A custom power keeps old answers, in case its kind is changed back.
            if answer and not entry.custom and not _restates(entry.effect, answer):
                appraisal.error(UNKNOWN_CHOICE, f'{entry.name} has no "{ask}" to choose.', power.id)
        elif answer:
            if not is_answer(answer, ask, power, entry, hero, catalogue):
                hint = appraisal.hint(answer, answers(ask, power, entry, hero, catalogue))
                appraisal.error(UNKNOWN_CHOICE, f'{name}: "{ask}" cannot be "{answer}".{hint}', power.id)
        elif ask in ("raises", "lowers") and not (
            answer_to(ask, power) or (entry.custom and (power.raises or power.lowers))
        ):
            appraisal.warn("choice-to-make", f"Choose what {name} {ask}.", power.id)
    if not entry.custom and (power.rate is not None or power.effect is not None):
        appraisal.error(
            UNKNOWN_CHOICE, f'Only a custom power has a "rate" or an "effect", not {name}.', power.id
        )
    for setting in () if entry.custom else CUSTOM_SETTINGS:
        if getattr(power, setting) is not None:
            appraisal.error(UNKNOWN_CHOICE, f'Only a custom power sets "{setting}", not {name}.', power.id)


def _restates(effect: Effect | None, answer: str) -> bool:
    return effect is not None and (answer == effect.against or answer in effect.raises)


def _check_outcome(
    appraisal: Appraisal,
    power: Power,
    entry: Entry,
    name: str,
    priced: Price,
    modifiers: tuple[ModifierLine, ...],
) -> None:
    if priced.pips == 0:
        appraisal.error("no-dice-left", f"{name} has no dice left.", power.id)
    if "needs-limits" in entry.types and not limitations(modifiers):
        words = f"{name} is {entry.name} with no limitation. Limit it, or buy the defense as a skill."
        appraisal.warn("unlimited-armor", words, power.id)
    changes = [line.entry.changes for line in modifiers if line.entry]
    if PlayChange.LINKED in changes and not power.linked_to:
        appraisal.warn("choice-to-make", f"Choose the power that {name} is linked to.", power.id)


def _summary(
    appraisal: Appraisal,
    power: Power,
    entry: Entry,
    effects: tuple[Effect, ...],
    pips: int,
    bodies: list[Fighter],
) -> str:
    def labels(*traits: str) -> str:
        return " and ".join(trait_label(trait, appraisal.hero, appraisal.catalogue) for trait in traits)

    words = f"{entry.name}: {power.subject}" if power.subject else entry.name
    if bodies:
        return f"{words}, {' or '.join(body.name for body in bodies)}"
    if not effects:
        return words
    effect = effects[0]
    if effect.lowers and effect.raises:
        return f"{words}, {labels(effect.lowers)} to {labels(*effect.raises)}"
    if effect.lowers or effect.raises:
        traits = labels(effect.lowers) if effect.lowers else labels(*effect.raises)
        named_already = f"{entry.name} ".casefold().startswith(f"{traits} ".casefold())
        return words if named_already else f"{words}, {traits}"
    if effect.percent:
        return f"{words}, {effect.percent}% against {labels(effect.against)}"
    if effect.metres:
        return f"{words}, {effect.metres * pips} m a move"
    if effect.against and "against" in asks_of(power, entry):
        return f"{words} against {labels(effect.against)}"
    return words

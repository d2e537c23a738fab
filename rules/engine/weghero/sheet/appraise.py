"""The one function that prices a hero."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.engine.core.words import counted
from rules.engine.weghero.effects.kind import KINDS
from rules.engine.weghero.fighter import Ability, Fighter, Maneuver, Split, StoryEntry
from rules.engine.weghero.pools import lift_kg
from rules.engine.weghero.sheet.appraisal import UNKNOWN_CHOICE, Appraisal, LinkFault
from rules.engine.weghero.sheet.caps import check_caps, gauges_of, mental_gauges_of
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.disadvantages import (
    budget_of,
    disadvantage_line,
    drawback_of,
    vulnerabilities,
)
from rules.engine.weghero.sheet.fighting_total import fighting_total
from rules.engine.weghero.sheet.foci import focus_lines, focus_of
from rules.engine.weghero.sheet.frameworks import check_linked_slots, framework_line, reserve_of
from rules.engine.weghero.sheet.hero import MAX_SHEETS, Hero, Power, with_ids
from rules.engine.weghero.sheet.memory import PricedSheet, PriceMemory
from rules.engine.weghero.sheet.modifiers import modifier_line
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.powers import power_line
from rules.engine.weghero.sheet.sheet import PowerLine, Sheet, SpendingShare
from rules.engine.weghero.sheet.traits import bought_skills, combat_levels_of, pools_of, stat_lines, stun_of

NOTES_KEPT = 600  # characters. A fight stores its sheets again with every change
_ITEM_WORK = 50  # to appraise one power, modifier or other item


def appraise(
    hero: Hero,
    catalogue: Catalogue,
    options: Options | None = None,
    *,
    linked: Mapping[str, Hero] | None = None,
    gms_own: bool = False,
    payer: Hero | None = None,
    link_faults: Mapping[str, LinkFault] = {},
    memory: PriceMemory | None = None,
) -> Sheet:
    """The whole priced sheet. It never refuses: what is wrong is among the sheet's problems.

    With no `options`, those in the hero file count. `linked` holds the heroes that powers name in
    `sheet`, besides those carried in the hero. The GM's own characters have no budget and no caps.
    A linked sheet has no budget either, since its `payer` pays for it, and it shares their waivers.
    """
    memory = memory or PriceMemory()
    asked = hero, catalogue, options, dict(linked or {}), gms_own, payer, dict(link_faults)
    if (last := memory.answer) and last[0] == asked:
        return last[1]
    chosen = options or hero.campaign or Options()
    heroes = {**hero.sheets, **(linked or {})}
    sheets: dict[str, Sheet | None] = {}
    earlier, priced = memory.sheets, dict[str | None, PricedSheet]()

    def linked_sheet(reference: str) -> Sheet | None:
        if reference not in sheets and reference in heroes and len(sheets) < MAX_SHEETS:
            sheets[reference] = None  # so a link back to a sheet under way ends here
            other = heroes[reference]
            # The GM's waivers for a hero cover its other bodies, and a carried sheet cannot waive for itself.
            waivers = hero.waivers + (other.waivers if reference in (linked or {}) else ())
            other = replace(other, waivers=waivers, entries=other.entries + hero.entries)
            sheets[reference] = sheet_of(other, reference)
        return sheets.get(reference)

    def sheet_of(whose: Hero, reference: str | None = None) -> Sheet:
        terms = catalogue, chosen, gms_own, whose.entries, whose.named_skills
        known = was if (was := earlier.get(reference)) and was.terms == terms else None
        if reference and known and known.hero == whose and not whose.has_links:
            priced[reference] = known
            return known.sheet
        entries, powers = catalogue.carrying(whose.entries), known.powers if known else {}
        appraisal = Appraisal(with_ids(whose), entries, chosen, linked_sheet, link_faults, earlier=powers)
        sheet = _sheet(appraisal, gms_own, paid_for=reference is not None or payer is not None)
        priced[reference] = PricedSheet(terms, whose, sheet, appraisal.priced)
        return sheet

    sheet = sheet_of(replace(hero, waivers=hero.waivers + payer.waivers) if payer else hero)
    if payer:
        sheet = replace(sheet, hero=replace(sheet.hero, waivers=hero.waivers), paid_by=payer.name)
    memory.answer, memory.sheets = (asked, sheet), priced
    return sheet


def work_of(*heroes: Hero) -> int:
    """What appraising them takes from a `WorkBudget`."""
    return _ITEM_WORK * sum(1 for hero in heroes for _ in hero.all_items())


def _sheet(appraisal: Appraisal, gms_own: bool, paid_for: bool) -> Sheet:
    hero, options = appraisal.hero, appraisal.options
    foci = {
        focus.id: replace(modifier_line(appraisal, focus.modifier), source="focus") for focus in hero.foci
    }

    def alone(bought: Sequence[Power]) -> tuple[PowerLine, ...]:
        return tuple(power_line(appraisal, power, focus_of(appraisal, power, foci))[0] for power in bought)

    powers = alone(hero.powers)
    frameworks = tuple(framework_line(appraisal, framework, foci) for framework in hero.frameworks)
    talents, perks = alone(hero.talents), alone(hero.perks)
    lines = (*powers, *(slot for framework in frameworks for slot in framework.slots), *talents, *perks)
    _check_links(appraisal, lines)
    for framework in frameworks:
        check_linked_slots(appraisal, framework, lines)
    disadvantages = tuple(disadvantage_line(appraisal, taken) for taken in hero.disadvantages)

    abilities = tuple(ability for line in lines for ability in line.abilities)
    skills = bought_skills(appraisal, abilities)
    stun, combat_levels = stun_of(appraisal), combat_levels_of(appraisal)
    fighter = Fighter(
        name=hero.name,
        stats=hero.stat_pips,
        skills={key: bought.skill for key, bought in skills.items()},
        stun=stun.value,
        combat_levels=combat_levels.value,
        maneuvers=_maneuvers(appraisal),
        abilities=abilities,
        reserves=tuple(reserve_of(line) for line in frameworks if line.framework.kind != "elemental-control"),
        vulnerabilities=vulnerabilities(disadvantages),
        drawbacks=tuple(map(drawback_of, disadvantages)),
        story=tuple(
            StoryEntry(line.name, line.entry.helps) for line in lines if line.entry and line.entry.helps
        ),
        notes=hero.notes if len(hero.notes) <= NOTES_KEPT else f"{hero.notes[:NOTES_KEPT]}…",
        emblem=hero.emblem,
    )
    standing = [ability for ability in abilities if _stands(ability)]
    pools = pools_of(fighter, standing)
    stats = stat_lines(appraisal, fighter, skills, pools)

    stat_points = sum(stat.cost for stat in stats) + stun.cost
    skill_points = sum(bought.cost for bought in skills.values()) + combat_levels.cost
    talent_points = sum(line.cost for line in (*talents, *perks))
    power_points = sum(line.cost for line in powers) + sum(line.total for line in frameworks)
    total = stat_points + skill_points + talent_points + power_points
    disadvantage_points = sum(line.points for line in disadvantages)
    budget, budget_working = (
        (None, "no budget") if gms_own or paid_for else budget_of(appraisal, disadvantage_points)
    )
    unearned = 0 if budget is None else max(0, options.max_disadvantages - disadvantage_points)
    if budget is not None and total > budget:
        appraisal.error("over-budget", f"{counted(total - budget, 'point')} over the budget of {budget}.")
    caps = None if gms_own else options.caps
    if caps:
        check_caps(appraisal, caps, fighter, pools, lines)
    fighting = fighting_total(appraisal, fighter, pools, lines, capped=not gms_own)

    def share(points: int) -> int:
        return min(100, 100 * max(0, points) // max(total, (budget or 0) + unearned, 1))

    problems = [problem for problem in appraisal.problems if not (gms_own and problem.code == "banned")]
    return Sheet(
        hero=hero,
        options=options,
        total=total,
        budget=budget,
        budget_working=budget_working,
        unearned=unearned,
        parts=(
            SpendingShare("stats", "Stats and STUN", stat_points, share(stat_points)),
            SpendingShare("skills", "Skills and levels", skill_points, share(skill_points)),
            SpendingShare("talents", "Talents and perks", talent_points, share(talent_points)),
            SpendingShare("powers", "Powers", power_points, share(power_points)),
        ),
        stats=stats,
        stun=stun,
        combat_levels=combat_levels,
        powers=powers,
        frameworks=frameworks,
        talents=talents,
        perks=perks,
        disadvantages=disadvantages,
        disadvantage_points=disadvantage_points,
        pools=pools,
        gauges=gauges_of(caps, hero.waivers, pools, lines),
        mental_gauges=mental_gauges_of(caps, hero.waivers, pools, lines),
        fighting_total=fighting,
        foci=focus_lines(hero, foci, lines, fighter, standing, pools),
        lift_kg=lift_kg(pools["lifting"].pips),
        problems=tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.level)),
        fighter=fighter,
    )


def _stands(ability: Ability) -> bool:
    """It counts in the sheet's pools: a defense, boost or bonus that needs no slot switched on."""
    gives = ability.bonuses and KINDS[ability.kind].starts_on
    return not ability.reserve and bool(gives or any(KINDS[effect.kind].adds for effect in ability.effects))


def _check_links(appraisal: Appraisal, lines: Sequence[PowerLine]) -> None:
    links = {line.id: line.power.linked_to for line in lines}
    for line in lines:
        if not (target := line.power.linked_to):
            continue
        if target not in links:
            words = f'{line.name} is linked to "{target}", which is no power on this sheet.'
            appraisal.error(UNKNOWN_CHOICE, words, line.id)
        elif links[target]:
            words = f"{line.name} is linked to a power that is itself linked. Link both to the main one."
            appraisal.error("bad-link", words, line.id)


def _maneuvers(appraisal: Appraisal) -> tuple[Maneuver, ...]:
    """The maneuvers that the hero has the levels for."""
    usable = []
    for saved in appraisal.hero.maneuvers:
        split = Split(saved.ocv, saved.dcv, saved.damage)
        if split.levels <= appraisal.hero.combat_levels:
            usable.append(Maneuver(saved.name, split))
        else:
            words = f"{saved.name} needs {counted(split.levels, 'combat level')}, so it cannot be used yet."
            appraisal.warn("maneuver-too-big", words, saved.id)
    return tuple(usable)

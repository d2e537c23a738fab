"""What is amiss with a hero's linked sheets, which its own document cannot show."""

from collections.abc import Mapping

from characters.models import Hero
from characters.systems.weghero.linked.payers import links_in
from rules.engine.weghero.sheet.appraisal import LinkFault
from rules.engine.weghero.sheet.hero import Hero as HeroFile


def link_faults(linked: Mapping[Hero, Mapping[str, HeroFile]]) -> dict[Hero, dict[str, LinkFault]]:
    """Each hero's faulty links, by the sheet's reference. It makes one query, if any has links."""
    references = {reference for sheets in linked.values() for reference in sheets}
    if not references:
        return {hero: {} for hero in linked}
    rows = Hero.objects.only("reference", "campaign", "archived", "binned")
    others = rows.in_bulk(references, field_name="reference")
    return {
        hero: {
            reference: fault
            for reference in sheets.keys() & others.keys()
            if (fault := _fault(hero, others[reference], sheets))
        }
        for hero, sheets in linked.items()
    }


def leads_to(goal: str, start: str, sheets: Mapping[str, HeroFile]) -> bool:
    """Whether the links from one of `sheets` come to the reference `goal`."""
    reached = [start]
    for reference in reached:
        if reference in sheets:
            reached += links_in([sheets[reference]]).difference(reached)
    return goal in reached


def _fault(hero: Hero, other: Hero, sheets: Mapping[str, HeroFile]) -> LinkFault | None:
    if leads_to(hero.reference, other.reference, sheets):
        return "links-back"
    if other.binned and not hero.binned:
        return "binned"
    if other.archived and not (hero.archived or hero.binned):
        return "archived"
    if hero.campaign_id not in (None, other.campaign_id) and not hero.gms_own:
        return "elsewhere"
    return None

"""The other sheets that a form, duplicate, summoned being or follower can be."""

from collections.abc import Container

from characters.models import Hero
from characters.weghero.relinking import relinked
from characters.weghero.sheets import terms_of
from characters.weghero.writing import Draft, create_hero, write_hero
from rules.engine.sheet.edits.entered import Entered
from rules.engine.sheet.edits.items import find_a
from rules.engine.sheet.edits.values import set_value
from rules.engine.sheet.hero import Power, new_hero
from weghero_site.accounts.models import User


def linkable_sheets(hero: Hero, user: User) -> dict[str, tuple[str, str]]:
    """Each one's name and address by its reference: those that both the owner and this user may see."""
    others = Hero.objects.visible_to(hero.owner).visible_to(user).filter(system=hero.system, binned=False)
    others = others.exclude(pk=hero.pk).only("reference", "name")
    return {other.reference: (other.name, other.get_absolute_url()) for other in others}


def link_a_new_sheet(draft: Draft, power_id: str, user: User) -> None:
    hero, options = draft.hero, draft.hero.read_options()
    power = find_a(Power, draft.document, power_id)
    entry = draft.catalogue.get(power.key)
    name = power.name or f"{hero.name[:100]}’s {entry.name[:90] if entry else 'other sheet'}"
    other = create_hero(
        hero.owner, new_hero(name), hero.campaign, preset=options, gms_own=hero.gms_own, by=user
    )
    address = f"item.{power_id}.sheet"
    draft.document = set_value(draft.document, address, Entered(other.reference), draft.catalogue, options)


def cut_links(hero: Hero, kept: Container[str], by: User) -> None:
    """The total of each sheet that is unlinked stands in for it, so no price moves."""

    def change(draft: Draft) -> None:
        terms = terms_of(draft.hero, draft.document)
        totals = terms.totals(key for key in terms.linked if key not in kept)
        draft.document = relinked(draft.document, lambda key: key, totals)

    write_hero(hero.pk, by, change)

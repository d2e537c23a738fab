"""Pricing stored heroes: each under its campaign's options and catalogue, with its linked sheets."""

            _memory_of(hero.pk),
        )
        for hero in links
    }


def pricing_of(hero: Hero, *documents: HeroFile, catalogue: Catalogue | None = None) -> PricingContext:
    """Gathers what pricing these versions of the hero takes."""
    catalogue = catalogue or current_catalogue(hero.campaign_id)
    linked, payer = _linked({hero: links_in(documents)})[hero], payers_of([hero]).get(hero.pk)
    faults = link_faults({hero: linked})[hero]
    return PricingContext(
        catalogue, options_of(hero), linked, hero.gms_own, payer, faults, _memory_of(hero.pk)
    )


def priced_by(heroes: QuerySet[Hero]) -> object:
    """What their prices depend on, besides their documents and options. It is cheap enough to poll."""
    linked = _linked({hero: links_in([document_of(hero)]) for hero in with_links(heroes)})
    return current_version(), list(linked.values())


def _linked(links: Mapping[Hero, set[str]]) -> dict[Hero, dict[str, HeroFile]]:
    """The sheets that each hero reaches by links, leaving out any that its owner may not see."""
    found: dict[Hero, dict[str, HeroFile]] = {hero: {} for hero in links}
    wanted = dict(links)
    if not any(wanted.values()):
        return found
    seats = Membership.objects.filter(role=Membership.Role.GM, user__in={hero.owner_id for hero in links})
    runs = set(seats.values_list("user_id", "campaign_id"))
    for _ in range(LINK_DEPTH):
        rows = Hero.objects.filter(reference__in=set().union(*wanted.values()), system=SYSTEM)
        others = {other.reference: other for other in rows}
        for hero, references in wanted.items():
            reached = {
                other.reference: document_of(other)
                for other in filter(None, map(others.get, sorted(references)))
                if other != hero
                and (other.owner_id == hero.owner_id or (hero.owner_id, other.campaign_id) in runs)
            }
            found[hero] |= reached
            wanted[hero] = links_in(reached.values()) - found[hero].keys()
    return found


def exported(hero: Hero) -> HeroFile:
    """The document, with all that another installation needs to price it the same."""
    document = document_of(hero)
    pricing = pricing_of(hero, document)
    return for_export(document, pricing.catalogue, built_in_catalogue(), pricing.options, pricing.linked)

"""A hero's experience and waivers in a campaign, from that campaign's records.

A sheet only shows them: each write works them out again. Outside a campaign they are the sheet's own.
"""

import secrets

from django.db.models import QuerySet, Sum
from msgspec.structs import replace

from characters.access.heroes import runs
from characters.models import Award, Hero, Share
from characters.systems.weghero.stored import document_of
from rules.engine.core.limits import MAX_POINTS
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.options import WAIVERS
from weghero_site.accounts.models import User

BROUGHT = "Brought to the campaign"


def experience_of(hero: Hero) -> int:
    return _total(_shares(hero).filter(award__taken_back=False))


def applied(hero: Hero, document: HeroFile) -> HeroFile:
    """`document`, with the experience and waivers that the hero has where it is."""
    if not hero.campaign_id:
        return document
    waived = set(hero.waived_caps.filter(campaign=hero.campaign_id).values_list("waiver", flat=True))
    waivers = tuple(each for each in WAIVERS if each in waived)
    return replace(document, experience=min(experience_of(hero), MAX_POINTS), waivers=waivers)


def arriving(hero: Hero, document: HeroFile, by: User) -> HeroFile:
    """`applied`, for a hero that `by` has just put in a campaign. Only its GM can bring experience in."""
    if (document.experience or document.waivers) and runs(by, hero.campaign_id):
        # One who comes back brings only what this campaign never gave, so an award taken back stays so.
        _bring(hero, document, document.experience - _total(_shares(hero)))
    return applied(hero, document)


def account_for(hero: Hero) -> None:
    """Fits the records to a sheet that came in a campaign file, so that its figures stay as they were.

    Release 0.1.0 could lose a hero's experience and keep its awards. The oldest are the ones that it lost.
    """
    document = document_of(hero)
    left = document.experience
    for share in _shares(hero).filter(award__taken_back=False).order_by("-award_id"):
        if share.points > left:
            share.points = left
            share.save(update_fields=["points"])
        left -= share.points
    _bring(hero, document, left)


def _bring(hero: Hero, document: HeroFile, points: int) -> None:
    if points > 0 and hero.campaign:
        award = Award.objects.create(
            campaign=hero.campaign, points=points, note=BROUGHT, request_id=secrets.token_hex(8)
        )
        award.shares.create(hero=hero, points=points)
    for waiver in document.waivers:
        hero.waived_caps.get_or_create(campaign=hero.campaign, waiver=waiver)


def _shares(hero: Hero) -> QuerySet[Share]:
    return hero.shares.filter(award__campaign=hero.campaign)


def _total(shares: QuerySet[Share]) -> int:
    return int(shares.aggregate(total=Sum("points", default=0))["total"])

"""An editor's head: where the hero is kept, its approval and its shelf.

No edit redraws it, and most of it changes without a revision. So the page carries a stamp of it, which a
poll compares.
"""

import zlib
from typing import Any

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404

from characters.heroes.forms import places_for
from characters.models import Hero, Review
from weghero_site.accounts.models import User
from weghero_site.common.prepared import MAX_ID, prepared_models


@prepared_models
def _with_last_review(user_id: int, hero_id: int) -> QuerySet[Any]:
    last = Review.objects.filter(hero=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    heroes = Hero.objects.visible_to(user_id).filter(pk=hero_id).select_related("campaign")
    return heroes.annotate(last_review=Subquery(last)).order_by()


def stamped_hero_or_404(user: User, hero_id: int) -> tuple[Hero, str]:
    """The stamp also covers the notes beside the sheet, which are dismissed without a revision."""
    for hero in _with_last_review(user.pk, hero_id) if hero_id <= MAX_ID else ():
        place = hero.campaign_id, str(hero.campaign), hero.stored_options, hero.owner_id, hero.gms_own
        shown = place, hero.last_review, hero.archived, hero.binned, hero.import_flags, hero.repriced
        return hero, str(zlib.crc32(msgspec.json.encode(shown)))
    raise Http404


def head_context(hero: Hero, user: User, stamp: str) -> dict[str, Any]:
    places = places_for(user, hero.system).values() if hero.owner_id == user.pk else ()
    return {"head": stamp, "places": places}

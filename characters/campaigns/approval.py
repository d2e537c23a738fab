"""A player sends a hero to the GM, who approves it or sends it back. Approval never blocks play."""

from collections.abc import Iterable
from enum import Enum

from django.db.models import Max

from characters.models import Hero, Review, Revision
from characters.models.revision import DamagedVersion
from characters.systems import plugin_of
from weghero_site.accounts.models import User


class ApprovalStatus(Enum):
    DRAFT = "Not sent yet", ""
    SENT = "Waiting for the GM", "flash"
    APPROVED = "Approved", "good"
    RETURNED = "Sent back", "bad"
    CHANGED = "Changed since approval", "flash"

    def __init__(self, words: str, tone: str) -> None:
        self.words = words
        self.tone = tone


def standings(heroes: Iterable[Hero]) -> dict[int, ApprovalStatus]:
    """Each hero's status, by id. Only what was said in a hero's present campaign counts."""
    by_place = {(hero.pk, hero.campaign_id): hero for hero in heroes}
    found = {hero.pk: ApprovalStatus.DRAFT for hero in by_place.values()}
    steps = Review.objects.filter(hero__in=list(found)).values("hero", "campaign").order_by()
    latest = Review.objects.filter(pk__in=steps.annotate(last=Max("pk")).values("last"))
    reviews = {each: by_place[at] for each in latest if (at := (each.hero_id, each.campaign_id)) in by_place}
    approved = [each.revision_id for each in reviews if each.step == Review.Step.APPROVED]
    for review, hero in reviews.items():
        found[hero.pk] = ApprovalStatus[review.step.upper()]
    heroes_by_id = {hero.pk: hero for hero in reviews.values()}
    for revision in Revision.objects.filter(pk__in=approved).with_bases():
        if _edited_since(revision, heroes_by_id[revision.hero_id]):
            found[revision.hero_id] = ApprovalStatus.CHANGED
    return found


def standing_of(hero: Hero) -> ApprovalStatus:
    return standings([hero])[hero.pk]


def record(hero: Hero, step: str, by: User, revision: Revision, note: str = "") -> None:
    """Saying the same thing twice running, as a retry does, is recorded once."""
    said = {"campaign_id": hero.campaign_id, "revision_id": revision.pk, "step": step, "note": note}
    if hero.reviews.values(*said).last() != said:
        hero.reviews.create(by=by, **said)


def last_approval(hero: Hero) -> Review | None:
    return hero.reviews.filter(campaign=hero.campaign, step=Review.Step.APPROVED).last()


def _edited_since(approved: Revision, hero: Hero) -> bool:
    """An approval of a damaged version vouches for nothing."""
    plugin = plugin_of(hero)
    try:
        then, now = (plugin.needing_approval(plugin.read(each.document_json)) for each in (approved, hero))
    except DamagedVersion:
        return True
    return bool(then != now)

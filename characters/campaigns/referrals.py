"""Sending a hero to the GM unasked, for something that comparing it with its approval would not show.

A referral is a `Review` that is sent with a note. A player's own sending has none.
"""

from characters.models import Hero, Review, Revision
from weghero_site.accounts.models import User


def refer(hero: Hero, by: User, why: str) -> None:
    """One that is still waiting moves up to this version with its first note, so ten clicks leave one."""
    last = hero.reviews.filter(campaign=hero.campaign_id).last()
    if last and last.step == Review.Step.SENT and last.note:
        why = last.note
        last.delete()
    _send(hero, by, why)


def refer_again(hero: Hero, approved: Revision) -> bool:
    """An approval does not cover what was referred after the version that the GM saw. True if any was."""
    sent = hero.reviews.filter(campaign=hero.campaign_id, step=Review.Step.SENT).exclude(note="")
    if missed := sent.filter(revision__number__gt=approved.number).last():
        _send(hero, missed.by, missed.note)
    return missed is not None


def was_approved(hero: Hero) -> bool:
    return hero.reviews.filter(campaign=hero.campaign_id, step=Review.Step.APPROVED).exists()


def _send(hero: Hero, by: User | None, note: str) -> None:
    now = hero.revisions.get(number=hero.revision)
    assert hero.campaign_id
    hero.reviews.create(campaign_id=hero.campaign_id, revision=now, step=Review.Step.SENT, note=note, by=by)

"""Undo, redo and restore. Each is a new revision, so the history only grows."""

from django.db import transaction
from django.db.models import Q, QuerySet

from characters.heroes.writing import Draft, Kind, Written, write_hero
from characters.models import Hero, Revision
from rules.engine.refusal import Refused
from rules.engine.sheet.edits.undo import reverted
from weghero_site.accounts.models import User


def revisions_for(hero: Hero, user: User) -> QuerySet[Revision]:
    """A player who is given the GM's own character does not get to read what it used to be."""
    return hero.revisions.filter(Q(number__gte=hero.handed_over) | Q(author=user))


def step(hero: Hero, user: User, kind: Kind, request_id: str = "") -> Written:
    """Undoes this user's last edit, or redoes their last undo. Either one reverses a revision."""
    source, sink = ("undo", "redo") if kind is Kind.UNDO else ("redo", "undo")

    def change(draft: Draft) -> None:
        stacks = draft.hero.undo_stacks.get(str(user.pk), {})
        if not stacks.get(source):
            raise Refused(f"There is nothing to {source}.")
        number = stacks[source].pop()
        stacks[sink].append(draft.hero.revision + 1)
        before, after = draft.hero.revisions.filter(number__in=[number - 1, number]).order_by("number")
        draft.document = reverted(draft.document, before.read(), after.read())

    return write_hero(hero.pk, user, change, kind=kind, request_id=request_id)


def restore(revision: Revision, user: User) -> Written:
    def change(draft: Draft) -> None:
        draft.document = revision.read()

    return write_hero(revision.hero_id, user, change, kind=Kind.RESTORE)


@transaction.atomic
def dismiss_price_note(hero: Hero, user: User) -> Written:
    written = write_hero(hero.pk, user, lambda draft: None)  # which records any price change first
    written.hero.repriced = []
    written.hero.save(update_fields=["repriced"])
    return written

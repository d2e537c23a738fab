"""Undo, redo and restore. Each is a new revision, so the history only grows."""

from typing import Any

from django.db.models import Q

from characters.heroes.portraits import put_portrait_back
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.models import Hero, Revision
from characters.models.revision import RevisionQuerySet
from characters.systems import plugin_of
from rules.engine.core.refusal import Refused
from weghero_site.accounts.models import User


def revisions_for(hero: Hero, user: User) -> RevisionQuerySet:
    """A player who is given the GM's own character does not get to read what it used to be."""
    history = Revision.objects.filter(hero=hero)
    return history.filter(Q(number__gte=hero.handed_over) | Q(author=user)) if hero.handed_over else history


def step(hero: Hero, user: User, kind: Kind, request_id: str = "") -> SavedCharacter:
    """Undoes this user's last edit, or redoes their last undo. Either one reverses a revision."""
    source, sink = ("undo", "redo") if kind is Kind.UNDO else ("redo", "undo")
    plugin = plugin_of(hero)

    def change(draft: CharacterDraft[Any]) -> None:
        stacks = draft.hero.undo_stacks.get(str(user.pk), {})
        if not stacks.get(source):
            raise Refused(f"There is nothing to {source}.")
        number = stacks[source].pop()
        stacks[sink].append(draft.hero.revision + 1)
        pair = draft.hero.revisions.filter(number__in=[number - 1, number])
        before, after = pair.with_bases().order_by("number")
        was, became = before.document_json, after.document_json
        latest = draft.document if became == draft.hero.document_json else plugin.read(became)
        draft.document = plugin.reverted(draft.document, plugin.read(was), latest)
        if before.portrait_tag != after.portrait_tag == draft.hero.portrait_tag:
            put_portrait_back(draft.hero, before.portrait_tag)

    return plugin.write(hero.pk, user, change, kind, request_id)


def restore(revision: Revision, user: User) -> SavedCharacter:
    plugin = plugin_of(revision.hero)

    def change(draft: CharacterDraft[Any]) -> None:
        draft.document = plugin.read(revision.document_json)
        put_portrait_back(draft.hero, revision.portrait_tag)

    return plugin.write(revision.hero_id, user, change, Kind.RESTORE)

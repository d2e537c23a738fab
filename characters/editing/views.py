"""An editor's page, and each change made on it. Every reply is the page's parts that differ."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import get_text_list
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from characters import pictures
from characters.access.heroes import hero_or_404, system_or_404
from characters.editing.controls import Controls
from characters.editing.head import head_context, stamped_hero_or_404
from characters.editing.state import EditorState
from characters.heroes import flags, history, portraits
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.models import Hero
from characters.systems import CHARACTER_PLUGINS, plugin_of
from rules.engine.core.entered import Entered
from rules.engine.core.refusal import ItemGone, Refused, Unreadable
from rules.engine.core.sheet_changes import SheetChange
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common import live
from weghero_site.common.merging.texts import ON_ONE_LINE, merged, overtaken

_STEPS = {"1": 1, "-1": -1}
_MOST_NAMED = 3
_OVERTAKEN = "This was changed elsewhere while you typed"


def editor_state(request: SignedInRequest) -> EditorState:
    shown = request.headers.get("X-Parts-Shown", "").split()
    opened = request.headers.get("X-Opened", "")[:80]
    refused = request.headers.get("X-Refused") and "discard" not in request.POST
    return EditorState(request.user, frozenset(shown), opened=opened, refused_in=opened if refused else "")


def _as_it_is(hero: Hero) -> SavedCharacter:
    return plugin_of(hero).as_it_is(hero)


def reply(state: SavedCharacter, view: EditorState, status: int = 200) -> HttpResponse:
    plugin = plugin_of(state.hero)
    view.keep_refused_value()
    region = render_to_string(plugin.editor_region, plugin.editor_context(state, view))
    return HttpResponse(region, status=status, headers={"X-Kept-Open": "yes"} if view.kept_open else None)


def write(
    request: SignedInRequest,
    hero_id: int,
    view: EditorState,
    change: Callable[[Any], None],
    address: str = "",
) -> HttpResponse:
    plugin = CHARACTER_PLUGINS[system_or_404(request.user, hero_id)]
    try:
        written = plugin.write(hero_id, request.user, change, Kind.EDIT, live.request_id(request))
    except Refused as refusal:
        hero = hero_or_404(request.user, hero_id)
        if address and not isinstance(refusal, ItemGone):
            view.control = Controls(address, request.POST.get("value", ""), str(refusal))
            return reply(_as_it_is(hero), view, 422)
        view.toast = str(refusal)
        return reply(_as_it_is(hero), view, 409)
    if any(change.action == "removed" for change in written.changes):
        view.toast, view.undoable = f"{_removal(written.changes)} {view.toast}".strip(), True
    return reply(written, view)


def _removal(changes: list[SheetChange]) -> str:
    """What went, and whatever else that touched."""
    gone = [change.name for change in changes if change.action == "removed"]
    touched = [change.name for change in changes if change.action != "removed"]
    return f"Removed {_listed(gone)}." + (f" That also changed {_listed(touched)}." if touched else "")


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return get_text_list([*names], "and")


@require_safe
@gzip_page
def page(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, head = stamped_hero_or_404(request.user, hero_id)
    plugin = plugin_of(hero)
    context = plugin.editor_context(plugin.as_it_is(hero), EditorState(request.user))
    context |= head_context(hero, request.user, head)
    return render(request, plugin.editor_page, {**context, "whole": True})


@require_safe
def poll(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, head = stamped_hero_or_404(request.user, hero_id)
    plugin, state = plugin_of(hero), _as_it_is(hero)
    if request.headers.get("X-Head-Shown", head) != head:
        context = plugin.editor_context(state, editor_state(request)) | head_context(hero, request.user, head)
        return render(
            request, "characters/editing/with_head.html", {**context, "region": plugin.editor_region}
        )
    stamp = plugin.price_stamp(state)
    repriced = stamp and request.GET.get("priced") != stamp
    if live.already_shows(request, hero.revision) and not repriced:
        return HttpResponse(status=204)
    return reply(state, editor_state(request))


@require_POST
def open_item(request: SignedInRequest, hero_id: int, item: str = "") -> HttpResponse:
    """Stores nothing. It is a POST so as to wait its turn behind the edits before it."""
    view = editor_state(request)
    view.opened = "" if item == view.opened else item
    return reply(_as_it_is(hero_or_404(request.user, hero_id)), view)


@require_POST
def set_one(request: SignedInRequest, hero_id: int, address: str) -> HttpResponse:
    typed, step = request.POST.get("value", ""), _STEPS.get(request.POST.get("step", ""), 0)
    was, between = request.POST.getlist("value-was"), "\n" if "lines" in request.POST else ON_ONE_LINE
    view = editor_state(request)

    def change(draft: CharacterDraft[Any]) -> None:
        plugin = plugin_of(draft.hero)
        stored = plugin.value_at(draft.document, address) if was else None
        if not isinstance(stored, str) or not overtaken(was, typed, stored):
            plugin.set_value(draft, address, Entered(typed, step), view)
            return
        try:
            plugin.set_value(draft, address, Entered(merged(was, typed, stored, between)), view)
        except Refused as refusal:
            raise Refused(f"{_OVERTAKEN}, and the two do not fit together. {refusal}") from None
        view.toast = f"{_OVERTAKEN}. It now has both changes."

    # A refused step leaves nothing typed to correct, so its reason is a toast.
    return write(request, hero_id, view, change, "" if step else address)


@require_POST
def step(request: SignedInRequest, hero_id: int, kind: Kind) -> HttpResponse:
    hero, view = hero_or_404(request.user, hero_id), editor_state(request)
    try:
        written = history.step(hero, request.user, kind, live.request_id(request))
    except Refused as refusal:
        view.toast = str(refusal)
        return reply(_as_it_is(hero), view, 409)
    if written.changes:
        view.toast = f"{'Undone' if kind is Kind.UNDO else 'Redone'}. {written.changes[0].outcome}."
    elif written.hero.revision != hero.revision:
        view.toast = "That has been changed again since, so it stays."
    return reply(written, view)


@require_POST
def tick_flag(request: SignedInRequest, hero_id: int, number: int | None = None) -> HttpResponse:
    hero = flags.tick(hero_or_404(request.user, hero_id).pk, number, request.POST.get("done") == "yes")
    return reply(_as_it_is(hero), editor_state(request))


@require_POST
def dismiss_price_note(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    with transaction.atomic():
        # An edit that changes nothing still records any price change first.
        written = plugin_of(hero).write(hero.pk, request.user, lambda draft: None, Kind.EDIT)
        written.hero.repriced = []
        written.hero.save(update_fields=["repriced"])
    return reply(written, editor_state(request))


@require_POST
def change_portrait(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, view = hero_or_404(request.user, hero_id), editor_state(request)
    upload = request.FILES.get("portrait")
    if not upload and "remove" not in request.POST:
        return reply(_as_it_is(hero), view)
    try:
        image = pictures.re_encoded(upload.read(pictures.MAX_FILE_BYTES + 1)) if upload else b""
    except Unreadable as problem:
        view.control = Controls("hero.portrait", "", str(problem))
        return reply(_as_it_is(hero), view, 422)
    return write(request, hero_id, view, lambda draft: portraits.replace_portrait(draft.hero, image))

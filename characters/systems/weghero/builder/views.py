"""The requests that only WEG HERO's builder makes."""

from copy import copy

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from characters.access.heroes import hero_or_404
from characters.editing.finding import custom_name, found_reply
from characters.editing.state import new_item_id
from characters.editing.views import editor_state, write
from characters.systems.weghero.builder.advice import advice_context
from characters.systems.weghero.builder.finder import Finder
from characters.systems.weghero.builder.recipe_offers import add_recipe
from characters.systems.weghero.linked import choosing
from characters.systems.weghero.plugin import WegHeroCharacters
from characters.systems.weghero.writing import HeroDraft
from rules.engine.core.entered import Entered
from rules.engine.weghero.sheet.edits import adding, arranging
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def find(request: SignedInRequest, hero_id: int) -> HttpResponse:
    state = WegHeroCharacters().as_it_is(hero_or_404(request.user, hero_id))
    query, scope = request.GET.get("q", ""), request.GET.get("scope", "")
    catalogue = state.pricing.catalogue.carrying(state.sheet.hero.entries)
    finder = Finder(state.sheet, catalogue, state.pricing.gms_own, copy(state.pricing.memory))
    return found_reply(request, finder.find(query, scope, editor_state(request).opened))


@require_safe
def advice(request: SignedInRequest, hero_id: int) -> HttpResponse:
    state = WegHeroCharacters().as_it_is(hero_or_404(request.user, hero_id))
    context = advice_context(state.sheet, state.pricing)
    return HttpResponse(render_to_string("characters/weghero/builder/advice.html", context))


@require_POST
def add(request: SignedInRequest, hero_id: int) -> HttpResponse:
    view = editor_state(request)
    key, to, name = (request.POST.get(field, "") for field in ("key", "to", "q"))

    def change(draft: HeroDraft) -> None:
        entry = draft.catalogue.get(key)
        if entry and entry.offered and entry.items:
            add_recipe(draft, entry, to, view)
            return
        draft.document, view.go_to = adding.add(
            draft.document, key, draft.catalogue, new_item_id(), to=to, name=custom_name(name)
        )
        if adding.has_choices(key, draft.catalogue):
            view.opened = view.go_to

    return write(request, hero_id, view, change)


@require_POST
def arrange(request: SignedInRequest, hero_id: int, verb: str, item: str) -> HttpResponse:
    view = editor_state(request)

    def change(draft: HeroDraft) -> None:
        if verb == "remove":
            draft.document = arranging.remove(draft.document, item, draft.catalogue)
            view.toast = choosing.set_free(draft)
        elif verb == "duplicate":
            draft.document, view.opened = arranging.duplicate(draft.document, item, new_item_id)
            view.go_to = view.opened
        elif verb == "link":
            _link(request, draft, item)
        else:
            draft.document = arranging.shift(draft.document, item, -1 if verb == "up" else 1)

    return write(request, hero_id, view, change)


def _link(request: SignedInRequest, draft: HeroDraft, item: str) -> None:
    place = Entered(request.POST.get("place", "0")).count(0)
    if original := request.POST.get("copy"):
        choosing.link_a_copy(draft, item, place, original, request.user)
    elif hero := request.POST.get("take"):
        choosing.link(draft, item, place, hero, request.user, agreed=True)
    else:
        choosing.link_a_new_sheet(draft, item, place, request.user)

"""The list of heroes, and what is done to a hero as a whole."""

from io import BytesIO
from itertools import groupby

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import get_text_list, slugify
from django.views.decorators.http import require_POST, require_safe

from characters.access.heroes import hero_or_404
from characters.heroes import history, placing
from characters.heroes.copies import copy_hero
from characters.heroes.forms import PlacingForm, places_for
from characters.heroes.revisions import Kind
from characters.heroes.rewrites import shown_versions
from characters.importers.preview import LIMITS
from characters.models import Hero, Portrait
from characters.systems import CHARACTER_PLUGINS, plugin_of
from rules.engine.core.refusal import Refused
from weghero_site.accounts.signed_in import SignedInRequest

REVISIONS_A_PAGE = 50
_SHELVES = {
    "": {"archived": False, "binned": False},
    "archive": {"archived": True, "binned": False},
    "bin": {"binned": True},
}


@require_safe
def hero_list(request: SignedInRequest) -> HttpResponse:
    shelf = request.GET.get("shelf", "")
    shelf = shelf if shelf in _SHELVES else ""
    visible = Hero.objects.visible_to(request.user).filter(**_SHELVES[shelf])
    heroes = list(
        visible.select_related("campaign", "owner").order_by("campaign__name", "campaign", "gms_own", "name")
    )
    sheets = {
        pk: sheet
        for key, plugin in CHARACTER_PLUGINS.items()
        for pk, sheet in plugin.sheets_of(hero for hero in heroes if hero.system == key).items()
    }
    groups = [
        (campaign, [(hero, sheets[hero.pk]) for hero in members])
        for campaign, members in groupby(heroes, lambda hero: hero.campaign)
    ]
    return render(
        request, "characters/heroes/list.html", {"groups": groups, "shelf": shelf, "limits": LIMITS}
    )


def new_hero(request: SignedInRequest, form_type: type[PlacingForm], system: str) -> HttpResponse:
    places = places_for(request.user, system)
    form = form_type(request.POST if request.method == "POST" else None, places, request.GET)
    if form.is_valid():
        return redirect(form.save(request.user))
    joining = places.get(f"campaign-{request.GET.get('campaign')}")
    unplaced = request.user.heroes.filter(campaign=None, system=system, archived=False, binned=False)
    context = {"form": form, "joining": joining, "unplaced": unplaced, "page_game": system}
    return render(request, "characters/heroes/new.html", context)


@require_POST
def move(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    if hero.owner_id != request.user.pk:
        raise PermissionDenied("Only a hero’s owner can move it.")
    place = places_for(request.user, hero.system).get(request.POST.get("place", ""))
    if place is None:
        messages.error(request, "You are no longer in that campaign.")
        return redirect(hero)
    if place.campaign:
        written = placing.bring_in(hero, place.campaign, request.user, gms_own=place.gms_own)
    else:
        written = placing.take_out(hero, request.user, place.options)
    for note in plugin_of(hero).move_notes(hero, written.hero):
        messages.info(request, note)
    return redirect(hero)


@require_POST
def copy(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    messages.success(request, f"This is a copy of {hero}.")
    return redirect(copy_hero(hero, request.user))


@require_POST
def shelve(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero, shelf = hero_or_404(request.user, hero_id), request.POST.get("shelf", "")
    linked = placing.kept_with(hero)
    Hero.objects.filter(pk__in=[each.pk for each in (hero, *linked)]).update(
        **_SHELVES.get(shelf, _SHELVES[""])
    )
    if linked:
        messages.info(request, f"{get_text_list([other.name for other in linked], 'and')} went with {hero}.")
    return redirect(hero)


@require_safe
def export(request: SignedInRequest, hero_id: int) -> FileResponse:
    hero = hero_or_404(request.user, hero_id)
    name = slugify(hero.name, allow_unicode=True)[:80] or "hero"
    return FileResponse(BytesIO(plugin_of(hero).exported(hero)), as_attachment=True, filename=f"{name}.json")


@require_safe
def portrait(request: SignedInRequest, hero_id: int) -> HttpResponse:
    picture = get_object_or_404(Portrait, hero=hero_or_404(request.user, hero_id))
    return HttpResponse(bytes(picture.image), content_type=picture.content_type)


@require_safe
def history_page(request: SignedInRequest, hero_id: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    # An empty write records any change of price, so that "Now" has today's total.
    hero = plugin_of(hero).write(hero.pk, request.user, lambda draft: None, Kind.EDIT).hero
    numbers = history.revisions_for(hero, request.user).order_by("-number").values_list("number", flat=True)
    page = Paginator(numbers, REVISIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"hero": hero, "page": page, "versions": shown_versions(hero, set(page))}
    return render(request, "characters/heroes/history.html", context)


@require_POST
def restore(request: SignedInRequest, hero_id: int, number: int) -> HttpResponse:
    hero = hero_or_404(request.user, hero_id)
    revision = get_object_or_404(history.revisions_for(hero, request.user), number=number)
    try:
        if history.restore(revision, request.user).changes:
            messages.success(request, f"Restored version {number}. Undo takes that back.")
    except Refused as refusal:
        messages.error(request, f"Version {number} was not restored. {refusal}")
    return redirect(hero)

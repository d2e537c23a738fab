"""Pages that differ wholly from one game system to the next. A system without such a page gets a 404."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from django.http import Http404, HttpResponse

from characters.models import Campaign, Hero
from characters.systems import CHARACTER_PLUGINS, usual_plugin
from characters.systems.base import AnyCharacterPlugin
from weghero_site.accounts.signed_in import SignedInRequest

Page = Callable[..., HttpResponse]


def declared_by(plugin: AnyCharacterPlugin, name: str, default: Any) -> Any:
    """A name in the game's URL module. Its views use the registry, so it is loaded late."""
    return getattr(import_module(plugin.urls), name, default) if plugin.urls else default


def per_hero(**pages: Page) -> Page:
    return _choosing(_system_of_hero, pages.get)


def per_campaign(**pages: Page) -> Page:
    return _choosing(_system_of_campaign, pages.get)


def hero_page_of_game(name: str) -> Page:
    return _choosing(_system_of_hero, partial(_page_of_game, name))


def campaign_page_of_game(name: str) -> Page:
    return _choosing(_system_of_campaign, partial(_page_of_game, name))


def new_page_of_game(name: str) -> Page:
    return _choosing(_system_asked_for, partial(_page_of_game, name))


def _choosing(system_of: Callable[..., str | None], page_of: Callable[[str], Page | None]) -> Page:
    """Each page checks access for itself."""

    def page(request: SignedInRequest, **arguments: Any) -> HttpResponse:
        if (system := system_of(request, **arguments)) and (chosen := page_of(system)):
            return chosen(request, **arguments)
        raise Http404

    return page


def _page_of_game(name: str, system: str) -> Page | None:
    pages: dict[str, Page] = declared_by(CHARACTER_PLUGINS[system], "PAGES", {})
    return pages.get(name)


def _system_of_hero(request: SignedInRequest, hero_id: int, **rest: Any) -> str | None:
    return Hero.objects.filter(pk=str(hero_id)).values_list("system", flat=True).first()


def _system_of_campaign(request: SignedInRequest, campaign_id: int, **rest: Any) -> str | None:
    return Campaign.objects.filter(pk=str(campaign_id)).values_list("system", flat=True).first()


def _system_asked_for(request: SignedInRequest) -> str:
    """The system for something new: the one that the address or its campaign names, or else the usual."""
    seats = request.user.memberships.values_list("campaign_id", "campaign__system")
    named = {str(pk): system for pk, system in seats}.get(request.GET.get("campaign", ""))
    asked = request.POST.get("system") or named or request.GET.get("system", "")
    return asked if asked in CHARACTER_PLUGINS else usual_plugin(request.user).key

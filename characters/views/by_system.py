"""Pages that differ wholly from one game system to the next. A system without such a page gets a 404."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse

from characters.models import Campaign, Hero
from characters.systems import CHARACTER_PLUGINS, usual_plugin
from weghero_site.accounts.signed_in import SignedInRequest

Page = Callable[..., HttpResponse]


def _by(system_of: Callable[..., str | None], pages: dict[str, Page]) -> Page:
    """Each page checks access for itself."""

    def page(request: SignedInRequest, **arguments: Any) -> HttpResponse:
        if chosen := pages.get(system_of(request, **arguments) or ""):
            return chosen(request, **arguments)
        raise Http404

    return page


def _played_by(model: type[Hero] | type[Campaign], pk: object) -> str | None:
    return model.objects.filter(pk=str(pk)).values_list("system", flat=True).first()


def per_hero(**pages: Page) -> Page:
    return _by(lambda request, hero_id, **rest: _played_by(Hero, hero_id), pages)


def per_campaign(**pages: Page) -> Page:
    return _by(lambda request, campaign_id, **rest: _played_by(Campaign, campaign_id), pages)


def as_asked(**pages: Page) -> Page:
    """For making something new: in the system that the address or its campaign names, or else the usual."""

    def system_of(request: SignedInRequest) -> str:
        seats = request.user.memberships.values_list("campaign_id", "campaign__system")
        named = {str(pk): system for pk, system in seats}.get(request.GET.get("campaign", ""))
        asked = request.POST.get("system") or named or request.GET.get("system", "")
        return asked if asked in CHARACTER_PLUGINS else usual_plugin(request.user).key

    return _by(system_of, pages)

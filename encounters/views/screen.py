"""The shared screen: a read-only view of a campaign's fight or log for a TV, by a link of the GM's."""

import zlib
from math import ceil

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters.access.campaigns import membership_or_404
from encounters.board.drawing import board_drawing
from encounters.campaign_log.page import screen_values
from encounters.listing import latest_played
from encounters.models import CampaignLog, Encounter, Screen
from encounters.scenes.pictures import picture_url
from encounters.storage.reading import entries_of, fight_of, pause_of
from encounters.storage.seats import TABLE, shown_revision
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.comic import comic_panel, last_result
from encounters.tracker.faces import faces_of
from encounters.tracker.log import blocks, deeds_in
from encounters.tracker.long_entries import shortened
from encounters.tracker.order import order_rows
from rules.engine.fight.seat import ONLOOKER
from rules.engine.fight.sight import see
from weghero_site.accounts.signed_in import SignedInRequest
from weghero_site.common.errors import error_page
from weghero_site.common.lan import link_for_others, reachable_by_others
from weghero_site.common.live import already_shows

LOOK_BACK = 30  # entries, in search of the last deeds among the declarations
OTHER_DEEDS = 2
PLACES_IN_COLUMNS = (14, 44, 90)  # the most that the order shows in one column, two and three


def link(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    screens = Screen.objects.filter(campaign=campaign)
    if request.method == "POST":
        with transaction.atomic():
            if "revoke" in request.POST:
                screens.delete()
            else:
                screens.get_or_create(campaign=campaign)
        return redirect("encounters:screen_link", campaign.pk)
    screen = screens.first()
    address = link_for_others(request, screen.get_absolute_url()) if screen else ""
    context = {
        "campaign": campaign,
        "screen": screen,
        "link": address,
        "reachable": address and reachable_by_others(address),
    }
    return render(request, "encounters/table/screen_link.html", context)


@login_not_required
@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    polled = "HX-Request" in request.headers
    found = Screen.objects.filter(token=token).select_related("campaign__log").first()
    if not found:
        if polled:
            return HttpResponseClientRefresh()  # so that the fight does not stay on the TV
        return error_page(request, 404, "This screen is closed", "Ask the GM for a new link.")
    started = latest_played(found.campaign.encounters.all())
    pk, views, handovers = started.values_list("pk", "views", "handovers").first() or (0, "", 0)
    log = getattr(found.campaign, "log", None) or CampaignLog()
    revision = zlib.crc32(repr((pk, shown_revision(views, handovers, TABLE), log.open_revision)).encode())
    if already_shows(request, revision):
        return HttpResponse(status=204)
    context: dict[str, object] = {"screen": found, "revision": revision}
    encounter = started.first()
    if not encounter or encounter.shelf or (encounter.phase == Encounter.Phase.OVER and log.has_news):
        context |= screen_values(found)
    else:
        context |= _shown(encounter, token)
    return render(request, f"encounters/table/{'screen_region' if polled else 'screen'}.html", context)


def _shown(encounter: Encounter, token: str) -> dict[str, object]:
    system, fight = TRACKER_PLUGINS[encounter.system].engine, fight_of(encounter)
    entries = entries_of(encounter, ONLOOKER, LOOK_BACK)
    if pause := pause_of(encounter):
        entries.append(pause.so_far)
    sight = see(system, fight, ONLOOKER, entries)
    faces, places = faces_of(encounter, sight, token), order_rows(sight)
    log = blocks(sight.log, faces=faces)
    deeds = deeds_in(log)
    lately = [block for block in log if block.kind in ("said", "deed")][:OTHER_DEEDS]
    said = [block.lines[0] for block in lately if block.kind == "said"]
    told = last_result(deeds)
    others = [deed for place, deed in enumerate(deeds) if place != told]
    picture = picture_url(encounter.pk, fight.board.picture if fight.board else "", token)
    columns = 1 + sum(len(places) > most for most in PLACES_IN_COLUMNS)
    return {
        "name": encounter.name,
        "sight": sight,
        "faces": faces,
        "board": board_drawing(sight.scene, sight.rows, system.board, faces, picture=picture),
        "up": next((row for row in sight.rows if row.up), None),
        "next": next((row for row in sight.rows if row.next), None),
        "deeds": [shortened(deed) for deed in others[: OTHER_DEEDS - len(said)]],
        "said": said,
        "comic": comic_panel(system, fight, sight, deeds[told:], faces) if deeds else None,
        "places": places,
        "columns": columns,
        "rows": ceil(len(places) / columns) or 1,
    }

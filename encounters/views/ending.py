"""After a fight: its summary, the wounds that last, and its log as text."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from characters.access.campaigns import membership_or_404
from encounters.access import Visitor, encounter_or_404
from encounters.adventure.running import current, staged_in
from encounters.adventure.script import billing_of
from encounters.cast import carrying
from encounters.models import Carried
from encounters.storage.reading import entries_of, fight_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.transcript import transcript
from rules.engine.fight.sight import see
from rules.engine.fight.summary import summarize
from weghero_site.accounts.signed_in import SignedInRequest


@require_safe
def summary(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, visitor = encounter_or_404(request.user, encounter_id)
    fight = fight_of(encounter)
    if not fight.over:
        return redirect(encounter)
    system, seat = TRACKER_PLUGINS[encounter.system].engine, visitor.seat
    context = {
        "encounter": encounter,
        "lasting_harm": TRACKER_PLUGINS[encounter.system].lasting_harm,
        "is_gm": visitor.gm,
        "summary": summarize(system, fight, seat, entries_of(encounter, seat)),
    }
    if visitor.gm:
        context["award"] = TRACKER_PLUGINS[encounter.system].award(encounter)
        now = current(staged_in(encounter.campaign)) if encounter.scripted else None
        context["billing"] = billing_of(encounter) if now and now.encounter == encounter else None
        carried = dict(
            Carried.objects.filter(campaign=encounter.campaign).in_force().values_list("hero", "words")
        )
        party = [(each, carried.get(each.hero.pk, "")) for each in carrying.aftermath(encounter, fight)]
        context["hurt"] = [(each, carries) for each, carries in party if each.words or carries]
    return render(request, "encounters/table/summary.html", context)


@require_POST
def carry_wounds(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, gm = encounter_or_404(request.user, encounter_id, as_gm=True)
    fight = fight_of(encounter)
    if fight.over:
        party = carrying.aftermath(encounter, fight)
        if "carry" in request.POST:
            carrying.carry(encounter.campaign, party, gm)
            messages.success(
                request, f"These {TRACKER_PLUGINS[encounter.system].lasting_harm} carry to the next fight."
            )
        else:
            carrying.carry(encounter.campaign, [each.healed() for each in party], gm)
            messages.success(request, "They start the next fight unhurt.")
    return redirect("encounters:summary", encounter.pk)


@require_POST
def heal(request: SignedInRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    campaign = membership_or_404(request.user, campaign_id, as_gm=True).campaign
    carrying.heal(campaign, list(campaign.heroes.filter(pk=hero_id)), Visitor(request.user, gm=True))
    return redirect(campaign)


@require_safe
def export_log(request: SignedInRequest, encounter_id: int) -> HttpResponse:
    encounter, visitor = encounter_or_404(request.user, encounter_id)
    system, seat = TRACKER_PLUGINS[encounter.system].engine, visitor.seat
    sight = see(system, fight_of(encounter), seat, entries_of(encounter, seat))
    name = f"{slugify(encounter.name, allow_unicode=True) or 'encounter'}.txt"
    return HttpResponse(
        transcript(encounter.name, sight.log),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )

"""The pages that only MEGS characters and campaigns have."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.access.campaigns import membership_or_404
from characters.access.heroes import hero_in_campaign
from characters.campaigns.ruling_forms import KeeperForm
from characters.editing.state import new_item_id
from characters.editing.views import editor_state, write
from characters.heroes.revisions import CharacterDraft
from characters.systems import plugin_of
from characters.systems.megs.forms import OptionsForm
from rules.engine.core.refusal import ItemGone
from rules.engine.megs.sheet import edits
from rules.engine.megs.sheet.block import StatBlock
from weghero_site.accounts.signed_in import SignedInRequest


def options_page(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    posted = request.method == "POST"
    membership = membership_or_404(request.user, campaign_id, as_gm=posted)
    campaign = membership.campaign
    form = OptionsForm(
        request.POST if posted else None, campaign.name, plugin_of(campaign).options_of(campaign)
    )
    if form.is_valid():
        campaign.name = form.cleaned_data["name"]
        campaign.set_options(form.options())
        campaign.save(update_fields=["name", "options"])
        messages.success(request, "The options are changed.")
        return redirect("characters:campaign_options", campaign.pk)
    context = {
        "membership": membership,
        "campaign": campaign,
        "form": form,
        "words": form.in_words(),
        "rule": "megs-options",
    }
    return render(
        request, f"characters/campaigns/{'options' if membership.is_gm else 'options_read'}.html", context
    )


@require_safe
def keeper_page(request: SignedInRequest, hero_id: int) -> HttpResponse:
    """The GM's page for a character. With no prices to review, it shows only whose it is."""
    hero, membership = hero_in_campaign(request.user, hero_id, as_gm=True)
    return render(
        request, "characters/megs/keeper.html", {"hero": hero, "form": KeeperForm(None, hero, membership)}
    )


@require_POST
def add(request: SignedInRequest, hero_id: int) -> HttpResponse:
    view = editor_state(request)
    key, holder = request.POST.get("key", ""), request.POST.get("to", "")

    def change(draft: CharacterDraft[StatBlock]) -> None:
        view.opened = view.go_to = new_item_id()
        draft.document = edits.put_to_use(draft.document, key, holder, view.opened)

    return write(request, hero_id, view, change)


@require_POST
def arrange(request: SignedInRequest, hero_id: int, verb: str, item: str) -> HttpResponse:
    def change(draft: CharacterDraft[StatBlock]) -> None:
        if verb == "remove":
            draft.document = edits.remove(draft.document, item)
        elif verb in ("up", "down"):
            draft.document = edits.shift(draft.document, item, -1 if verb == "up" else 1)
        else:
            raise ItemGone

    return write(request, hero_id, editor_state(request), change)

"""What only the GM may change on a sheet: experience and waivers."""

from collections.abc import Collection

from characters.heroes.revisions import Kind
from characters.models import Award, Campaign, Hero
from characters.systems.weghero.campaigns import ledger
from characters.systems.weghero.writing import HeroDraft, write_hero
from rules.engine.core.limits import MAX_POINTS
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.options import Waiver
from weghero_site.accounts.models import User
from weghero_site.common.transactions import wide_change


@wide_change()
def award(
    campaign: Campaign, heroes: Collection[Hero], points: int, note: str, *, by: User, request_id: str
) -> None:
    """Gives experience to all of the heroes or to none, and once however often the request comes."""
    given, new = campaign.awards.get_or_create(
        request_id=request_id, defaults={"points": points, "note": note}
    )
    if new:
        given.heroes.set(heroes, through_defaults={"points": points})
        _show_on_sheets(given, by)


@wide_change()
def take_back(given: Award, by: User) -> bool:
    """Returns whether it still stood."""
    if stood := Award.objects.filter(pk=given.pk, taken_back=False).update(taken_back=True):
        _show_on_sheets(given, by)
    return bool(stood)


def set_waiver(hero: Hero, waiver: Waiver, waived: bool, *, by: User, request_id: str = "") -> None:
    def change(draft: HeroDraft) -> None:
        if waived:
            hero.waived_caps.get_or_create(campaign=hero.campaign, waiver=waiver)
        else:
            hero.waived_caps.filter(campaign=hero.campaign, waiver=waiver).delete()

    write_hero(hero.pk, by, change, kind=Kind.RULING, request_id=request_id)


def _show_on_sheets(given: Award, by: User) -> None:
    def change(draft: HeroDraft) -> None:
        if ledger.experience_of(draft.hero) > MAX_POINTS:
            raise Refused(f"That would take {draft.hero} past {MAX_POINTS:,} experience.", "points")

    for hero in given.heroes.filter(campaign_id=given.campaign_id).order_by("pk"):
        write_hero(hero.pk, by, change, kind=Kind.RULING)

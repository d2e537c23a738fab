"""What only the GM may change on a sheet: experience and waivers."""

from collections.abc import Collection

from msgspec.structs import replace

from characters.heroes.revisions import Kind
from characters.models import Award, Campaign, Hero
from characters.weghero.writing import Draft, write_hero
from rules.engine.refusal import Refused
from rules.engine.sheet.options import MAX_POINTS, WAIVERS, Waiver
from weghero_site.accounts.models import User
from weghero_site.transactions import wide_change


@wide_change()
def award(
    campaign: Campaign, heroes: Collection[Hero], points: int, note: str, *, by: User, request_id: str
) -> None:
    """To all of the heroes or to none, and once however often the request comes."""
    given, new = campaign.awards.get_or_create(
        request_id=request_id, defaults={"points": points, "note": note}
    )
    if new:
        given.heroes.set(heroes, through_defaults={"points": points})
        _add_experience(given, points, by)


@wide_change()
def take_back(given: Award, by: User) -> None:
    if Award.objects.filter(pk=given.pk, taken_back=False).update(taken_back=True):
        _add_experience(given, -given.points, by)


def set_waiver(hero: Hero, waiver: Waiver, waived: bool, *, by: User, request_id: str = "") -> None:
    def change(draft: Draft) -> None:
        chosen = {*draft.document.waivers, waiver} if waived else set(draft.document.waivers) - {waiver}
        draft.document = replace(draft.document, waivers=tuple(each for each in WAIVERS if each in chosen))

    write_hero(hero.pk, by, change, kind=Kind.RULING, request_id=request_id)


def _add_experience(given: Award, points: int, by: User) -> None:
    def change(draft: Draft) -> None:
        experience = max(0, draft.document.experience + points)
        if experience > MAX_POINTS:
            raise Refused(f"That would take {draft.hero} past {MAX_POINTS:,} experience.", "points")
        draft.document = replace(draft.document, experience=experience)

    for hero in given.heroes.filter(campaign_id=given.campaign_id).order_by("pk"):
        write_hero(hero.pk, by, change, kind=Kind.RULING)

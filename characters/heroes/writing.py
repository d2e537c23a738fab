"""The only code that stores a hero's document: one transaction, one lock, one revision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from characters.access.heroes import runs
from characters.heroes.sheets import Terms, terms_of
from characters.models import Campaign, Hero, Revision
from rules.engine.refusal import Refused
from rules.engine.sheet.catalogue import Catalogue
from rules.engine.sheet.edits.difference import Change, Detail, differences, prices_of, repricings
from rules.engine.sheet.hero import Hero as HeroFile
from rules.engine.sheet.hero import with_ids
from rules.engine.sheet.herofile import dump_hero
from rules.engine.sheet.options import PRESETS, Options
from rules.engine.sheet.sheet import Sheet
from rules.store import current_catalogue
from weghero_site.accounts.models import User

UNDO_DEPTH = 500
Kind = Revision.Kind


@dataclass(slots=True)
class Draft:
    """What a change works on while the row is locked. It sets `document`, or the row's other fields."""

    hero: Hero
    document: HeroFile
    catalogue: Catalogue


@dataclass(frozen=True, slots=True)
class Written:
    hero: Hero
    sheet: Sheet
    terms: Terms
    changes: list[Change]  # none after a retry, or an edit that altered nothing


@transaction.atomic
def create_hero(
    owner: User,
    document: HeroFile,
    campaign: Campaign | None = None,
    *,
    preset: Options | None = None,
    gms_own: bool = False,
    by: User | None = None,
) -> Hero:
    """Stores a checked document. Only a GM (`by`, or else the owner) brings experience into a campaign."""
    author = by or owner
    options = preset or document.campaign or PRESETS[250]
    document = with_ids(replace(document, campaign=None))
    if campaign and (document.experience or document.waivers) and not runs(author, campaign.pk):
        document = replace(document, experience=0, waivers=())
    hero = Hero.objects.create(
        owner=owner, campaign=campaign, document={}, preset=msgspec.to_builtins(options), gms_own=gms_own
    )
    _record(hero, terms_of(hero, document).appraise(document), Kind.CREATED, author, [])
    return hero


@transaction.atomic
def write_hero(
    hero_id: int,
    author: User,
    change: Callable[[Draft], None],
    *,
    kind: Kind = Kind.EDIT,
    request_id: str = "",
    notes: Sequence[Change] = (),
) -> Written:
    """Applies `change` to the hero as it is now. The caller has checked access. `Refused` stores nothing.

    `notes` go into the history even if the document stays the same.
    """
    hero = Hero.objects.select_for_update(of=["self"]).select_related("campaign").get(pk=hero_id)
    document, catalogue = hero.read(), current_catalogue(hero.campaign_id)
    terms = terms_of(hero, document, catalogue=catalogue)
    before = terms.appraise(document)
    if request_id and hero.revisions.filter(request_id=request_id).exists():
        return Written(hero, before, terms, [])
    # So that an edit is never blamed for what the catalogue, the options or a linked sheet did.
    if moved := repricings(hero.prices, before):
        hero.repriced = [*hero.repriced, *msgspec.to_builtins(moved)]
        _record(hero, before, Kind.REPRICED, None, moved)

    place = _place(hero) if kind is Kind.MOVED else {}
    draft = Draft(hero, document, catalogue.carrying(document.entries))
    change(draft)
    edited = _checked(draft.document)
    if hero.campaign_id and kind not in (Kind.RULING, Kind.MOVED):
        edited = replace(edited, experience=document.experience, waivers=document.waivers)
    if edited == document and not notes and kind in (Kind.EDIT, Kind.RESTORE, Kind.RULING):
        return Written(hero, before, terms, [])

    terms = terms_of(hero, edited, catalogue=None if place else catalogue)
    after = terms.appraise(edited)
    changes = [
        Change("changed", "", name, (Detail("", was, now),))
        for name, now in (_place(hero) if place else {}).items()
        if (was := place[name]) != now
    ]
    changes += [*notes, *differences(before, after)]
    if kind in (Kind.EDIT, Kind.RESTORE):
        done = hero.undo_stacks.get(str(author.pk), {}).get("undo", [])
        hero.undo_stacks[str(author.pk)] = {"undo": [*done, hero.revision + 1][-UNDO_DEPTH:], "redo": []}
    _record(hero, after, kind, author, changes, request_id)
    return Written(hero, after, terms, changes)


def _checked(document: HeroFile) -> HeroFile:
    """Read back as it will be from the store, so that nothing is kept that could not be opened."""
    try:
        return with_ids(msgspec.json.decode(msgspec.json.encode(document), type=HeroFile))
    except msgspec.ValidationError as problem:
        raise Refused(f"A sheet cannot hold that. {problem}") from None


def _place(hero: Hero) -> dict[str, str]:
    return {
        "Campaign": hero.campaign.name if hero.campaign else f"none ({hero.read_options().points} points)",
        "Owner": str(hero.owner),
        "Kind": "the GM’s own" if hero.gms_own else "a player’s hero",
    }


def _record(
    hero: Hero, sheet: Sheet, kind: Kind, author: User | None, changes: list[Change], request_id: str = ""
) -> None:
    hero.document, hero.name, hero.prices = dump_hero(sheet.hero), sheet.name, prices_of(sheet)
    hero.revision += 1
    hero.updated = timezone.now()
    hero.save(force_update=True)
    Revision.objects.create(
        hero=hero,
        number=hero.revision,
        kind=kind,
        author=author,
        request_id=request_id,
        made=hero.updated,
        document=hero.document,
        changes=msgspec.to_builtins(changes),
        total=sheet.total,
        prices=hero.prices,
    )

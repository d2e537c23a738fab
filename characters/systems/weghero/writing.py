"""The only code that stores a WEG HERO sheet, priced before and after each change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec
from django.db import transaction
from msgspec.structs import replace

from characters.campaigns import ledger
from characters.heroes import revisions
from characters.heroes.revisions import CharacterDraft, Kind, SavedCharacter
from characters.models import Campaign, Hero
from characters.systems.weghero.bodies import links_in
from characters.systems.weghero.sheets import PricingContext, terms_of
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.edits.difference import differences, prices_of, repricings
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.hero import with_ids
from rules.engine.weghero.sheet.herofile import dump_hero
from rules.engine.weghero.sheet.options import PRESETS, Options
from rules.engine.weghero.sheet.sheet import Sheet
from rules.systems.weghero.store import current_catalogue
from weghero_site.accounts.models import User


@dataclass
class HeroDraft(CharacterDraft[HeroFile]):
    catalogue: Catalogue


@dataclass(frozen=True)
class SavedHero(SavedCharacter):
    sheet: Sheet
    terms: PricingContext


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
    hero = Hero.objects.create(
        owner=owner, campaign=campaign, document={}, preset=msgspec.to_builtins(options), gms_own=gms_own
    )
    document = ledger.arriving(hero, document, author)
    _record(hero, terms_of(hero, document).appraise(document), Kind.CREATED, author, [])
    return hero


@transaction.atomic
def write_hero(
    hero_id: int,
    author: User,
    change: Callable[[HeroDraft], None],
    *,
    kind: Kind = Kind.EDIT,
    request_id: str = "",
    notes: Sequence[SheetChange] = (),
) -> SavedHero:
    """Applies `change` to the hero as it is now. The caller has checked access. `Refused` stores nothing.

    `notes` go into the history even if the document stays the same.
    """
    hero = revisions.locked(hero_id)
    document, catalogue = hero.read(), current_catalogue(hero.campaign_id)
    terms = terms_of(hero, document, catalogue=catalogue)
    before = terms.appraise(document)
    if revisions.is_retry(hero, request_id):
        return SavedHero(hero, [], before, terms)
    # So that an edit is never blamed for what the catalogue, the options or a linked sheet did.
    if moved := repricings(hero.prices, before):
        hero.repriced = [*hero.repriced, *msgspec.to_builtins(moved)]
        _record(hero, before, Kind.REPRICED, None, moved)

    place = _place(hero) if kind is Kind.MOVED else {}
    draft = HeroDraft(hero, document, catalogue.carrying(document.entries))
    portrait, campaign_id = hero.portrait_tag, hero.campaign_id
    change(draft)
    notes = [*notes, *revisions.portrait_changes(portrait, hero)]
    edited = with_ids(revisions.read_back(draft.document))
    if hero.campaign_id != campaign_id:
        edited = ledger.arriving(hero, edited, author)
    elif kind is not Kind.EDIT or (edited.experience, edited.waivers) != (
        document.experience,
        document.waivers,
    ):
        edited = ledger.applied(hero, edited)  # an ordinary edit moves neither, so it is spared the queries
    if revisions.needs_no_revision(kind, altered=edited != document or bool(notes)):
        return SavedHero(hero, [], before, terms)

    if place or links_in([edited]) != links_in([document]):
        terms = terms_of(hero, edited, catalogue=None if place else catalogue)
    after = terms.appraise(edited)
    changes = [*(revisions.moves(place, _place(hero)) if place else ()), *notes, *differences(before, after)]
    _record(hero, after, kind, author, changes, request_id)
    return SavedHero(hero, changes, after, terms)


@transaction.atomic
def dismiss_price_note(hero: Hero, user: User) -> SavedHero:
    written = write_hero(hero.pk, user, lambda draft: None)  # which records any price change first
    written.hero.repriced = []
    written.hero.save(update_fields=["repriced"])
    return written


def _place(hero: Hero) -> dict[str, str]:
    return revisions.place_of(hero, f"none ({hero.read_options().points} points)")


def _record(
    hero: Hero,
    sheet: Sheet,
    kind: Kind,
    author: User | None,
    changes: list[SheetChange],
    request_id: str = "",
) -> None:
    hero.prices = prices_of(sheet)
    revisions.record(hero, dump_hero(sheet.hero), kind, author, changes, request_id, sheet.total)

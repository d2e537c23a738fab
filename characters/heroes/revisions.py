"""A character's draft, its lock, and the revision that records a change."""

import logging
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from django.db.models import QuerySet, Subquery
from django.utils import timezone

from characters.deltas import BadDelta, WholeCopy
from characters.models import Campaign, Hero, Revision
from characters.models.revision import RevisionContent
from rules.engine.core.refusal import Refused
from rules.engine.core.sheet_changes import ChangeDetail, SheetChange
from weghero_site.accounts.models import User
from weghero_site.common.prepared import prepared, prepared_models, store

UNDO_DEPTH = 500
_DEAREST_KEPT = 2_000_000_000  # a sheet can cost more than PostgreSQL's whole-number column holds
# All that a change can alter in the row, unless it is a move.
_EDITED = ("document", "name", "revision", "updated", "prices", "repriced", "undo_stacks", "portrait_tag")
Kind = Revision.Kind
DocumentT = TypeVar("DocumentT")
logger = logging.getLogger(__name__)


@dataclass
class CharacterDraft(Generic[DocumentT]):
    """What a change works on while the row is locked. Only a move sets the row's place or owner."""

    hero: Hero
    document: DocumentT


@dataclass(frozen=True)
class SavedCharacter:
    hero: Hero
    changes: list[SheetChange]  # none after a retry, or an edit that altered nothing


def locked(hero_id: int) -> Hero:
    """Locks the row. It joins no campaign, since after a wait PostgreSQL would join a stale one."""
    for hero in _locked(hero_id):
        for campaign in _campaign(hero.campaign_id) if hero.campaign_id else ():
            hero.campaign = campaign
        return hero
    raise Hero.DoesNotExist


@prepared_models
def _locked(hero_id: int) -> QuerySet[Hero]:
    return Hero.objects.select_for_update(no_key=True).filter(pk=hero_id).order_by()


@prepared_models
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id).order_by()


def is_retry(hero: Hero, request_id: str) -> bool:
    return bool(request_id and _made_by_request(hero.pk, request_id))


@prepared
def _made_by_request(hero_id: int, request_id: str) -> QuerySet[Any, Any]:
    return Revision.objects.filter(hero=hero_id, request_id=request_id).order_by().values_list("pk")[:1]


def _whole_copy(hero: Hero) -> WholeCopy:
    """The base of its latest revision. Past a damaged one, the history starts afresh from a new copy."""
    for number, stored in _base_of(hero.pk, hero.revision):
        try:
            return WholeCopy(number, bytes(stored))
        except BadDelta:
            logger.error("Version %s of hero %s is damaged in the database.", number, hero.pk)
    return WholeCopy()


@prepared
def _base_of(hero_id: int, number: int) -> QuerySet[Any, Any]:
    history = Revision.objects.filter(hero=hero_id)
    base = Subquery(history.filter(number=number).values("base"))
    return history.filter(number=base).values_list("number", "stored")


def read_back(document: DocumentT) -> DocumentT:
    """The document as it will load again, so that nothing is kept that could not be opened."""
    try:
        return msgspec.json.decode(msgspec.json.encode(document), type=type(document))
    except msgspec.ValidationError as problem:
        raise Refused(f"A sheet cannot hold that. {problem}") from None


def place_of(hero: Hero, without_campaign: str = "none") -> dict[str, str]:
    return {
        "Campaign": hero.campaign.name if hero.campaign else without_campaign,
        "Owner": str(hero.owner),
        "Kind": "the GM’s own" if hero.gms_own else "a player’s hero",
    }


def moves(was: dict[str, str], now: dict[str, str]) -> list[SheetChange]:
    return [
        SheetChange("changed", "", name, (ChangeDetail("", was[name], now[name]),))
        for name in was
        if was[name] != now[name]
    ]


def portrait_changes(was: str, hero: Hero) -> list[SheetChange]:
    """`was` is its portrait's tag before the change."""
    if was == hero.portrait_tag:
        return []
    if was and hero.portrait_tag:
        return [SheetChange("changed", "hero:portrait", "Portrait", (ChangeDetail("", "", "a new picture"),))]
    return [SheetChange("removed" if was else "added", "hero:portrait", "the portrait")]


def record(
    hero: Hero,
    document: Any,
    kind: Kind,
    author: User | None,
    changes: list[SheetChange],
    request_id: str = "",
    total: int = 0,
) -> None:
    whole, text = _whole_copy(hero), msgspec.Raw(msgspec.json.encode(document))
    hero.document, hero.name = text, document.name
    hero.revision += 1
    hero.updated = timezone.now()
    if author and kind in (Kind.EDIT, Kind.RESTORE):
        done = hero.undo_stacks.get(str(author.pk), {}).get("undo", [])
        hero.undo_stacks[str(author.pk)] = {"undo": [*done, hero.revision][-UNDO_DEPTH:], "redo": []}
    store(hero, fields=() if kind is Kind.MOVED else _EDITED)
    stored = whole.store(hero.revision, msgspec.json.encode(RevisionContent(text, hero.prices)))
    revision = Revision(
        hero=hero,
        number=hero.revision,
        kind=kind,
        author=author,
        request_id=request_id,
        made=hero.updated,
        portrait_tag=hero.portrait_tag,
        changes=msgspec.to_builtins(changes),
        total=min(total, _DEAREST_KEPT),
        base=whole.number,
        stored=stored,
    )
    store(revision)

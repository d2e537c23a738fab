"""A new campaign from a campaign file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from operator import attrgetter
from typing import IO

import msgspec
from django.db import DatabaseError, transaction

from characters.campaigns.seats import start_campaign, unused_name
from characters.models import Campaign
from characters.models.hero import new_reference
from characters.packing.shapes import TooLarge, in_the_past, renamer
from characters.packing.streams import Rows
from characters.packing.unpacking import check_sizes, checked_character, store_awards, store_character
from characters.systems import CHARACTER_PLUGINS
from encounters.access import Visitor
from encounters.campaign_file import aftermath
from encounters.campaign_file.fights import checked_encounter, store_encounter
from encounters.campaign_file.log import CheckedLog, PackedLogEntry
from encounters.campaign_file.notebook import checked_notebook, store_notebook
from encounters.campaign_file.opening import opened
from encounters.campaign_file.shapes import CampaignFile
from encounters.campaign_log.writing import MAX_LOG_ENTRIES
from encounters.models.encounter import next_recency
from encounters.scenes import pictures
from encounters.tracker.import_checks import require
from rules.engine.core.refusal import Unreadable
from weghero_site.accounts.models import User
from weghero_site.common.spool import Spool


@dataclass(frozen=True, slots=True)
class ImportedCampaign:
    campaign: Campaign
    players: list[tuple[str, str]]  # each hero that waits to be handed back, and who played it
    listed: list[str]  # the home-made entries that the catalogue now offers it
    unlisted: list[str]  # and those that it does not


def import_campaign(data: bytes | IO[bytes], user: User) -> ImportedCampaign:
    """A new campaign with `user` as its GM. `Unreadable` names the cause, and stores nothing."""
    file = opened(BytesIO(data) if isinstance(data, bytes) else data)
    try:
        check_sizes(file.characters)
    except TooLarge as problem:
        raise Unreadable(f"The file is too large. The most is {problem.limit}.") from None
    with closing(Spool()) as spool:
        return _imported(file, user, spool)


def _imported(file: CampaignFile, user: User, spool: Spool) -> ImportedCampaign:
    rename, gm = renamer(new_reference), Visitor(user, gm=True)
    require(
        file.system in CHARACTER_PLUGINS,
        f'It plays "{file.system}", which this release does not. Update WEG HERO.',
    )
    plugin, unsaved = CHARACTER_PLUGINS[file.system], Campaign(name=file.name, system=file.system)
    with _reading("the options"):
        options = msgspec.json.decode(file.options, type=plugin.options_type)
        unsaved.set_options(options)
    with _reading("the home-made entries"):
        entries = plugin.arriving_entries(file.characters, file.entries, user)
    characters, encounters = {}, []
    for number, character in enumerate(entries.characters, 1):
        with _reading(f"character {number}"):
            require(character.key not in characters, "It has the key of an earlier one.")
            characters[character.key] = checked_character(character, plugin, options, rename, user, spool)
    with _reading("the carried wounds"):
        aftermath.check_names(file.wounds, characters, len(file.encounters))
        wounds = [aftermath.checked_wounds(each, file.system) for each in file.wounds]
    with _reading("the payments"):
        aftermath.check_names(file.payments or (), characters, len(file.encounters))
    with _reading("the maps"):
        maps = pictures.checked({each.key: each.image for each in file.pictures})
    for encounter in file.encounters:
        with _reading(f"the encounter “{encounter.name}”"):
            encounters.append(checked_encounter(encounter, unsaved, gm, rename, spool))
    fights = [each.encounter for each in encounters]
    with _reading("the log"):
        log, said = CheckedLog(fights, spool), Rows(file.log, PackedLogEntry, "log")
        require(len(said) <= MAX_LOG_ENTRIES, f"It has more than {MAX_LOG_ENTRIES:,} entries.")
    for place in range(len(said)):
        with _reading(f"entry {place + 1} of the log"):
            log.add(said[place], rename)
    with _reading("the notes"):
        notebook = checked_notebook(file.notebook, len(fights), log.handouts)

    with transaction.atomic():
        campaign = start_campaign(user, unused_name(user, file.name), options, file.system)
        campaign.created = in_the_past(file.created)
        campaign.save(update_fields=["created"])
        entries.store(campaign)
        campaign.board_pictures.add(*maps, bulk=False)
        heroes = {key: store_character(each, campaign, user, spool) for key, each in characters.items()}
        store_awards(file.awards, campaign, heroes)
        as_played = sorted((each.encounter for each in encounters), key=attrgetter("recency", "played"))
        for recency, unstored in enumerate(as_played, next_recency()):
            unstored.recency = recency
        for checked in encounters:
            store_encounter(checked, campaign, gm)
        log.store(campaign)
        store_notebook(notebook, campaign, fights)
        aftermath.store_wounds(wounds, campaign, heroes, fights)
        aftermath.store_payments(file.payments, campaign, heroes, fights, gm)
    waiting = {key: each.packed for key, each in characters.items()}
    players = [
        (heroes[key].name, each.player)
        for key, each in waiting.items()
        if each.player and not (each.archived or each.binned)
    ]
    return ImportedCampaign(campaign, players, *entries.names(campaign))


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, msgspec.DecodeError) as problem:
        raise Unreadable(f"The file is damaged, in {part}. {str(problem)[:300].rstrip('.')}.") from None
    except (DatabaseError, sqlite3.Error):  # the server's fault, such as a full disk
        raise
    except Exception as problem:  # what the engine trips on now, a page would trip on later
        raise Unreadable(f"The file is damaged, in {part}. Its parts do not fit together.") from problem

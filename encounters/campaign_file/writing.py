"""Writing a campaign's file, a piece at a time, from one picture of the database."""

import gzip
from contextlib import closing
from typing import IO

from msgspec import Raw

from characters.models import Campaign
from characters.packing.packing import CharacterPacker, pack_awards
from characters.packing.shapes import MAX_CHARACTERS, MAX_RULINGS, TooLarge, megabytes, renamer
from characters.packing.streams import Pieces, array_of, object_of
from characters.systems import plugin_of
from encounters import stored
from encounters.campaign_file import aftermath, shapes
from encounters.campaign_file.fights import pack_encounters
from encounters.campaign_file.log import pack_log
from encounters.campaign_file.notebook import pack_notebook
from encounters.campaign_file.shapes import FIRST_FORMAT, FORMAT, CampaignFile, PackedPicture
from encounters.campaign_log.writing import MAX_LOG_ENTRIES
from weghero_site.accounts.models import User
from weghero_site.common.transactions import snapshot


def write_campaign(campaign: Campaign, gm: User, file: IO[bytes]) -> None:
    """Raises TooLarge rather than write what nobody could import, or DamagedVersion. `file` is then useless.

    More programs read the first format, so it is written whenever the campaign fits in it.
    """
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign.pk)
        _check_counts(campaign)
        packer = CharacterPacker(campaign, gm, renamer())
        if packer.whole_bytes <= shapes.MAX_UNPACKED_BYTES:
            try:
                return _write(_pieces(campaign, packer, FIRST_FORMAT), file)
            except TooLarge:
                file.seek(0)
                file.truncate()
        return _write(_pieces(campaign, packer, FORMAT), file)


def _check_counts(campaign: Campaign) -> None:
    for rows, most, what in (
        (campaign.heroes, MAX_CHARACTERS, "characters"),
        (campaign.encounters, shapes.MAX_ENCOUNTERS, "encounters"),
        (campaign.awards, MAX_RULINGS, "awards"),
        (campaign.log_entries, MAX_LOG_ENTRIES, "entries in its log"),
    ):
        if rows.count() > most:
            raise TooLarge(f"{most:,} {what}")


def _pieces(campaign: Campaign, packer: CharacterPacker, format: str) -> Pieces:
    plugin, rename = plugin_of(campaign), packer.rename
    as_played = list(campaign.encounters.reverse().values_list("pk", flat=True))
    fights = sorted(as_played)
    maps = campaign.board_pictures.order_by("pk").iterator(1)
    short = CampaignFile(
        format=format,
        name=campaign.name,
        system=campaign.system,
        created=campaign.created,
        options=Raw(stored.dump(plugin.options_of(campaign))),
        entries=plugin.home_made_entries(campaign),
        characters=(),
        awards=(),
        wounds=(),
        encounters=(),
    )
    return object_of(
        short,
        characters=packer.characters(as_deltas=format != FIRST_FORMAT),
        awards=array_of(pack_awards(campaign, rename)),
        wounds=array_of(aftermath.pack_wounds(campaign, rename, fights)),
        payments=array_of(aftermath.pack_payments(campaign, rename, fights)),
        encounters=pack_encounters(campaign, as_played, rename),
        pictures=array_of(PackedPicture(each.key, bytes(each.image)) for each in maps),
        log=array_of(pack_log(campaign, rename, fights)),
        notebook=pack_notebook(campaign, fights),
    )


def _write(pieces: Pieces, file: IO[bytes]) -> None:
    def check_size() -> None:
        if file.tell() > shapes.MAX_FILE_BYTES:
            raise TooLarge(megabytes(shapes.MAX_FILE_BYTES))

    unpacked = 0
    with closing(pieces), gzip.GzipFile("", "wb", 6, file) as packed:
        for piece in pieces:
            unpacked += packed.write(piece)
            if unpacked > shapes.MAX_UNPACKED_BYTES:
                raise TooLarge(f"{megabytes(shapes.MAX_UNPACKED_BYTES)} unpacked")
            check_size()
    check_size()

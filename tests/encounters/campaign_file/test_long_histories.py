"""A history too long for whole documents travels as deltas, and an export is one picture of the campaign."""

import gzip
import json
import tracemalloc
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryFile

import pytest
import zstandard
from django.db import connection
from django.urls import reverse

from characters import deltas
from characters.models import Campaign
from characters.packing import shapes as character_shapes
from encounters.campaign_file import shapes, writing
from encounters.campaign_file.whole import import_campaign
from encounters.notebook.notes import add_note
from rules.engine.core.refusal import Unreadable
from tests.encounters.notebook.pad import Pad
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.factories.megs import BlockFactory
from tests.factories.stories import add_entries, add_talk, add_versions, edit, prose


def contents(hero):
    return [(each.number, each.document, each.content().prices) for each in hero.revisions.all().in_order()]


def long_lived(gm, system="weghero"):
    """Thirty versions of 40,000 characters."""
    campaign = CampaignFactory(gm=gm, system=system, options={})
    if system == "megs":
        hero = BlockFactory(owner=gm, campaign=campaign)
    else:
        hero = HeroFactory(owner=gm, campaign=campaign, document=arc_lamp())
    return add_versions(edit(hero, background=prose(39_998) + " ☕"), 28)


def exported(campaign, gm):
    return json.loads(gzip.decompress(export_campaign(campaign, gm)))


@pytest.fixture
def with_deltas(gm, monkeypatch):
    monkeypatch.setattr(shapes, "MAX_UNPACKED_BYTES", 500_000)
    return exported(long_lived(gm).campaign, gm)


def test_a_campaign_that_fits_is_written_in_the_first_format(gm):
    hero = long_lived(gm)
    file = exported(hero.campaign, gm)
    assert file["format"] == "weghero-campaign/1"
    assert [each["document"] for each in file["characters"][0]["history"]] == [
        each[1] for each in contents(hero)
    ]


@pytest.mark.parametrize(("system", "limit"), [("weghero", "MAX_UNPACKED_BYTES"), ("megs", "MAX_FILE_BYTES")])
def test_one_that_does_not_arrives_whole_as_deltas(gm, stranger, monkeypatch, system, limit):
    hero = long_lived(gm, system)
    monkeypatch.setattr(shapes, limit, 200_000)
    file = exported(hero.campaign, gm)
    *earlier, last = file["characters"][0]["history"]
    assert (file["format"], last["document"]) == ("weghero-campaign/2", hero.document)

    before = b""  # read as the documentation says, with none of our code
    for version, (_, document, prices) in zip(earlier, contents(hero)[:-1], strict=True):
        base = zstandard.ZstdCompressionDict(before, zstandard.DICT_TYPE_RAWCONTENT)
        before = zstandard.ZstdDecompressor(base).decompress(b64decode(version["delta"]))
        assert json.loads(before) == {"document": document, "prices": prices}

    saved_again = json.dumps(file, indent=2, sort_keys=True).encode()
    assert contents(import_campaign(saved_again, stranger).campaign.heroes.get()) == contents(hero)


def test_a_bad_delta_is_refused_with_its_cause_and_stores_nothing(with_deltas, stranger):
    history = with_deltas["characters"][0]["history"]
    first, second, *_, last = history

    def holding(content, compress=deltas.compressed):
        return [first | {"delta": b64encode(compress(content)).decode()}, last]

    sound = json.dumps({"document": last["document"]}).encode()
    unsized = zstandard.ZstdCompressor(write_content_size=False, write_checksum=True).compress
    understated = bytearray(deltas.compressed(b" " * 60_000))
    understated[5:7] = bytes(2)
    for versions, cause in [
        ([first, *history[2:]], "Version 3 does not follow"),
        ([first, second | {"delta": second["delta"][:-8]}, last], "Version 2 does not follow"),
        ([first | {"delta": ""}, last], "either a document or a delta"),
        ([first, last | {"delta": second["delta"]}], "either a document or a delta"),
        (holding(sound, unsized), "does not follow"),
        (holding(understated, bytes), "does not follow"),
        (holding(b" " * 20_000_001), "The most is 20 MB for one version"),
        (holding(b" " * 20_000_000)[:1] * 251, "The most is 5,000 MB of earlier versions"),
        (holding(b"[1]"), "damaged, in character 1"),
        (holding(sound.replace(b'"weghero/1"', b'"weghero/2"')), "is newer"),
        (holding(sound.replace(b"\\u2615", b"\\u0000")), "not text"),
        ([], "no versions"),
        ([0] * 9, "damaged, in character 1"),
    ]:
        with_deltas["characters"][0]["history"] = versions
        with pytest.raises(Unreadable, match=cause):
            import_campaign(json.dumps(with_deltas).encode(), stranger)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("limit", ["MAX_VERSION_BYTES", "MAX_HISTORY_BYTES"])
def test_no_deltas_are_exported_that_could_not_be_imported(with_deltas, gm, client, monkeypatch, limit):
    monkeypatch.setattr(character_shapes, limit, 30_000)
    client.force_login(gm)
    page = client.get(reverse("encounters:export_campaign", args=[Campaign.objects.get().pk]), follow=True)
    assert "its file could not be imported. Nothing was exported." in page.text


def test_a_damaged_version_stops_the_export_with_its_name(gm, client):
    hero = long_lived(gm)
    hero.revisions.filter(number=20).update(stored=b"?")
    client.force_login(gm)
    page = client.get(reverse("encounters:export_campaign", args=[hero.campaign_id]), follow=True)
    assert f"Nothing was exported. Version 20 of {hero} is damaged" in page.text


def test_ten_times_the_history_takes_less_than_twice_the_memory(saga, gm, stranger):
    saga.table.redo()
    edit(saga.hero, background=prose(10_000))

    def peaks_after(more):
        add_versions(saga.hero, more)
        add_entries(saga.table.encounter, more)
        add_talk(saga.campaign, more)
        peaks = []
        with TemporaryFile() as file:
            for work in (
                lambda: writing.write_campaign(saga.campaign, gm, file),
                lambda: import_campaign(file, stranger),
            ):
                tracemalloc.start()
                work()
                peaks.append(tracemalloc.get_traced_memory()[1])
                tracemalloc.stop()
        return peaks

    peaks_after(0)  # whatever is loaded once
    for short, long in zip(peaks_after(30), peaks_after(270), strict=True):
        assert long < 2 * short


def test_people_play_on_during_an_export_and_none_of_it_is_in_the_file(
    transactional_db, saga, gm, monkeypatch
):
    before, pack_awards = exported(saga.campaign, gm), writing.pack_awards

    def play():
        edit(saga.hero, name="Flare")
        saga.table.redo()
        Pad(saga.campaign, gm).show(add_note(saga.campaign, "Letter"))
        HeroFactory(owner=gm, campaign=saga.campaign)
        connection.close()

    def midway(*arguments):
        with ThreadPoolExecutor() as another:
            another.submit(play).result()
        yield from pack_awards(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(writing, "pack_awards", midway)
        assert exported(saga.campaign, gm) == before
    assert edit(saga.hero, notes="Written after it").name == "Flare"
    assert len(exported(saga.campaign, gm)["notebook"]["handouts"]) == 1

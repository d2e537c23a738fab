from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from characters import png_strips
from encounters.campaign_file.whole import import_campaign
from encounters.models import BoardPicture, Screen
from encounters.scenes import pictures
from encounters.scenes.pictures import picture_url
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.board.editing import UseBoard
from rules.engine.fight.space import Outline, Point
from tests.encounters.tracker.desk import Desk
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(color="teal", size=(40, 30)):
    return SimpleUploadedFile("map.png", saved(Image.new("RGB", size, color)))


NOISE = Image.frombytes("RGBA", (37, 50), Random(1).randbytes(37 * 50 * 4)).resize((111, 150))


@pytest.mark.parametrize(
    "image",
    [
        *(NOISE.convert(mode) for mode in ("1", "L", "LA", "RGB", "RGBA")),
        *map(NOISE.quantize, (2, 4, 16, 200)),
    ],
)
def test_a_png_in_strips_is_the_same_as_pillow_reads_it_whole(image):
    data, joined = saved(image), Image.new("RGBA", image.size)
    assert png_strips.can_be_read_in_strips(Image.open(BytesIO(data)))
    for number, strip in enumerate(png_strips.strips(Image.open(BytesIO(data)), data, 16)):
        joined.paste(strip.convert("RGBA"), (0, 16 * number))
    assert joined.tobytes() == Image.open(BytesIO(data)).convert("RGBA").tobytes()


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_map_of_9000_by_12000_is_stored_at_a_size_that_a_phone_draws(format):
    huge = Image.new("1", (9000, 12_000), 1)
    huge.paste(0, (0, 0, 4500, 6000))
    data = saved(huge, format)
    stored = Image.open(BytesIO(pictures.read_picture(data).image)).convert("L")
    assert stored.size == (1536, 2048)
    corners = [stored.getpixel(at) for at in ((750, 1000), (790, 1000), (750, 1050))]
    assert corners == pytest.approx([0, 255, 255], abs=4)
    with pytest.raises(Unreadable, match="damaged or cut short"):
        pictures.read_picture(data[: len(data) // 10])


def test_a_picture_keeps_the_places_and_survives_undo(heist):
    places = heist.fight.scene.places
    heist.upload(plain(), width=80)
    first = heist.fight.board
    assert (first.width, first.depth, heist.fight.scene.places) == (80, 60, places)
    heist.upload(plain("red"))
    heist.post("undo")
    address = heist.get().context["board"].picture
    assert address == picture_url(heist.pk, first.picture)
    served = heist.client.get(address)
    assert "immutable" in served["Cache-Control"]
    assert Image.open(BytesIO(served.content)).getpixel((5, 5)) == pytest.approx((0, 128, 128), abs=4)
    heist.save("board", width=40)
    assert heist.fight.board.depth == 30


def test_correcting_a_pictures_width_keeps_everything_on_its_spot(heist):
    heist.upload(plain(), width=80)
    heist.save("board", width=40)
    fight = heist.fight
    assert fight.scene.place("vault").drawn == Outline(18, 1, 5, 6)  # from 36, 2, 10, 12
    assert (heist.combatant("Van").footing.at, fight.board.starts["heroes"]) == (Point(19, 17), Point(6, 11))


@pytest.mark.parametrize(
    ("data", "width", "field", "said"),
    [
        (b"%PDF-1.7", 40, "picture", "not a JPEG"),
        (b"", 40, "picture", "empty"),
        (saved(NOISE)[:900], 40, "picture", "cut short"),
        (saved(Image.new("1", (30_001, 8))), 40, "picture", "30,000 pixels"),
        (saved(NOISE), 2001, "width", "2000"),
        (saved(NOISE), 2000, "width", "2,703 m deep"),
    ],
    ids=range(6),
)
def test_a_bad_picture_or_scale_is_refused_beside_its_field(bare, data, width, field, said):
    response = bare.upload(SimpleUploadedFile("map", data), width, 422)
    assert said in response.context["dialog"]["forms"][0].errors[field][0]
    assert (bare.fight.board, BoardPicture.objects.count()) == (None, 0)


@pytest.mark.parametrize("limit", ["MAX_CAMPAIGN_BYTES", "MAX_CAMPAIGN_PICTURES"])
def test_a_full_campaign_takes_no_new_picture_but_takes_one_that_it_has(bare, monkeypatch, limit):
    bare.upload(plain())
    monkeypatch.setattr(pictures, limit, 1)
    assert "no room" in bare.upload(plain("red"), status=422).text
    bare.upload(plain(), width=80)


def test_the_table_gets_only_the_picture_that_is_out(bare, campaign, player):
    token, phone = Screen.objects.create(campaign=campaign).token, Desk(bare.encounter, player)

    def statuses(key):
        asked = (phone.client, ""), (Client(), token)
        return [client.get(picture_url(bare.pk, key, by)).status_code for client, by in asked]

    bare.upload(plain())
    old = bare.fight.board.picture
    bare.upload(plain("red"))
    new = bare.fight.board.picture
    assert (statuses(old), statuses(new)) == ([404, 404], [200, 200])
    assert picture_url(bare.pk, new, token) in Client().get(f"/tv/{token}/").text
    bare.press(UseBoard(out=False))
    assert statuses(new) == [404, 404]


def test_a_picture_goes_with_its_scene_to_another_campaign_and_in_a_campaign_file(bare, campaign, gm):
    bare.upload(plain())
    elsewhere = Desk(EncounterFactory(campaign=CampaignFactory(gm=gm)), gm)
    elsewhere.post("reuse-scene", source=bare.pk)
    imported = import_campaign(export_campaign(campaign, gm), gm).campaign.encounters.get()
    for desk in elsewhere, Desk(imported, gm):
        served = desk.client.get(desk.get().context["board"].picture)
        assert Image.open(BytesIO(served.content)).size == (40, 30)

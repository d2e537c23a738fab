import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from characters import pictures
from characters.models import Hero, Portrait
from characters.systems.weghero.sheets import sheet_of
from rules.data import built_in_catalogue
from rules.data.starters import quick_foes
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.herofile import read_hero
from rules.engine.weghero.sheet.options import Options
from tests.factories.campaigns import CampaignFactory
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file

ORIENTATION, CAMERA = 0x0112, 0x0110


def picture(size=(1600, 800), format="JPEG", mode="RGB", **extra):
    Image.new(mode, size).save(out := BytesIO(), format, **extra)
    return out.getvalue()


def upload(tab, data):
    return tab.post("portrait/change/", portrait=SimpleUploadedFile("me.jpg", data))


def test_a_portrait_is_shrunk_turned_upright_and_stripped(open_sheet):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, CAMERA: "My phone"})
    tab = open_sheet()
    upload(tab, picture(exif=exif))
    served = tab.get("portrait/")
    assert (served["Content-Type"], Image.open(BytesIO(served.content)).size) == ("image/webp", (360, 720))
    assert b"My phone" not in served.content
    tab.post("portrait/change/", remove="yes")
    assert tab.get("portrait/").status_code == 404


def test_a_replaced_or_removed_portrait_comes_back(open_sheet):
    tab = open_sheet()

    def shown():
        served = tab.get("portrait/")
        return Image.open(BytesIO(served.content)).size if served.status_code == 200 else None

    upload(tab, picture((40, 50)))
    upload(tab, picture((60, 70)))
    assert "Put it back" in tab.post("portrait/change/", remove="yes").text
    tab.set("hero.combat_levels", "1")
    seen = []
    for step in ["undo/"] * 4 + ["redo/"] * 2 + ["history/2/restore/", "undo/"]:
        tab.post(step)
        seen.append(shown())
    assert seen == [None, (60, 70), (40, 50), None, (40, 50), (60, 70), (40, 50), (60, 70)]


def test_the_portrait_that_a_copy_starts_with_can_be_put_back(open_sheet, tab_on, player):
    tab = open_sheet()
    upload(tab, picture())
    tab.post("copy/")
    copy = tab_on(player, Hero.objects.get(name="Nightjar (copy)"))
    copy.post("portrait/change/", remove="yes")
    copy.post("undo/")
    assert copy.get("portrait/").content == tab.get("portrait/").content


@pytest.mark.parametrize(("format", "mode"), [("PNG", "P"), ("PNG", "LA"), ("GIF", "P"), ("JPEG", "CMYK")])
def test_pictures_as_people_have_them(format, mode):
    assert Image.open(BytesIO(pictures.re_encoded(picture(format=format, mode=mode)))).size == (720, 360)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: picture()[:2000], "damaged or cut short"),
        (lambda: picture((9000, 8000), "PNG", "1"), "64 megapixels"),
        (lambda: bytes(pictures.MAX_FILE_BYTES + 1), "at most 15 MB"),
    ],
)
def test_a_bad_portrait_is_refused_and_the_old_one_stays(open_sheet, make, reason):
    tab = open_sheet()
    upload(tab, picture())
    response = upload(tab, make())
    assert (response.status_code, reason in response.text) == (422, True)
    assert tab.get("portrait/").status_code == 200


def test_an_export_reads_back_to_the_same_price_with_its_linked_sheet(player, tab_on):
    lamp = HeroFactory(owner=player, document=arc_lamp())
    document = hero_file('../"Jekyll"\r\n', powers=[{"key": "multiform", "sheet": lamp.reference}])
    response = tab_on(player, HeroFactory(owner=player, document=document)).get("export/")
    assert response["Content-Disposition"] == 'attachment; filename="jekyll.json"'
    catalogue = built_in_catalogue()
    assert appraise(read_hero(response.getvalue().decode(), catalogue), catalogue).total == 44  # 219 ÷ 5


def test_a_copy_is_its_own_hero(open_sheet, tab_on, player):
    tab = open_sheet(extra_stun=7)
    upload(tab, picture())
    tab.post("copy/")
    copy = tab_on(player, Hero.objects.get(name="Nightjar (copy)"))
    copy.set("hero.combat_levels", "1")
    assert (tab.sheet.total, copy.sheet.total, Portrait.objects.count()) == (7, 11, 2)


@pytest.mark.parametrize("shelf", ["archive", "bin"])
def test_a_shelved_hero_can_be_brought_back(open_sheet, shelf):
    tab = open_sheet()

    def shelves():
        return [
            one
            for one in ("", "archive", "bin")
            if "Nightjar" in tab.client.get(f"/heroes/?shelf={one}").text
        ]

    tab.post("shelve/", shelf=shelf)
    assert shelves() == [shelf]
    tab.post("shelve/")
    assert shelves() == [""]


def test_a_hero_starts_on_a_preset_and_joins_a_campaign_later(client, player, campaign, tab_on):
    client.force_login(player)
    client.post("/heroes/new/", {"name": "Wren", "place": "preset-400"})
    tab = tab_on(player, Hero.objects.get(name="Wren", campaign=None))
    tab.set("hero.experience", "10")
    assert tab.sheet.budget == 260
    tab.post("move/", place=f"campaign-{campaign.pk}")
    assert (campaign.heroes.get().name, tab.sheet.budget) == ("Wren", 100)


@pytest.mark.parametrize(("base", "least_spent"), [(100, 200), (180, 200), (200, 300), (250, 351)])
def test_an_archetype_fits_its_campaign(client, player, campaign, base, least_spent):
    campaign.set_options(Options(base_points=base))
    campaign.save()
    client.force_login(player)
    client.post("/heroes/new/", {"name": "Slab", "place": f"campaign-{campaign.pk}", "start": "brick"})
    sheet = sheet_of(campaign.heroes.get(name="Slab"))
    assert least_spent <= sheet.total <= sheet.budget


def test_quick_foes_are_for_the_gm_and_always_hidden(client, gm, player, campaign):
    foe = quick_foes()[0]
    CampaignFactory(gm=player)  # running another campaign gives no say in this one
    for user in (player, gm):
        client.force_login(user)
        client.post("/heroes/new/", {"place": f"campaign-{campaign.pk}", "start": f"foe-{foe.key}"})
    assert list(Hero.objects.values_list("name", "owner", "gms_own")) == [(foe.name, gm.pk, True)]


def test_only_members_build_for_a_campaign_and_only_its_gm_without_a_budget(
    client, player, stranger, campaign
):
    for user, place in ((stranger, "campaign"), (player, "own")):
        client.force_login(user)
        assert client.post("/heroes/new/", {"place": f"{place}-{campaign.pk}"}).context["form"].errors
    assert not Hero.objects.exists()


def test_every_page_shows_one_total_which_is_the_sum_of_the_lines(open_sheet, campaign):
    tab = open_sheet(extra_stun=77, powers=[{"id": "old", "key": "flight", "dice": "2d6"}])
    tab.post("remove/old/")
    tab.set(f"item.{tab.add('energy-blast')}.dice", "4d6")
    sheet = tab.get().text
    assert sum(map(int, re.findall(r'class="cost"[^>]*>(\d+)<', sheet))) == 137
    printout = tab.get("print/").text
    assert sum(map(int, re.findall(r'class="cost">(\d+)<', printout))) == 137
    pages = ("/heroes/", campaign.get_absolute_url(), reverse("characters:party", args=[campaign.pk]))
    for text in (sheet, printout, *(tab.client.get(page).text for page in pages)):
        assert re.search(r">\s*137\b", text)
        assert not re.search(r">\s*107\b", text)

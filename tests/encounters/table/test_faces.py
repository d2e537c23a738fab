"""Portraits and emblems in a fight, and the TV's comic panel."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.heroes.portraits import store_portrait
from encounters.models import Screen
from rules.engine.core.refusal import Refused
from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import Harm
from rules.engine.fight.turns import Finish, Skip, Start
from rules.engine.weghero.combat.attack import Attack
from tests.encounters.table.browsing import Browser
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.faces import picture
from tests.factories.heroes import HeroFactory, hero_file

HITS = {"ocv": 20, "dcv": 3}
FIERY = [{"key": "energy-blast", "id": "gift", "name": "Gift", "dice": "4d6", "descriptors": ["fire"]}]


@pytest.fixture
def token(campaign):
    return Screen.objects.create(campaign=campaign).token


def tv(token):
    return Browser(None).get("screen", token).text


def face_in(page, who):
    return re.search(rf'id="place-{who}".*?<img class="disc[^>]*src="([^"]*)"', page, re.DOTALL)[1]


def sound_on(page):
    return re.search(r'class="sound".*?<b>(.*?)</b>', page)[1]


@pytest.fixture
def fight_of(campaign, gm, player):
    """Starts a fight of heroes and then foes, in that order, each given as a hero file."""

    def start(heroes, foes=()):
        sitting = Sitting(EncounterFactory(campaign=campaign), gm)
        for place, document in enumerate([*heroes, *foes]):
            is_foe = place >= len(heroes)
            owner = gm if is_foe else player
            sheet = HeroFactory(owner=owner, campaign=campaign, document=document, gms_own=is_foe)
            sitting.add(sheet, initiative=20 - place)
        sitting.play(Start())
        return sitting

    return start


def test_a_villains_portrait_is_served_small_at_an_address_that_names_no_sheet(table, cast, player, token):
    store_portrait(cast.dredger, picture())
    phone, who = Browser(player), table.gm["Dredger"]
    for browser, page in ((phone, phone.get("tracker", table.gm.pk).text), (Browser(None), tv(token))):
        assert cast.dredger.reference not in page
        assert cast.dredger.portrait_tag not in page
        response = browser.client.get(face_in(page, who))
        assert Image.open(BytesIO(response.content)).size == (192, 192)
        assert response["Cache-Control"] == "private, max-age=31536000, immutable"


def test_a_hidden_face_is_refused_as_one_that_was_never_there(table, cast, player, token):
    store_portrait(cast.shade, picture())

    def statuses(who):
        asked = Browser(player).get("face", table.gm.pk, who), Browser(None).get("screen_face", token, who)
        return [response.status_code for response in asked]

    assert statuses(table.gm["Shade"]) == statuses("0123456789") == [404, 404]
    assert "/faces/" not in tv(token) + Browser(player).get("tracker", table.gm.pk).text
    table.gm.play(Edit(who=table.gm["Shade"], hidden=False))
    assert statuses(table.gm["Shade"]) == [200, 200]


def test_the_gms_emblem_covers_a_portrait_until_it_is_undone(table, cast, gm, token):
    store_portrait(cast.dredger, picture())
    who, revision = table.gm["Dredger"], table.priya.revision
    Browser(gm).post("command", table.gm.pk, do="edit", who=who, name="Dredger", side="foes", emblem="hood")
    assert table.priya.revision > revision
    assert face_in(tv(token), who) == "/static/emblems/hood.svg"
    assert Browser(None).get("screen_face", token, who).status_code == 404
    table.gm.undo()
    assert "/faces/" in face_in(tv(token), who)
    with pytest.raises(Refused, match="one of the emblems"):
        table.gm.play(Edit(who=who, emblem="../x"))


@pytest.mark.parametrize(("sheet", "players_learn"), [("dredger", True), ("shade", False)])
def test_a_new_portrait_redraws_the_pages_that_show_it(
    table, cast, gm, sheet, players_learn, django_capture_on_commit_callbacks
):
    hero, browser = getattr(cast, sheet), Browser(gm)
    addresses = set()
    for color in ("red", "blue"):
        before = table.gm.revision, table.priya.revision
        with django_capture_on_commit_callbacks(execute=True):
            upload = SimpleUploadedFile("me.webp", picture(color))
            browser.client.post(f"{hero.get_absolute_url()}portrait/change/", {"portrait": upload})
        assert (table.gm.revision > before[0], table.priya.revision > before[1]) == (True, players_learn)
        addresses.add(face_in(browser.get("live", table.gm.pk).text, table.gm[hero.name]))
    assert len(addresses) == 2


def test_powers_choose_a_heros_emblem_but_never_a_foes(fight_of, token):
    heroes = [hero_file(name, powers=FIERY) for name in ("Ann", "Bea")]
    gm = fight_of([*heroes, hero_file("Cy", emblem="anchor")], [hero_file("Dee", powers=FIERY)])
    ann, bea, cy, dee = (face_in(tv(token), gm[name]) for name in ("Ann", "Bea", "Cy", "Dee"))
    assert (ann, cy) == ("/static/emblems/fire.svg", "/static/emblems/anchor.svg")
    assert ann not in (bea, dee)
    gm.play(Edit(who=gm["Dee"], revealed=True))
    assert face_in(tv(token), gm["Dee"]) == dee
    gm.play(Edit(who=gm["Dee"], side=gm.combatant("Ann").side))
    assert face_in(tv(token), gm["Dee"]) == dee


@pytest.mark.parametrize(
    ("rolls", "sounds"),
    [
        ({"ocv": 4, "dcv": 9}, {"WHIFF!", "SWISH!"}),
        (HITS | {"damage": 8, "defense": 6}, {"FWOOSH!", "FWOOM!"}),
        (HITS | {"damage": 4, "defense": 9}, {"TINK!", "PLINK!"}),
        (HITS | {"damage": 24, "defense": 2}, {"K.O.!"}),
    ],
)
def test_the_sound_suits_the_blow_and_outlasts_a_skip(fight_of, token, rolls, sounds):
    sturdy = {"str": "2d6", "con": "2d6"}
    gm = fight_of([hero_file("Ann", powers=FIERY), hero_file("Bea")], [hero_file("Miss Ice", stats=sturdy)])
    gm.play(Attack(who=gm["Ann"], using="gift", targets=(gm["Miss Ice"],)), rolls)
    gm.play(Skip(who=gm["Bea"]))
    page = tv(token)
    assert sound_on(page) in sounds
    assert '<p class="caption">Ann attacks Miss Ice with Gift</p>' in page
    assert re.search(r'"actor"><img [^>]*fire.svg.*"targets"><span[^>]*><img [^>]*ice.svg', page, re.DOTALL)


def test_the_sound_stands_over_whoever_it_befell(fight_of, token):
    wave = [FIERY[0] | {"modifiers": [{"key": "explosion"}]}]
    tough = [hero_file(name, stats={"str": "4d6", "con": "4d6"}) for name in ("Bo", "Cy", "Di", "Ed")]
    gm = fight_of([hero_file("Ann", powers=wave)], [*tough, hero_file("Miss Ice")])
    foes = tuple(gm[name] for name in ("Bo", "Cy", "Di", "Ed", "Miss Ice"))
    defenses = {f"defense.{who}": 23 for who in foes} | {f"defense.{foes[-1]}": 1}
    gm.play(Attack(who=gm["Ann"], using="gift", targets=foes), {"ocv": 20, "damage": 24} | defenses)
    page = tv(token)
    assert sound_on(page) == "K.O.!"
    (drawn,) = re.findall(r'class="targets">(.*)', page)
    assert (drawn.count("<img"), drawn.count("toppled"), "ice.svg" in drawn) == (1, 1, True)
    assert re.search(r'class="outcome">\s*<p class="result harm"><small>Miss Ice<', page)


def test_a_foes_descriptors_stay_out_of_the_sound(fight_of, token):
    gm = fight_of([hero_file("Ann", stats={"con": "4d6"})], [hero_file("Dee", powers=FIERY)])
    gm.play(Skip(who=gm["Ann"]))
    gm.play(Attack(who=gm["Dee"], using="gift", targets=(gm["Ann"],)), HITS | {"damage": 8, "defense": 6})
    assert sound_on(tv(token)) in {"POW!", "WHAM!", "THWACK!", "BAM!", "KAPOW!"}


def test_a_hidden_foes_blow_shows_only_its_victim(table, token):
    gm = table.gm
    gm.play(Skip(who=gm["Arc Lamp"]))
    gm.play(
        Attack(who=gm["Shade"], using=":punch", targets=(gm["Bulwark"],)), HITS | {"damage": 9, "defense": 6}
    )
    page = tv(token)
    assert 'class="targets"' in page
    assert not re.search('class="actor"|class="caption"|Shade|shadow.svg', page)


def test_names_stay_text_on_the_tv(fight_of, token):
    gm = fight_of([hero_file("<i>Ann"), hero_file("<i>Bea")], [hero_file("<i>Dee")])
    gm.play(Harm(targets=(gm["<i>Bea"],), meter="stun", amount=1))
    gm.play(Attack(who=gm["<i>Ann"], using=":punch", targets=(gm["<i>Dee"],)), HITS)
    page = tv(token)
    assert "&lt;i&gt;Ann punches &lt;i&gt;Dee" in page
    assert "<i>" not in page.replace("<i></i>", "")


def line_ups(page):
    return [each.count("<img") for each in re.findall(r'class="line-up">(.*?)</span>', page)]


@pytest.mark.parametrize(("foes", "faces", "sound"), [(["Dee"], [2, 1], "VS"), ([], [2], "GO!")])
def test_the_sides_line_up_as_a_fight_begins_and_ends(fight_of, token, foes, faces, sound):
    gm = fight_of([hero_file("Ann"), hero_file("Bea")], list(map(hero_file, foes)))
    assert (line_ups(page := tv(token)), sound_on(page)) == (faces, sound)
    gm.play(Finish())
    assert (line_ups(page := tv(token)), sound_on(page)) == (faces, "THE END")


def test_a_hidden_foe_is_in_no_line_up(fight_of, token):
    gm = fight_of([hero_file("Ann")], [hero_file("Dee")])
    gm.play(Edit(gm["Dee"], hidden=True))
    assert (line_ups(page := tv(token)), sound_on(page)) == ([1], "GO!")

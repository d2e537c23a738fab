"""Choosing a linked sheet in the builder, and what the sheet says when one goes astray."""

import pytest

from characters.heroes import placing
from characters.models import Hero
from characters.systems.weghero.linked.choosing import cut_links
from characters.systems.weghero.sheets import sheet_of
from rules.data import built_in_catalogue
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.herofile import read_hero
from tests.factories.heroes import HeroFactory, hero_file

OPEN = {"X-Opened": "form"}


@pytest.fixture
def hyde(player, campaign):
    return HeroFactory(owner=player, campaign=campaign, document=hero_file("Hyde", extra_stun=200))


@pytest.fixture
def jekyll(open_sheet):
    return open_sheet(name="Jekyll", powers=[{"id": "form", "key": "multiform"}])


@pytest.fixture
def linked(jekyll, hyde):
    jekyll.post("link/form/", take=hyde.reference)
    return jekyll


def fresh(hero):
    return Hero.objects.get(pk=hero.pk)


def test_a_hero_is_not_taken_over_unasked(jekyll, hyde):
    reply = jekyll.post("set/item.form.sheet.0/", OPEN, value=hyde.reference)
    assert "Hyde is a hero in its own right" in reply.text
    assert (jekyll.sheet.hero.powers[0].sheet, sheet_of(hyde).paid_by) == ("", "")


def test_linking_a_copy_leaves_the_hero_its_own(jekyll, hyde):
    jekyll.post("link/form/", copy=hyde.reference)
    assert (jekyll.sheet.total, sheet_of(hyde).budget) == (40, 100)
    assert "Hyde (copy) went with Jekyll" in jekyll.client.get(jekyll.post("shelve/", shelf="bin").url).text
    assert [hero.name for hero in Hero.objects.in_play()] == ["Hyde"]


def test_a_sheet_that_the_user_cannot_open_cannot_be_copied(jekyll, gm, campaign):
    boss = HeroFactory(owner=gm, campaign=campaign, gms_own=True)
    assert jekyll.post("link/form/", copy=boss.reference).status_code == 409
    assert Hero.objects.count() == 2


@pytest.mark.parametrize(
    ("where", "words"),
    [("bin", "Hyde, is in the bin"), ("archive", "Hyde, is in the archive"), ("", "not in this campaign")],
)
def test_a_form_that_has_gone_astray_is_named_with_where_it_is(
    linked, hyde, player, gm, tab_on, where, words
):
    tab_on(player, hyde).post("shelve/", shelf=where) if where else placing.take_out(hyde, player)
    for user in player, gm:
        page = tab_on(user, linked.hero).post("open/form/").text
        assert words in page
        assert f'"{hyde.reference}" selected>Hyde<' in page
    assert linked.sheet.total == 40


def test_a_form_in_the_bin_with_its_hero_is_not_astray(linked):
    linked.post("shelve/", shelf="bin")
    assert linked.sheet.problems == ()


def test_a_form_that_is_now_someone_elses_says_so(linked, hyde, gm):
    placing.assign(hyde, gm, gm)
    page = linked.post("open/form/").text
    assert ("is someone else’s now" in page, "Start a new sheet" in page) == (True, True)


def test_a_form_cannot_link_back_to_its_hero(linked, hyde, player, tab_on):
    tab = tab_on(player, hyde)
    reply = tab.set(f"item.{tab.add('multiform')}.sheet.0", linked.hero.reference)
    assert (reply.status_code, "Changing back is free" in reply.text) == (422, True)
    assert tab.sheet.paid_by == "Jekyll"


@pytest.fixture
def wolf(linked, player, campaign):
    wolf = HeroFactory(owner=player, campaign=campaign, document=hero_file("Wolf", extra_stun=300))
    linked.set("item.form.adder.number", "1")
    linked.post("link/form/", take=wolf.reference, place=1)
    return wolf


def test_twice_the_forms_links_two_and_the_dearest_sets_the_price(linked, wolf):
    assert linked.sheet.total == 300 // 5 + 5
    assert [ability.body.name for ability in linked.sheet.fighter.abilities] == ["Hyde", "Wolf"]
    assert sheet_of(wolf).paid_by == "Jekyll"
    assert linked.post("link/form/", place=2).status_code == 409
    assert linked.set("item.form.sheet.0", wolf.reference).status_code == 422

    linked.set("item.form.adder.number", "0")
    assert [error.words for error in linked.sheet.errors] == ["Multiform pays for 1 sheet, and has 2."]
    linked.set("item.form.sheet.1", "")
    assert (linked.sheet.total, linked.sheet.legal) == (40, True)


def test_every_form_is_copied_with_its_hero(linked, wolf):
    linked.post("copy/")
    forms = sheet_of(Hero.objects.get(name="Jekyll (copy)")).fighter.abilities
    assert [form.body.name for form in forms] == ["Hyde (copy)", "Wolf (copy)"]


def test_cutting_the_link_to_the_dearest_form_keeps_the_price(linked, hyde, wolf, player):
    cut_links(linked.hero, {hyde.reference}, player)
    assert (linked.sheet.total, linked.sheet.powers[0].summary) == (65, "Multiform, Hyde")


@pytest.mark.parametrize("path", ["remove/form/", "set/item.form.sheet.0/"])
def test_unlinking_a_form_says_that_it_is_a_hero_again(linked, path):
    assert "Hyde is a hero in its own right now." in linked.post(path, value="").text


def test_every_form_goes_in_the_hero_file(linked, wolf):
    hero = read_hero(linked.get("export/").getvalue().decode(), built_in_catalogue())
    assert appraise(hero, built_in_catalogue()).powers[0].summary == "Multiform, Hyde or Wolf"

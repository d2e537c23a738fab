from playwright.sync_api import expect

from characters.models import Hero
from characters.systems.weghero.stored import document_of
from characters.systems.weghero.writing import write_hero
from tests.factories.heroes import HeroFactory, hero_file
from tests.journeys.visitors import saved


def test_a_player_and_the_gm_type_in_the_same_notes(site, campaign, gm, player):
    hero = HeroFactory(owner=player, campaign=campaign, document=hero_file(notes="Afraid of the dark."))
    pages = [site.open(user, hero.get_absolute_url()) for user in (player, gm)]
    mine, theirs = (page.get_by_label("Notes on this hero") for page in pages)
    mine.fill("Afraid of the dark. And of heights.")
    theirs.fill("Afraid of the dark.\nOwes the mayor a favor.")
    theirs.blur()
    expect(pages[0].locator("#builder")).to_have_attribute("data-revision", "2")
    mine.blur()
    both = "Afraid of the dark. And of heights.\nOwes the mayor a favor."
    expect(pages[0].get_by_role("status").filter(has_text="both changes")).to_be_visible()
    for notes in mine, theirs:
        expect(notes).to_have_value(both)

    mine.fill(both.replace("mayor", "judge"))
    mine.blur()
    saved(pages[0])
    assert document_of(Hero.objects.get(pk=hero.pk)).notes == both.replace("mayor", "judge")


def test_done_keeps_a_refused_value_and_its_reason(site, player):
    power = {"id": "p", "key": "flight", "dice": "2d6"}
    hero = HeroFactory(owner=player, document=hero_file(powers=[power]))
    page = site.open(player, hero.get_absolute_url())
    page.locator("#open-p").click()
    notes, done = page.get_by_label("Notes", exact=True), page.get_by_role("button", name="Done")
    with site.expecting("422"):
        notes.fill("x" * 5_200)
        done.click()
        expect(page.get_by_role("button", name="Discard it")).to_be_visible()
    expect(page.get_by_text("the most is 5,000")).to_be_visible()
    expect(page.get_by_text("not all saved")).to_be_visible()
    expect(notes).to_have_value("x" * 5_200)
    expect(notes).to_be_focused()

    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("link", name="History").click()
    notes.fill("x" * 5_000)
    done.click()
    expect(notes).to_have_count(0)
    assert document_of(Hero.objects.get(pk=hero.pk)).powers[0].notes == "x" * 5_000


def test_typing_outlives_a_power_that_is_removed_elsewhere(site, player):
    hero = HeroFactory(owner=player, document=hero_file(powers=[{"id": "p", "key": "flight", "dice": "2d6"}]))
    page = site.open(player, hero.get_absolute_url())
    page.locator("#open-p").click()
    page.get_by_label("Notes", exact=True).fill("Only at night")
    with site.expecting("409"):
        write_hero(hero.pk, player, lambda draft: setattr(draft, "document", hero_file()))
        expect(page.get_by_role("textbox", name="Your text")).to_have_value("Only at night", timeout=15_000)
        saved(page)

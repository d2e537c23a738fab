"""Every term on a sheet explains itself, and the rules' summary prints on one page."""

from django.urls import reverse
from playwright.sync_api import expect

from characters.models import ShareLink
from rules.data.starters import archetypes
from rules.engine.fight.turns import Start
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory
from tests.factories.megs import BlockFactory
from tests.journeys.test_printing import PAPERS, lost_words, printed, text_of

# What names a thing of the game on each kind of sheet. The rest is figures, and the player's own words.
NAMING = """.trait .name, .opener:not(.stat-block *), .chip .words, #columns .gauge > :first-child,
    #columns h2:not(#who *, .card-head:has(+ .story) *),
    .shares li, .sheet-row, .vital, .attributes label, .values thead th,
    .paper :is(.pools p, .stats .entry, .power, .ticks, h2:not(.story *))"""
# A tap on a button is not for its terms, so each is tapped through a copy that stands alone.
# The copy has no general term to fall back on, since nothing on these sheets is home-made.
UNEXPLAINED = """naming => {
    const explains = (term) => {
        const copy = document.body.appendChild(document.createElement("span"));
        copy.textContent = term.textContent;
        copy.dataset.term = term.dataset.term.replace(/[|][a-z]+$/, "");
        copy.click();
        copy.remove();
        return document.querySelector("#explanation .meaning");
    };
    const terms = (each) => [each.closest("[data-term]") ?? [], ...each.querySelectorAll("[data-term]")];
    const named = [...document.querySelectorAll(naming)];
    const unexplained = named.filter((each) => !terms(each).flat().some(explains));
    return [named.length, unexplained.map((each) => each.textContent.trim())];
}"""


def full_hero(player, campaign):
    return HeroFactory(owner=player, campaign=campaign, document=archetypes(400)[1].hero)


def test_no_term_on_a_sheet_lacks_an_explanation(site, campaign, gm, player):
    hero, block = full_hero(player, campaign), BlockFactory(owner=player)
    fight = Sitting(EncounterFactory(campaign=campaign), gm)
    fight.add(hero)
    fight.play(Start())
    paths = [fight.encounter.get_absolute_url()]
    for each in hero, block:
        link = ShareLink.objects.create(hero=each, made_by=player)
        paths += [each.get_absolute_url(), link.get_absolute_url()]
        paths.append(reverse("encounters:play_sheet", args=[each.pk]))
    page, lacking = site.open(player), {}
    for path in paths:
        page.goto(path)
        page.get_by_role("button", name="What the words mean").click()
        expect(page.locator("#terms dt a").first).to_be_visible()
        count, unexplained = page.evaluate(UNEXPLAINED, NAMING)
        assert count > 9, path
        lacking |= dict.fromkeys(unexplained, path)
    assert lacking == {}


def test_a_term_explains_itself_without_getting_in_the_way(site, campaign, player):
    hero = full_hero(player, campaign)
    phone = site.open(player, reverse("encounters:play_sheet", args=[hero.pk]), phone=True)
    meaning = phone.get_by_role("tooltip")
    phone.locator(".sheet-row", has_text="PD").locator("[data-term]").tap()
    expect(meaning).to_contain_text("punches, bullets and falls")
    expect(phone.locator("#rolls")).to_contain_text("Tap a stat or skill")
    phone.get_by_role("button", name="Roll PD").tap()
    expect(phone.locator("#rolls")).to_contain_text("PD")
    expect(meaning).to_be_hidden()

    page = site.open(player, hero.get_absolute_url())
    meaning = page.get_by_role("tooltip")
    page.locator(".opener strong", has_text="Ride the light").hover()
    expect(meaning).to_contain_text("Flight")
    page.get_by_label("OCV", exact=True).focus()
    while not page.get_by_label("DCV", exact=True).evaluate("field => field === document.activeElement"):
        page.keyboard.press("Tab")
    expect(meaning).to_contain_text("how well you dodge")
    expect(page.locator("#term-aloud")).to_contain_text("how well you dodge")
    page.keyboard.press("Escape")
    expect(meaning).to_be_hidden()


def test_the_summary_is_one_page(site):
    page = site.open(path=reverse("rules:chapter", args=["weghero", "summary"]))
    for paper in PAPERS:
        pages = printed(page, paper)
        assert len(pages) == 1, paper
        assert not lost_words(page, text_of(pages))

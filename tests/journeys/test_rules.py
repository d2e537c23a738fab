from playwright.sync_api import expect

from tests.journeys.visitors import scrolls_sideways


def test_a_visitor_on_a_phone_looks_up_a_ruling_without_signing_in(site):
    page = site.open(None, "/sign-in/", phone=True)
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("searchbox").press_sequentially("entangle intangible", delay=20)
    page.get_by_role("link", name="Desolidification WEG HERO").click()

    expect(page.get_by_text("Grabs and Entangles cannot hold you")).to_be_in_viewport()
    assert not scrolls_sideways(page)

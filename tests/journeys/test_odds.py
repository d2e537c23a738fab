import pytest
from playwright.sync_api import expect

from tests.journeys.visitors import scrolls_sideways


@pytest.mark.parametrize("phone", [False, True])
def test_a_visitor_works_out_an_attack_and_shares_it(site, gm, phone):
    page = site.open(None, "/odds/", phone=phone)
    answer, ocv = page.locator("#answer"), page.get_by_label("OCV", exact=True)
    page.get_by_label("against DCV").fill("1d6")
    ocv.fill("")
    ocv.press_sequentially("1d6", delay=200)
    expect(answer).to_contain_text("58% to hit")
    expect(ocv).to_be_focused()

    ocv.fill("100d6")
    expect(page.locator("#question")).to_contain_text("too many dice")
    expect(answer).to_contain_text("58% to hit")
    ocv.fill("1d6+1")
    expect(answer).to_contain_text("72% to hit")
    expect(page.locator("#question")).not_to_contain_text("too many dice")
    assert site.page_loads(page) == 1
    assert not scrolls_sideways(page)

    expect(page.get_by_label("Link to these odds")).to_have_value(page.url)
    friend = site.open(None, page.url[page.url.index("/odds/") :])
    expect(friend.locator("#answer")).to_contain_text("72% to hit")

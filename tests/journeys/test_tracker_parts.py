"""A tracker that is sent only what changed ends up as a fresh one, whatever becomes of its replies."""

from playwright.sync_api import expect

from rules.engine.fight.rulings import Harm
from tests.journeys.fighting import choose_action, expect_turn, key, row
from tests.journeys.test_tracker import page, sitting
from tests.journeys.visitors import OFFLINE, saved

__all__ = ["page", "sitting"]

# The browser may order an element's attributes differently once they have been patched.
PARTS = """() => [...document.querySelectorAll("#order *, #log .told, #log .told *")].map((each) =>
  [each.tagName, each.textContent, ...[...each.attributes].map((at) => `${at.name}=${at.value}`).sort()])"""


def test_a_reply_that_is_overtaken_or_lost_leaves_the_page_right(site, page, sitting, gm):
    late = []

    def hold_previews(route):
        if route.request.headers.get("hx-trigger") == "plan":
            late.append(route)
        else:
            route.continue_()

    # The first preview's reply has a stub for the row that is aimed at. The dialog's reply changes that row.
    page.route("**/live/**", hold_previews)
    page.get_by_label("Haymaker").check()
    choose_action(page, "Dodge")
    page.locator("#effect").click()
    aimed = page.locator("#order .aimed")
    expect(aimed).to_have_count(0)
    page.keyboard.press("Escape")
    reply = late[0].fetch()
    assert f'id="place-{sitting["Dredger"]}"' not in reply.text()
    late[0].fulfill(response=reply)
    expect(aimed).to_contain_text("Dredger")
    page.unroute("**/live/**")

    with site.expecting(OFFLINE):
        page.route("**/command/", lambda route: (route.fetch(), route.abort()), times=1)
        key(page, "n")
    expect_turn(page, "Dredger")
    sitting.play(Harm((sitting["Pilot"],), "stun", 7))
    expect(row(page, "Pilot")).to_contain_text("83")
    saved(page)

    assert page.evaluate(PARTS) == site.open(gm, sitting.encounter.get_absolute_url()).evaluate(PARTS)

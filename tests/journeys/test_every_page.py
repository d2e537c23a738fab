"""At each stop of the tour, axe-core finds nothing serious, and the page fits a phone."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.access.tour import AREAS, MISSING, stops_in
from tests.journeys.accessibility import bring_axe, scan
from tests.journeys.fitting import misfits
from tests.journeys.visitors import DESKTOP, PHONE, saved

POINTER = "['fine', 'coarse'].find((kind) => matchMedia(`(pointer: ${kind})`).matches)"
DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# The tour's forecast has draws only now and then.
OVERFLOW_WITH_DRAWS = """() => {
  const chances = document.querySelector(".chances");
  chances.replaceChildren(...[1, 2, 3].map(() => chances.firstElementChild.cloneNode(true)));
  for (const figure of chances.querySelectorAll(".big")) figure.textContent = "33%";
  document.documentElement.style.fontSize = "200%";
  return chances.scrollWidth - chances.clientWidth;
}"""


class Device:
    """A browser that turns from a desktop into a phone, so that one visit to a page serves for both."""

    def __init__(self, site, user):
        self.page = site.open(user, "/healthz")
        self._devtools = self.page.context.new_cdp_session(self.page)
        bring_axe(self.page)

    def become(self, *, phone):
        """A desktop has its mouse back only from the next page on."""
        self._devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        self.page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])


def arrive(page, stop):
    page.goto(stop.url)
    assert urlsplit(page.url).path == urlsplit(stop.url).path  # and not the sign-in page
    name = "" if stop.url == MISSING else resolve(urlsplit(stop.url).path).view_name
    if name == "encounters:forecast":
        page.locator("#outcome .verdict", has_not_text="Rolling").wait_for(timeout=120_000)  # at low priority
    elif name in ("encounters:tracker", "encounters:scene") and stop.opened:
        page.locator(f'[data-dialog="{stop.opened}"]').first.dispatch_event("click")
        page.locator("#dialog [data-close]").first.wait_for()
    elif name == "characters:heroes" and stop.opened:
        page.get_by_role("button", name="Paste a stat block").click()
        page.get_by_label("Stat block").fill(stop.opened)
        page.locator("#import-preview button").first.wait_for()
    elif stop.opened:
        page.evaluate("id => { location.hash = id }", f"open-{stop.opened}")  # a phone turns to its tab
        page.locator(f"#open-{stop.opened}").click()
        saved(page)
    for selector in stop.presses:
        page.locator(selector).dispatch_event("click")
        saved(page)


def faults_at(stop, device):
    page, is_player = device.page, bool(stop.user and not stop.user.is_staff)
    device.become(phone=is_player)
    arrive(page, stop)
    assert page.evaluate(POINTER) == ("coarse" if is_player else "fine")
    found = scan(page)
    if not is_player:
        device.become(phone=True)
        if stop.presses:  # a script places what they open, for the screen that it finds
            arrive(page, stop)
        page.evaluate(DRAWN)
        assert page.evaluate(POINTER) == "coarse"
    found += misfits(page)
    if "/forecast/" in stop.url:
        device.become(phone=True)
        assert page.evaluate(OVERFLOW_WITH_DRAWS) == 0
    return found


@pytest.mark.long
@pytest.mark.parametrize("area", AREAS)
def test_every_page_is_accessible_and_fits(site, area):
    devices, found = {}, []
    with site.expecting("status of 404"):
        for stop in stops_in(area):
            if stop.user not in devices:
                devices[stop.user] = Device(site, stop.user)
            found += faults_at(stop, devices[stop.user])
    assert not found, "\n".join(found)


def test_the_first_start_passes_and_a_fault_would_not(fresh_site):
    page = fresh_site.open(path="/healthz")
    bring_axe(page)
    page.goto(fresh_site.server.set_up_link)
    assert scan(page) == []
    page.reload()
    page.locator("h1").evaluate("heading => heading.style.color = 'black'")
    assert [finding.split()[1:3] for finding in scan(page)] == [["dark", "color-contrast"]]

import sys

import pytest
from playwright.sync_api import expect

from tests.factories.heroes import HeroFactory
from tests.journeys.visitors import saved


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of the server's files")
def test_an_edit_waits_out_a_full_disk(site, player):
    from resource import RLIMIT_FSIZE, prlimit

    hero = HeroFactory(owner=player, name="Nightjar")
    page, server = site.open(player, hero.get_absolute_url()), site.server.process.pid
    room = prlimit(server, RLIMIT_FSIZE)
    with site.expecting("503"):
        prlimit(server, RLIMIT_FSIZE, (0, room[1]))
        page.locator('input[value="Nightjar"]').first.fill("Daybreak")
        page.keyboard.press("Tab")
        expect(page.locator("#connection")).to_contain_text("disk is full")
        prlimit(server, RLIMIT_FSIZE, room)
        saved(page)
    hero.refresh_from_db()
    assert hero.name == "Daybreak"

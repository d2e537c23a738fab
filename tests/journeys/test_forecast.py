from playwright.sync_api import expect

from rules.engine.fight.roster import Join
from rules.engine.fight.state import Side
from tests.factories.encounters import EncounterFactory, Sitting
from tests.journeys.visitors import scrolls_sideways
from tests.rules.forecast.casting import blast, fighter

THUG = fighter("Thug", blast("3d6"), extra_stun=5)


def test_a_gm_sees_that_a_fight_is_unfair_and_mends_it(site, campaign, gm):
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    table.play(Join(sheet=THUG, name="Ada", side=Side.HEROES, copies=2))
    table.play(Join(sheet=THUG, name="Thug", side=Side.FOES, copies=7, grouped=True))
    page = site.open(gm, table.encounter.get_absolute_url())
    page.get_by_role("link", name="Forecast").click()
    forecast = page.get_by_role("region", name="The forecast")
    expect(forecast.get_by_role("heading", name="A walkover for the foes")).to_be_visible()

    # Each batch is asked for when the last arrives, so dropping the one under way ends them.
    with page.expect_request("**/*"):
        page.route("**/*", lambda route: None)
    with page.expect_event("requestfailed"):
        forecast.get_by_role("button", name="Stop").click()
    page.unroute_all(behavior="ignoreErrors")
    played = forecast.get_by_text("fights played")
    stopped_at = played.inner_text()

    # The page holds the whole tally, so it carries on with a server that has started afresh.
    with site.server_down():
        forecast.get_by_role("button", name="Go on").click()
        expect(forecast.get_by_role("alert")).to_contain_text("did not answer")
    forecast.get_by_role("button", name="Go on").click()
    expect(played).not_to_have_text(stopped_at)
    assert int(played.inner_text().split()[0].replace(",", "")) > int(stopped_at.split()[0])

    page.get_by_label("Plain").check()
    page.get_by_label("Seed").fill("9")
    page.get_by_role("button", name="Run again").click()
    expect(forecast.get_by_text("2,000 fights played, with seed 9.")).to_be_visible(timeout=120_000)
    page.get_by_role("button", name="Thug", exact=True).click()
    page.get_by_role("button", name="Make it 2 in the fight").click(timeout=60_000)
    page.get_by_role("link", name="Forecast").click()
    expect(forecast.get_by_role("rowheader", name="Thug")).to_have_count(2)

    page.set_viewport_size({"width": 390, "height": 844})
    assert not scrolls_sideways(page)

from playwright.sync_api import expect

from characters.systems.weghero.stored import options_of


def test_options_left_open_take_back_nothing_from_another_tab(site, campaign, gm):
    one, other = (site.open(gm, f"{campaign.get_absolute_url()}options/") for _ in range(2))
    one.get_by_label("Campaign name").fill("Night Watch")
    one.get_by_role("button", name="Make the change").click()
    expect(one.get_by_text("The options are changed.")).to_be_visible()

    other.get_by_label("Wild die", exact=True).check()
    other.get_by_role("button", name="Make the change").click()
    expect(other.get_by_text("The options are changed.")).to_be_visible()
    campaign.refresh_from_db()
    assert (campaign.name, options_of(campaign).wild_die) == ("Night Watch", True)

"""Steps in the admin, for any journey. The page must be signed in as an admin or a catalogue editor."""

from playwright.sync_api import expect

CATALOGUE = "/admin/rules/storedentry/"


def add_power(page, name, *, rate=5, effect="damage", against="ed", second_effect=None, campaigns=()):
    """A ranged attack bought in dice, offered to the campaigns with these names, or else to all."""
    page.goto(CATALOGUE)
    page.get_by_role("link", name="Add entry").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Effect", exact=True).select_option(effect)
    if against:
        page.get_by_label("Against", exact=True).first.select_option(against)
    page.get_by_label("Ranged").check()
    if second_effect:
        page.get_by_label("Second effect").select_option(second_effect)
    page.get_by_label("Price a level").fill(str(rate))
    for campaign in campaigns:
        page.get_by_label("Only the campaigns that I name").check()
        page.get_by_label(campaign).check()
    expect(page.locator("#price")).to_contain_text("points")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text(f"Saved {name}.")).to_be_visible()

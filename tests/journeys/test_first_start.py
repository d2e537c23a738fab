from playwright.sync_api import expect

from tests.factories.accounts import PASSWORD


def test_the_first_account_is_the_admin_and_outlives_a_restart(fresh_site):
    page = fresh_site.set_up("Morgan")
    fresh_site.restart()
    assert fresh_site.server.output.count("/set-up/") == 1

    page.reload()
    page.locator(".account-name").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Name").fill("morgan")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.locator(".account-name").click()
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("link", name="Users").click()
    page.get_by_role("link", name="Morgan").click()
    expect(page.get_by_label("Superuser status")).to_be_checked()


def test_the_first_load_is_under_300_kb_with_its_fonts(site, gm):
    page = site.open(gm, phone=True)
    page.wait_for_load_state("networkidle")
    loaded = dict(page.evaluate("performance.getEntries().map(each => [each.name, each.transferSize ?? 0])"))
    assert any(name.endswith(".woff2") for name in loaded)
    assert 0 < sum(loaded.values()) < 300_000

"""Using the tracker as a GM does, by clicks and keys."""

from playwright.sync_api import expect

from tests.journeys.building import button, field
from tests.journeys.visitors import past_double_click, press_once, saved


def row(page, name):
    return page.locator(".place", has=page.get_by_text(name, exact=True))


def latest(page):
    """The log's newest deed."""
    return page.locator("#log .deed").first


def expect_turn(page, name):
    expect(page.locator("#actor")).to_have_text(name)


def expect_pools(page, *codes):
    expect(page.locator("#turn .pool .dice")).to_have_text(list(codes))


def add_thug(page, line):
    button(page, "Add").first.click()
    field(page, "A thug in one line").fill(line)
    press_once(page.get_by_role("dialog").get_by_role("button", name="Add", exact=True))
    expect(page.get_by_role("dialog")).to_be_hidden()


def choose_action(page, name):
    """By the start of its label, in sight or under More."""
    handy = page.locator("label.option", has_text=name)
    if handy.count():
        handy.first.click()
    else:
        page.locator("#plan summary.button").click()
        page.locator("#plan .menu-item", has_text=name).first.click()
        expect(page.locator("#plan summary.button")).to_contain_text(name)


def roll(page, totals=()):
    """Type these totals, by such as "Arc Lamp’s OCV", and press the big button."""
    for label, total in dict(totals).items():
        field(page, label).fill(str(total))
    press_once(page.locator("#go"))


def skip(page):
    press_once(button(page, "Skip"))


def open_dialog(page, name):
    button(page, f"Change {name}").click()
    dialog = page.get_by_role("dialog", name=name)
    expect(dialog).to_be_visible()
    return dialog


def key(page, name):
    """Late enough that it is not taken for the second half of a double click."""
    past_double_click(page)
    page.keyboard.press(name)
    saved(page)

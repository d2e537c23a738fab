"""Browsers on one site, each with its own cookies, and everything that went wrong in them."""

import os
import re
import shutil
from collections import Counter
from contextlib import contextmanager

from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.factories.accounts import PASSWORD
from tests.journeys.proxy import PUBLIC_HOST
from tests.journeys.server import LAN_NAME

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
MOTION = {"reduced_motion": "no-preference"}
# Chromium logs these as errors, but they are how a live page is told no.
REFUSALS = r"Failed to load resource: .* status of (409|422)"
OFFLINE = r"net::ERR_|htmx:(afterRequest|sendError|timeout)|(status of|Error Code) 502"  # 502 is a proxy's

ONCE_JS = (settings.ASSETS_DIR / "static/js/once.js").read_text(encoding="utf-8")
DOUBLE_CLICK_MS = int(re.search(r"DOUBLE_CLICK_MS = (\d+)", ONCE_JS)[1])
# The page tells a double click by its time stamp, so a test can put those forward instead of waiting.
EVENT_CLOCK = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  window.skippedMs = 0;
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + skippedMs } });
}"""


@contextmanager
def chromium(programs=("chromium", "chromium-headless-shell"), arguments=()):
    """The Chromium named by WEGHERO_CHROMIUM, or the first of these on PATH, or else Playwright's own."""
    path = os.environ.get("WEGHERO_CHROMIUM") or next(filter(None, map(shutil.which, programs)), None)
    loopback_only = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE {PUBLIC_HOST}"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Django mistakes Playwright's loop for async code
    with sync_playwright() as playwright:
        arguments = [*arguments, f"--host-resolver-rules={loopback_only}", "--no-proxy-server"]
        arguments.append("--font-render-hinting=none")  # or the shell sets text wider than the whole browser
        yield playwright.chromium.launch(executable_path=path, args=arguments)


class Site:
    def __init__(self, browser, server, **options):
        self.browser = browser
        self.server = server
        self.options = options  # for each new browser
        self.pages = []
        self.errors = []
        self._expected = [REFUSALS]
        self._loads = Counter()

    def open(self, user=None, path="/", *, phone=False, online=False, **options):
        """A new browser at `path`, signed in as `user` if one is given. `page.goto` takes a path too."""
        url = self.server.url.replace("127.0.0.1", LAN_NAME) if phone else self.server.url
        if online:
            url, options["ignore_https_errors"] = self.server.proxy.url, True  # the test made the certificate
        options = self.options | (PHONE if phone else DESKTOP) | options
        context = self.browser.new_context(base_url=url, **options)
        context.set_default_timeout(15_000)
        context.add_init_script(EVENT_CLOCK)
        context.on("page", self._watch)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])
        page = context.new_page()
        page.goto(path)
        return page

    def set_up(self, name="Morgan"):
        """Make the first account as a newcomer does, and return their browser."""
        page = self.open(path=self.server.set_up_link)
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        page.wait_for_url("/")
        return page

    def page_loads(self, page):
        page.wait_for_load_state()
        return self._loads[page]

    @contextmanager
    def expecting(self, pattern):
        """Inside this, console errors that match do not fail the test."""
        self._expected.append(pattern)
        yield
        self._let_browsers_report()
        self._expected.remove(pattern)

    @contextmanager
    def server_down(self):
        with self.expecting(OFFLINE):
            self.server.stop()
            yield
            self.server.start()

    def restart(self):
        with self.server_down():
            pass

    def close(self, screenshots=None):
        for number, page in enumerate(self.pages):
            if screenshots and not page.is_closed():
                page.screenshot(path=f"{screenshots}-{number}.png", full_page=True)
        for context in {page.context for page in self.pages}:
            context.close()

    def problems(self):
        self._let_browsers_report()
        return self.errors

    def _let_browsers_report(self):
        # Playwright hands over events only while it is being called.
        for page in self.pages:
            if not page.is_closed():
                page.locator("html").wait_for(state="attached")

    def _watch(self, page):
        self.pages.append(page)
        # A breach of the Content-Security-Policy is a console error too.
        page.on("console", lambda message: message.type == "error" and self._note(message.text))
        page.on("pageerror", lambda error: self._note(f"{error.message}\n{error.stack}"))
        page.on("domcontentloaded", lambda _: self._loads.update([page]))

    def _note(self, text):
        if not any(re.search(pattern, text) for pattern in self._expected):
            self.errors.append(text)


def saved(page):
    """Wait until every change made so far has been answered and painted."""
    page.locator("html:not([data-saving])").wait_for(state="attached")


def past_double_click(page):
    """Make the page take another click for a new one, and not for the last one's double."""
    page.evaluate("ms => { skippedMs += ms }", DOUBLE_CLICK_MS + 1)  # the browser rounds its clock


def press_once(control):
    """Click a `data-once` control, late enough that it is not the second half of a double click."""
    past_double_click(control.page)
    control.click()
    saved(control.page)


def scrolls_sideways(page):
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]

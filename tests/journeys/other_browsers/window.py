"""A window of Firefox or WebKit, used as a person would. Playwright can drive neither as Debian ships it."""

import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import ImageGrab

from tests.programs import program

WIDTH, HEIGHT = 1440, 1000
# A page's own errors are kept where they outlast it, since neither driver reports them.
WATCH = """
addEventListener("error", ({ message }) => {
  sessionStorage.errors = `${sessionStorage.errors ?? ""}${message}\\n`;
});
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => reportError(violatedDirective));
addEventListener("mousemove", ({ screenX, screenY, clientX, clientY }) => {
  document.corner = [screenX - clientX, screenY - clientY];
});
"""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with running(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"


def eventually(look, wanted=True):
    deadline = time.monotonic() + 30
    while (seen := look()) != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == wanted, f"{seen!r} never became {wanted!r}"


@dataclass
class Window:
    """Each driver gives its own three functions."""

    environment: dict
    script: object
    navigate: object
    pdf: object

    def arrive(self, url):
        self.navigate(url)
        self.script(WATCH)

    def screenshot(self, path):
        ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).save(path)

    def errors(self):
        return self.script("return sessionStorage.errors ?? ''").splitlines()

    def read(self, selector, quality="innerText"):
        """Of each element that matches."""
        return self.script(
            f"return [...document.querySelectorAll(`{selector}`)].map((each) => each.{quality})"
        )

    def expect(self, selector, *wanted, quality="innerText"):
        eventually(lambda: self.read(selector, quality), list(wanted))

    def click(self, selector):
        """Held for as long as a finger holds it. WebKit treats an instant click differently."""
        self._input("mousemove", *self._middle_of(selector), "mousedown", 1, "sleep", 0.1, "mouseup", 1)

    def enter(self, text):
        """Type into whatever has the focus, and press Enter."""
        self._input("type", text)
        self._input("key", "Return")

    def drag_above(self, selector, other):
        (x, y), (_, top) = self._middle_of(selector), self._middle_of(other, down=0.15)
        self._input("mousemove", x, y, "mousedown", 1)
        for step in range(1, 11):
            self._input("mousemove", x, y + (top - y) * step // 10, "sleep", 0.05)
        eventually(lambda: bool(self.read("[data-drop]")))
        self._input("mouseup", 1)

    def _middle_of(self, selector, down=0.5):
        eventually(lambda: bool(self.read(selector)))
        eventually(self._knows_its_place)
        return self.script(f"""
            const element = document.querySelector(`{selector}`);
            element.scrollIntoView({{ block: "nearest" }});
            const {{ x, y, width, height }} = element.getBoundingClientRect();
            const [left, top] = document.corner;
            return [left + x + width / 2, top + y + height * {down}].map(Math.round);
        """)

    def _knows_its_place(self):
        """A page learns where it is on the screen from the pointer's moving over it."""
        self._input("mousemove", 4, HEIGHT // 2, "mousemove_relative", 1, 1)
        return self.script("return Boolean(document.corner)")

    def _input(self, *arguments):
        # The drivers' own input is made up inside the browser, where it starts no drag.
        subprocess.run([program("xdotool"), *map(str, arguments)], env=self.environment, check=True)

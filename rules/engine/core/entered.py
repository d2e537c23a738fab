"""What a player typed or pressed, read as text or a number."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal

from msgspec import Struct

from rules.engine.core.limits import MAX_NAME, MAX_POINTS
from rules.engine.core.refusal import Refused
from rules.engine.core.words import DASHES


class Entered(Struct, frozen=True):
    """A value, or a step from the present one. A step stops at a limit; a value past it is refused."""

    text: str = ""
    step: int = 0

    def words(self, most: int = MAX_NAME) -> str:
        text = self.text.replace("\r\n", "\n").strip()
        if "\x00" in text:
            raise Refused("This has a character that is not text.")
        if len(text) > most:
            raise Refused(f"This is {len(text):,} characters long, and the most is {most:,}.")
        return text

    def name(self) -> str:
        if not (words := self.words()):
            raise Refused("This needs a name.")
        return words

    def one_of(self, known: Collection[str]) -> str:
        if self.text not in known:
            raise Refused("That is not one of the choices.")
        return self.text

    def count(self, now: int, least: int = 0, most: int = MAX_POINTS) -> int:
        return self.within(now, least, most, _whole_number, "{:,}".format)

    def rate(self) -> Decimal:
        text = self.text.strip().replace(",", ".")
        if not re.fullmatch(r"\d{1,3}(\.\d{1,2})?|\.\d{1,2}", text, re.ASCII):
            raise Refused(f'"{text[:40]}" is not a price. Write it like 5 or 7.5, under 1,000.')
        return Decimal(text)

    def within(
        self,
        now: int,
        least: int,
        most: int,
        read: Callable[[str], int],
        show: Callable[[int], str],
        floor: str = "",
    ) -> int:
        if self.step:
            return max(least, min(most, now + self.step))
        value = read(self.text)
        if value < least:
            raise Refused(f"The least is {show(least)}{floor}.")
        if value > most:
            raise Refused(f"The most is {show(most)}.")
        return value


def _whole_number(text: str) -> int:
    match = re.fullmatch(rf"([{DASHES}+]?)\s*(\d{{1,3}},\d{{3}}|\d{{1,9}})", text.strip())
    if not match:
        raise Refused(f'"{text[:40]}" is not a whole number.' if text.strip() else "Type a whole number.")
    size = int(match[2].replace(",", ""))
    return size if match[1] in ("", "+") else -size

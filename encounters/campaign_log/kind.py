"""What every kind of entry brings. List a new one in `kinds`."""

from typing import ClassVar, Self

from msgspec import Struct

from encounters.campaign_log.readers import Reader
from encounters.campaign_log.speakers import Speaker


class Kind(Struct, frozen=True, omit_defaults=True):
    """An entry's data, which is stored data. It names characters as `Speaker`s, and holds no row's id."""

    kind: ClassVar[str]
    template: ClassVar[str]  # it is given `entry`, a `SeenEntry`, and `reader`
    tv_template: ClassVar[str] = ""  # for the newest entry on the TV, if `template` will not do

    def seen_by(self, reader: Reader) -> Self | None:
        """This without what is kept from the reader, or None if that is all of it."""
        return self

    def words(self) -> str:
        """As plain text, for the export. It may have several lines."""
        raise NotImplementedError

    def speaker(self) -> Speaker | None:
        """Whose face and name head the entry, in place of its author's name."""
        return None

    def waiting(self) -> bool:
        """Whether it still asks something of anyone. `reading.waiting` finds these, however old."""
        return False

    def lapsed(self) -> Self:
        """This, no longer `waiting`, once the story has moved on without an answer."""
        return self

    def call_to(self, reader: Reader) -> str:
        """A sentence for the banner on a player's other pages, while it is `waiting`."""
        return ""

    def check(self) -> None:
        """Raises Unreadable if it came in a file and its parts do not fit together."""

"""The two ways the engine says no. Each carries words for the user; anything else is a bug."""


class Refused(Exception):
    """The rules do not allow this. `field` names the input to show the reason beside."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


class Unreadable(ValueError):
    """Typed text or a file that does not say what it should."""


class NewerFormat(Unreadable):
    """Saved by a later release, which this one must not rewrite."""


class ItemGone(Refused):
    """The edit names something that is not there, as after a removal in another tab."""

    def __init__(self) -> None:
        super().__init__("That is no longer on this sheet.")

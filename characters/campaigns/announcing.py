"""Telling the table of a GM's award. The campaign's log is in a later app, which listens."""

from collections.abc import Iterable

from django.dispatch import Signal
from django.utils.text import get_text_list

from characters.models import Hero, Membership

announced = Signal()  # sent with the `member`, the `words` and a `request_id`


def announce_award(
    gm: Membership,
    heroes: Iterable[Hero],
    what: str,
    note: str = "",
    *,
    taken_back: bool,
    request_id: str = "",
) -> None:
    """Call it in the award's transaction. The GM's own characters are never named."""
    if not (names := [hero.name for hero in heroes if not hero.gms_own]):
        return
    each, listed = " each" if len(names) > 1 else "", get_text_list([*names], "and")
    words = (
        f"Taken back: {what}{each} from {listed}." if taken_back else f"Awarded: {what}{each} to {listed}."
    )
    announced.send(None, member=gm, words=f"{words} ({note})" if note else words, request_id=request_id)

"""How a table in tests/access/tables says who may use a URL. Each table is a module with a list, DOORS."""

from collections.abc import Callable
from dataclasses import dataclass

GM = frozenset({"gm"})
OWNER_AND_GM = GM | {"player"}  # "player" owns whatever is owned; "other_player" only shares the campaign
PLAYERS = frozenset({"player", "other_player"})
MEMBERS = GM | PLAYERS
ADMIN = frozenset({"admin"})  # of the site, and in no campaign
SIGNED_IN = MEMBERS | ADMIN | {"stranger"}  # the stranger runs another campaign
EVERYONE = SIGNED_IN | {"anonymous"}


@dataclass(frozen=True)
class Door:
    """One URL, by one method. A URL may have several, say one for a player's hero and one for the GM's.

    `args` and `data` are given the cast (`cast.campaign`, `cast.gm`, `cast.player`…), and may use factories.
    """

    name: str
    allowed: frozenset
    args: Callable = lambda cast: []
    method: str = "get"
    data: Callable = lambda cast: {}

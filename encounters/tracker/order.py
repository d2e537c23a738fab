"""The order as the tracker lays it out: one row for each place, so a group is one row."""

from collections.abc import Collection, Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from characters.faces import Face
from rules.engine.fight.initiative import place_name
from rules.engine.fight.sight import CombatantRow, FightView
from rules.engine.fight.system import Tag


class OrderRow(Struct, frozen=True):
    lead: CombatantRow
    name: str
    members: tuple[tuple[str, CombatantRow], ...]  # a group's, each with its short name
    up: bool
    next: bool
    down: bool
    shared: tuple[tuple[str, Tag], ...]  # a group's tags, each with the members who have it
    aimed: tuple[str, ...]  # those in it who are targets
    face: Face | None
    where: str = ""  # on a board, such as "in the Vault", if that is so of them all
    exactly_where: str = ""  # for a screen reader, which cannot see the board


def order_rows(
    sight: FightView,
    targets: Collection[str] = (),
    faces: Mapping[str, Face] | None = None,
    positions: Mapping[str, tuple[str, str]] | None = None,
) -> list[OrderRow]:
    found = []
    for _, run in groupby(sight.rows, lambda row: (row.group or row.id, row.side)):
        lead, *others = rows = list(run)
        aimed = tuple(row.id for row in rows if row.id in targets)
        face = faces.get(lead.id) if faces else None
        where = _where(rows, positions) if positions else ()
        if not others:
            found.append(
                OrderRow(lead, lead.name, (), lead.up, lead.next, lead.down, (), aimed, face, *where)
            )
            continue
        name = place_name([row.name for row in rows])
        members = tuple((_short_name(row.name, name), row) for row in rows)
        up = any(row.up for row in rows)
        is_next = not up and any(row.next for row in rows)
        down = all(row.down for row in rows)
        found.append(OrderRow(lead, name, members, up, is_next, down, _shared(members), aimed, face, *where))
    return found


def _where(rows: list[CombatantRow], positions: Mapping[str, tuple[str, str]]) -> tuple[str, str]:
    placed = [(row.name, *positions[row.id]) for row in rows if row.id in positions]
    named = {words for _, words, _ in placed}
    shared = named.pop() if len(named) == 1 else ""
    each = (
        ", ".join(filter(None, (name if rows[1:] else "", "" if shared else words, metres)))
        for name, words, metres in placed
    )
    return shared, "; ".join(each)


def _short_name(name: str, group: str) -> str:
    stem, _, number = name.rpartition(" ")
    return number if stem == group and number.isdecimal() else name


def _shared(members: tuple[tuple[str, CombatantRow], ...]) -> tuple[tuple[str, Tag], ...]:
    """A group's tags, each with the members who have it. The tags of those who are down are left out."""
    having: dict[Tag, list[str]] = {}
    for label, row in members:
        for tag in (*[Tag("Hidden")] * row.hidden, *dict.fromkeys(() if row.down else row.tags)):
            having.setdefault(replace(tag, effect="", others=()), []).append(label)
    return tuple(
        ("" if len(labels) == len(members) else ", ".join(labels), tag) for tag, labels in having.items()
    )

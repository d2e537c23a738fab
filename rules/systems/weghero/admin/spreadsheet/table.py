"""One row for each entry, and one for each of its options.

Reading only adds and changes. An entry, an option or a column that the file leaves out stays as it is,
so a filtered or shortened sheet does no harm.
"""

from collections.abc import Iterator

from django.core.exceptions import ValidationError
from msgspec.structs import asdict

from rules.engine.core.refusal import Unreadable
from rules.engine.core.words import did_you_mean
from rules.engine.weghero.sheet.catalogue import Catalogue, Choice, Entry, Section
from rules.systems.weghero.admin.flat import BLANK, InvalidEntry, Values, check, entry_from, values_of
from rules.systems.weghero.admin.forms import ChoiceForm, EntryForm
from rules.systems.weghero.admin.layout import WHEN
from rules.systems.weghero.admin.spreadsheet.cells import cell_of, read_cell, with_cells
from rules.systems.weghero.admin.spreadsheet.files import Row, Value, heading, is_header
from rules.systems.weghero.store.reading import CatalogueCache, OfferedEntry

MAX_PROBLEMS = 50
_SHARED = ("name", "cost", "rate", "retired", "codes")  # columns that both kinds of row use
_ENTRY_COLUMNS = {name.replace("_", " "): name for name in WHEN}
_CHOICE_COLUMNS = {
    name if name in _SHARED else f"option {name.replace('_', ' ')}": name for name in ChoiceForm.base_fields
}
_FIRST = ("key", "option group", "option key", "name", "section", "cost", "rate", "scale", "option default")
COLUMNS = list(dict.fromkeys([*_FIRST, "retired", "description", *_ENTRY_COLUMNS, *_CHOICE_COLUMNS]))
_BLANK_ENTRY = values_of(BLANK)
_BLANK_CHOICE = asdict(Choice(key="", name=""))


class BadRows(Exception):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        more = len(problems) - MAX_PROBLEMS
        self.problems = problems[:MAX_PROBLEMS] + ([f"And {more} more."] if more > 0 else [])


def table_of(shelf: CatalogueCache) -> list[Row]:
    fields = EntryForm(shelf.catalogue(None)).fields

    def row(values: Values, blank: Values, columns: dict[str, str], fields: Values, key: str) -> Row:
        names = {column: name for column, name in columns.items() if values[name] != blank[name]}
        cells = {column: cell_of(fields[name], values[name]) for column, name in names.items()} | {"key": key}
        return [cells.get(column) for column in COLUMNS]

    rows: list[Row] = [list(COLUMNS)]
    order = list(Section)
    entries = (listing.entry for listing in shelf.listings.values())
    for entry in sorted(entries, key=lambda entry: (order.index(entry.section), entry.name.casefold())):
        rows.append(row(values_of(entry), _BLANK_ENTRY | {"section": ""}, _ENTRY_COLUMNS, fields, entry.key))
        for choice in entry.choices:
            rows.append(
                row(asdict(choice), _BLANK_CHOICE, _CHOICE_COLUMNS, ChoiceForm.base_fields, entry.key)
            )
    return rows


def read_table(rows: list[Row], shelf: CatalogueCache) -> tuple[list[OfferedEntry], list[str]]:
    """The entries that the rows change or add, and notes for the preview. Raises `BadRows`."""
    top = next(at for at, row in enumerate(rows) if is_header(row))
    columns, notes = _columns(rows[top])
    reading = _RowsByEntry(shelf)
    for number, row in enumerate(rows[top + 1 :], top + 2):
        filled = [at for at, cell in enumerate(row) if cell is not None and str(cell).strip()]
        if not filled or row == rows[top]:
            continue
        if filled[-1] >= len(rows[top]):
            reading.problems.append((number, "", "It has more cells than the header has columns."))
        else:
            reading.add(number, {name: row[at] if at in filled else None for name, at in columns.items()})
    listings = list(reading.listings())
    if reading.problems:
        raise BadRows(
            [
                f'Row {number}, column "{column}": {words}' if column else f"Row {number}: {words}"
                for number, column, words in sorted(reading.problems)
            ]
        )
    return listings, notes


def _columns(header: Row) -> tuple[dict[str, int], list[str]]:
    known = {heading(column): column for column in COLUMNS}
    columns, notes = {}, []
    for at, cell in enumerate(header):
        column = known.get(heading(cell))
        if column in columns:
            raise Unreadable(f'Two columns are named "{column}". Remove one.')
        if column:
            columns[column] = at
        elif heading(cell):
            name = str(cell)[:40]
            notes.append(f'The column "{name}" is not known, and was not read.{did_you_mean(name, COLUMNS)}')
    return columns, notes


class _RowsByEntry:
    """Rows gathered under their entry's key, in any order."""

    def __init__(self, shelf: CatalogueCache) -> None:
        self.shelf, self.catalogue = shelf, shelf.whole()
        self.fields = EntryForm(self.catalogue).fields
        # An entry's own row is under None, and its options under their group and key.
        self.rows: dict[str, dict[tuple[str, str] | None, tuple[int, Values]]] = {}
        self.problems: list[tuple[int, str, str]] = []
        self.spoiled: set[str] = set()

    def add(self, number: int, cells: dict[str, Value]) -> None:
        is_option = cells.get("option key") is not None or cells.get("option group") is not None
        columns = {"key": "entry"} | _CHOICE_COLUMNS if is_option else _ENTRY_COLUMNS
        fields = {"entry": self.fields["key"], **ChoiceForm.base_fields} if is_option else self.fields
        values, known = {}, len(self.problems)
        for column, cell in cells.items():
            try:
                if column in columns:
                    if cell is None and fields[columns[column]].required:
                        continue  # a name or a section has no default, so it stays as it is
                    values[columns[column]] = read_cell(fields[columns[column]], cell)
                elif cell is not None and not (is_option and column == "section"):
                    whose = "an entry’s own row" if is_option else 'a row with an "option key"'
                    raise ValidationError(f"This belongs on {whose}.")
            except ValidationError as error:
                self.problems.append((number, column, " ".join(error.messages)))
        key = values.pop("entry", "") if is_option else values.get("key", "")
        place = (values.get("group", ""), values.get("key", "")) if is_option else None
        if not key:
            self.problems[known:] = [(number, "key", "It is empty. Every row needs its entry’s key.")]
        elif earlier := self.rows.setdefault(key, {}).get(place):
            self.problems.append((number, "", f'It repeats row {earlier[0]}, of "{key}".'))
        else:
            self.rows[key][place] = number, values
        if len(self.problems) > known:
            self.spoiled.add(key)

    def listings(self) -> Iterator[OfferedEntry]:
        entries = [entry for key in self.rows if key not in self.spoiled and (entry := self._entry(key))]
        after = Catalogue([*self.catalogue, *entries])  # one new entry may name another
        for entry in entries:
            try:
                check(entry, self.catalogue, after)
            except InvalidEntry as faulty:
                self._blame(entry.key, [(choice.group, choice.key) for choice in entry.choices], faulty)
            stored = self.shelf.listings.get(entry.key)
            yield OfferedEntry(entry, stored.campaigns if stored else frozenset())

    def _blame(self, key: str, places: list[tuple[str, str]], faulty: InvalidEntry) -> None:
        rows = self.rows[key]
        first = rows.get(None) or next(iter(rows.values()))
        for field, words, at in faulty.faults:
            columns = _ENTRY_COLUMNS if at is None else _CHOICE_COLUMNS
            column = next((column for column, name in columns.items() if name == field), "")
            number, _ = first if at is None else rows.get(places[at], first)
            self.problems.append((number, column, words))

    def _entry(self, key: str) -> Entry | None:
        """The entry as its rows leave it, or None if it is unchanged or wrong."""
        rows, stored = dict(self.rows[key]), self.shelf.listings.get(key)
        number, typed = rows.pop(None, (min(at for at, _ in rows.values()), {}))
        before = values_of(stored.entry) if stored else _BLANK_ENTRY
        values = with_cells(before, typed)
        choices = {(one.group, one.key): asdict(one) for one in (stored.entry.choices if stored else ())}
        changed = {
            place: with_cells(choices.get(place, _BLANK_CHOICE), row)
            for place, (_, row) in rows.items()
            if place
        }
        if stored and values == before and choices | changed == choices:
            return None
        choices |= changed
        if not stored and not ("name" in typed and "section" in typed):
            hint = did_you_mean(key, self.shelf.listings)
            words = f'There is no entry "{key}".{hint} A new one needs a row with its name and section.'
            self.problems.append((number, "key", words))
        elif stored and values["section"] != before["section"]:
            self.problems.append(
                (number, "section", f"It stays a {before['section']}. Use a new key instead.")
            )
        elif not stored and values["section"] == Section.FRAMEWORK:
            self.problems.append((number, "section", "A framework cannot be added."))
        elif nameless := [place for place, choice in changed.items() if not choice["name"]]:
            self.problems.append((rows[nameless[0]][0], "name", "A new option needs a name."))
        else:
            try:
                return entry_from(values, list(choices.values()))
            except InvalidEntry as faulty:
                self._blame(key, list(choices), faulty)
        return None

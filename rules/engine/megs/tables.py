"""The published Action and Result Tables, from fan transcriptions (NOTICE.md names them)."""

from bisect import bisect_left, bisect_right

# The highest APs in each column. Past the last, every 5 APs are one more.
_COLUMN_TOPS = (0, 2, 4, 6, 8, 10, 12, 15, 18, 21, 24, 27, 30, 35, 40, 45, 50, 55, 60)
LAST_COLUMN = len(_COLUMN_TOPS) - 1
_STEP = 5

# The Action Table is the same along each diagonal, apart from its 0 column.
_RUNGS = (11, 13, 15, 18, 21, 24, 28, 32, 36, 40)
_EASIER = (11, 9, 7, 5, 4, 3)
_UNOPPOSED = (6, 5, 4, 4, 3)

# A row for each EV, from the 1-2 column on. Right of a row's end there is no effect.
_RESULTS = (
    (1,),
    (2, 1),
    (3, 2, 1),
    (5, 4, 3, 2),
    (8, 6, 4, 3, 2),
    (10, 9, 7, 6, 4, 3),
    (12, 11, 9, 8, 7, 5, 3),
    (14, 13, 11, 10, 9, 8, 6, 4),
    (18, 17, 16, 14, 12, 10, 8, 6, 4),
    (21, 20, 19, 17, 15, 13, 11, 9, 7, 5),
    (24, 23, 22, 20, 18, 16, 14, 12, 10, 8, 6),
    (27, 26, 25, 23, 21, 19, 17, 15, 13, 11, 9, 7),
    (30, 29, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8),
    (35, 34, 33, 31, 29, 27, 25, 23, 21, 19, 17, 14, 12, 9),
    (40, 38, 36, 34, 32, 30, 28, 26, 24, 22, 20, 18, 16, 13, 10),
    (45, 43, 41, 40, 38, 36, 34, 31, 28, 26, 24, 22, 20, 17, 14, 11),
    (50, 48, 46, 44, 42, 40, 38, 36, 34, 32, 30, 27, 24, 21, 18, 15, 12),
    (55, 53, 51, 49, 47, 45, 43, 41, 39, 36, 33, 30, 27, 24, 21, 18, 15, 13),
)


def column(aps: int) -> int:
    past = aps - _COLUMN_TOPS[-1]
    return LAST_COLUMN - (-past // _STEP) if past > 0 else bisect_left(_COLUMN_TOPS, aps)


def column_name(number: int) -> str:
    if number <= 0:
        return "0"
    if number <= LAST_COLUMN:
        return f"{_COLUMN_TOPS[number - 1] + 1}–{_COLUMN_TOPS[number]}"
    top = _COLUMN_TOPS[-1] + _STEP * (number - LAST_COLUMN)
    return f"{top - _STEP + 1}–{top}"


def success_number(row: int, against: int) -> int:
    if against <= 0:
        return _UNOPPOSED[min(row, len(_UNOPPOSED)) - 1]
    harder = against - row
    if harder < 0:
        return _EASIER[min(-harder, len(_EASIER) - 1)]
    known = min(harder, len(_RUNGS) - 1)
    return _RUNGS[known] + _STEP * (harder - known)


def shifts_earned(needed: int, roll: int) -> int:
    return _rungs_reached(roll) - _rungs_reached(needed)


def _rungs_reached(total: int) -> int:
    return bisect_right(_RUNGS, total) + max(0, total - _RUNGS[-1]) // _STEP


def result(ev: int, against: int) -> int:
    """The RAPs for an EV in a column, which may lie past either edge."""
    if not ev:
        return 0
    if against <= 0:
        return ev - against
    row = column(ev)
    if against > row:
        return 0
    spare_rows = max(0, row - LAST_COLUMN) - max(0, against - LAST_COLUMN)
    return _RESULTS[min(row, LAST_COLUMN) - 1][min(against, LAST_COLUMN) - 1] + _STEP * spare_rows

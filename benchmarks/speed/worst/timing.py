"""What each half of the benchmark reports."""

from typing import NamedTuple


class Timing(NamedTuple):
    kind: str  # of request. The slowest of each kind is a row of the table
    case: str  # the sheet, and whatever else made it slow
    seconds: float

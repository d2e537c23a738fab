"""Ready-made MEGS characters. Each table of a file here is a stat block, with a blurb."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.engine.megs.sheet.block import ATTRIBUTES, FORMAT, StatBlock
from rules.engine.megs.sheet.blockfile import check_block


@dataclass(frozen=True)
class Starter:
    key: str
    blurb: str
    block: StatBlock

    @property
    def name(self) -> str:
        return self.block.name


def read_blocks(file: Path) -> dict[str, Starter]:
    """`stats` is the nine attributes in their usual order."""
    starters = {}
    for key, table in tomllib.loads(file.read_text("utf-8")).items():
        blurb, stats = table.pop("blurb", ""), dict(zip(ATTRIBUTES, table["stats"], strict=True))
        starters[key] = Starter(key, blurb, check_block({**table, "format": FORMAT, "stats": stats}))
    return starters


@cache
def stock_characters() -> dict[str, Starter]:
    return read_blocks(Path(__file__).with_name("stock.toml"))

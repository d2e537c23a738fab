from pathlib import Path

from encounters.tracker.plugin import Demo, DemoCast
from rules.data.megs import read_blocks
from rules.engine.megs.methods import MegsOptions

_HEROES = 3


def cast() -> DemoCast:
    """The file lists the heroes, then the villains, and last their gang."""
    *leads, gang = (each.block for each in read_blocks(Path(__file__).with_suffix(".toml")).values())
    return DemoCast(leads[:_HEROES], leads[_HEROES:], gang)


DEMO = Demo(
    "Larkspur Heights (demo)",
    "Trouble at the observatory",
    MegsOptions(),
    cast,
    "encounters/megs/demo_tile.html",
)

"""An adventure as it is written: a folder with `adventure.toml`, and a Markdown file for each scene."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from encounters.models import Encounter
from encounters.scenes.ready import READY, ReadyScene
from rules.engine.fight.space import Point

ENDING = "ending"  # in place of a scene's key


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    stock: str = ""  # the key of a bystander or a vehicle; with none, it is the foe of this name
    copies: tuple[int, ...] = (1,)  # for one hero, two, and so on; the last serves any larger party
    grouped: bool = False
    spots: tuple[Point, ...] = ()

    def copies_for(self, heroes: int) -> int:
        return self.copies[min(max(heroes, 1), len(self.copies)) - 1]


class Call(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll that a note asks for."""

    trait: str
    difficulty: int


class ScriptedScene(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    board: str | ReadyScene  # the key of a ready scene, or its own
    cast: tuple[Role, ...]
    calls: dict[str, tuple[Call, ...]] = {}  # by the title of their note
    handouts: tuple[str, ...] = ()  # the titles of the notes that hold no secret
    rested: bool = False  # the party comes to it healed

    @property
    def setting(self) -> ReadyScene:
        return READY[self.board] if isinstance(self.board, str) else self.board


class Hint(Struct, frozen=True, forbid_unknown_fields=True):
    """`when` is a CSS selector, so a hint can follow only from what its reader's page already shows."""

    key: str
    when: str
    gm: str = ""
    player: str = ""


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    experience: int  # the least that its ending gives each hero
    scenes: tuple[ScriptedScene, ...]


class _Hints(Struct):
    hints: tuple[Hint, ...]


@dataclass(frozen=True)
class Adventure:
    folder: Path
    script: Script
    hints: Sequence[Hint]
    foes: Callable[[Any], Sequence[Any]]  # their documents, for a campaign's options

    def text(self, key: str) -> str:
        return (self.folder / f"{key}.md").read_text("utf-8")

    def notes(self, scene: ScriptedScene) -> list[tuple[str, str]]:
        """Titles and texts. Each top heading begins a note."""
        _, *parts = re.split(r"^# (.+)$", self.text(scene.key), flags=re.MULTILINE)
        return [(title, text.strip()) for title, text in zip(parts[::2], parts[1::2], strict=True)]


def read_adventure(folder: Path, foes: Callable[[Any], Sequence[Any]]) -> Adventure:
    script, hints = (
        tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in ("adventure", "hints")
    )
    return Adventure(folder, msgspec.convert(script, Script), msgspec.convert(hints, _Hints).hints, foes)


ADVENTURES: dict[str, Adventure] = {}  # by game; each `TrackerPlugin` installs its own


class Billing(NamedTuple):
    """Where an encounter stands in its adventure."""

    scene: ScriptedScene
    number: int
    of: int
    following: ScriptedScene | None


def billing_of(encounter: Encounter) -> Billing | None:
    adventure = ADVENTURES.get(encounter.system) if encounter.scripted else None
    scenes = adventure.script.scenes if adventure else ()
    for number, scene in enumerate(scenes, 1):
        if scene.key == encounter.scripted:
            return Billing(scene, number, len(scenes), next(iter(scenes[number:]), None))
    return None

"""The last deed as a comic panel. It is made from the words that the seat was told, and so adds no secret."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

from characters.faces import Face
from encounters.tracker.by_target import has_several_targets
from encounters.tracker.log import LogBlock, lead_of
from encounters.tracker.long_entries import excerpt
from encounters.tracker.sound_effects import (
    BY_CAPTION,
    BY_EMBLEM,
    BY_RESULT,
    FACE_OFF,
    HIT,
    KNOCKOUT,
    OPENING,
    RELIEF,
    Sound,
)
from rules.engine.core.emblems import suggested_by
from rules.engine.fight.sight import FightView
from rules.engine.fight.state import AnyFight, Side
from rules.engine.fight.system import AnyCombatRules
from rules.engine.fight.telling import LogLine

MOST_TARGETS = 3
MOST_IN_A_LINE_UP = 6
MOST_RESULTS = 4
MOST_LINES = 6  # of results and asides together


@dataclass(frozen=True, slots=True)
class ComicPanel:
    key: int  # differs from one deed to the next, so that each is drawn afresh
    caption: str
    actor: Face | None
    targets: tuple[tuple[Face, bool], ...]  # each with whether they are down
    sound: str
    tint: str
    results: tuple[LogLine, ...]
    more: int  # results for which there is no room
    asides: tuple[LogLine, ...]  # its first dice, and what else happened
    heroes: tuple[Face, ...] = ()  # the line-ups, if the deed is nobody's
    opponents: tuple[Face, ...] = ()


def last_result(deeds: Sequence[LogBlock]) -> int:
    """Where the latest deed with a result or a target is, so that no step or skip takes its panel."""
    telling = (any(line.style == "result" or line.other for line in deed.lines) for deed in deeds)
    return next((place for place, tells in enumerate(telling) if tells), 0)


def comic_panel(
    system: AnyCombatRules,
    fight: AnyFight,
    sight: FightView,
    deeds: Sequence[LogBlock],
    faces: Mapping[str, Face],
) -> ComicPanel:
    """`deeds` has the latest first."""
    lines = deeds[0].lines
    mishap, results = _mishap(lines), [line for line in lines if line.style == "result"]
    lead = mishap or lead_of(lines)
    key = zlib.crc32(repr([line.words for deed in deeds[:3] for line in deed.lines]).encode(errors="replace"))
    down = {row.id for row in sight.rows if row.down}
    actor = lead.who if lead.style == "title" and not mishap else ""  # a hidden foe's blow has no title
    sound, befell = _sound(down, results, _themes(system, fight, sight, lead))
    others = dict.fromkeys(who for who in (lead.other, *(line.who for line in results)) if who != actor)
    if sound and has_several_targets(results):
        # The word stands over those whom it befell and nobody else, and their results come first.
        others = dict.fromkeys(befell)
        results.sort(key=lambda line: line.who not in others)
        if sound is KNOCKOUT and actor in others:
            actor = ""
        others.pop(actor, None)
        # A note that only explains one target's result would be far from it here.
        lines = tuple(line for line in lines if line.style != "note" or line.who or not line.other)
    rolls = [line for line in lines if line.style == "rolls"]
    dice = rolls[:2] if len(results) < 2 else []
    asides = dice + _notes(lines, lead, max(1, MOST_LINES - len(results) - len(dice)))
    targets = tuple((faces[who], who in down) for who in others if who in faces)[:MOST_TARGETS]
    heroes: tuple[Face, ...] = ()
    opponents: tuple[Face, ...] = ()
    if not (actor in faces or targets):
        heroes, opponents = (
            _line_up(sight, faces, Side.HEROES),
            _line_up(sight, faces, Side.FOES, Side.RIVALS),
        )
        sound = sound or _scene_sound(lead, opposed=bool(heroes and opponents))
    return ComicPanel(
        key,
        lead.text if lead.style == "title" else "",
        faces.get(actor),
        targets,
        sound.words[key % len(sound.words)] if sound else "",
        sound.tint if sound else "",
        excerpt(results[:MOST_RESULTS]),
        len(results[MOST_RESULTS:]),
        excerpt(asides),
        heroes,
        opponents,
    )


def _notes(lines: Sequence[LogLine], lead: LogLine, most: int) -> list[LogLine]:
    """What one does to another is kept first, and then what befell anyone once the dice were rolled."""
    rolled = next((at for at, line in enumerate(lines) if line.style in ("rolls", "result")), len(lines))
    notes = [at for at, line in enumerate(lines) if line.style in ("title", "note") and line is not lead]
    notes.sort(key=lambda at: (not lines[at].other, not (lines[at].who and at > rolled)))
    return [lines[at] for at in sorted(notes[:most])]


def _line_up(sight: FightView, faces: Mapping[str, Face], *sides: Side) -> tuple[Face, ...]:
    """Those still standing, with one face for a group."""
    standing = {
        row.group or row.id: faces[row.id] for row in sight.rows if row.side in sides and not row.down
    }
    return tuple(standing.values())[:MOST_IN_A_LINE_UP]


def _scene_sound(lead: LogLine, *, opposed: bool) -> Sound | None:
    sound = next((sound for start, sound in BY_CAPTION if lead.text.startswith(start)), None)
    return FACE_OFF if sound is OPENING and opposed else sound


def _mishap(lines: Sequence[LogLine]) -> LogLine | None:
    """What befell someone after a deed with no roll, as when a skip ends the round and a fire burns."""
    lead = lead_of(lines)
    opening = list(takewhile(lambda line: line.style not in ("rolls", "result"), lines))
    cause = next((line for line in reversed(opening) if line.style == "title"), lead)
    victim = next((line.who for line in lines if line.style == "result"), None)
    return cause if cause is not lead and not lead.other and cause.who == victim else None


def _sound(
    down: set[str], results: Sequence[LogLine], themes: Iterator[str]
) -> tuple[Sound | None, list[str]]:
    """The big word, and whom it is about."""
    said = [(line.who, part) for line in results for part in line.text.split(" · ")]
    fitting = ((sound, [who for who, part in said if part.startswith(start)]) for start, sound in BY_RESULT)
    named, named_for = next((each for each in fitting if each[1]), (None, []))
    if named and named.decisive:
        return named, named_for
    harmed = [line for line in results if line.tone == "harm"]
    if felled := [line.who for line in harmed if line.moment and line.who in down]:
        return KNOCKOUT, felled
    if hit := [line.who for line in harmed] + [who for who, part in said if part == "Hit"]:
        suited = chain(themes, *(suggested_by(part) for _, part in said))
        return next((BY_EMBLEM[theme] for theme in suited if theme in BY_EMBLEM), HIT), hit
    if named:
        return named, named_for
    helped = [line.who for line in results if line.tone == "good"]
    return RELIEF if helped else None, helped


def _themes(system: AnyCombatRules, fight: AnyFight, sight: FightView, lead: LogLine) -> Iterator[str]:
    """The emblems that suit the blow: by its descriptors if its user's sheet is open, then by its name."""
    words = lead.text if lead.style == "title" else ""
    for who in filter(fight.combatants.__contains__, (lead.who, lead.other)):
        words = words.replace(fight.combatants[who].name, "", 1)
    if any(row.id == lead.who and row.open for row in sight.rows):
        for name, descriptors in system.descriptors(fight.sheets[fight.combatants[lead.who].sheet]).items():
            if name in words:
                yield from (theme for each in descriptors for theme in suggested_by(each))
    yield from suggested_by(words)

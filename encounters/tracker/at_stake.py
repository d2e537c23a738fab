"""What the At stake card shows one seat. It is hashable, so that the card is drawn only when it changes."""

from msgspec import Struct

from characters.faces import Face
from encounters.tracker.faces import hazard_face
from rules.engine.fight.board.editing import FillCountdown, SetPlace
from rules.engine.fight.board.seeing import SeenPlace
from rules.engine.fight.scene import Countdown
from rules.engine.fight.sight import FightView


class CountdownRow(Struct, frozen=True):
    countdown: Countdown
    presses: tuple[FillCountdown, ...]  # one for each segment: pressing the last that is filled empties it


class HazardRow(Struct, frozen=True):
    place: SeenPlace
    face: Face
    going: bool
    words: str
    lands_on: str
    switch: SetPlace


class AtStake(Struct, frozen=True):
    countdowns: tuple[CountdownRow, ...]
    hazards: tuple[HazardRow, ...]
    rescued: int
    to_rescue: int
    rulings: tuple[tuple[str, SetPlace], ...]  # the GM's one-press changes to places, each with its label


def at_stake(sight: FightView, *, editable: bool) -> AtStake | None:
    if not (scene := sight.scene):
        return None
    places = [each for each in scene.places if "power" not in each.traits]
    names = {row.id: row.name for row in sight.rows}
    listed = {"hazard", "dormant", "stopped"} if editable else {"hazard", "dormant"}
    found = AtStake(
        tuple(map(_countdown, scene.countdowns)),
        tuple(_hazard(each, names) for each in places if listed & {*each.traits}),
        scene.rescued,
        scene.to_rescue,
        tuple(ruling for each in places for ruling in _rulings(each)) if editable else (),
    )
    return found if found.countdowns or found.hazards or found.to_rescue or found.rulings else None


def _countdown(countdown: Countdown) -> CountdownRow:
    numbers = range(1, countdown.segments + 1)
    return CountdownRow(
        countdown, tuple(FillCountdown(countdown.id, n - (n == countdown.filled)) for n in numbers)
    )


def _hazard(place: SeenPlace, names: dict[str, str]) -> HazardRow:
    """Starting a hidden one shows it, as a countdown does."""
    going = "hazard" in place.traits
    return HazardRow(
        place,
        hazard_face(place.name, place.emblem),
        going,
        " · ".join(
            word
            for word in ("hidden" * place.hidden, *place.words.split(" · "))
            if word not in ("", "hazard")
        ),
        ", ".join(names[who] for who in place.exposed if who in names),
        SetPlace(place.id, going=False) if going else SetPlace(place.id, hidden=False, going=True),
    )


def _rulings(place: SeenPlace) -> list[tuple[str, SetPlace]]:
    offered = (
        (place.hidden and "dormant" not in place.traits, "Reveal", SetPlace(place.id, hidden=False)),
        ("sealed" in place.traits, "Open", SetPlace(place.id, opened=True)),
        ("open" in place.traits, "Seal", SetPlace(place.id, opened=False)),
    )
    return [(f"{verb} {place.name}", command) for applies, verb, command in offered if applies]

"""Hazards and countdowns, which work with a board or with none."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine.fight.board import terrain
from rules.engine.fight.draft import AnyDraft
from rules.engine.fight.initiative import sharing_place
from rules.engine.fight.scene import MAX_SIDE, Countdown, Place
from rules.engine.fight.space import Point
from rules.engine.fight.state import AnyFight


def _tell(draft: AnyDraft, hidden: bool, kind: str, name: str, detail: str = "") -> None:
    """What happens to something hidden is a note for the GM."""
    if hidden:
        draft.log("scene", what=draft.system.phrases[kind].text.format(what=name, detail=detail))
    else:
        draft.log(kind, what=name, detail=detail)


def show(draft: AnyDraft, id: str) -> None:
    if (place := draft.fight.scene.place(id)) and place.state.hidden:
        draft.set_place(id, hidden=False)
        draft.log("place-shown", what=place.name)


def set_open(draft: AnyDraft, id: str, *, opened: bool = True) -> None:
    if (place := draft.fight.scene.place(id)) and place.defense is not None and place.state.opened != opened:
        draft.set_place(id, opened=opened)
        _tell(draft, place.state.hidden, "place-opens" if opened else "place-closes", place.name)


def set_going(draft: AnyDraft, id: str, *, going: bool = True) -> None:
    if (place := draft.fight.scene.place(id)) and place.hazard and place.state.dormant == going:
        draft.set_place(id, dormant=not going, stopped=not going and draft.fight.clock.round > 0)
        if going and not place.outline:  # it was beaten back to nothing
            draft.set_place(id, shrunk=0)
        _tell(draft, place.state.hidden, "hazard-starts" if going else "hazard-ends", place.name)


def shrink(draft: AnyDraft, place: Place, metres: int) -> None:
    draft.set_place(place.id, shrunk=place.state.shrunk + metres)
    if (shrunk := draft.fight.scene.place(place.id)) and shrunk.outline:
        by = terrain.rules_of(draft.system).distance_in_words(metres)
        _tell(draft, place.state.hidden, "hazard-shrinks", place.name, by)
    else:
        set_going(draft, place.id, going=False)


def exposed_to(fight: AnyFight, place: Place) -> list[str]:
    """Whom a hazard lands on as the round ends."""
    if fight.board and place.drawn:
        return [each.id for each, at in terrain.tokens(fight) if place.holds(at)]
    return [each.id for each in fight.present if place.hazard and each.id in place.hazard.ticked]


def _land(draft: AnyDraft, place: Place, who: str, when: str) -> None:
    rules = terrain.rules_of(draft.system)
    if rules.is_object(draft.fight, draft[who]):
        return
    if not draft[who].hidden:
        show(draft, place.id)
    elif place.state.hidden:
        # Their player reads this, and must not learn the place's name.
        draft.log("scene", what=f"{draft[who].name} is in {place.name}")
        place = replace(place, name="a hazard")
    draft.log("hazard", who, what=place.name)
    rules.land_hazard(draft, place, who, f"-{when}.{place.id}.{who}.{draft.fight.clock.round}")


def pass_through(
    draft: AnyDraft, who: str, legs: Sequence[tuple[Point, Point]], *, jumps: bool = False
) -> None:
    """A hazard lands on whoever enters it, once a round. One who `jumps` meets only those at the end."""
    this_round = draft.fight.clock.round
    for place in draft.fight.scene.places:
        is_new = place.is_hazardous and draft[who].footing.met.get(place.id) != this_round
        if not is_new or place.holds(legs[0][0]):
            continue
        if place.holds(legs[-1][1]) or (not jumps and any(place.span(*leg) for leg in legs)):
            draft.set_footing(who, met={**draft[who].footing.met, place.id: this_round})
            _land(draft, place, who, "entering")


def end_round(draft: AnyDraft) -> None:
    """Hazards land, and then spread. One that a countdown starts now first lands a round later."""
    for place in draft.fight.scene.places:
        if place.hazard and place.is_hazardous:
            for who in exposed_to(draft.fight, place):
                _land(draft, place, who, "inside")
            now = draft.fight.scene.place(place.id) or place
            if place.hazard.grows and place.drawn and draft.fight.board and now.state.grown < MAX_SIDE:
                draft.set_place(place.id, grown=now.state.grown + place.hazard.grows)
                _tell(draft, now.state.hidden, "hazard-grows", place.name)
    for countdown in draft.fight.scene.countdowns:
        if countdown.each_round and countdown.filled < countdown.segments:
            fill(draft, countdown, countdown.filled + 1)


def fill(draft: AnyDraft, countdown: Countdown, filled: int) -> None:
    now, before = replace(countdown, filled=filled), draft.fight.scene.countdowns
    draft.set_scene(countdowns=tuple(now if each.id == now.id else each for each in before))
    if filled < countdown.segments:
        _tell(draft, countdown.hidden, "countdown", countdown.name, f"{filled} of {countdown.segments}")
        return
    _tell(draft, countdown.hidden, "countdown-full", countdown.name)
    if countdown.note:
        draft.log("scene", what=countdown.note)
    for lead in countdown.reveals:
        for who in sharing_place(draft.fight, lead) if lead in draft.fight.combatants else ():
            if draft[who].hidden and not draft[who].removed:
                draft.set(who, hidden=False)
                draft.log("shown", who)
    for id in filter(None, (countdown.opens, countdown.starts)):
        show(draft, id)
    set_open(draft, countdown.opens)
    set_going(draft, countdown.starts)

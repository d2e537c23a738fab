"""The one function that decides what a seat sees. Pages, polls and exports draw from its answer alone."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight import order
from rules.engine.fight.effects import End, TimedEffect
from rules.engine.fight.events import Entry
from rules.engine.fight.rolls import Roll
from rules.engine.fight.seat import Seat
from rules.engine.fight.state import AnyCombatant, AnyFight, Moment, Side, Table
from rules.engine.fight.system import AnySystem, Meter, Tag
from rules.engine.fight.telling import SeenRoll, Teller, Told, sees_dice_of


class Row(Struct, frozen=True):
    id: str
    name: str
    side: Side
    word: str
    down: bool
    mine: bool
    tags: tuple[Tag, ...]
    group: str = ""
    up: bool = False
    next: bool = False
    # The rest stay empty for a seat that may not see this combatant's numbers.
    open: bool = False
    meters: tuple[Meter, ...] = ()
    initiative: int | None = None
    declared: int = 0
    actions_left: int = 0
    hidden: bool = False  # for the GM alone

    @property
    def worst(self) -> Meter | None:
        """The one meter to show where there is room for no more."""
        vital = (meter for meter in self.meters if meter.most and not meter.reserve)
        return min(vital, key=lambda meter: meter.now / meter.most, default=next(iter(self.meters), None))


class Sight(Struct, frozen=True):
    round: int
    pass_no: int
    over: bool
    table: Table
    rows: tuple[Row, ...]
    actor: str  # whoever is to act now, if this seat controls them
    log: tuple[Told, ...]
    rolls: tuple[SeenRoll, ...]  # of those passed in as still to be made
    removed: tuple[Row, ...] = ()


def see(
    system: AnySystem, fight: AnyFight, seat: Seat, entries: Iterable[Entry] = (), rolls: Iterable[Roll] = ()
) -> Sight:
    """`rolls` are those of a rehearsal or a pause, which a panel is about to show."""
    clock = fight.clock
    actor = fight.combatants.get(clock.actor)
    # While someone hidden acts, the marker stays where it was.
    moment = Moment(clock.round, clock.pass_no, clock.actor) if not actor or seat.sees(actor) else clock.shown
    following = order.coming_up(system, fight) if clock.round and not fight.over else []
    upcoming = next((who for who in following if who != moment.who and seat.sees(fight.combatants[who])), "")

    def rows(combatants: Iterable[AnyCombatant]) -> tuple[Row, ...]:
        return tuple(
            _row(system, fight, seat, each, up=each.id == moment.who, is_next=each.id == upcoming)
            for each in combatants
            if seat.sees(each)
        )

    return Sight(
        round=moment.round,
        pass_no=moment.pass_no,
        over=fight.over,
        table=fight.table,
        rows=rows(fight.present),
        actor=actor.id if actor and seat.controls(actor) else "",
        log=tell(system, fight, seat, entries),
        rolls=tuple(filter(None, map(Teller(system, fight, seat, Entry(())).seen, rolls))),
        removed=rows(each for who in fight.order if (each := fight.combatants[who]).removed and seat.gm),
    )


def tell(system: AnySystem, fight: AnyFight, seat: Seat, entries: Iterable[Entry]) -> tuple[Told, ...]:
    """The log's part of `see`. An entry with nothing in it for this seat leaves no trace."""
    told = (Teller(system, fight, seat, entry).told() for entry in entries)
    return tuple(entry for entry in told if entry.lines)


def _row(
    system: AnySystem, fight: AnyFight, seat: Seat, combatant: AnyCombatant, *, up: bool, is_next: bool
) -> Row:
    status = system.status(fight, combatant)
    tags = (*status.tags, *(_tag(system, fight, seat, effect) for effect in combatant.effects))
    is_open = seat.sees_numbers(fight, combatant)
    row = Row(
        combatant.id,
        combatant.name,
        combatant.side,
        status.word,
        system.is_down(fight, combatant),
        seat.controls(combatant),
        tags if is_open else tuple(Tag(tag.label, tone=tag.tone) for tag in tags if tag.obvious),
        combatant.group,
        up,
        is_next,
    )
    if not is_open:
        return row
    acts = order.takes_turns(system, fight, combatant)
    return replace(
        row,
        open=True,
        meters=status.meters,
        initiative=combatant.initiative,
        declared=order.declared(fight, combatant.id) if acts else 0,
        actions_left=order.actions_left(system, fight, combatant.id) if acts else 0,
        hidden=seat.gm and combatant.hidden,
    )


def _tag(system: AnySystem, fight: AnyFight, seat: Seat, effect: TimedEffect) -> Tag:
    # What it takes to break free is the source's number, and not the victim's.
    secret = effect.strength and not sees_dice_of(fight, seat, effect.source)
    tag = Tag(
        effect.label,
        "" if secret else effect.detail,
        "good" if effect.helpful else "harm",
        effect.obvious,
        effect=effect.id,
    )
    end = effect.end
    if end is None:
        ends = system.endings.get(effect.kind, "")
        return replace(tag, ends=ends, ends_briefly=ends)
    if end.who and not seat.sees(fight.combatants[end.who]):
        end = End(end.round)  # the latest it can be, in words that hint at nobody
    ends, rounds = _ending(fight, end), order.rounds_left(fight, end)
    when = f", round {end.round}" if end.who and end.round != fight.clock.shown.round else ""
    briefly = f"{rounds} rounds" if rounds > 1 else ends
    return replace(tag, ends=ends + when, rounds=rounds, ends_briefly=briefly)


def _ending(fight: AnyFight, end: End) -> str:
    if not end.who:
        return f"until the end of round {end.round}"
    turn = "turn" if end.pass_no == 1 else f"turn in pass {end.pass_no}"
    return f"until {'' if end.before else 'after '}{fight.combatants[end.who].name}'s {turn}"

"""An encounter into the file, and out of it. Every combatant travels in the GM's hands."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.http import QueryDict
from msgspec import Raw
from msgspec.structs import replace

from characters.models import Campaign
from characters.packing.shapes import Rename, in_the_past
from encounters.access import Visitor
from encounters.campaign_file.shapes import PackedEncounter, PackedEntry, PackedPause
from encounters.campaign_file.soundness import check_entry, check_fight, check_figures, require
from encounters.models import Encounter, JournalEntry
from encounters.storage import journal, stored
from encounters.storage.reading import fight_of, pause_of
from encounters.systems import GAMES
from encounters.systems.base import Game
from encounters.tracker import panel
from encounters.tracker.scene import Scene
from rules.engine.fight import play
from rules.engine.fight.changes import Parts, parts_to_reach, with_parts
from rules.engine.fight.events import Entry
from rules.engine.fight.roster import Join
from rules.engine.fight.seat import GM
from rules.engine.fight.sight import see
from rules.engine.fight.state import AnyFight
from rules.engine.refusal import Refused


def _recast(fight: AnyFight, rename: Rename) -> AnyFight:
    combatants = {
        who: replace(each, player=None, source=rename(each.source)) for who, each in fight.combatants.items()
    }
    return replace(fight, combatants=combatants)


def _recast_parts(parts: Parts, rename: Rename) -> Parts:
    combatants = {
        who: part and part | {"player": None, "source": rename(part.get("source", ""))}
        for who, part in parts.combatants.items()
    }
    return replace(parts, combatants=combatants)


def _recast_command(text: Raw, game: Game, format: int, rename: Rename) -> Any:
    command = stored.load(text, game.engine.command_type, format)
    if isinstance(command, Join):
        command = replace(command, source=rename(command.source))
    return replace(command, player=None) if isinstance(getattr(command, "player", None), int) else command


def _raw(value: object) -> Raw:
    return Raw(stored.dump(value))


def pack_encounter(encounter_id: int, rename: Rename) -> PackedEncounter:
    with transaction.atomic():  # under the writers' lock, so that the snapshot and the journal agree
        encounter = Encounter.objects.select_for_update(no_key=True).get(pk=encounter_id)
        rows = list(encounter.entries.order_by("number"))
    head, pause, game = encounter.head, pause_of(encounter), GAMES[encounter.system]
    entries = tuple(
        PackedEntry(
            made=row.made,
            story=stored.load(row.story, Entry, row.format),
            step=_recast_parts(
                stored.load(row.before if row.number <= head else row.after, Parts, row.format), rename
            ),
            public=row.public,
        )
        for row in rows
    )
    return PackedEncounter(
        name=encounter.name,
        shelf=Encounter.Shelf(encounter.shelf),
        updated=encounter.updated,
        played=encounter.played,
        fight=_raw(_recast(fight_of(encounter), rename)),
        journal=entries[:head],
        undone=entries[head:],
        pause=PackedPause(_raw(_recast_command(pause.command, game, encounter.format, rename)), pause.so_far)
        if pause
        else None,
    )


@dataclass(frozen=True, slots=True)
class CheckedEncounter:
    """Rows that are not yet saved."""

    encounter: Encounter
    entries: list[JournalEntry]


def checked_encounter(
    packed: PackedEncounter, campaign: Campaign, gm: Visitor, rename: Rename
) -> CheckedEncounter:
    """Walks to both ends of the journal. Undo and redo are written afresh, so they reach no other state."""
    game, head = GAMES[campaign.system], len(packed.journal)
    system, checks = game.engine, game.checks
    fight = _recast(msgspec.json.decode(packed.fight, type=system.fight_type), rename)
    check_fight(checks, fight)
    _try_sheets(game, fight, fight.sheets)

    def walk(entries: Iterable[PackedEntry]) -> Iterator[tuple[PackedEntry, AnyFight, AnyFight]]:
        near = fight
        for entry in entries:
            far = with_parts(system, near, _recast_parts(entry.step, rename))
            check_fight(checks, far, near)
            _try_sheets(game, far, entry.step.sheets)
            see(system, far, GM)
            yield entry, near, far
            near = far

    def row(number: int, entry: PackedEntry, before: AnyFight, after: AnyFight) -> JournalEntry:
        check_entry(checks, entry.story, after)
        return JournalEntry(
            number=number,
            made=in_the_past(entry.made),
            story=stored.dump(replace(entry.story, number=number)),
            before=stored.dump(parts_to_reach(before, after)),
            after=stored.dump(parts_to_reach(after, before)),
            public=entry.public,
        )

    back, on = walk(reversed(packed.journal)), walk(packed.undone)
    entries = [row(head - at, entry, far, near) for at, (entry, near, far) in enumerate(back)][::-1]
    entries += [row(number, *step) for number, step in enumerate(on, head + 1)]
    pause = _checked_pause(packed.pause, game, fight, gm, rename) if packed.pause else None
    encounter = Encounter(
        campaign=campaign,
        name=packed.name,
        shelf=packed.shelf,
        system=campaign.system,
        snapshot=stored.dump(fight),
        pause=stored.dump(pause) if pause else "",
        head=head,
        tip=len(entries),
        updated=in_the_past(packed.updated),
        played=in_the_past(packed.played),
    )
    scene = Scene(game, encounter, gm, fight, pause, QueryDict())
    shown, plan = panel.rehearsed(scene)
    panel.fill(shown, plan, scene, see(system, fight, GM, (), shown.unseen_rolls))
    return CheckedEncounter(encounter, entries)


def _try_sheets(game: Game, fight: AnyFight, keys: Container[str]) -> None:
    for who in {each.sheet: who for who, each in fight.combatants.items() if each.sheet in keys}.values():
        game.play_sheet(fight, who)
        game.menu.options(fight, who, GM)


def _checked_pause(
    packed: PackedPause, game: Game, fight: AnyFight, gm: Visitor, rename: Rename
) -> stored.Pause:
    command, rolls = _recast_command(packed.command, game, stored.FORMAT, rename), packed.so_far.rolls
    check_figures((command, packed.so_far))
    require(any(roll.throw is None for roll in rolls), "It waits for dice that nobody has to roll.")
    see(game.engine, fight, GM, [packed.so_far], rolls)
    if isinstance(command, Join):
        game.checks.sheet(command.sheet)
        game.checks.condition(command.carried or game.engine.fresh(command.sheet))
    with suppress(Refused):  # then the GM is told so, and can call it off
        play.rehearse(game.engine, fight, command)
    return stored.Pause(_raw(command), packed.so_far, gm.user.pk)


def store_encounter(checked: CheckedEncounter, campaign: Campaign, gm: Visitor) -> None:
    encounter = checked.encounter
    encounter.campaign = campaign
    encounter.save()
    for entry in checked.entries:
        entry.encounter = encounter
    JournalEntry.objects.bulk_create(checked.entries, batch_size=500)
    journal.write(encounter.pk, gm, lambda held: None)  # which works out what the lists show
    Encounter.objects.filter(pk=encounter.pk).update(updated=encounter.updated)

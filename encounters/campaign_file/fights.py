"""An encounter into the file, and out of it."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from django.http import QueryDict
from msgspec import Raw

from characters.models import Campaign
from characters.packing.shapes import Rename, in_the_past
from characters.packing.streams import ROWS_AT_ONCE, Pieces, array_of, by_parent
from encounters import stored
from encounters.access import Visitor
from encounters.campaign_file.journals import CheckedJournal, with_journal
from encounters.campaign_file.recasting import recast, recast_command, recast_parts
from encounters.campaign_file.shapes import PackedEncounter, PackedPause
from encounters.models import Encounter, JournalEntry
from encounters.storage import journal
from encounters.storage.reading import EncounterState, pause_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.context import TrackerContext
from encounters.tracker.import_checks import check_fight, check_figures, require
from encounters.tracker.next_step import next_step
from encounters.tracker.panel import turn_panel
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.core.refusal import Refused
from rules.engine.fight import play
from rules.engine.fight.changes import FightDiff, with_parts
from rules.engine.fight.roster import Join
from rules.engine.fight.seat import GM
from rules.engine.fight.sight import see
from rules.engine.fight.state import AnyFight
from weghero_site.common.spool import Spool


def _raw(value: object) -> Raw:
    return Raw(stored.dump(value))


def pack_encounters(campaign: Campaign, as_played: Sequence[int], rename: Rename) -> Pieces:
    """`as_played` has their ids, with the one that was played last at the end."""
    recency = {pk: place for place, pk in enumerate(as_played)}
    rows = JournalEntry.objects.filter(encounter__in=campaign.encounters.values("pk"))
    with by_parent(rows.order_by("encounter_id", "number", "pk"), "encounter_id") as journals:
        yield from array_of(
            with_journal(_packed(each, recency[each.pk], rename), each, journals.of(each.pk), rename)
            for each in campaign.encounters.order_by("pk").iterator(ROWS_AT_ONCE)
        )


def _packed(encounter: Encounter, recency: int, rename: Rename) -> PackedEncounter:
    pause, game = pause_of(encounter), TRACKER_PLUGINS[encounter.system]
    return PackedEncounter(
        name=encounter.name,
        scripted=encounter.scripted,
        shelf=Encounter.Shelf(encounter.shelf),
        updated=encounter.updated,
        played=encounter.played,
        recency=recency,
        fight=_raw(recast(stored.load(encounter.snapshot, game.engine.fight_type, encounter.format), rename)),
        pause=PackedPause(_raw(recast_command(pause.command, game, encounter.format, rename)), pause.so_far)
        if pause
        else None,
    )


@dataclass(frozen=True, slots=True)
class CheckedEncounter:
    """An imported encounter's rows, checked but not yet saved."""

    encounter: Encounter
    journal: CheckedJournal


def checked_encounter(
    packed: PackedEncounter, campaign: Campaign, gm: Visitor, rename: Rename, spool: Spool
) -> CheckedEncounter:
    game = TRACKER_PLUGINS[campaign.system]
    system, checks = game.engine, game.checks
    fight = recast(msgspec.json.decode(packed.fight, type=system.fight_type), rename)
    check_fight(system, checks, fight)
    _check_playable(game, fight, fight.sheets)

    def step(near: AnyFight, parts: FightDiff) -> AnyFight:
        far = with_parts(system, near, recast_parts(parts, rename))
        check_fight(system, checks, far, near)
        _check_playable(game, far, parts.sheets)
        see(system, far, GM)
        return far

    rows = CheckedJournal(game, step, spool)
    head = rows.walk(packed, fight)
    pause = _checked_pause(packed.pause, game, fight, gm, rename) if packed.pause else None
    encounter = Encounter(
        campaign=campaign,
        name=packed.name,
        scripted=packed.scripted,
        shelf=packed.shelf,
        phase=journal.phase_of(fight),
        system=campaign.system,
        snapshot=stored.dump(fight),
        pause=stored.dump(pause) if pause else "",
        head=head,
        updated=in_the_past(packed.updated),
        played=in_the_past(packed.played),
        recency=packed.recency,
    )
    context = TrackerContext.of(game, EncounterState(encounter, fight, pause), gm, QueryDict())
    upcoming = next_step(context)
    turn_panel(context, upcoming, see(system, fight, GM, (), upcoming.rolls))
    return CheckedEncounter(encounter, rows)


def _check_playable(game: TrackerPlugin, fight: AnyFight, keys: Container[str]) -> None:
    for who in {each.sheet: who for who, each in fight.combatants.items() if each.sheet in keys}.values():
        game.play_sheet(fight, who)
        game.menu.options(fight, who, GM)


def _checked_pause(
    packed: PackedPause, game: TrackerPlugin, fight: AnyFight, gm: Visitor, rename: Rename
) -> stored.Pause:
    command, rolls = recast_command(packed.command, game, stored.FORMAT, rename), packed.so_far.rolls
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
    checked.journal.store(encounter)
    journal.write(encounter.pk, gm, lambda locked: None)  # which works out what the lists show
    Encounter.objects.filter(pk=encounter.pk).update(updated=encounter.updated)

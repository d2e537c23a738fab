"""Who turns up? The party's ties, with their chances, and the GM's secret roll for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import Any

from characters.campaigns import roster
from characters.campaigns.roster import RosterRow
from characters.models import Hero, Membership
from characters.systems import plugin_of
from encounters.campaign_log import reading
from encounters.campaign_log.kinds.turns_up import MAX_TIES, RolledTie, TurnsUp
from encounters.campaign_log.readers import reader_of
from encounters.campaign_log.speakers import speakers_of
from encounters.campaign_log.visit import TableVisit
from encounters.campaign_log.writing import LockedLog
from rules.engine.core.percentages import percent
from rules.engine.core.refusal import Refused
from rules.engine.fight.ties import Tie

_RANDOM = SystemRandom()


@dataclass(slots=True)
class ListedTie:
    hero: Hero
    tie: Tie
    last: RolledTie | None = None

    @property
    def chance(self) -> str:
        return percent(self.tie.chance)


def listed(member: Membership, rows: Iterable[RosterRow] | None = None) -> list[ListedTie]:
    """Those of the heroes whose sheets the member may open. `rows` saves pricing the party again."""
    plugin = plugin_of(member.campaign)
    if rows is None:
        heroes = [hero for hero in roster.party(member) if roster.can_open(member, hero)]
        sheets = plugin.sheets_of(heroes)
    else:
        rows = [row for row in rows if row.can_open]
        heroes, sheets = [row.hero for row in rows], {row.hero.pk: row.sheet for row in rows}
    return [ListedTie(hero, tie) for hero in heroes for tie in plugin.ties(sheets[hero.pk])]


def roll(log: LockedLog, visit: TableVisit) -> None:
    ties = listed(visit.member)
    if not ties:
        raise Refused("Nobody in the party has an enemy, a dependent or a rival.")
    if len(ties) > MAX_TIES:
        raise Refused(f"One roll covers {MAX_TIES} enemies, dependents and rivals. There are {len(ties):,}.")
    heroes = list(dict.fromkeys(each.hero for each in ties))
    speakers = dict(zip(heroes, speakers_of(heroes), strict=True))

    def rolled(hero: Hero, tie: Tie) -> RolledTie:
        throw, turns_up = tie.roll(_RANDOM)
        return RolledTie(
            hero=speakers[hero],
            name=tie.name,
            code=tie.dice.code,
            needs=tie.needs,
            faces=throw.faces,
            total=throw.total,
            turns_up=turns_up,
        )

    log.add(TurnsUp(tuple(rolled(each.hero, each.tie) for each in ties)), secret=True)


def slot_values(visit: TableVisit) -> dict[str, Any] | None:
    ties = listed(visit.member) if visit.member.is_gm else []
    return {"ties": ties[:MAX_TIES]} if ties else None


def card_values(member: Membership, rows: Iterable[RosterRow] | None = None) -> dict[str, Any]:
    """For the party page, where the GM has the last roll beside each tie that has not changed since."""
    ties, last = listed(member, rows)[:MAX_TIES], None
    if member.is_gm and ties:
        reader = reader_of(member)
        entries = reading.rows_for(member.campaign_id, reader).filter(kind=TurnsUp.kind, removed=False)
        last = next(reading.newest_first(entries, reader, batch=1), None)
    if last and isinstance(last.data, TurnsUp):
        rolls: dict[tuple[str, str, int], list[RolledTie]] = {}
        for rolled in last.data.ties:
            rolls.setdefault((rolled.hero.source, rolled.name, rolled.needs), []).append(rolled)
        for each in ties:
            if alike := rolls.get((each.hero.reference, each.tie.name, each.tie.needs)):
                each.last = alike.pop(0)
    return {"membership": member, "campaign": member.campaign, "ties": ties, "last": last}

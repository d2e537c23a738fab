"""Payments of Hero Points that release 0.1.0 made, found again from the sheets' histories.

A migration passes its own models here, so this reads only plain fields that 0.1.0 had.
"""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db.models import Min


@dataclass(frozen=True, slots=True)
class _Fought:
    encounter_id: int
    began: datetime | None
    spent: int


def record_early_payments(campaign: Any, payments: Any) -> None:
    """`payments` is the manager to store them with."""
    fights = campaign.encounters.annotate(began=Min("entries__made")).order_by("began")
    spending = [(each.pk, each.began, _spending(each.snapshot)) for each in fights]
    over = {each.pk for each in fights if each.phase == "over"}
    for hero in campaign.heroes.all():
        fought = [_Fought(pk, began, spent.get(hero.reference, 0)) for pk, began, spent in spending]
        paid = _paid(hero, fought)
        for each in fought:
            if each.spent or paid[each.encounter_id]:
                figures = {"spent": each.spent, "paid": paid[each.encounter_id]}
                figures["optional"] = each.encounter_id in over and each.spent != paid[each.encounter_id]
                payments.update_or_create(encounter_id=each.encounter_id, hero=hero, defaults=figures)


def _spending(snapshot: str) -> dict[str, int]:
    fight = json.loads(snapshot)
    cast = fight["combatants"].values() if fight["clock"].get("round") else ()
    party = {each.get("source"): each["condition"] for each in reversed(list(cast)) if each.get("party")}
    return {source: now.get("purse", 0) - now.get("hero_points", 0) for source, now in party.items()}


def _paid(hero: Any, fought: list[_Fought]) -> Counter[int]:
    """A payment's request id was "fight/ID/REVISION/TOTAL". In a campaign file it lost even that."""
    paid: Counter[int] = Counter()
    for before, after in pairwise(hero.revisions.order_by("number").iterator()):
        taken = before.document.get("hero_points", 0) - after.document.get("hero_points", 0)
        if after.request_id.startswith("fight/"):
            _, encounter_id, _, total = after.request_id.split("/")
            paid[int(encounter_id)] = int(total)
        elif after.kind == "ruling" and taken > 0:
            # No other ruling took points off. It is for the latest fight that owed as much, or owed any.
            earlier = [each for each in reversed(fought) if each.began and each.began <= after.made]
            owing = {each.encounter_id: each.spent - paid[each.encounter_id] for each in earlier}
            fitting = [pk for pk in owing if owing[pk] == taken] or [pk for pk in owing if owing[pk] > 0]
            for pk in fitting[:1]:
                emptied = not after.document.get("hero_points")  # then it took all that it could
                paid[pk] += owing[pk] if emptied else min(taken, owing[pk])
    return paid

"""The part of an editor that links a form, duplicate, summoned being or follower to its sheets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from msgspec import Struct

from characters.editing.controls import Control, Controls
from characters.systems.weghero.linked.choosing import Linkable, Takeover
from rules.engine.weghero.sheet.catalogue import Entry
from rules.engine.weghero.sheet.hero import Hero, Power
from rules.engine.weghero.sheet.linked_sheets import sheets_bought


class Links(Struct, frozen=True):
    fields: list[Control]
    to_open: list[Linkable]
    vacant: int | None  # the place that a new sheet would take
    takeover: Takeover | None


@dataclass(frozen=True, slots=True)
class LinkFields:
    control: Controls
    linked: Mapping[str, Hero]
    linkable: Callable[[], Mapping[str, Linkable]]
    takeover: Takeover | None

    def __call__(self, power: Power, entry: Entry, hero: Hero) -> Links:
        at, others, bought = f"item.{power.id}", self.linkable(), sheets_bought(power, entry)
        found = {reference: sheet.name for reference, sheet in {**hero.sheets, **self.linked}.items()}
        offered = {reference: sheet.name for reference, sheet in hero.sheets.items()}
        offered |= {reference: other.name for reference, other in others.items() if other.offered}
        places = [power.sheet, *power.other_sheets]
        if len(places) < bought:
            places.append("")
        fields = []
        for place, reference in enumerate(places):
            label = f"Form {place + 1}" if len(places) > 1 else "Linked sheet"
            choices = {reference: found.get(reference, "A sheet that is gone"), "": "None yet"} | offered
            fields.append(
                self.control("select", f"{at}.sheet.{place}", label, reference, "", choices.items())
            )
        if power.sheet not in found:
            fields.insert(
                1, self.control("count", f"{at}.points", "Its points, until then", power.points or 0)
            )
        return Links(
            fields,
            [others[reference] for reference in places if reference in others],
            next((place for place, reference in enumerate(places) if reference not in found), None),
            self.takeover,
        )

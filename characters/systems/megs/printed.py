"""A stat block as paper and the lists show it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rules.engine.core.words import counted
from rules.engine.megs.action import signed
from rules.engine.megs.real_units import ability_in_real_units, in_real_units, stat_in_real_units
from rules.engine.megs.sheet.appraise import Sheet
from rules.engine.megs.sheet.block import (
    ATTRIBUTES,
    BARE_VALUES,
    Ability,
    AttackKind,
    Feature,
    Gadget,
    SavedAttack,
    StatBlock,
)
from rules.engine.megs.sheet.play import UNTAGGED, Kind
from rules.engine.megs.sheet.purchases import Purchases, points_left
from rules.engine.megs.sheet.usable import play_of, usable
from rules.engine.megs.sheet.values import (
    Threat,
    Value,
    attack_values,
    attacks_of,
    defense_values,
    initiative_of,
    value_of,
    weight_of,
)


@dataclass(frozen=True)
class PrintedLine:
    id: str
    name: str
    aps: int | None
    remarks: str
    cost: int | None
    parts: tuple["PrintedLine", ...] = ()  # a gadget's


@dataclass(frozen=True)
class PrintedBlock:
    block: StatBlock
    priced: Sheet | None = None  # a fight keeps no prices
    start: Sheet | None = None  # as play began
    # What fights have yet to take. It costs a query, which only a page that shows Hero Points makes.
    owed: Callable[[], int] = field(default=lambda: 0, compare=False)

    @classmethod
    def of(cls, purchases: Purchases, owed: Callable[[], int] = lambda: 0) -> "PrintedBlock":
        return cls(purchases.sheet.block, purchases.sheet, purchases.start, owed)

    @property
    def hero_points(self) -> int:
        return points_left(self.block.hero_points, self.owed())

    @property
    def total(self) -> int | None:
        return self.priced.total if self.priced and self.priced.is_bought else None

    @property
    def budget(self) -> int | None:
        """Once play has begun, a character outgrows it."""
        return self.priced.budget if self.priced and not self.block.in_play else None

    @property
    def over_budget(self) -> int:
        """By how many Hero Points. Growth is paid for otherwise, so it does not count."""
        built = self.start or self.priced
        return max(0, -(built.left or 0)) if built else 0

    @property
    def initiative(self) -> Value:
        return initiative_of(self.block)

    @property
    def attributes(self) -> list[tuple[str, int]]:
        return [(key.upper(), self.block.stat(key)) for key in ATTRIBUTES]

    @property
    def attacks(self) -> list[tuple[SavedAttack, Value, Value]]:
        return [(attack, *attack_values(self.block, attack)) for attack in attacks_of(self.block)]

    @property
    def harmless(self) -> set[str]:
        """The ids of the attacks that only hold, blind or the like."""
        return {each.id for each in usable(self.block) if Kind.ATTACK not in play_of(each).kinds}

    @property
    def defenses(self) -> list[tuple[str, Value, Value]]:
        """Each kind's usual values, then those against any attack that a power treats differently."""
        tags = sorted({play_of(each).only for each in usable(self.block)} - {"", UNTAGGED})
        rows = []
        for kind in AttackKind:
            usual = defense_values(self.block, kind)
            plain = defense_values(self.block, kind, threat=Threat(()))
            rows.append((kind.title(), *usual))
            if plain != usual:
                rows.append((f"{kind.title()}, not {UNTAGGED}", *plain))
            for tag in tags:
                if (values := defense_values(self.block, kind, threat=Threat((tag,)))) != plain:
                    rows.append((f"{kind.title()}, {tag}", *values))
        return rows

    @property
    def lists(self) -> dict[str, list[PrintedLine]]:
        """Those that have anything in them, by title."""
        lists = {
            "Powers": list(map(self._ability, self.block.powers)),
            "Skills": list(map(self._ability, self.block.skills)),
            "Gadgets": list(map(self._gadget, self.block.gadgets)),
            "Advantages and drawbacks": list(map(self._feature, self.block.features)),
        }
        return {title: lines for title, lines in lists.items() if lines}

    @property
    def measures(self) -> list[PrintedLine]:
        block = self.block
        rows = [("STR", value_of(block, ["str"]).aps, None), ("Weight", weight_of(block), None)]
        wealth = [("Wealth", block.wealth, self._cost("wealth"))] if block.is_bought or block.wealth else []
        return [
            PrintedLine(name.lower(), name, aps, stat_in_real_units(name.lower(), aps), cost)
            for name, aps, cost in (*rows, *wealth)
        ]

    def _cost(self, id: str) -> int | None:
        return self.priced.cost_of(id) if self.priced and id in self.priced.prices else None

    def _ability(self, ability: Ability) -> PrintedLine:
        traits = filter(None, map(self.block.trait, ability.adds_to))
        remarks = [
            ability_in_real_units(self.block, ability, ability.aps),
            "linked" * ability.linked,
            _listed(
                "only", (key.removeprefix(ability.key).replace("-", " ").strip() for key in ability.subskills)
            ),
            *(f"{each.name}: {each.notes}" if each.notes else each.name for each in ability.modifiers),
            f"Factor Cost {signed(ability.factor_change, plus=True)}" * bool(ability.factor_change),
            _listed("adds to", (name for name, _ in traits)),
            ability.notes,
        ]
        return PrintedLine(ability.id, ability.name, ability.aps, _joined(remarks), self._cost(ability.id))

    def _feature(self, feature: Feature) -> PrintedLine:
        remarks = _joined([feature.only, feature.notes])
        return PrintedLine(feature.id, feature.name, None, remarks, self._cost(feature.id))

    def _gadget(self, gadget: Gadget) -> PrintedLine:
        parts = (*map(self._ability, gadget.abilities), *map(self._feature, gadget.features))
        return PrintedLine(gadget.id, gadget.name, None, gadget_remarks(gadget), self._cost(gadget.id), parts)


def gadget_remarks(gadget: Gadget) -> str:
    remarks = [
        *(
            f"{key.upper()} {gadget.stat(key)}{' for its user' * (key in gadget.substitutes)}"
            for key in filter(gadget.stat, ATTRIBUTES)
        ),
        "hardened" * gadget.hardened,
        *(f"{key.upper()} {aps}" for key in BARE_VALUES if (aps := getattr(gadget, key))),
        in_real_units(gadget.range, "range") * bool(gadget.range),
        f"Reliability {gadget.reliability}",
        counted(gadget.shots, "shot") * bool(gadget.shots),
        "cannot be taken away" * (not gadget.can_be_taken),
        gadget.notes,
    ]
    return _joined(remarks)


def _listed(lead: str, names: Iterable[str]) -> str:
    return f"{lead} {words}" if (words := ", ".join(names)) else ""


def _joined(remarks: Iterable[str]) -> str:
    return " · ".join(filter(None, remarks))

"""What new options would do to each hero, and making the change."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.heroes.revisions import Kind
from characters.models import Campaign, Hero
from characters.systems.weghero.sheets import sheets_of
from characters.systems.weghero.writing import write_hero
from rules.engine.core.sheet_changes import ChangeDetail, SheetChange
from rules.engine.weghero.sheet.options import Options
from rules.engine.weghero.sheet.sheet import Problem, Sheet
from weghero_site.accounts.models import User
from weghero_site.common.transactions import wide_change


@dataclass(frozen=True, slots=True)
class OptionChange:
    what: str
    was: str
    now: str


@dataclass(frozen=True, slots=True)
class Repricing:
    hero: Hero
    before: Sheet
    after: Sheet

    @property
    def shifts(self) -> list[OptionChange]:
        was, now = dict(_figures(self.before)), dict(_figures(self.after))
        pairs = ((key[1], was.get(key, "none"), now.get(key, "none")) for key in was | now)
        return [OptionChange(what, old, new) for what, old, new in pairs if old != new]

    @property
    def new_errors(self) -> list[Problem]:
        return [error for error in self.after.errors if error not in self.before.errors]

    @property
    def mended(self) -> list[Problem]:
        remaining = {(error.code, error.item) for error in self.after.errors}
        return [error for error in self.before.errors if (error.code, error.item) not in remaining]

    @property
    def affected(self) -> bool:
        return bool(self.shifts or self.new_errors or self.mended)


def preview(campaign: Campaign, options: Options) -> list[Repricing]:
    heroes = list(campaign.heroes.in_play().order_by("gms_own", "name"))
    before, after = sheets_of(heroes), sheets_of(heroes, options)
    return [Repricing(hero, before[hero.pk], after[hero.pk]) for hero in heroes]


@wide_change()
def change_options(campaign: Campaign, name: str, options: Options, by: User) -> None:
    affected = {outcome.hero.pk: outcome.shifts for outcome in preview(campaign, options) if outcome.affected}
    campaign.name = name
    campaign.set_options(options)
    campaign.save(update_fields=["name", "options"])
    for hero_id in sorted(affected):
        # An empty write puts the new prices in the hero's history now, and so on any open sheet.
        details = tuple(ChangeDetail(shift.what, shift.was, shift.now) for shift in affected[hero_id])
        note = SheetChange(
            "changed", "", "Campaign options", details or (ChangeDetail("what is legal", "", ""),)
        )
        write_hero(hero_id, by, lambda draft: None, kind=Kind.RULING, notes=[note])


def _figures(sheet: Sheet) -> Iterator[tuple[tuple[str, str], str]]:
    """((a unique key, a label), value) for all that an option can move."""
    yield ("", "Points spent"), str(sheet.total)
    yield ("", "Budget"), str(sheet.budget)
    yield ("", "STUN"), str(sheet.stun.value)
    for framework in sheet.frameworks:
        yield (framework.id, f"{framework.name}, cost"), str(framework.cost)
    for line in sheet.all_power_lines():
        yield (line.id, f"{line.name}, cost"), str(line.cost)
        yield (line.id, f"{line.name}, dice"), line.dice or "none"
    for stat in sheet.stats:
        for skill in stat.skills:
            yield (skill.key, skill.name), skill.pool.code

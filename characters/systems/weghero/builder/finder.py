"""What the search box offers: anywhere on the sheet, or for one stat, power, framework or list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from characters.editing.finding import MOST_FOUND, SearchHit, SearchResults, custom_name
from characters.systems.weghero.builder.price_words import level_word, signed
from characters.systems.weghero.builder.recipe_offers import terms_of
from characters.systems.weghero.builder.traits import TRAITS, traits_named
from rules.engine.core.stems import MAX_QUERY
from rules.engine.core.work import WorkBudget
from rules.engine.weghero.fighter import STATS
from rules.engine.weghero.sheet.catalogue import MODIFIERS, RECIPES, Catalogue, Entry, Section
from rules.engine.weghero.sheet.edits.adding import CUSTOM_MODIFIER, FOCUS_GROUP
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.modifiers import framework_modifiers, modifiers_for
from rules.engine.weghero.sheet.picks import add_up, picks_of
from rules.engine.weghero.sheet.points import shown_points
from rules.engine.weghero.sheet.recipe_items import Role
from rules.engine.weghero.sheet.recipe_search import recipe_index, search_all
from rules.engine.weghero.sheet.recipes import Fitting, can_be_made
from rules.engine.weghero.sheet.search import not_in_game
from rules.engine.weghero.sheet.sheet import Sheet

MOST_IN_A_THEME = 40
_SIZING_WORK = 500_000  # several times what a whole theme takes for a hero with 30 powers
# What most heroes reach for, listed first before anything is typed.
_USUAL = (
    *("energy-blast", "armor", "force-field", "flight", "boost", "entangle", "mind-control", "multipower"),
    *("focus", "charges", "activation-roll", "limited-power", "armor-piercing", "area-of-effect", "autofire"),
    *("hunted", "psychological-limitation", "social-limitation", "vulnerability"),
)
_HELD_BY = {"slots": (Section.POWER, Section.SENSE), "disadvantages": (Section.DISADVANTAGE,)}
# The ready-made powers that lose little by sharing a reserve, since each is used for one action.
_TAKES_TURNS = (Role.ATTACK, Role.AREA, Role.CLOSE, Role.MENTAL, Role.HOLD, Role.HINDER, Role.WALL, Role.HELP)
_BROWSED = (Section.POWER, Section.FRAMEWORK, Section.SENSE, Section.TALENT, Section.PERK)


_FOCUS_GROUP = SearchHit(
    FOCUS_GROUP, "Focus group", "framework", "One object, entered once, that holds several powers."
)


@dataclass(frozen=True, slots=True)
class Finder:
    sheet: Sheet
    catalogue: Catalogue
    gms_own: bool = False
    memory: PriceMemory = field(default_factory=PriceMemory)
    budget: WorkBudget = field(default_factory=lambda: WorkBudget(_SIZING_WORK))

    def find(self, query: str, scope: str, opened: str = "") -> SearchResults:
        """`scope` is blank, `disadvantages`, `skills.STAT`, `slots.ID` or `modifiers.ID`."""
        query = " ".join(query[:MAX_QUERY].split())
        kind, _, to = scope.partition(".")
        entries = self._within(kind, to)
        if not query:
            listed = [one for one in entries if kind or one.section in _BROWSED]
            listed = [one for one in listed if kind != "skills" or one.stat in (to, "")]
            order = (Section.LIMITATION, *_BROWSED, *Section)
            listed.sort(key=lambda one: (order.index(one.section), one.supplement, one.name.casefold()))
            listed.sort(key=lambda one: _USUAL.index(one.key) if one.key in _USUAL else len(_USUAL))
            groups = [] if kind else [_FOCUS_GROUP]
            themes = recipe_index(self.catalogue).groups
            return SearchResults(
                [*self._offers(listed, to), *groups, *self._customs(entries, kind, to, "")],
                [],
                [name for name, members in themes.items() if any(self._suits(one, kind) for one in members)],
            )

        lacking = not_in_game(self.catalogue, query)
        instead = [self.catalogue[key] for one in lacking for key in one.instead if key in self.catalogue]
        matches = list({one.key: one for one in (*instead, *search_all(self.catalogue, query))}.values())
        keys = {one.key for one in entries}
        keys |= {one.key for one in matches if one.section in RECIPES and self._suits(one, kind)}
        most = MOST_IN_A_THEME if recipe_index(self.catalogue).group_named(query) else MOST_FOUND
        offers = self._offers([one for one in matches if one.key in keys and not one.custom][:most], to)
        notes = [self._why_not(one) for one in lacking[:2]]
        if not kind and query.casefold().startswith("focus g"):
            offers.insert(0, _FOCUS_GROUP)
        elif not kind:
            offers[1:1] = self._as_slot(self.catalogue[offers[0].key]) if offers else []
            self._offer_modifiers(matches, opened, offers, notes)
        elif matches and matches[0].key not in keys and _named(matches[0], query):
            notes.append(f"{matches[0].name} cannot be added here.")
        for key in () if kind else traits_named(query):
            name, price, about, _ = TRAITS[key]
            offers.insert(0, SearchHit(f"more:{key}", name, "one more", about, price))
        customs = self._customs(entries, kind, to, query)
        if not custom_name(query):
            return SearchResults([*customs, *offers], notes)
        return SearchResults([*offers, *(customs[:1] if offers else customs)], notes)

    def _within(self, kind: str, to: str) -> list[Entry]:
        catalogue = self.catalogue
        if kind == "modifiers":
            for line in self.sheet.all_power_lines():
                if line.id == to and line.entry:
                    return modifiers_for(catalogue, line.power, line.entry, line.modifiers)
            kinds = [line.framework.kind for line in self.sheet.frameworks if line.id == to]
            return framework_modifiers(catalogue, kinds[0]) if kinds else []
        if kind == "skills" and to in STATS:
            have = {line.key for stat in self.sheet.stats for line in stat.skills}
            return [one for one in catalogue.offered(Section.SKILL) if one.key not in have]
        if kind in _HELD_BY:
            return catalogue.offered(*_HELD_BY[kind])
        return [one for one in catalogue.offered() if one.section not in MODIFIERS]

    def _suits(self, recipe: Entry, kind: str) -> bool:
        held = (self.catalogue[item.key].section in _HELD_BY.get(kind, ()) for item in recipe.items)
        return (not kind or all(held)) and can_be_made(recipe, self.catalogue, self.sheet.options.banned)

    def _offers(self, entries: Iterable[Entry], to: str, kind: str = "") -> list[SearchHit]:
        hero, options = self.sheet.hero, self.sheet.options
        fitting = Fitting(hero, self.catalogue, options, to, self.gms_own, self.memory, self.budget)

        def offer(one: Entry) -> SearchHit:
            if one.section in RECIPES:
                price, warning = terms_of(one, fitting)
            else:
                price, warning = (
                    _price(one),
                    "banned in this campaign" * (one.key in self.sheet.options.banned),
                )
            return SearchHit(one.key, one.name, kind or _kind(one), one.description, price, to, warning)

        return [offer(one) for one in entries if not one.custom]

    def _as_slot(self, entry: Entry) -> list[SearchHit]:
        """A newcomer would not know that their Multipower holds the same power for far less."""
        if entry.role not in _TAKES_TURNS or not self._suits(entry, "slots"):
            return []
        holders = [line for line in self.sheet.frameworks if line.framework.kind == "multipower"]
        return [hit for line in holders[:1] for hit in self._offers([entry], line.id, f"in {line.name}")]

    def _offer_modifiers(
        self, matches: list[Entry], opened: str, offers: list[SearchHit], notes: list[str]
    ) -> None:
        """In the main box, a modifier goes on the open power; and a Focus can be a group."""
        modifiers = [one for one in matches[:MOST_FOUND] if one.section in MODIFIERS]
        fitting = {one.key for one in self._within("modifiers", opened)}
        extra = self._offers((one for one in modifiers if one.key in fitting), opened, "on the open power")
        if any(one.key == "focus" for one in modifiers):
            extra.append(_FOCUS_GROUP)
        if modifiers and modifiers[0] is matches[0]:
            offers[:0] = extra
            if modifiers[0].key not in fitting:
                notes.append(f"{modifiers[0].name} is a modifier. Add it with “+ modifier” on a power.")
        else:
            offers += extra

    def _customs(self, entries: list[Entry], kind: str, to: str, query: str) -> list[SearchHit]:
        about = "You name it and set its price. It is marked for the GM."
        named = f" “{query}”" if custom_name(query) else ""
        if kind == "modifiers":
            return [SearchHit(CUSTOM_MODIFIER, f"Custom modifier{named}", "", about, to=to)]
        customs = sorted(
            (one for one in entries if one.custom), key=lambda one: list(Section).index(one.section)
        )
        asked = [one for one in customs if "custom" in query.casefold() and one.section in query.casefold()]
        return [
            SearchHit(one.key, f"Custom {one.section}{named}", "", about, to=to) for one in asked or customs
        ]

    def _why_not(self, entry: Entry) -> str:
        instead = " or ".join(self.catalogue[key].name for key in entry.instead if key in self.catalogue)
        return (
            f"{entry.name} is not in this game. {entry.dropped}{f' Take {instead} instead.' * bool(instead)}"
        )


def _named(entry: Entry, query: str) -> bool:
    def plain(text: str) -> str:
        return re.sub(r"\W", "", text.casefold())

    return plain(query) in map(plain, (entry.name, entry.key, *entry.aliases))


def _kind(entry: Entry) -> str:
    if entry.section in RECIPES:
        return entry.purpose if entry.section is Section.PACKAGE else entry.role.label
    return f"{entry.stat.upper()} skill" if entry.stat else entry.section.value


def _price(entry: Entry) -> str:
    """The price that an entry starts at."""
    if entry.scale and entry.rate and entry.section not in MODIFIERS:
        fixed = f"{shown_points(entry.cost)} + " if entry.cost else ""
        return f"{fixed}{shown_points(entry.rate)} {level_word(entry)}"
    price, _ = add_up(entry, entry.min_level if entry.scale else 0, picks_of(entry, {}, {}))
    if not price:
        return ""
    return signed(price) if entry.section in MODIFIERS else shown_points(price)

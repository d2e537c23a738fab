"""What the toy game gives to each of the four registries."""

import msgspec
from django import forms
from django.urls import path
from msgspec.structs import replace

from characters.heroes.writing import CharacterWriter
from characters.systems.base import CharacterPlugin
from encounters.tracker.plugin import TrackerPlugin
from rules.engine.core.documents import load
from rules.engine.core.report import Imported
from rules.engine.core.sheet_changes import SheetChange
from rules.engine.core.stat_blocks.evidence import Evidence
from rules.formats.plugin import FilePlugin, PriceReport, SheetSummary, TextFormat
from rules.odds.forms import Question
from rules.odds.page import OddsTab, odds_page
from rules.rulebook.book import Book, Chapter, Origin
from rules.systems.base import RulesPlugin
from tests.toy_game.engine import KEY, RULES, SIDES, Options, ToyMenu, ToyPlaybook, Wrestler


class WrestlerWriter(CharacterWriter):
    system = KEY

    @staticmethod
    def load(stored):
        return load(stored, Wrestler, lambda document: None)

    def changes_to(self, after, kind):
        return [SheetChange("changed", "might", "Might")]


class ToyCharacters(CharacterPlugin):
    key = KEY
    name = "Shoving Match"
    odds_url = "odds:toy"
    rules_url = "rules:index"
    editor_page = "characters/toy/page.html"
    editor_region = "characters/toy/score.html"
    urls = "tests.toy_game.urls"
    writer = WrestlerWriter
    options_type = Options
    presets = {KEY: Options()}

    def describe(self, options):
        return f"Shoving to {options.vigor}"

    def reverted(self, document, before, after):
        return replace(document, might=before.might)

    def exported(self, hero):
        return msgspec.json.encode(hero.document)

    def sheets_of(self, heroes):
        return {hero.pk: self.read(hero.document) for hero in heroes}

    def as_text(self, hero):
        return f"{hero.name} shoves at {self.read(hero.document).might}"

    def unpacker(self, entries, options, rename):
        return lambda version, last: msgspec.json.decode(version, type=Wrestler)

    def editor_context(self, state, view):
        return {"hero": state.hero, "sheet": self.read(state.hero.document)}

    def set_value(self, draft, address, entered, view):
        draft.document = replace(draft.document, might=int(entered.text))


class ToyTracker(TrackerPlugin):
    engine = RULES
    menu = ToyMenu()
    meters = {"vigor": "Vigor"}
    playbook = ToyPlaybook()

    def rules_of(self, campaign):
        return ToyCharacters().options_of(campaign)

    def sheets_of(self, heroes):
        return ToyCharacters().sheets_of(heroes)


def read_wrestler(text, name, settings, told):
    name, _, might = text.partition(" shoves at ")
    return Imported("typed wrestler", Wrestler(name=name, might=int(might)), [], converted=False)


class ToyFiles(FilePlugin):
    key = KEY
    text_formats = (
        TextFormat(
            key=KEY,
            name="Shoving Match",
            known_by="a shove",
            example="Ox shoves at 2",
            evidence=lambda text: Evidence(telling=" shoves at " in text),
            read=read_wrestler,
        ),
    )

    def read_file(self, parsed, catalogue):
        return Imported("wrestler file", msgspec.convert(parsed, Wrestler), [], converted=False)

    def summary(self, document, settings):
        return SheetSummary({"might": f"Might {document.might}"}, ["might"])

    def price(self, document, catalogue):
        return PriceReport(True, {"total": document.might}, [f"Total {document.might}"])

    def playbook(self):
        return ToyPlaybook()

    def fight_rules(self, first):
        return first.campaign or Options()

    def fight_sheet(self, document, first, catalogue):
        return document


class ShoveQuestion(Question):
    might = forms.IntegerField(initial=0)


def shove_odds(request):
    def answer(question):
        return {"mean": question.cleaned_data["might"] + (SIDES + 1) / 2}

    return odds_page(request, "odds/toy/shove.html", ShoveQuestion(request.GET), answer)


TOY_PAGES = RulesPlugin(
    book=Book(
        key=KEY,
        title="Shoving Match",
        summary="The smallest game there is.",
        chapters=[Chapter("shoving", "Shoving", "The only thing to do.")],
        origins={"us": Origin("Ours", "We made it up.")},
        figures=lambda: {"sides": SIDES},
    ),
    odds_urls=[path("toy/", shove_odds, name="toy")],
    odds_tabs=[OddsTab("odds:toy", "A shove", label_elsewhere="Shoving Match")],
)

"""docs/admin/limits.md states the figures that the code holds to."""

import re
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from characters.campaigns.ruling_forms import MAX_NOTE
from characters.heroes.revisions import UNDO_DEPTH
from characters.heroes.sizes import MAX_ITEMS_AT_ONCE
from characters.importers.games import MAX_BLOCK_CHARACTERS
from characters.importers.preview import MAX_BATCH_BYTES, MAX_FILES
from characters.importers.reading import MAX_FILE_BYTES as MAX_IMPORT_BYTES
from characters.models import Campaign
from characters.models.campaign import INVITATION_LIFE
from characters.packing.shapes import MAX_HISTORY_BYTES, MAX_VERSION_BYTES
from characters.pictures import MAX_DECODED_PIXELS, MAX_PIXELS, MAX_SIDE
from characters.pictures import MAX_FILE_BYTES as MAX_PORTRAIT_BYTES
from characters.quotas import (
    MAX_CAMPAIGNS,
    MAX_CHARACTERS,
    MAX_OWN_CHARACTERS,
    MAX_PLAYERS,
    MAX_REVISIONS,
    MAX_RULINGS,
)
from encounters.campaign_file.shapes import MAX_FILE_BYTES as MAX_CAMPAIGN_BYTES
from encounters.campaign_file.shapes import MAX_UNPACKED_BYTES
from encounters.campaign_log import writing
from encounters.campaign_log.kinds import said
from encounters.campaign_log.kinds.called import MAX_ASKED
from encounters.campaign_log.kinds.rolled import MAX_STORED
from encounters.campaign_log.kinds.turns_up import MAX_TIES
from encounters.campaign_log.page import DEPTHS
from encounters.forecast.pool import MOST_WAITING
from encounters.management.commands.prune_receipts import RECEIPT_LIFE
from encounters.models import Encounter
from encounters.models.notebook import MAX_TEXT, MAX_TITLE
from encounters.notebook import handouts, markdown, pictures
from encounters.notebook.notes import MAX_NOTES as MAX_GM_NOTES
from encounters.quotas import MAX_ENCOUNTERS
from encounters.quotas import MAX_ENTRIES as MAX_LOG_ENTRIES
from encounters.rolls.calls import MAX_OPEN_CALLS
from encounters.rolls.fields import MAX_TYPED_TEXT
from encounters.scenes import examples
from encounters.scenes import pictures as maps
from encounters.scenes.terms import MAX_KG
from encounters.storage import notes
from encounters.systems.weghero.plugin import MOST_IN_A_DIALOG
from encounters.tracker.forms.several import CHANGES
from rules.catalogue.admin.spreadsheet.files import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS
from rules.engine.core.json_files import MAX_FILE_BYTES as MAX_HERO_BYTES
from rules.engine.core.limits import MAX_NAME as MAX_HERO_NAME
from rules.engine.core.limits import MAX_NOTES, MAX_POINTS, MAX_STORY
from rules.engine.core.stat_blocks.lines import MAX_LINES
from rules.engine.fight import scene
from rules.engine.fight.board.detours import MOST_LINES
from rules.engine.fight.board.editing import MAX_DEFENSE, MAX_GROWTH
from rules.engine.fight.limits import MAX_DICE_THROWN, MAX_NUMBER, MAX_ROLLS, MOST_REPEATS
from rules.engine.fight.plain_dice import MAX_PLAIN_DICE, MAX_SIDES
from rules.engine.fight.roster import MAX_NAME as MAX_COMBATANT_NAME
from rules.engine.fight.rulings import MAX_ROUNDS
from rules.engine.fight.state import MAX_ACTIONS, MAX_COMBATANTS, MAX_EFFECTS
from rules.engine.forecast.runner import MAX_ROUNDS as MAX_FORECAST_ROUNDS
from rules.engine.megs.action import MAX_SHIFTS
from rules.engine.megs.foundry import MAX_ACTOR_ITEMS
from rules.engine.megs.methods import MAX_BUDGET
from rules.engine.megs.sheet.block import (
    MAX_APS,
    MAX_GADGETS,
    MAX_HERO_POINTS,
    MAX_PARTS,
    MAX_REMARKS,
    MAX_SHOTS,
)
from rules.engine.megs.sheet.block import MAX_ITEMS as MAX_MEGS_ITEMS
from rules.engine.megs.sheet.entry import MAX_FACTOR
from rules.engine.megs.text.items import LONGEST_GADGET
from rules.engine.weghero.combat.attack_checks import MAX_BLOWS, MAX_BLOWS_IN_ALL
from rules.engine.weghero.combat.chart import MOST_HITS
from rules.engine.weghero.combat.menu.commands import MOST_QUESTIONS
from rules.engine.weghero.combat.menu.questions import MOST_DRAWBACKS
from rules.engine.weghero.combat.menu.stance import MOST_STRENGTHS
from rules.engine.weghero.combat.reminders import MOST_REMINDERS
from rules.engine.weghero.combat.thugs import MAX_LINE
from rules.engine.weghero.combat.ways import MOST_ALIKE
from rules.engine.weghero.conversion.hdc import MAX_DEPTH, MAX_ELEMENTS, MAX_ENTRIES
from rules.engine.weghero.dice import MAX_DICE, MOST_TERMS
from rules.engine.weghero.sheet.hero import MAX_FRAMEWORKS, MAX_ITEMS, MAX_SHEETS
from rules.engine.weghero.sheet.herofile import MAX_POWERS
from rules.engine.weghero.sheet.linked_size import MAX_LINKED_ITEMS
from rules.engine.weghero.sheet.recipe_items import MAX_MODIFIERS, MAX_RECIPE_ITEMS
from rules.systems.weghero.admin.editor import MAX_CHOICES
from tests.encounters.leaving.test_receipts import OUTBOX_DAYS
from weghero_site.accounts.models import User
from weghero_site.accounts.throttle import COOL_OFF, MAX_GUESSES, MAX_GUESSES_AT_ANY_NAME, MAX_SIGN_UPS
from weghero_site.cli.files import MAX_CATALOGUE_BYTES
from weghero_site.cli.forecast import MAX_FIGHTS
from weghero_site.cli.serve import MAX_CONNECTIONS, MAX_REQUEST_BYTES
from weghero_site.common.rate_limits import MAX_ASKS_A_MINUTE
from weghero_site.middleware import MAX_ADMIN_SEARCH

MILLION, MIB = 1_000_000, 1024 * 1024


def length(model, field):
    return model._meta.get_field(field).max_length


MINUTES = COOL_OFF / timedelta(minutes=1)

FIGURES = {
    "An account's name": [length(User, "username")],
    "Wrong passwords for one name": [MAX_GUESSES, MINUTES],
    "Wrong passwords for all names": [MAX_GUESSES_AT_ANY_NAME, MINUTES],
    "New accounts from one address": [MAX_SIGN_UPS, MINUTES],
    "Staying signed in": [timedelta(seconds=settings.SESSION_COOKIE_AGE).days],
    "An invitation": [INVITATION_LIFE.days],
    "Odds": [MAX_ASKS_A_MINUTE],
    "For one account": [MAX_CAMPAIGNS, MAX_OWN_CHARACTERS],
    "In one campaign": [MAX_PLAYERS, MAX_CHARACTERS, MAX_ENCOUNTERS, MAX_RULINGS],
    "For one sheet": [MAX_REVISIONS, MAX_RULINGS],
    "Undo in the builder": [UNDO_DEPTH],
    "A fight's log": [MAX_LOG_ENTRIES, notes.MAX_NOTES],
    "A campaign's log": [writing.MAX_LOG_ENTRIES, max(DEPTHS)],
    "A line of text in either": [said.MAX_LINE],
    "The name of a campaign or an encounter": [*{length(Campaign, "name"), length(Encounter, "name")}],
    "A note on an award or a review": [MAX_NOTE],
    "Calls for a roll": [MAX_OPEN_CALLS, MAX_ASKED],
    "A roll between fights": [MAX_TYPED_TEXT, MAX_PLAIN_DICE, MAX_SIDES, MAX_STORED],
    "One of the GM's notes": [MAX_TITLE, MAX_TEXT, markdown.MAX_TABLE_CELLS],
    "An object of your own": [MAX_KG, examples.MOST_OFFERED, examples.FIGHTS_SEARCHED],
    "Notes in one campaign": [MAX_GM_NOTES, handouts.MAX_HANDOUTS],
    "A note's picture": [
        pictures.PICTURE.most_bytes / MILLION,
        pictures.PICTURE.most_pixels / MILLION,
        pictures.PICTURE.side,
    ],
    "Notes' pictures in one campaign": [
        pictures.MAX_CAMPAIGN_PICTURES,
        pictures.MAX_CAMPAIGN_BYTES / MILLION,
    ],
    "One roll of Who turns up?": [MAX_TIES],
    "A change that a browser could not save": [OUTBOX_DAYS, RECEIPT_LIFE.days],
    "Powers": [MAX_POWERS],
    "Any one list": [MAX_ITEMS],
    "Modifiers on a power": [MAX_MODIFIERS],
    "Frameworks": [MAX_FRAMEWORKS],
    "Linked sheets": [MAX_SHEETS, MAX_LINKED_ITEMS],
    "Dice in a code": [MAX_DICE],
    "Points": [MAX_POINTS],
    "Text": [MAX_HERO_NAME, MAX_NOTES, MAX_STORY],
    "A MEGS character": [MAX_APS, MAX_HERO_POINTS, MAX_BUDGET, MAX_GADGETS, MAX_MEGS_ITEMS],
    "A MEGS power or gadget": [MAX_PARTS, MAX_FACTOR, MAX_SHOTS, LONGEST_GADGET, MAX_ACTOR_ITEMS],
    "Combatants": [MAX_COMBATANTS],
    "Sheets added at once": [MAX_ITEMS_AT_ONCE],
    "For one combatant": [MAX_ACTIONS, MAX_EFFECTS, MAX_COMBATANT_NAME],
    "An effect": [MAX_ROUNDS, CHANGES, MAX_DICE],
    "One attack": [MAX_BLOWS, MOST_HITS, MAX_BLOWS_IN_ALL],
    "One action": [MAX_ROLLS, MAX_DICE_THROWN],
    "Effects on one combatant": [MOST_REPEATS],
    "Questions on the turn panel": [MOST_QUESTIONS, MOST_DRAWBACKS],
    "Vulnerabilities that the log reminds the GM of": [MOST_REMINDERS],
    "Movement powers offered for a move": [MOST_ALIKE],
    "Terms named in a roll's working": [MOST_TERMS],
    "Strengths listed for flexible slots": [MOST_STRENGTHS],
    "Charges": [MOST_IN_A_DIALOG],
    "A MEGS sheet's notes and modifiers": [MAX_REMARKS],
    "A typed total": [MAX_NUMBER],
    "A thug typed on one line": [MAX_LINE],
    "Column Shifts": [MAX_SHIFTS],
    "A forecast": [MAX_FORECAST_ROUNDS, MAX_FIGHTS],
    "A board's sides": [scene.LEAST_SIDE, scene.MAX_SIDE],
    "A height or a ceiling": [scene.MAX_HEIGHT],
    "In one scene": [scene.MAX_PLACES, scene.MAX_COUNTDOWNS],
    "A sealed place's defense": [MAX_DEFENSE],
    "A hazard's spread": [MAX_GROWTH],
    "A countdown": [scene.MAX_SEGMENTS, scene.MAX_NOTE],
    "A vehicle": [MAX_NUMBER, scene.MAX_SEATS],
    "A way round sealed places": [MOST_LINES],
    "A map": [maps.MAP.most_bytes / MILLION, maps.MAP.most_pixels / MILLION, MAX_DECODED_PIXELS / MILLION],
    "The longer side of a map or a portrait": [MAX_SIDE],
    "Maps in one campaign": [maps.MAX_CAMPAIGN_PICTURES, maps.MAX_CAMPAIGN_BYTES / MILLION],
    "A hero file": [MAX_HERO_BYTES / MILLION],
    "One import": [MAX_FILES, MAX_IMPORT_BYTES / MILLION, MAX_BATCH_BYTES / MILLION],
    "A Hero Designer file": [MAX_ENTRIES, MAX_ELEMENTS, MAX_DEPTH],
    "Typed stat blocks": [MAX_BLOCK_CHARACTERS, MAX_LINES],
    "A portrait": [MAX_PORTRAIT_BYTES / MILLION, MAX_PIXELS / MILLION],
    "A campaign file": [MAX_CAMPAIGN_BYTES / MILLION, MAX_UNPACKED_BYTES / MILLION],
    "Earlier versions that it holds as changes": [
        MAX_VERSION_BYTES / MILLION,
        MAX_HISTORY_BYTES / MILLION,
    ],
    "A catalogue spreadsheet": [MAX_MEGABYTES, MAX_ROWS, MAX_COLUMNS],
    "A catalogue file": [MAX_CATALOGUE_BYTES / MILLION],
    "Options and adders of a catalogue entry": [MAX_CHOICES],
    "Items in a ready-made power or a package": [MAX_RECIPE_ITEMS],
    "One request": [
        MAX_REQUEST_BYTES / MIB,
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MIB,
        settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    ],
    "A search in the admin": [MAX_ADMIN_SEARCH],
    "Connections to one process": [MAX_CONNECTIONS],
    "Forecasts under way in one process": [MOST_WAITING],
}


def test_every_row_has_the_codes_figures():
    page = (Path(__file__).parents[2] / "docs/admin/limits.md").read_text(encoding="utf-8")
    stated = {
        what.partition(",")[0]: [
            float(each.replace(",", "")) for each in re.findall(r"\d+(?:[,.]\d+)*", limit)
        ]
        for what, limit in re.findall(r"^\| (?!What )(.+) \| (.+) \|$", page, re.MULTILINE)
    }
    assert stated == FIGURES

"""docs/limits.md states the figures that the code holds to."""

import re
from datetime import timedelta
from pathlib import Path
from pkgutil import resolve_name

from django.conf import settings

from characters.models import Campaign
from encounters.models import Encounter
from weghero_site.accounts.models import User

MILLION, MIB = 1_000_000, 1024 * 1024


def of(module, *names, unit=1):
    return [resolve_name(f"{module}:{name}") / unit for name in names]


def length(model, field):
    return model._meta.get_field(field).max_length


THROTTLE, QUOTAS, SHEET, FIGHT = (
    "weghero_site.accounts.throttle",
    "characters.quotas",
    "rules.engine.weghero.sheet",
    "rules.engine.fight",
)
IMPORT = "characters.importers"
COOL_OFF = of(THROTTLE, "COOL_OFF", unit=timedelta(minutes=1))

FIGURES = {
    "An account's name": [length(User, "username")],
    "Wrong passwords for one name": of(THROTTLE, "MAX_GUESSES") + COOL_OFF,
    "Wrong passwords for all names": of(THROTTLE, "MAX_GUESSES_AT_ANY_NAME") + COOL_OFF,
    "New accounts from one address": of(THROTTLE, "MAX_SIGN_UPS") + COOL_OFF,
    "Staying signed in": [timedelta(seconds=settings.SESSION_COOKIE_AGE).days],
    "An invitation": of("characters.models.campaign", "INVITATION_LIFE.days"),
    "Odds": of("weghero_site.common.rate_limits", "MAX_ASKS_A_MINUTE"),
    "For one account": of(QUOTAS, "MAX_CAMPAIGNS", "MAX_OWN_CHARACTERS"),
    "In one campaign": of(QUOTAS, "MAX_PLAYERS", "MAX_CHARACTERS")
    + of("encounters.quotas", "MAX_ENCOUNTERS")
    + of(QUOTAS, "MAX_RULINGS"),
    "For one sheet": of(QUOTAS, "MAX_REVISIONS", "MAX_RULINGS"),
    "Undo in the builder": of("characters.heroes.revisions", "UNDO_DEPTH"),
    "A fight's log": of("encounters.quotas", "MAX_ENTRIES"),
    "The name of a campaign or an encounter": [*{length(Campaign, "name"), length(Encounter, "name")}],
    "A note on an award or a review": of("characters.campaigns.ruling_forms", "MAX_NOTE"),
    "Powers": of(f"{SHEET}.herofile", "MAX_POWERS"),
    "Any one list": of(f"{SHEET}.hero", "MAX_ITEMS"),
    "Modifiers on a power": of(f"{SHEET}.hero", "MAX_MODIFIERS"),
    "Frameworks": of(f"{SHEET}.hero", "MAX_FRAMEWORKS"),
    "Linked sheets": of(f"{SHEET}.hero", "MAX_SHEETS"),
    "Dice in a code": of("rules.engine.weghero.dice", "MAX_DICE"),
    "Points": of(f"{SHEET}.options", "MAX_POINTS"),
    "Text": of(f"{SHEET}.edits.entered", "MAX_NAME") + of(f"{SHEET}.hero", "MAX_NOTES", "MAX_STORY"),
    "A MEGS character": of("rules.engine.megs.sheet.block", "MAX_APS", "MAX_HERO_POINTS", "MAX_ITEMS"),
    "Combatants": of(f"{FIGHT}.state", "MAX_COMBATANTS"),
    "For one combatant": of(f"{FIGHT}.state", "MAX_ACTIONS", "MAX_EFFECTS")
    + of(f"{FIGHT}.roster", "MAX_NAME"),
    "An effect": of(f"{FIGHT}.rulings", "MAX_ROUNDS")
    + of("encounters.tracker.forms.several", "CHANGES")
    + of("rules.engine.weghero.dice", "MAX_DICE"),
    "One attack": of("rules.engine.weghero.combat.attack", "MAX_BLOWS")
    + of("rules.engine.weghero.combat.chart", "MOST_HITS"),
    "A typed total": of(f"{FIGHT}.limits", "MAX_NUMBER"),
    "A thug typed on one line": of("rules.engine.weghero.combat.thugs", "MAX_LINE"),
    "Column Shifts": of("rules.engine.megs.action", "MAX_SHIFTS"),
    "A forecast": of("rules.engine.forecast.runner", "MAX_ROUNDS")
    + of("weghero_site.cli.forecast", "MAX_FIGHTS"),
    "A hero file": of(f"{SHEET}.herofile", "MAX_FILE_BYTES", unit=MILLION),
    "One import": of(f"{IMPORT}.preview", "MAX_FILES")
    + of(f"{IMPORT}.reading", "MAX_FILE_BYTES", unit=MILLION)
    + of(f"{IMPORT}.preview", "MAX_BATCH_BYTES", unit=MILLION),
    "A Hero Designer file": of(
        "rules.engine.weghero.conversion.hdc", "MAX_ENTRIES", "MAX_ELEMENTS", "MAX_DEPTH"
    ),
    "Typed stat blocks": of(f"{IMPORT}.reading", "MAX_BLOCK_CHARACTERS")
    + of("rules.engine.core.stat_blocks.lines", "MAX_LINES"),
    "A portrait": of("characters.pictures", "MAX_FILE_BYTES", "MAX_PIXELS", unit=MILLION),
    "A campaign file": of(
        "encounters.campaign_file.shapes", "MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", unit=MILLION
    ),
    "A catalogue spreadsheet": of(
        "rules.systems.weghero.admin.spreadsheet.files", "MAX_MEGABYTES", "MAX_ROWS", "MAX_COLUMNS"
    ),
    "A catalogue file": of("rules.data", "MAX_FILE_BYTES", unit=MILLION),
    "Options and adders of a catalogue entry": of("rules.systems.weghero.admin.editor", "MAX_CHOICES"),
    "One request": [
        *of("weghero_site.cli.serve", "MAX_REQUEST_BYTES", unit=MIB),
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MIB,
        settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    ],
    "A search in the admin": of("weghero_site.middleware", "MAX_ADMIN_SEARCH"),
    "Connections to one process": of("weghero_site.cli.serve", "MAX_CONNECTIONS"),
    "Forecasts under way in one process": of("encounters.forecast.process", "MOST_WAITING"),
}


def test_every_row_has_the_codes_figures():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    stated = {
        what.partition(",")[0]: [
            float(each.replace(",", "")) for each in re.findall(r"\d+(?:[,.]\d+)*", limit)
        ]
        for what, limit in re.findall(r"^\| (?!What )(.+) \| (.+) \|$", page, re.MULTILINE)
    }
    assert stated == FIGURES

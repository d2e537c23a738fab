"""Reading the WEG HERO documents and options that the shared models store."""

import msgspec

from characters.models import Campaign, Hero, Revision
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.herofile import load_hero
from rules.engine.weghero.sheet.options import Options

SYSTEM = "weghero"


def document_of(stored: Hero | Revision) -> HeroFile:
    return load_hero(stored.document_json)


def options_of(played: Campaign | Hero) -> Options:
    return msgspec.convert(played.stored_options, Options)

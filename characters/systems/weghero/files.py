"""What a hero's file holds that its stored document does not."""

from msgspec.structs import replace

from characters.heroes.portraits import portrait_of
from characters.models import Hero, Portrait
from characters.systems.weghero.linked.relinking import MAIN_SHEET, relinked
from characters.systems.weghero.sheets import exported
from rules.engine.core.json_files import MAX_FILE_BYTES
from rules.engine.weghero.sheet.hero import Hero as HeroFile
from rules.engine.weghero.sheet.herofile import write_hero
from weghero_site.common.errors import QuotaReached


def file_of(hero: Hero) -> bytes:
    """Raises `QuotaReached` rather than write a file that nobody could import."""
    data = write_hero(with_portraits(hero))
    if len(data) > MAX_FILE_BYTES:
        raise QuotaReached(
            f"{hero} and its linked sheets come to more than {MAX_FILE_BYTES // 1_000_000} MB, so the file "
            "could not be imported. Nothing was exported. A campaign’s file holds more."
        )
    return data


def with_portraits(hero: Hero) -> HeroFile:
    """The hero's file, with portraits. Linked sheets are numbered, to be the same from any installation."""
    document = exported(hero)
    # Only the sheets that its owner may see, and not one that merely has the key of a carried sheet.
    stored = Hero.objects.visible_to(hero.owner).filter(reference__in=document.sheets)
    pictures = dict(Portrait.objects.filter(hero__in=stored).values_list("hero__reference", "image"))
    sheets = {
        key: replace(one, portrait=bytes(pictures.get(key, b""))) for key, one in document.sheets.items()
    }
    keys = {key: f"sheet-{at}" for at, key in enumerate(sheets, 1)} | {hero.reference: MAIN_SHEET}
    return relinked(
        replace(document, portrait=portrait_of(hero), sheets=sheets), lambda key: keys.get(key, key)
    )

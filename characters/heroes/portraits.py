"""Portraits are decoded and written afresh, so what is served is a small picture and nothing else."""

from hashlib import blake2b
from io import BytesIO

from django.db import transaction
from PIL import Image, ImageOps, UnidentifiedImageError

from characters.models import Hero, Portrait
from rules.engine.refusal import Unreadable

MAX_FILE_BYTES = 15_000_000
MAX_PIXELS = 64_000_000
SIDE = 720
_TOO_MANY_PIXELS = f"That picture is too large. The most is {MAX_PIXELS // 1_000_000} megapixels."


def re_encoded(data: bytes) -> bytes:
    """As WebP, the right way up, without the camera's notes of where it was taken."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"That file is too large. A portrait is at most {MAX_FILE_BYTES // 1_000_000} MB.")
    if not data:
        raise Unreadable("That file is empty.")
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF", "BMP"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Unreadable(_TOO_MANY_PIXELS)
            image.thumbnail((SIDE, SIDE))
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Unreadable(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Unreadable("That file is not a JPEG, PNG, WebP, GIF or BMP picture.") from None
    except Unreadable:
        raise
    except (OSError, SyntaxError, ValueError):
        raise Unreadable("That picture is damaged or cut short.") from None
    small.info.clear()
    small.save(out := BytesIO(), "WEBP", quality=85)
    return out.getvalue()


def set_portrait(hero: Hero, data: bytes) -> None:
    """From any picture file, or `Unreadable` with the cause."""
    store_portrait(hero, re_encoded(data))


@transaction.atomic
def store_portrait(hero: Hero, image: bytes | None) -> None:
    """One that `re_encoded` has made, or none."""
    hero.portrait_tag = blake2b(image, digest_size=8).hexdigest() if image else ""
    hero.save(update_fields=["portrait_tag"])
    if image:
        Portrait.objects.update_or_create(hero=hero, defaults={"image": image, "content_type": "image/webp"})
    else:
        Portrait.objects.filter(hero=hero).delete()

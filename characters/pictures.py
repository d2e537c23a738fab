"""Portraits are decoded and written afresh, so what is served is a small picture and nothing else."""

from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.engine.refusal import Unreadable

MAX_FILE_BYTES = 15_000_000
MAX_PIXELS = 64_000_000
SIDE = 720
_TOO_MANY_PIXELS = "That picture is too large. The most is {} megapixels."


def re_encoded(data: bytes, most_pixels: int = MAX_PIXELS) -> bytes:
    """As WebP, the right way up, without the camera's notes of where it was taken."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"That file is too large. A portrait is at most {MAX_FILE_BYTES // 1_000_000} MB.")
    if not data:
        raise Unreadable("That file is empty.")
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF", "BMP"]) as image:
            if image.width * image.height > most_pixels:
                raise Unreadable(_TOO_MANY_PIXELS.format(most_pixels // 1_000_000))
            image.thumbnail((SIDE, SIDE))
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Unreadable(_TOO_MANY_PIXELS.format(most_pixels // 1_000_000)) from None
    except UnidentifiedImageError:
        raise Unreadable("That file is not a JPEG, PNG, WebP, GIF or BMP picture.") from None
    except Unreadable:
        raise
    except (OSError, SyntaxError, ValueError):
        raise Unreadable("That picture is damaged or cut short.") from None
    small.info.clear()
    small.save(out := BytesIO(), "WEBP", quality=85)
    return out.getvalue()

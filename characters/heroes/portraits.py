from hashlib import blake2b

from django.db import transaction

from characters.models import Hero, Portrait
from characters.pictures import MAX_FILE_BYTES as MAX_FILE_BYTES
from characters.pictures import re_encoded as re_encoded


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

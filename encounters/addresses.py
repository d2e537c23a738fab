"""A fight's page has a dozen addresses that are the same at every turn."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)

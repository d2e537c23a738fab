"""A cool-off for guessing passwords and making accounts. It is kept in the database, for every process.

Nothing is counted by name alone, or a guesser could lock the GM out from anywhere.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone

from weghero_site.accounts.models import Attempt, name_digest
from weghero_site.common.rate_limits import address_of

COOL_OFF = timedelta(minutes=10)
MAX_GUESSES = 10  # at one name, from one address
MAX_GUESSES_AT_ANY_NAME = 100  # a whole club may share an address
MAX_SIGN_UPS = 100


@contextmanager
def guess(request: HttpRequest, name: str) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong. Raises ValidationError in a cool-off."""
    attempt = _note(request, name_digest(name))
    from_here = Attempt.objects.filter(address=attempt.address).exclude(name="")
    at_this_name = from_here.filter(name=attempt.name)
    _hold_to(MAX_GUESSES, at_this_name, attempt, "Too many wrong passwords.")
    _hold_to(MAX_GUESSES_AT_ANY_NAME, from_here, attempt, "Too many wrong passwords from this network.")
    yield
    at_this_name.delete()


def count_sign_up(request: HttpRequest) -> None:
    """Raises ValidationError in a cool-off."""
    attempt = _note(request, "")
    sign_ups = Attempt.objects.filter(address=attempt.address, name="")
    _hold_to(MAX_SIGN_UPS, sign_ups, attempt, "Too many new accounts from this network.")


def _note(request: HttpRequest, name: str) -> Attempt:
    """Stored before it is counted, so that attempts made at the same instant count each other."""
    now = timezone.now()
    # One from well into the future was made while the clock was wrong, and would hold until then.
    Attempt.objects.exclude(made__gt=now - COOL_OFF, made__lt=now + COOL_OFF).delete()
    return Attempt.objects.create(address=address_of(request), name=name)


def _hold_to(most: int, attempts: QuerySet[Attempt], attempt: Attempt, why: str) -> None:
    times = sorted(attempts.values_list("made", flat=True))
    if len(times) > most:
        attempt.delete()  # trying again too soon does not make the wait longer
        minutes = max(1, ceil((times[0] + COOL_OFF - timezone.now()) / timedelta(minutes=1)))
        raise ValidationError(f"{why} Try again in {minutes} minute{pluralize(minutes)}.", code="cool_off")

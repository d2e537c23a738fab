"""The one-time link that makes the first account. It works only while there is none."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from weghero_site.accounts.models import User


def needs_set_up() -> bool:
    return not User.objects.exists()


def set_up_token() -> str:
    return salted_hmac("weghero set-up", "", algorithm="sha256").hexdigest()[:32]


def set_up_path() -> str:
    return reverse("accounts:set_up", args=[set_up_token()])

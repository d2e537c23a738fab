"""Set a new password for someone who has forgotten theirs. It signs them out everywhere."""

import argparse
from getpass import getpass

from rules.engine.core.refusal import Unreadable
from weghero_site.cli import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="+", help="the name that they sign in with")


def run(args: argparse.Namespace) -> int:
    set_up_django()
    from django.conf import settings
    from django.db import DatabaseError

    try:
        print(_reset(" ".join(args.name)))
    except DatabaseError as error:
        raise Unreadable(f"the accounts in {settings.DATA_DIR} cannot be used ({error}).") from None
    except (EOFError, KeyboardInterrupt):
        raise Unreadable("no password was typed, so nothing has changed.") from None
    return 0


def _reset(name: str) -> str:
    from django.contrib.auth.forms import SetPasswordForm

    from weghero_site.accounts.models import User

    try:
        user = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        admins = ", ".join(User.objects.filter(is_superuser=True).values_list("username", flat=True))
        raise Unreadable(f"nobody here is called “{name}”. The admin is {admins or 'not set up'}.") from None
    typed = {"new_password1": getpass(f"New password for {user}: "), "new_password2": getpass("Again: ")}
    form = SetPasswordForm(user, typed)
    if not form.is_valid():
        raise Unreadable(f"nothing has changed. {next(iter(form.errors.values()))[0]}")
    form.save()
    # The first release let the only admin lock their own account, or give up their rights.
    if not User.objects.admins().exists() and (user.is_superuser or user == User.objects.earliest("pk")):
        user.is_active = user.is_staff = user.is_superuser = True
        user.save()
        return f"{user} has a new password, and is the admin again, since nobody else is."
    locked = "" if user.is_active else " The account is still locked: the admin can unlock it."
    return f"{user} has a new password, and is signed out everywhere.{locked}"

"""Serve WEG HERO from this computer."""

import argparse

from weghero_site.cli import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N")
    parser.add_argument("--no-browser", action="store_true")


def run(args: argparse.Namespace) -> int:
    set_up_django()
    import waitress
    from django.core.management import call_command

    from weghero_site.wsgi import application

    call_command("migrate", verbosity=0)
    waitress.serve(application, host="127.0.0.1", port=args.port)
    return 0

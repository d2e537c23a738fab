"""The `weghero` command.

Each sub-command is a module with `add_arguments(parser)` and `run(args) -> exit code`; its docstring is
its help. Those that serve every game are in this package, and each game's `FilePlugin` names its own.
Only the one asked for is imported, so those that need no database never set Django up.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rules.engine.core.refusal import Unreadable
from rules.formats.plugin import GameCommand
from rules.formats.registry import FILE_PLUGINS
from weghero_site.cli.files import add_catalogue_argument, catalogues_from

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # the exit codes that shells give for these
DEFAULT_COMMAND = "serve"
_SERVER_COMMANDS = {
    "serve": "serve the builder and the tracker (the default)",
    "backup": "write all the data to one file",
    "restore": "put a backup in place of the data",
}
_TOOLS = {
    "cost": "price hero files",
    "forecast": "play a fight many times",
    "import": "convert Hero Designer files and typed stat blocks",
    "rate": "duel heroes with the archetypes, and say how they fare",
    "password": "set a new password for someone who has forgotten theirs",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows has no − or ½, nor every name
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            print(end="", flush=True)  # now, so that a closed pipe is met here
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it ends
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    named = bool(words) and not words[0].startswith("-")
    name = words.pop(0) if named else DEFAULT_COMMAND
    games_own = _game_commands().get(name)
    if name not in _summaries():
        return _fail(f"there is no command “{name}”. The commands are {', '.join(_summaries())}.")

    command = import_module(games_own.module if games_own else f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        prog=f"weghero {name}" if named else "weghero",
        description=command.__doc__,
        epilog=None if named else _command_list(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    if games_own:
        add_catalogue_argument(parser)
    args = parser.parse_args(words)
    try:
        if games_own and args.catalogue:
            catalogues_from(args.catalogue)  # every command refuses a bad one, even if it needs none
        return int(command.run(args))
    except Unreadable as problem:
        return _fail(str(problem))


def set_up_django() -> None:
    """Starts Django, for the sub-commands that use the database."""
    import django

    from weghero_site.memory import collect_less_often

    collect_less_often()
    os.environ["DJANGO_SETTINGS_MODULE"] = "weghero_site.settings"
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"The data folder cannot be used ({error}), so name another in WEGHERO_DATA.")


def _game_commands() -> dict[str, GameCommand]:
    return {name: command for plugin in FILE_PLUGINS.values() for name, command in plugin.commands.items()}


def _summaries() -> dict[str, str]:
    tools = _TOOLS | {name: command.summary for name, command in _game_commands().items()}
    return _SERVER_COMMANDS | dict(sorted(tools.items()))


def _command_list() -> str:
    rows = (f"  {name:<16}{summary}" for name, summary in _summaries().items())
    return "\n".join(["commands (each has its own --help):", *rows])


def _fail(message: str) -> int:
    print(f"weghero: {message}", file=sys.stderr)
    return 2

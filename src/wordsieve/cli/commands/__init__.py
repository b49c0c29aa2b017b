"""The commands, a module for each. Importing a module declares its command."""

import copy
import importlib
from collections.abc import Sequence

import typer

from wordsieve.cli.flags import app
from wordsieve.cli.help import COMMANDS, Command
from wordsieve.rules.notation import looks_like_tiles

_IN_ORDER = ("root", *(name for names in COMMANDS.values() for name in names))


def declare_commands(names: Sequence[str] = _IN_ORDER) -> typer.Typer:
    """The application, with some of its commands."""
    for name in names:
        importlib.import_module(f"{__name__}.{name}")
    for group in (app, *(each.typer_instance for each in app.registered_groups)):
        for command in group.registered_commands if group else ():
            command.cls = Command
    return app


def run(arguments: Sequence[str]) -> None:
    """Run a command line, and exit."""
    # Declaring every command would add a tenth to a short one's time.
    named = [name for name in arguments[:1] if name in _IN_ORDER]
    whole = declare_commands(["root", *named] if named else _IN_ORDER)
    lists_commands = list(arguments) in (["--help"], ["-h"])
    (_outline(whole) if lists_commands else whole)(_protected(arguments), prog_name="wordsieve")


def _outline(whole: typer.Typer) -> typer.Typer:
    """The application with its commands' names and summaries, but not their many flags."""
    outline = copy.copy(whole)
    outline.registered_commands = []
    for command in whole.registered_commands:
        if function := command.callback:
            outline.command(command.name or function.__name__, help=function.__doc__)(lambda: None)
    return outline


def _protected(arguments: Sequence[str]) -> list[str]:
    """The arguments, with tiles such as -y--y set after a space, lest they pass for options."""
    return [
        f" {argument}"
        if argument.startswith("-")
        and len(argument) > 2
        and looks_like_tiles(argument)
        and not argument[1:].replace(".", "").isdigit()
        else argument
        for argument in arguments
    ]

"""The command itself, which is the assistant."""

from typing import Annotated

import typer

from wordsieve.cli.flags import GameFlags, PlayerFlags, app, examples, switch, was_typed, with_flags
from wordsieve.errors import WordsieveError
from wordsieve.version import __version__


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wordsieve {__version__}")
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=examples(
        "",
        "--hard --opener salet",
        "--no-spoilers",
        "suggest salet:BYBBY",
        "review salet round brink",
    ),
)
@with_flags(any_game=True)
def assistant(
    flags: GameFlags,
    player: PlayerFlags,
    context: typer.Context,
    no_spoilers: Annotated[
        bool, switch("Name no word, and give hints only when asked.", "--no-spoilers")
    ] = False,
    version: Annotated[
        bool, switch("Print the version.", "--version", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A Wordle solver. With no command, it helps you through a game, turn by turn."""
    if command := context.invoked_subcommand:
        if any(was_typed(context, name) for name in context.params):
            raise WordsieveError(f"Options go after the command: wordsieve {command} OPTIONS.")
        return
    from wordsieve.cli.assistant import Assistant

    Assistant(flags, player, spoilers=not no_spoilers).run()

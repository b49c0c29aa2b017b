"""The options that commands share, and the game that they describe."""

import functools
import inspect
import select
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from wordsieve.errors import WordsieveError
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.cli.screen import Screen
    from wordsieve.game import Game

NO_RESULT, BAD_INPUT, INTERRUPTED = 1, 2, 130

_STDIN_WAIT_SECONDS = 0.5

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def option(kind: str, help: str, *names: str, **settings: Any) -> Any:
    """An option whose value the help calls `kind`."""
    return Option(*names, metavar=kind, help=help, **settings)


def switch(help: str, *names: str, **settings: Any) -> Any:
    """An option with no value."""
    return Option(*names, help=help, **settings)


def _strategy_names(incomplete: str) -> list[str]:
    from wordsieve.strategies import STRATEGIES

    return [name for name in STRATEGIES if name.startswith(incomplete)]


Rows = Annotated[
    list[str] | None,
    Argument(metavar="[ROW]...", help="Rows such as salet:BYBBY, or - to read standard input."),
]
StrategyName = Annotated[
    str, option("NAME", "See 'wordsieve strategies'.", "--strategy", autocompletion=_strategy_names)
]
Opener = Annotated[str | None, option("WORD[,WORD]", "Play these words first.", "--opener")]
Seed = Annotated[int, option("N", "The seed for random choices.", "--seed")]
Json = Annotated[bool, switch("Print one JSON object.", "--json")]
Plot = Annotated[str | None, option("FILE", "Save a chart as .png or .svg.", "--plot")]


@dataclass(frozen=True)
class Setup:
    """The words, the rules and the look."""

    words: Annotated[
        str | None, option("NAME|FILE", "nyt (the default), classic, wordlebot, or a word file.")
    ] = None
    guesses: Annotated[str | None, option("NAME|FILE", "More words to allow as guesses.")] = None
    length: Annotated[int | None, option("N", "Letters in a word, from 3 to 10.")] = None
    language: Annotated[str | None, option("CODE", "A language, such as es, de or tr.")] = None
    fold_accents: Annotated[bool, switch("Treat é as e.", "--fold-accents")] = False
    keep_capitalised: Annotated[
        bool, switch("Keep a file's capitalised words.", "--keep-capitalised")
    ] = False
    date: Annotated[str | None, option("DATE|N", "The NYT puzzle's date or number.")] = None
    no_history: Annotated[
        bool, switch("Ignore past answers, for clones and practice.", "--no-history")
    ] = False
    hard: Annotated[bool, switch("Greens stay, and yellows must be reused.", "--hard")] = False
    strict: Annotated[bool, switch("Every guess must fit all rows.", "--strict")] = False
    max_guesses: Annotated[int, option("N", "The guess limit; 0 for none.", min=0)] = 6
    colour_blind: Annotated[
        bool,
        switch(
            "Orange and blue tiles.",
            "--colour-blind",
            "--color-blind",
            envvar="WORDSIEVE_COLOUR_BLIND",
            show_envvar=False,
        ),
    ] = False

    def open(self, rows: Sequence[Row] = (), typed: Sequence[str] = ()) -> "tuple[Game, Screen]":
        """The game after some rows, and a screen to show it on. `typed` are any other words."""
        from wordsieve.cli.screen import Screen
        from wordsieve.game import Game, replayed
        from wordsieve.words.loading import Reader

        reader = Reader(self.language, self.fold_accents, self.keep_capitalised, self.length)
        lexicon = reader.lexicon(
            self.words,
            self.guesses,
            self.date,
            history=not self.no_history,
            typed=[*(row.guess for row in rows), *typed],
        )
        start = Game(lexicon, hard=self.hard, strict=self.strict, max_guesses=self.max_guesses)
        game = replayed(start, rows)
        screen = Screen(lexicon.spelling, colour_blind=self.colour_blind)
        screen.held_notices += lexicon.notices
        return game, screen


def with_setup(*without: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of `Setup`, less some, gathered into its `setup` argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        shared = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for parameter in inspect.signature(Setup).parameters.values()
            if parameter.name not in without
        ]

        @functools.wraps(command)
        def run(**options: Any) -> None:
            given = {f.name: options.pop(f.name) for f in fields(Setup) if f.name in options}
            command(setup=Setup(**given), **options)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "setup"]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in (*own, *shared)}
        return run

    return decorate


def was_typed(context: typer.Context, name: str) -> bool:
    """Whether an option was on the command line, rather than left to its default."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def examples(*commands: str) -> str:
    """The end of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  wordsieve {line}".rstrip() for line in commands)


def given_rows(arguments: list[str] | None) -> list[Row]:
    """The rows in the arguments, or else those that are piped in."""
    if arguments and arguments != ["-"]:
        return read_rows(arguments)
    if not arguments and not _input_is_waiting():
        return []
    from wordsieve.words.text import numbered_lines

    return read_rows(line for _, line in numbered_lines(standard_input()))


def standard_input() -> str:
    """All of standard input, in any encoding."""
    from wordsieve.storage import MAX_FILE_BYTES
    from wordsieve.words.text import decode

    if sys.stdin is None:
        raise WordsieveError("Standard input is closed.")
    content = sys.stdin.buffer.read(MAX_FILE_BYTES)
    return decode(content, "Standard input") if content.strip() else ""


def _input_is_waiting() -> bool:
    """Whether input is piped in. A pipe that stays silent is a caller's leftover, not input."""
    if sys.stdin is None or sys.stdin.isatty():
        return False
    try:
        waiting = bool(select.select([sys.stdin], [], [], _STDIN_WAIT_SECONDS)[0])
    except (OSError, ValueError):  # Windows cannot wait on a pipe
        return True
    if not waiting:
        print(
            "No rows came on standard input. To wait for them, give - as the row.", file=sys.stderr
        )
    return waiting

"""The application, and the flags that its commands share."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.cli.render.screen import Screen
    from wordsieve.game.board import Board
    from wordsieve.game.options import GameOptions
    from wordsieve.strategies.player import Player

DAILY_FLAGS = ("date", "no_history")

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
    from wordsieve.strategies.catalogue import STRATEGIES

    return [name for name in STRATEGIES if name.startswith(incomplete)]


Rows = Annotated[
    list[str] | None,
    Argument(
        metavar="[ROW]...", help="Rows such as salet:BYBBY, a screenshot, or - for piped rows."
    ),
]
StrategyName = Annotated[
    str, option("NAME", "See 'wordsieve strategies'.", "--strategy", autocompletion=_strategy_names)
]
Opener = Annotated[str | None, option("WORD[,WORD]", "Play these words first.", "--opener")]
Seed = Annotated[int, option("N", "The seed for random choices.", "--seed")]
AnyWord = Annotated[bool, switch("Rank obscure words like familiar ones.", "--any-word")]
Json = Annotated[bool, switch("Print one JSON object.", "--json")]
Plot = Annotated[str | None, option("FILE", "Save a chart as .png or .svg.", "--plot")]


@dataclass(frozen=True)
class GameFlags:
    """The words, the rules and the look."""

    words: Annotated[
        str | None, option("NAME|FILE", "nyt (the default), classic, wordlebot, primes, or a file.")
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
    ban: Annotated[str | None, option("WORD[,WORD]", "Words that your game refused.")] = None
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

    @property
    def options(self) -> "GameOptions":
        """The words and the rules, as the other layers take them."""
        from wordsieve.game.options import GameOptions

        shared = {f.name for f in fields(self)} & {f.name for f in fields(GameOptions)}
        return GameOptions(history=not self.no_history, **{n: getattr(self, n) for n in shared})

    def open(self, rows: Sequence[Row] = (), typed: Sequence[str] = ()) -> "tuple[Board, Screen]":
        """The board after some rows, and a screen to show it on. `typed` are any other words."""
        board = self.options.board(rows, typed)
        return board, self.screen_for(board)

    def screen_for(self, board: "Board") -> "Screen":
        """A screen that can show a board's words, and holds its lexicon's notices."""
        from wordsieve.cli.render.screen import Screen, make_room_for

        make_room_for("".join(board.lexicon.alphabet))
        screen = Screen(board.lexicon.spelling, colour_blind=self.colour_blind)
        screen.held_notices += board.lexicon.notices
        return screen


def _player(
    strategy: StrategyName = "best",
    opener: Opener = None,
    seed: Seed = 0,
    any_word: AnyWord = False,
) -> "Player":
    from wordsieve.strategies.player import Player

    return Player.of(strategy, opener, seed, any_word)


def with_flags(*without: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the shared flags, less some, gathered into its `flags` and `player`.

    A command without the DAILY_FLAGS plays a game that belongs to no day.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = dict(inspect.signature(command).parameters)
        timeless = functools.partial(GameFlags, no_history="no_history" in without)
        makers: dict[str, Callable[..., object]] = {"player": _player, "flags": timeless}
        gathered = {
            name: [p for p in inspect.signature(make).parameters.values() if p.name not in without]
            for name, make in makers.items()
            if own.pop(name, None)
        }

        @functools.wraps(command)
        def run(**options: Any) -> None:
            # The root command runs before any other, and then must not pay for a player.
            idle = getattr(options.get("context"), "invoked_subcommand", None)
            for name, parts in gathered.items():
                given = {p.name: options.pop(p.name) for p in parts}
                options[name] = None if idle else makers[name](**given)
            command(**options)

        shared = (p.replace(kind=p.KEYWORD_ONLY) for parts in gathered.values() for p in parts)
        parameters = [*own.values(), *shared]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in parameters}
        return run

    return decorate


def was_typed(context: typer.Context, name: str) -> bool:
    """Whether an option was on the command line, rather than left to its default."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def examples(*commands: str) -> str:
    """The end of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  wordsieve {line}".rstrip() for line in commands)

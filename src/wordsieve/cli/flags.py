"""The application, and the flags that its commands share."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from wordsieve.cli.help import Root
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.cli.render.screen import Screen
    from wordsieve.game.options import GameOptions
    from wordsieve.game.position import Position
    from wordsieve.game.wordle import Game
    from wordsieve.strategies.player import Player

DAILY_FLAGS = ("date", "no_history")
_VARIANT_FLAGS = ("boards", "sequence", "absurdle")
_WORDS, _RULES, _STRATEGY = ({"rich_help_panel": name} for name in ("Words", "Rules", "Strategy"))

app = typer.Typer(
    cls=Root,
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
Opener = Annotated[
    str | None, option("WORD[,WORD]", "Play these words first.", "--opener", **_STRATEGY)
]
Seed = Annotated[int, option("N", "The seed for random choices.", "--seed", **_STRATEGY)]
AnyWord = Annotated[
    bool, switch("Rank obscure words like familiar ones.", "--any-word", **_STRATEGY)
]
Json = Annotated[bool, switch("Print one JSON object.", "--json")]
Plot = Annotated[str | None, option("FILE", "Save a chart as .png or .svg.", "--plot")]


@dataclass(frozen=True)
class GameFlags:
    """The words, the rules and the look."""

    words: Annotated[
        str | None,
        option(
            "NAME|FILE",
            "nyt (the default), classic, wordlebot, primes, nerdle, nerdle-mini, or a file.",
            **_WORDS,
        ),
    ] = None
    guesses: Annotated[
        str | None, option("NAME|FILE", "More words to allow as guesses.", **_WORDS)
    ] = None
    length: Annotated[int | None, option("N", "Letters in a word, from 3 to 10.", **_WORDS)] = None
    language: Annotated[
        str | None, option("CODE", "A language, such as es, de or tr.", **_WORDS)
    ] = None
    fold_accents: Annotated[bool, switch("Treat é as e.", "--fold-accents", **_WORDS)] = False
    keep_capitalised: Annotated[
        bool, switch("Keep a file's capitalised words.", "--keep-capitalised", **_WORDS)
    ] = False
    date: Annotated[str | None, option("DATE|N", "The NYT puzzle's date or number.", **_WORDS)] = (
        None
    )
    no_history: Annotated[
        bool, switch("Ignore past answers, for clones and practice.", "--no-history", **_WORDS)
    ] = False
    ban: Annotated[str | None, option("WORD[,WORD]", "Words that your game refused.", **_WORDS)] = (
        None
    )
    hard: Annotated[
        bool, switch("Greens stay, and yellows must be reused.", "--hard", **_RULES)
    ] = False
    strict: Annotated[bool, switch("Every guess must fit all rows.", "--strict", **_RULES)] = False
    max_guesses: Annotated[
        int | None, option("N", "The guess limit: 6 in Wordle, and 0 for none.", min=0, **_RULES)
    ] = None
    boards: Annotated[
        int | None, option("N", "Share each guess between 1 to 32 boards.", **_RULES)
    ] = None
    sequence: Annotated[
        bool, switch("With --boards: show one at a time.", "--sequence", **_RULES)
    ] = False
    absurdle: Annotated[
        bool, switch("A host who has no answer, and dodges.", "--absurdle", **_RULES)
    ] = False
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

    def open(self, rows: Sequence[Row] = (), typed: Sequence[str] = ()) -> "tuple[Game, Screen]":
        """The board after some rows, and a screen to show it on. `typed` are any other words."""
        from wordsieve.game.wordle import Game

        board = Game.from_options(self.options, [*(row.guess for row in rows), *typed])
        return board.replay(rows), self.screen_for(board)

    def game(
        self, texts: Sequence[str] = (), typed: Sequence[str] = (), boards: int = 1
    ) -> "tuple[Position, Screen]":
        """As `open`, for any game, after the rows in `texts`."""
        from wordsieve.game.variants import new_game

        game = new_game(self.options_for(texts, boards), texts, typed)
        return game, self.screen_for(game)

    def options_for(self, texts: Sequence[str], boards: int = 1) -> "GameOptions":
        """The options of a game that has so many `boards`, unless a flag chooses the game.

        A first row such as salet:BYBBY/GBBBB gives the number of boards too.
        """
        first = " ".join(texts).strip().partition(" ")[0]
        if tiles := re.fullmatch(r"\w{3,}:([^\s:/.]{3,}(/[^\s:/.]{3,})+)", first):
            boards = tiles[1].count("/") + 1
        is_open = self.boards is None and not self.absurdle
        return replace(self.options, boards=boards) if boards > 1 and is_open else self.options

    def screen_for(self, board: "Position") -> "Screen":
        """A screen that can show a board's words, and holds its lexicon's notices."""
        from wordsieve.cli.render.screen import Screen, make_room_for

        make_room_for("".join(board.lexicon.alphabet))
        screen = Screen(board.lexicon.spelling, colour_blind=self.colour_blind)
        screen.held_notices += board.lexicon.notices
        return screen


@dataclass(frozen=True)
class PlayerFlags:
    """Who chooses the guesses."""

    strategy: Annotated[
        str,
        option("NAME", "See 'wordsieve strategies'.", autocompletion=_strategy_names, **_STRATEGY),
    ] = "best"
    opener: Opener = None
    seed: Seed = 0
    any_word: AnyWord = False

    def of(self, game: "Position") -> "Player":
        """That player, in some game."""
        from wordsieve.strategies.player import Player

        return Player.of(game, self.strategy, self.opener, self.seed, self.any_word)


def with_flags(
    *without: str, any_game: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the shared flags, less some, gathered into its `flags` and `player`.

    A command without the DAILY_FLAGS plays a game that belongs to no day.
    """
    without += () if any_game else _VARIANT_FLAGS

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = dict(inspect.signature(command).parameters)
        timeless = functools.partial(GameFlags, no_history="no_history" in without)
        makers: dict[str, Callable[..., object]] = {"flags": timeless, "player": PlayerFlags}
        gathered = {
            name: [p for p in inspect.signature(make).parameters.values() if p.name not in without]
            for name, make in makers.items()
            if own.pop(name, None)
        }

        @functools.wraps(command)
        def run(**options: Any) -> None:
            for name, parts in gathered.items():
                options[name] = makers[name](**{p.name: options.pop(p.name) for p in parts})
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

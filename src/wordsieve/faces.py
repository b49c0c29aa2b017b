"""`MultiGame` and `Absurdle`: as much of the other games as programs may rely on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic, Self

from wordsieve import notebook
from wordsieve.coach.advice import Advice, advise
from wordsieve.coach.corrections import Correction, corrected
from wordsieve.coach.reports import hosted_game
from wordsieve.coach.reviews import Review, review_of
from wordsieve.errors import WordsieveError, counted
from wordsieve.experiments.benchmarks import Benchmark, trial
from wordsieve.experiments.targets import RANDOM_GAMES
from wordsieve.game import hosts
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.game.openers import Opener
from wordsieve.game.options import load_lexicon
from wordsieve.game.position import AnyPosition
from wordsieve.game.public import Game, game_of
from wordsieve.messages import quoted
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import DIVIDER, read_cells, read_multiboard_rows
from wordsieve.rules.tiles import Row
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Strategy
from wordsieve.variants import ABSURDLE, MULTIBOARD, Variant
from wordsieve.variants.absurdle import WORDS
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

MultiStrategy = Callable[["MultiGame"], Any]
"""A program's own strategy for several boards. It returns what one for a `Game` may."""


def _timeless(words: Words | Lexicon | None) -> Lexicon:
    return words if isinstance(words, Lexicon) else load_lexicon(words, history=False)


def _texts(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


class _Face(Generic[AnyPosition]):
    """An immutable game, with a position behind it."""

    _variant: Variant[AnyPosition]
    _position: AnyPosition

    def undo(self) -> Self:
        """The game before its last guess."""
        return self._at(self._position.undo())

    def _review(self, answers: Sequence[str] = ()) -> Review:
        variant, position = self._variant, self._position
        return review_of(variant, *hosted_game(variant, position.start, position.rows, answers))

    def _at(self, position: AnyPosition) -> Self:
        game = type(self).__new__(type(self))
        game._position = position
        return game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Face) and self._position == other._position

    def __hash__(self) -> int:
        return hash(self._position)


class MultiGame(_Face[Boards]):
    """From 1 to 32 boards that share every guess, each with its own answer.

    With `sequence`, a board is shown only once those before it are solved. The limit is five more
    than the boards unless it is given, and 0 means none. Playing returns a new game.
    """

    _variant = MULTIBOARD

    def __init__(
        self,
        boards: int,
        words: Words | Lexicon | None = None,
        *,
        sequence: bool = False,
        max_guesses: int | None = None,
    ) -> None:
        self._position = Boards.new(_timeless(words), boards, sequence, max_guesses)

    @property
    def boards(self) -> tuple[Game, ...]:
        """Each board as a game of its own, whose rows stop at its win."""
        return tuple(map(game_of, self._position.boards))

    @property
    def guesses(self) -> tuple[str, ...]:
        """The words played so far."""
        return self._position.guesses

    @property
    def solved(self) -> bool:
        """Whether every board is solved."""
        return self._position.solved

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit, or None if there is no limit."""
        return self._position.guesses_left

    def play(self, guess: str, tiles: str | Iterable[str] | None = None) -> Self:
        """The game after a row: `play("salet", ["BYBBY", "GBBBB"])` or `play("salet:BYBBY/GBBBB")`.

        The tiles are those of each open board, or of every board with "-" for a solved one.
        """
        if tiles is None:
            return self._at(self._position.replayed(read_multiboard_rows(guess)))
        cells = read_cells(self._position.lexicon.read_word(guess), DIVIDER.join(_texts(tiles)))
        return self._at(self._position.replayed([Row(guess, DIVIDER.join(cells))]))

    def reveal(self, tiles: str | Iterable[str]) -> Self:
        """The game with the tiles that the guesses so far get on a sequence's next board."""
        return self._at(self._position.caught_up(DIVIDER.join(_texts(tiles))))

    def corrected(self, board: int, correction: Correction) -> Self:
        """The game with one of the advice's corrections made to `boards[board]`."""
        if board not in range(len(self.boards)):
            raise WordsieveError(f"There is no board at place {quoted(board)}, counting from 0.")
        return self._at(corrected(self._position, replace(correction, board=board + 1)))

    def suggest(
        self,
        strategy: str | MultiStrategy = DEFAULT,
        *,
        top: int = 10,
        opener: Opener = None,
        any_word: bool = False,
    ) -> Advice:
        """The best next guesses, and how each board stands."""
        return advise(self._position, self._player(strategy, opener, any_word), top, MULTIBOARD)

    def autoplay(
        self,
        answers: str | Iterable[str],
        strategy: str | MultiStrategy = DEFAULT,
        *,
        opener: Opener = None,
    ) -> Self:
        """The game after a strategy has played on, against an answer for each board."""
        host = hosts.Secrets(hosts.read_answers(self._position, _texts(answers)))
        player = self._player(strategy, opener)
        return self._at(hosts.played_out(player, host, self._position.against(host)))

    def benchmark(
        self,
        strategy: str | MultiStrategy = DEFAULT,
        *,
        games: int | Iterable[str | Sequence[str]] = RANDOM_GAMES,
        opener: Opener = None,
        seed: int = 0,
    ) -> Benchmark:
        """Play a strategy from the start: on a number of seeded games, or on each one's answers."""
        if isinstance(games, int):
            chosen = trial(self._position.start, None, games, seed)
        else:
            chosen = trial(self._position.start, [" ".join(_texts(g)) for g in games], None, seed)
        return chosen.play(self._player(strategy, opener))

    def review(self, answers: str | Iterable[str] = ()) -> Review:
        """Judge the guesses so far. A game that is not solved needs its answers."""
        return self._review(_texts(answers))

    def _player(self, strategy: Any, opener: Opener, any_word: bool = False) -> Player:
        if isinstance(strategy, str):
            return MULTIBOARD.player(strategy, opener, any_word=any_word)
        return Player.of(strategy, opener, face=self._at)

    def __repr__(self) -> str:
        position = self._position
        solved = len(position.boards) - len(position.unsolved)
        played = counted(len(position.guesses), "guess", "guesses")
        return f"<MultiGame {position.title}: {solved} solved in {played}>"

    def _repr_html_(self) -> str:
        return "".join(
            notebook.paragraph(f"Board {number}: {counted(board.remaining, 'candidate')}")
            + notebook.board(board.rows)
            for number, board in enumerate(self._position.boards, 1)
        )


class Absurdle(_Face[Board]):
    """A game against a host who has no answer, and keeps the largest group after every guess.

    There is no limit on guesses unless one is given. Playing returns a new game.
    """

    _variant = ABSURDLE

    def __init__(
        self,
        words: Words | Lexicon = WORDS,
        *,
        hard: bool = False,
        strict: bool = False,
        max_guesses: int = 0,
    ) -> None:
        self._position = Board(_timeless(words), Mode.of(hard, strict), max_guesses)

    @property
    def board(self) -> Game:
        """The position: its rows, its candidates, and whether it is solved."""
        return game_of(self._position)

    def play(self, guesses: str | Iterable[str]) -> Self:
        """The game after one guess or more. The host gives the tiles of any that come without."""
        return self._at(ABSURDLE.replayed(self._position, read_multiboard_rows(guesses)))

    def suggest(
        self, strategy: str | Strategy = DEFAULT, *, top: int = 10, opener: Opener = None
    ) -> Advice:
        """The best next guesses, and in `line` a shortest win."""
        return advise(self._position, ABSURDLE.player(strategy, opener), top, ABSURDLE)

    def autoplay(self, strategy: str | Strategy = DEFAULT, *, opener: Opener = None) -> Self:
        """The game after a strategy has played on against the host."""
        host = ABSURDLE.host(self._position)
        return self._at(hosts.played_out(ABSURDLE.player(strategy, opener), host, self._position))

    def review(self) -> Review:
        """Judge the guesses so far."""
        return self._review()

    def __repr__(self) -> str:
        return repr(self.board).replace("<Game", "<Absurdle", 1)

    def _repr_html_(self) -> str:
        return self.board._repr_html_()

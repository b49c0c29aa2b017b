"""`Game`: as much of a board as programs may rely on. The other layers work with the board."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from wordsieve import notebook
from wordsieve.errors import WordsieveError, counted
from wordsieve.game.board import DEFAULT_MAX_GUESSES, Board
from wordsieve.game.options import as_lexicon
from wordsieve.messages import quoted
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

_MOST_CELLS = 10**9


class Game:
    """A position: the words, the rules, and the rows played so far.

    `words` is a lexicon or anything that `load_lexicon` takes. A `max_guesses` of 0 means no
    limit. `ban` names words that your game refused, which are then neither advised nor possible.
    Playing returns a new game and leaves this one as it was.
    """

    def __init__(
        self,
        words: Words | Lexicon | None = None,
        *,
        hard: bool = False,
        strict: bool = False,
        max_guesses: int = DEFAULT_MAX_GUESSES,
        ban: str | Iterable[str] = (),
    ) -> None:
        self._board = Board(as_lexicon(words).without(ban), Mode.of(hard, strict), max_guesses)

    @property
    def lexicon(self) -> Lexicon:
        """The game's words."""
        return self._board.lexicon

    @property
    def mode(self) -> Mode:
        """Which guesses are legal: equal to "normal", "hard" or "strict"."""
        return self._board.mode

    @property
    def max_guesses(self) -> int:
        """The guesses that a win may take, or 0 for no limit."""
        return self._board.max_guesses

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows played so far."""
        return self._board.rows

    @property
    def solved(self) -> bool:
        """Whether the last row is all green."""
        return self._board.solved

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit, or None if there is no limit."""
        return self._board.guesses_left

    @property
    def remaining(self) -> int:
        """How many candidates there are."""
        return self._board.remaining

    @property
    def candidates(self) -> tuple[str, ...]:
        """The answers that would have produced every row, in list order."""
        return self._board.candidates

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        """Each candidate's chance of being the answer."""
        return tuple(self._board.candidate_weights.tolist())

    @cached_property
    def legal_guesses(self) -> tuple[str, ...]:
        """The listed words that the mode allows next."""
        if self.mode is Mode.NORMAL:
            return self.lexicon.guesses
        return self._board.words_at(self._board.legal_indices)

    def tile_codes(self) -> NDArray[Any]:
        """The tiles of each legal guess (a row) against each candidate (a column).

        Tiles are a number in base three, first tile lowest: green 0, yellow 1, grey 2. A win is 0.
        """
        from wordsieve.engine.feedback import tile_table

        guesses, candidates = self._spelt(columns=self.remaining)
        return tile_table(guesses, candidates)[:, : guesses.shape[1]].T

    def group_sizes(self) -> NDArray[Any]:
        """The sizes of the groups that each legal guess (a row) makes of the candidates.

        Column 0 is the win, and so 0 or 1. The other groups follow in no order, then zeros.
        """
        from wordsieve.engine.measures import group_sizes

        groups = min(self.remaining + 1, 3**self.lexicon.length)
        return group_sizes(*self._spelt(columns=self.remaining + 4 * groups))

    def play(self, guess: str, tiles: str | None = None) -> "Game":
        """The game after one more row, as `play("salet", "BYBBY")` or `play("salet:BYBBY")`.

        A guess need not be in the list, since other games have other lists. Tiles that no word
        fits are accepted too, and leave no candidates.
        """
        if tiles is None:
            return game_of(self._board.replayed(read_rows(guess)))
        return game_of(self._board.play(guess, "".join(map(str, tiles))))

    def undo(self) -> "Game":
        """The game before its last row."""
        return game_of(self._board.undo())

    def _spelt(self, columns: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """The legal guesses and the candidates for the engine, if a table so wide would fit."""
        board, legal = self._board, self._board.legal_indices
        if len(legal) * columns > _MOST_CELLS:
            raise WordsieveError(
                f"An array of {len(legal):,} guesses by {self.remaining:,} candidates is too "
                "large. Give an opener, or use fewer words."
            )
        return self.lexicon.spell(legal), self.lexicon.spell(board.candidate_indices)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._board)

    def __repr__(self) -> str:
        mode = "" if self.mode is Mode.NORMAL else f", {self.mode}"
        rows = "".join(f" {row}" for row in self.rows)
        return f"<Game {self.lexicon.name}{mode}:{rows} ({counted(self.remaining, 'candidate')})>"

    def _repr_html_(self) -> str:
        shown = ", ".join(self.candidates[:30]) + (", ..." if self.remaining > 30 else "")
        summary = f"{counted(self.remaining, 'candidate')}: {shown}"
        return notebook.board(self.rows) + notebook.paragraph(summary)


def board_of(game: Game) -> Board:
    """The board behind a game that a program passed in."""
    if not isinstance(game, Game):
        raise WordsieveError(f"Expected a Game, not {quoted(game)}.")
    return game._board


def game_of(board: Board) -> Game:
    """A board as a game, to hand to a program."""
    game = Game.__new__(Game)
    game._board = board
    return game

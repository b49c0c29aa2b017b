"""One board, as an immutable value. `public.Game` shows a part of it to programs."""

import copy
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, final

import numpy as np

from wordsieve.errors import IllegalGuessError, RowError, WordsieveError
from wordsieve.game.position import Position, in_row
from wordsieve.messages import Message, squares
from wordsieve.nyt import puzzles
from wordsieve.rules.knowledge import Knowledge, combined, knowledge_of
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import check_tile_count, read_tiles
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Floats, Indices, Lexicon, first_bits, indices_of

if TYPE_CHECKING:
    from wordsieve.game.hosts import Host

DEFAULT_MAX_GUESSES = 6
# An offensive candidate is named only beside so few others, which are together no likelier.
_LITTLE_ELSE = 5


@final
class Board(Position):
    """A position with one board, and the words that fit it."""

    def __init__(
        self, lexicon: Lexicon, mode: Mode = Mode.NORMAL, max_guesses: int = DEFAULT_MAX_GUESSES
    ) -> None:
        if max_guesses is None or max_guesses < 0:
            raise WordsieveError("The guess limit is a number of guesses, or 0 for no limit.")
        self.lexicon, self.mode, self.max_guesses = lexicon, mode, max_guesses
        self.rows, self.guesses = (), ()
        self.candidate_bits = first_bits(len(lexicon.answers))
        self.legal_bits = first_bits(len(lexicon.guesses))
        self._previous: Board | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.rows, self.guesses, self.mode, self.max_guesses, self.lexicon

    # How the game stands.

    @property
    def boards(self) -> tuple["Board", ...]:  # type: ignore[override]
        return (self,)

    @property
    def solved(self) -> bool:
        return bool(self.rows) and self.rows[-1].won

    @property
    def knowledge(self) -> Knowledge:
        """All that the rows say about the answer."""
        return combined(map(knowledge_of, self.rows))

    @property
    def title(self) -> str:
        day = self.lexicon.date
        puzzle = f" #{puzzles.number_of(day)} ({day})" if day else ""
        mode = "" if self.mode is Mode.NORMAL else f", {self.mode} mode"
        return Message("{}{}{}", self.lexicon.label, puzzle, mode)

    def share_text(self, name: str = "wordsieve") -> str:
        from wordsieve.rules.sharing import share_header

        grid = [row.tiles for row in self.rows]
        header = share_header(name, grid, self.max_guesses, hard=self.mode is not Mode.NORMAL)
        return "\n".join([header, "", *map(squares, grid)])

    # The candidates.

    @property
    def remaining(self) -> int:
        """How many candidates there are."""
        return self.candidate_bits.bit_count()

    @property
    def likely(self) -> int:
        """How many of the candidates most people know."""
        return int(self.lexicon.familiar[self.candidate_indices].sum())

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that would have produced every row, in list order."""
        return self.words_at(self.candidate_indices)

    @property
    def candidate_indices(self) -> Indices:
        """Where the candidates stand in the lexicon."""
        return indices_of(self.candidate_bits)

    @property
    def candidate_weights(self) -> Floats:
        """Each candidate's chance of being the answer."""
        weights = self.lexicon.weights[self.candidate_indices]
        return weights / float(weights.sum() or 1)

    def by_preference(self, indices: Indices) -> Indices:
        """Some words in the order that settles ties: likelier candidates, then familiar words."""
        chances = np.zeros(len(self.lexicon.guesses))
        chances[self.candidate_indices] = self.candidate_weights
        familiar = indices[np.argsort(self.lexicon.familiarity[indices])]
        return familiar[np.argsort(-chances[familiar], kind="stable")]

    @cached_property
    def withheld(self) -> frozenset[str]:
        """The slurs and obscenities not to name: all, but for candidates if little else is left."""
        hidden, candidates = self.lexicon.offensive.copy(), self.candidate_indices
        others = self.candidate_weights[~hidden[candidates]]
        if len(others) <= _LITTLE_ELSE and round(others.sum(), 9) <= 0.5:
            hidden[candidates] = False
        return frozenset(self.words_at(np.flatnonzero(hidden)))

    def is_familiar(self, word: str) -> bool:
        """Whether a word is in the list, and most people know it."""
        index = self.lexicon.index(word)
        return index is not None and bool(self.lexicon.familiar[index])

    def chance_of(self, word: str) -> float:
        """The chance that any word is the answer."""
        return float(
            self.candidate_weights[self.candidate_indices == self.lexicon.index(word)].sum()
        )

    def words_at(self, indices: Indices) -> tuple[str, ...]:
        """The words that stand at some places in the lexicon."""
        return tuple(map(self.lexicon.guesses.__getitem__, indices.tolist()))

    # What may be guessed.

    @property
    def legal_indices(self) -> Indices:
        """Where the legal guesses stand in the lexicon."""
        return indices_of(self.legal_bits)

    def allows(self, word: str) -> bool:
        index = self.lexicon.index(word)
        if index is None:
            return super().allows(word) and not self.mode.objections(word, self.rows)
        return bool(self.legal_bits >> index & 1)

    # Other boards, made from this one.

    def play(self, guess: str, tiles: str) -> "Board":
        """The board after a row as it was typed. Tiles that no word fits leave no candidates."""
        word, tiles = self.checked_guess(guess), read_tiles(tiles)
        check_tile_count(word, tiles)
        return self.after(Row(word, tiles))

    def replayed(self, rows: Iterable[Row]) -> "Board":
        board = self
        for row in rows:
            try:
                board = board.play(*row)
            except IllegalGuessError as error:
                raise in_row(len(board.rows) + 1, error) from None
        return board

    def after(self, row: Row) -> "Board":
        """The board after a row that is known to be well formed and legal."""
        new, lexicon = Board.__new__(Board), self.lexicon
        new.lexicon, new.mode, new.max_guesses = lexicon, self.mode, self.max_guesses
        new.rows, new.guesses, new._previous = (*self.rows, row), (*self.guesses, row.guess), self
        new.candidate_bits = lexicon.narrowed(self.candidate_bits, knowledge_of(row))
        new.legal_bits = self.legal_bits
        if self.mode is not Mode.NORMAL:
            new.legal_bits = lexicon.narrowed(self.legal_bits, self.mode.demands(row))
        return new

    def answered(self, word: str, host: "Host") -> "Board":
        return self.after(Row(word, host.tiles(0, self, word)))

    def with_guess(self, text: str) -> "Board":
        new = copy.copy(self)
        new.guesses, new._previous = (*self.guesses, self.checked_guess(text)), self
        return new

    def with_tiles(self, at: int, tiles: str) -> "Board":
        return self.undo().play(self.due(at), tiles)

    def with_board(self, at: int, board: "Board") -> "Board":
        return board

    def undo(self) -> "Board":
        if self._previous is None:
            raise RowError("There is no row to undo.")
        return self._previous

    @property
    def steps(self) -> list["Board"]:
        """The board as it stood after each of its rows."""
        found, board = [], self
        while board._previous is not None:
            found.append(board)
            board = board._previous
        return found[::-1]

    @property
    def start(self) -> "Board":
        return self.steps[0].undo() if self.guesses else self

    def with_rules(self, lexicon: Lexicon | None = None, max_guesses: int | None = None) -> "Board":
        """The same rows, with other words or another limit. Banned words stay banned."""
        limit = self.max_guesses if max_guesses is None else max_guesses
        words = (lexicon or self.lexicon).without(self.lexicon.banned)
        return Board(words, self.mode, limit).replayed(self.rows)

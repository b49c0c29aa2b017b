"""One board, as an immutable value."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wordsieve import notebook
from wordsieve.errors import IllegalGuessError, RowError, WordsieveError, counted, quoted
from wordsieve.rules.knowledge import Knowledge, combined, knowledge_of
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import check_tile_count, read_rows, read_tiles
from wordsieve.rules.tiles import Row
from wordsieve.words import puzzles
from wordsieve.words.lexicon import Bits, Floats, Indices, Lexicon, first_bits, indices_of
from wordsieve.words.loading import Words, as_lexicon

DEFAULT_MAX_GUESSES = 6


class Game:
    """A position: the words, the rules, and the rows played so far.

    `words` is a lexicon or anything that `load_lexicon` takes. A `max_guesses` of 0 means no
    limit. Playing returns a new game and leaves this one as it was.
    """

    def __init__(
        self,
        words: Words | Lexicon | None = None,
        *,
        hard: bool = False,
        strict: bool = False,
        max_guesses: int = DEFAULT_MAX_GUESSES,
    ) -> None:
        if max_guesses is None or max_guesses < 0:
            raise WordsieveError("The guess limit is a number of guesses, or 0 for no limit.")
        self._lexicon = as_lexicon(words)
        self._mode = Mode.of(hard, strict)
        self._max_guesses = max_guesses
        self._rows: tuple[Row, ...] = ()
        self._previous: Game | None = None
        self._candidate_bits = first_bits(len(self._lexicon.answers))
        self._legal_bits = first_bits(len(self._lexicon.guesses))

    @property
    def lexicon(self) -> Lexicon:
        """The game's words."""
        return self._lexicon

    @property
    def mode(self) -> Mode:
        """Which guesses are legal: equal to "normal", "hard" or "strict"."""
        return self._mode

    @property
    def max_guesses(self) -> int:
        """The guesses that a win may take, or 0 for no limit."""
        return self._max_guesses

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows played so far."""
        return self._rows

    @property
    def solved(self) -> bool:
        """Whether the last row is all green."""
        return bool(self._rows) and self._rows[-1].won

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit, or None if there is no limit."""
        return max(self._max_guesses - len(self._rows), 0) if self._max_guesses else None

    @property
    def remaining(self) -> int:
        """How many candidates there are."""
        return self._candidate_bits.bit_count()

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that would have produced every row, in list order."""
        return self._words_at(candidate_indices(self))

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        """Each candidate's chance of being the answer."""
        return tuple(candidate_weights(self).tolist())

    @cached_property
    def legal_guesses(self) -> tuple[str, ...]:
        """The listed words that the mode allows next."""
        return self._words_at(legal_indices(self))

    def play(self, guess: str, tiles: str | None = None) -> "Game":
        """The game after one more row, as `play("salet", "BYBBY")` or `play("salet:BYBBY")`.

        A guess need not be in the list, since other games have other lists. Tiles that no word
        fits are accepted too, and leave no candidates.
        """
        if tiles is None:
            return replayed(self, read_rows(guess))
        word, tiles = checked_guess(self, guess), read_tiles("".join(map(str, tiles)))
        check_tile_count(word, tiles)
        return after(self, Row(word, tiles))

    def undo(self) -> "Game":
        """The game before its last row."""
        if self._previous is None:
            raise RowError("There is no row to undo.")
        return self._previous

    def _words_at(self, indices: Indices) -> tuple[str, ...]:
        return tuple(map(self._lexicon.guesses.__getitem__, indices.tolist()))

    def _key(self) -> tuple[object, ...]:
        return self._rows, self._lexicon, self._mode, self._max_guesses

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        mode = "" if self._mode is Mode.NORMAL else f", {self._mode}"
        rows = "".join(f" {row}" for row in self._rows)
        return f"<Game {self._lexicon.name}{mode}:{rows} ({counted(self.remaining, 'candidate')})>"

    def _repr_html_(self) -> str:
        shown = ", ".join(self.candidates[:30]) + (", ..." if self.remaining > 30 else "")
        summary = f"{counted(self.remaining, 'candidate')}: {shown}"
        return notebook.board(self._rows) + notebook.paragraph(summary)


# The functions below serve the other layers, and are not public.


def checked_guess(game: Game, text: str) -> str:
    """Text as a word that may be played next."""
    word = game.lexicon.read_word(text)
    if game.solved:
        raise IllegalGuessError(f"The game ended with {quoted(game.rows[-1].guess)}.")
    if game.mode is not Mode.NORMAL and not is_legal(game, word):
        objections = game.mode.objections(word, game.rows)
        if objections:
            raise IllegalGuessError(
                f"In {game.mode} mode, {quoted(word)} is refused: it {' and '.join(objections)}."
            )
    return word


def listed_word(lexicon: Lexicon, text: str) -> str:
    """Text as a word that is in the list."""
    word = lexicon.read_word(text)
    if word not in lexicon:
        raise WordsieveError(f"{quoted(word)} is not in the {lexicon.name} word list.")
    return word


def is_legal(game: Game, word: str) -> bool:
    """Whether a word is in the list and allowed by the mode."""
    index = game.lexicon.index(word)
    return index is not None and bool(game._legal_bits >> index & 1)


def after(game: Game, row: Row) -> Game:
    """The game after a row that is known to be well formed and legal."""
    new, lexicon = Game.__new__(Game), game._lexicon
    new._lexicon, new._mode, new._max_guesses = lexicon, game._mode, game._max_guesses
    new._rows, new._previous = (*game._rows, row), game
    new._candidate_bits = lexicon.narrowed(game._candidate_bits, knowledge_of(row))
    new._legal_bits = game._legal_bits
    if game._mode is not Mode.NORMAL:
        new._legal_bits = lexicon.narrowed(game._legal_bits, game._mode.demands(row))
    return new


def replayed(game: Game, rows: Iterable[Row]) -> Game:
    """The game after some more rows, each of them checked."""
    for row in rows:
        try:
            game = game.play(*row)
        except IllegalGuessError as error:
            raise IllegalGuessError(f"Row {len(game.rows) + 1}: {error}") from None
    return game


def game_of(lexicon: Lexicon, mode: Mode, max_guesses: int, rows: Iterable[Row]) -> Game:
    """The game with these words, rules and rows."""
    hard, strict = mode is Mode.HARD, mode is Mode.STRICT
    return replayed(Game(lexicon, hard=hard, strict=strict, max_guesses=max_guesses), rows)


def start_of(game: Game) -> Game:
    """The game before any row."""
    while game._previous is not None:
        game = game._previous
    return game


def steps(game: Game) -> list[Game]:
    """The game as it stood after each of its rows."""
    found = []
    while game._previous is not None:
        found.append(game)
        game = game._previous
    return found[::-1]


def title(game: Game) -> str:
    """The words and rules of a game, in a few words."""
    lexicon = game.lexicon
    puzzle = f" #{puzzles.number_of(lexicon.date)} ({lexicon.date})" if lexicon.date else ""
    name = lexicon.name if lexicon.name.isprintable() else repr(lexicon.name)
    return f"{name}{puzzle}" + ("" if game.mode is Mode.NORMAL else f", {game.mode} mode")


def with_rules(game: Game, lexicon: Lexicon | None = None, max_guesses: int | None = None) -> Game:
    """The same rows, with other words or another limit."""
    limit = game.max_guesses if max_guesses is None else max_guesses
    return game_of(lexicon or game.lexicon, game.mode, limit, game.rows)


def knowledge(game: Game) -> Knowledge:
    """All that the rows say about the answer."""
    return combined(map(knowledge_of, game.rows))


def legal_bits(game: Game) -> Bits:
    """The legal guesses, as a set."""
    return game._legal_bits


def candidate_indices(game: Game) -> Indices:
    """Where the candidates stand in the lexicon."""
    return indices_of(game._candidate_bits)


def legal_indices(game: Game) -> Indices:
    """Where the legal guesses stand in the lexicon."""
    return indices_of(game._legal_bits)


def candidate_weights(game: Game) -> Floats:
    """Each candidate's chance of being the answer."""
    weights = game.lexicon.weights[candidate_indices(game)]
    return weights / float(weights.sum() or 1)


def by_preference(game: Game, indices: Indices) -> Indices:
    """Some words in the order that settles ties: likelier candidates first, then familiar words."""
    lexicon = game.lexicon
    chances = np.zeros(len(lexicon.guesses))
    chances[candidate_indices(game)] = candidate_weights(game)
    familiar = indices[np.argsort(lexicon.familiarity[indices])]
    return familiar[np.argsort(-chances[familiar], kind="stable")]

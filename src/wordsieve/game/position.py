"""What every game's position can say and do, whether it has one board or several."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeVar

from wordsieve.errors import IllegalGuessError, RowError
from wordsieve.messages import Message, joined, quoted
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_cells, read_tiles
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Lexicon

if TYPE_CHECKING:
    from wordsieve.game.board import Board
    from wordsieve.game.hosts import Host

AnyPosition = TypeVar("AnyPosition", bound="Position")


class Position(ABC):
    """The words, the rules, the guesses so far, and the tiles that each board has shown for them.

    A position is immutable. A board's rows stop at its win. An open board with fewer rows than
    there are guesses is behind: its tiles are still to come. A `max_guesses` of 0 means no limit.
    """

    lexicon: Lexicon
    mode: Mode
    max_guesses: int
    boards: tuple["Board", ...]
    """Every board, solved or not."""
    guesses: tuple[str, ...]
    rows: tuple[Row, ...]
    """Each guess with the tiles of every board, as far as they are known."""

    # How the game stands.

    @property
    def solved(self) -> bool:
        """Whether every board is solved."""
        return not self.unsolved

    @property
    @abstractmethod
    def title(self) -> str:
        """The words and rules, in a few words."""

    @abstractmethod
    def share_text(self, name: str = "wordsieve") -> str:
        """The result to share, which shows no letter."""

    def allows(self, word: str) -> bool:
        """Whether the rules allow a word, which need not be in the list."""
        return word not in self.lexicon.banned

    def checked_guess(self, text: str) -> str:
        """Text as a word that may be played next."""
        word = self.lexicon.read_word(text)
        if self.solved:
            raise IllegalGuessError(Message("The game ended with {}.", quoted(self.guesses[-1])))
        if objections := self.mode.objections(word, self.rows):
            refusal, why = "In {} mode, {} is refused: it {}.", joined(objections, " and ")
            raise IllegalGuessError(Message(refusal, self.mode, quoted(word), why))
        return word

    @property
    def unsolved(self) -> list[int]:
        """The places of the boards that are not solved, shown or not."""
        return [at for at, board in enumerate(self.boards) if not board.solved]

    @property
    def hidden(self) -> list[int]:
        """The places of the boards that are not yet shown."""
        return []

    @property
    def open(self) -> list[int]:
        """The places of the boards that are shown and not solved."""
        return self.unsolved

    @property
    def behind(self) -> list[int]:
        """The places of the open boards that still lack some tiles."""
        return [at for at in self.open if len(self.boards[at].rows) < len(self.guesses)]

    @property
    def playable(self) -> bool:
        """Whether all the tiles are in, and some word fits an open board."""
        return not self.behind and any(self.boards[at].remaining for at in self.open)

    @property
    def closest(self) -> int:
        """The place of the open board that the fewest words fit, but some if any do."""
        return min(self.open, key=lambda at: self.boards[at].remaining or float("inf"))

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit, or None if there is no limit."""
        return max(self.max_guesses - len(self.guesses), 0) if self.max_guesses else None

    @property
    def won(self) -> bool:
        """Whether the game was solved within the limit."""
        return self.solved and not 0 < self.max_guesses < len(self.guesses)

    @property
    def over(self) -> bool:
        """Whether the game is solved, or no guess is left."""
        return self.solved or self.guesses_left == 0

    @property
    def outcome(self) -> str:
        """How the game ended, in a sentence."""
        if self.solved and not self.won:
            return f"Found in {len(self.guesses)}, past the limit of {self.max_guesses}."
        return f"Solved in {len(self.guesses)}." if self.won else "Lost."

    def name_of(self, at: int) -> str:
        """What to call a board, or nothing where boards have no numbers."""
        return ""

    def due(self, at: int) -> str:
        """The guess whose tiles a board that is behind needs next."""
        return self.guesses[len(self.boards[at].rows)]

    # Other positions, made from this one.

    @property
    @abstractmethod
    def start(self) -> Self:
        """The position before any guess."""

    @abstractmethod
    def undo(self) -> Self:
        """The position before its last guess."""

    @abstractmethod
    def replayed(self, rows: Iterable[Row]) -> Self:
        """The position after some more rows, each of them checked."""

    @abstractmethod
    def answered(self, word: str, host: "Host") -> Self:
        """The position after a word that is known to be legal, with a host's tiles."""

    @abstractmethod
    def with_guess(self, text: str) -> Self:
        """The position after a typed guess, with every open board behind."""

    @abstractmethod
    def with_tiles(self, at: int, tiles: str) -> Self:
        """The position with the next tiles of a board that is behind, as they were typed."""

    @abstractmethod
    def with_board(self, at: int, board: "Board") -> Self:
        """The position with other rows on one board."""

    def caught_up(self, text: str) -> Self:
        """The position with typed tiles for the boards that are behind, in order, or for some."""
        if not self.behind:
            raise RowError("No board is waiting for its tiles.")
        position, cells = self, read_cells(self.due(self.behind[0]), text) or [read_tiles(text)]
        for taken, cell in enumerate(cells):
            if not position.behind:
                raise RowError(f"There are {len(cells)} sets of tiles, where {taken} would do.")
            position = position.with_tiles(position.behind[0], cell)
        return position


def in_row(number: int, error: RowError) -> RowError:
    """The same error, naming its row."""
    return type(error)(Message("Row {}: {}", number, error.message))

"""Several boards that share every guess, as an immutable value."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, final

from wordsieve.errors import RowError, WordsieveError, counted
from wordsieve.game.board import Board
from wordsieve.game.position import Position, in_row
from wordsieve.messages import Either, Message, quoted, squares
from wordsieve.rules.notation import DIVIDER, SOLVED, cells_of
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Lexicon

if TYPE_CHECKING:
    from wordsieve.game.hosts import Host

MOST_BOARDS = 32
SPARE_GUESSES = 5


@final
@dataclass(frozen=True)
class Boards(Position):
    """A position whose boards each have their own answer."""

    boards: tuple[Board, ...]
    sequence: bool = False
    """Whether a board is shown only once those before it are solved."""
    guesses: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        first = self.boards[0]
        vars(self).update(lexicon=first.lexicon, mode=first.mode, max_guesses=first.max_guesses)

    @classmethod
    def new(
        cls, lexicon: Lexicon, count: int, sequence: bool = False, max_guesses: int | None = None
    ) -> "Boards":
        """The boards before any guess. The limit is five more than their number, unless given."""
        if not isinstance(count, int) or not 1 <= count <= MOST_BOARDS:
            raise WordsieveError(f"A game has from 1 to {MOST_BOARDS} boards, not {quoted(count)}.")
        if count > len(lexicon.answers):
            raise WordsieveError(
                f"{count} boards need {count} different answers, "
                f"but the word list has {len(lexicon.answers)}."
            )
        limit = count + SPARE_GUESSES if max_guesses is None else max_guesses
        if 0 < limit < count:
            raise WordsieveError(f"{count} boards need a limit of at least {count} guesses.")
        return cls((Board(lexicon, max_guesses=limit),) * count, sequence)

    # How the game stands.

    @cached_property
    def unsolved(self) -> list[int]:
        return super().unsolved

    @property
    def open(self) -> list[int]:
        return self.unsolved[:1] if self.sequence else self.unsolved

    @property
    def hidden(self) -> list[int]:
        first = self.open[0] + 1 if self.sequence and self.open else len(self.boards)
        return list(range(first, len(self.boards)))

    @cached_property
    def rows(self) -> tuple[Row, ...]:  # type: ignore[override]
        rows = []
        for turn, guess in enumerate(self.guesses):
            cells = []
            for board in self.boards:
                if turn >= len(board.rows) and not board.solved:
                    break
                cells.append(board.rows[turn].tiles if turn < len(board.rows) else SOLVED)
            rows.append(Row(guess, DIVIDER.join(cells)))
        return tuple(rows)

    @property
    def title(self) -> str:
        count, order = counted(len(self.boards), "board"), " in sequence" * self.sequence
        return Message("{}, {}{}", self.lexicon.label, count, order)

    def name_of(self, at: int) -> str:
        return f"Board {at + 1}"

    def share_text(self, name: str = "wordsieve") -> str:
        """The turn that solved each board."""
        result = len(self.guesses) if self.won else "X"
        header = f"{name} {counted(len(self.boards), 'board')} {result}/{self.max_guesses or '∞'}"
        cells = [
            f"{squares('G')}{len(board.rows):02}" if board.solved else f"{squares('B')}--"
            for board in self.boards
        ]
        lines = [" ".join(cells[at : at + 4]) for at in range(0, len(cells), 4)]
        return "\n".join([header, "", *lines])

    # Other positions, made from this one.

    def with_guess(self, text: str) -> "Boards":
        return replace(self, guesses=(*self.guesses, self.checked_guess(text)))

    def with_tiles(self, at: int, tiles: str) -> "Boards":
        return self._with(at, self.boards[at].play(self.due(at), tiles))

    def with_board(self, at: int, board: Board) -> "Boards":
        return self._with(at, board)._tidied()

    def _with(self, at: int, board: Board) -> "Boards":
        return replace(self, boards=(*self.boards[:at], board, *self.boards[at + 1 :]))

    def answered(self, word: str, host: "Host") -> "Boards":
        return Boards(self.boards, self.sequence, (*self.guesses, word)).against(host)

    def against(self, host: "Host") -> "Boards":
        """The position with a host's tiles for every board that is behind."""
        boards = list(self.boards)
        for at in self.unsolved:
            while not boards[at].solved and len(boards[at].rows) < len(self.guesses):
                guess = self.guesses[len(boards[at].rows)]
                boards[at] = boards[at].after(Row(guess, host.tiles(at, boards[at], guess)))
            if self.sequence and not boards[at].solved:
                break
        return replace(self, boards=tuple(boards))

    def replayed(self, rows: Iterable[Row]) -> "Boards":
        position = self
        for row in rows:
            try:
                position = position.with_guess(row.guess)._with_cells(cells_of(row))
            except RowError as error:
                raise in_row(len(position.guesses) + 1, error) from None
        if early := [at for at in position.hidden if position.boards[at].rows]:
            raise RowError(
                f"Board {early[0] + 1} has tiles, but in a sequence it is shown only once "
                f"board {position.open[0] + 1} is solved."
            )
        return position

    def _with_cells(self, cells: Sequence[str]) -> "Boards":
        """The position with the last guess's tiles. In a sequence they stop at any board."""
        waiting, count, guess = self.unsolved, len(self.boards), quoted(self.guesses[-1])
        whole = SOLVED in cells or len(cells) > len(waiting)
        places = range(count) if whole else waiting
        if not (len(cells) == len(places) or (self.sequence and 0 < len(cells) < len(places))):
            every = f", or of all {count} with {SOLVED} for a solved one" * (len(waiting) < count)
            wanted = f"{'up to ' * self.sequence}{counted(len(waiting), 'open board')}{every}"
            example = Either(f"as in {self.guesses[-1]}:{self._example()}", "or the word alone")
            problem = "{} has tiles for {}. Give those of {}, {}."
            raise RowError(Message(problem, guess, counted(len(cells), "board"), wanted, example))
        position = self
        for at, cell in zip(places, cells, strict=False):
            board = self.boards[at]
            if board.solved != (cell == SOLVED):
                state = f"solved, so write {SOLVED} for it" if board.solved else "still open"
                raise RowError(f"Board {at + 1} is {state}.")
            if not board.solved and len(board.rows) + 1 < len(self.guesses):
                raise RowError(lack(self, at))
            position = position if board.solved else position.with_tiles(at, cell)
        return position

    def _example(self) -> str:
        cells = [(tiles * self.lexicon.length)[: self.lexicon.length] for tiles in ("BYB", "GBB")]
        return DIVIDER.join([*cells, "..."][: len(self.open)])

    def undo(self) -> "Boards":
        if not self.guesses:
            raise RowError("There is no row to undo.")
        turn = len(self.guesses)
        boards = tuple(b.undo() if len(b.rows) == turn else b for b in self.boards)
        return Boards(boards, self.sequence, self.guesses[:-1])._tidied()

    def _tidied(self) -> "Boards":
        """The position without the tiles of hidden boards, or guesses after the win."""
        hidden = self.hidden
        boards = tuple(b.start if at in hidden else b for at, b in enumerate(self.boards))
        turns = max(len(board.rows) for board in boards) if self.solved else len(self.guesses)
        return Boards(boards, self.sequence, self.guesses[:turns])

    @property
    def start(self) -> "Boards":
        return Boards((self.boards[0].start,) * len(self.boards), self.sequence)


def lack(position: Position, at: int) -> str:
    """A sentence on the tiles that a board is behind by."""
    return Message(
        "Board {} needs its tiles for the earlier guesses, from {} in row {} on. {}",
        at + 1,
        quoted(position.due(at)),
        len(position.boards[at].rows) + 1,
        Either(f"Add them to each row after a {DIVIDER}.", "Tap them in."),
    )

"""Several boards that share every guess, as an immutable value."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wordsieve.errors import IllegalGuessError, RowError, WordsieveError, counted
from wordsieve.game.board import Board
from wordsieve.messages import quoted, squares
from wordsieve.rules.grids import DIVIDER, SOLVED, cells_of, read_cells
from wordsieve.rules.notation import read_tiles
from wordsieve.rules.tiles import Row, score
from wordsieve.words.lexicon import Lexicon

MOST_BOARDS = 32
SPARE_GUESSES = 5


@dataclass(frozen=True)
class Boards:
    """The guesses so far, and each board with the tiles that it has shown for them.

    A board's rows stop at its win. An open board with fewer rows than there are guesses is
    behind: its tiles are still to be entered.
    """

    boards: tuple[Board, ...]
    sequence: bool = False
    """Whether a board is shown only once those before it are solved."""
    guesses: tuple[str, ...] = ()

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

    @property
    def lexicon(self) -> Lexicon:
        """The words."""
        return self.boards[0].lexicon

    @property
    def max_guesses(self) -> int:
        """The guesses that a win may take, or 0 for no limit."""
        return self.boards[0].max_guesses

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit, or None if there is no limit."""
        return max(self.max_guesses - len(self.guesses), 0) if self.max_guesses else None

    @cached_property
    def unsolved(self) -> list[int]:
        """The places of the boards that are not solved, shown or not."""
        return [at for at, board in enumerate(self.boards) if not board.solved]

    @property
    def open(self) -> list[int]:
        """The places of the boards that are shown and not solved."""
        return self.unsolved[:1] if self.sequence else self.unsolved

    @property
    def hidden(self) -> list[int]:
        """The places of the boards that a sequence has not yet shown."""
        return (
            list(range(self.open[0] + 1, len(self.boards))) if self.sequence and self.open else []
        )

    @property
    def behind(self) -> list[int]:
        """The places of the open boards that still lack some tiles."""
        return [at for at in self.open if len(self.boards[at].rows) < len(self.guesses)]

    @property
    def solved(self) -> bool:
        """Whether every board is solved."""
        return not self.unsolved

    @property
    def won(self) -> bool:
        """Whether every board was solved within the limit."""
        return self.solved and not 0 < self.max_guesses < len(self.guesses)

    @property
    def over(self) -> bool:
        """Whether every board is solved, or no guess is left."""
        return self.solved or self.guesses_left == 0

    @property
    def rows(self) -> tuple[Row, ...]:
        """Each guess with the tiles of every board, as far as they are known."""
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
        """The words and rules, in a few words."""
        name, count = self.lexicon.name, counted(len(self.boards), "board")
        return (
            f"{name if name.isprintable() else repr(name)}, {count}"
            + " in sequence" * self.sequence
        )

    def share_text(self) -> str:
        """A summary to share, which shows no letter: the turn that solved each board."""
        result = len(self.guesses) if self.won else "X"
        header = (
            f"wordsieve {counted(len(self.boards), 'board')} {result}/{self.max_guesses or '∞'}"
        )
        cells = [
            f"{squares('G')}{len(board.rows):02}" if board.solved else f"{squares('B')}--"
            for board in self.boards
        ]
        lines = [" ".join(cells[at : at + 4]) for at in range(0, len(cells), 4)]
        return "\n".join([header, "", *lines])

    # Other positions, made from this one.

    def with_guess(self, text: str) -> "Boards":
        """The position after a guess, with every open board behind."""
        word = self.lexicon.read_word(text)
        if self.solved:
            raise IllegalGuessError(f"The game ended with {quoted(self.guesses[-1])}.")
        return replace(self, guesses=(*self.guesses, word))

    def with_board(self, at: int, board: Board) -> "Boards":
        """The position with one board replaced."""
        return replace(self, boards=(*self.boards[:at], board, *self.boards[at + 1 :]))

    def due(self, at: int) -> str:
        """The guess whose tiles a board that is behind needs next."""
        return self.guesses[len(self.boards[at].rows)]

    def with_tiles(self, at: int, tiles: str) -> "Boards":
        """The position with the next tiles of a board that is behind, as they were typed."""
        return self.with_board(at, self.boards[at].play(self.due(at), tiles))

    def caught_up(self, text: str) -> "Boards":
        """The position with typed tiles for the boards that are behind, in order, or for some."""
        if not self.behind:
            raise RowError("No board is waiting for its tiles.")
        position, cells = self, read_cells(self.due(self.behind[0]), text) or [read_tiles(text)]
        for taken, cell in enumerate(cells):
            if not position.behind:
                raise RowError(f"There are {len(cells)} sets of tiles, where {taken} would do.")
            position = position.with_tiles(position.behind[0], cell)
        return position

    def edited(self, turn: int, at: int, tiles: str) -> "Boards":
        """The position with other tiles in one row of one board. A win drops its later rows."""
        rows = list(self.boards[at].rows) if 0 <= at < len(self.boards) else []
        if not 0 <= turn < len(rows):
            raise RowError(f"Board {at + 1} has no row {turn + 1}.")
        board = self.boards[at].steps[turn].undo().play(rows[turn].guess, tiles)
        return self.with_board(
            at, board if board.solved else board.replayed(rows[turn + 1 :])
        ).tidied()

    def against(self, answers: Sequence[str]) -> "Boards":
        """The position with the tiles that some answers give to every board that is behind."""
        boards = list(self.boards)
        for at in self.unsolved:
            while not boards[at].solved and len(boards[at].rows) < len(self.guesses):
                guess = self.guesses[len(boards[at].rows)]
                boards[at] = boards[at].after(Row(guess, score(guess, answers[at])))
            if self.sequence and not boards[at].solved:
                break
        return replace(self, boards=tuple(boards))

    def replayed(self, rows: Iterable[Row]) -> "Boards":
        """The position after some more rows, each of them checked."""
        position = self
        for row in rows:
            try:
                position = position.with_guess(row.guess)._with_cells(cells_of(row))
            except RowError as error:
                raise type(error)(f"Row {len(position.guesses) + 1}: {error}") from None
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
            raise RowError(
                f"{guess} has tiles for {counted(len(cells), 'board')}. Give those of "
                f"{'up to ' * self.sequence}{counted(len(waiting), 'open board')}{every}, "
                f"as in {self.guesses[-1]}:{self._example()}."
            )
        position = self
        for at, cell in zip(places, cells, strict=False):
            board = self.boards[at]
            if board.solved != (cell == SOLVED):
                state = f"solved, so write {SOLVED} for it" if board.solved else "still open"
                raise RowError(f"Board {at + 1} is {state}.")
            if not board.solved and len(board.rows) + 1 < len(self.guesses):
                raise RowError(self.lack(at))
            position = position if board.solved else position.with_tiles(at, cell)
        return position

    def _example(self) -> str:
        cells = [(tiles * self.lexicon.length)[: self.lexicon.length] for tiles in ("BYB", "GBB")]
        return DIVIDER.join([*cells, "..."][: len(self.open)])

    def lack(self, at: int) -> str:
        """A sentence on the tiles that a board is behind by."""
        turn = len(self.boards[at].rows) + 1
        return (
            f"Board {at + 1} needs its tiles for the earlier guesses, from {quoted(self.due(at))} "
            f"in row {turn} on. Add them to each row after a {DIVIDER}."
        )

    def undo(self) -> "Boards":
        """The position before its last guess, with every board as it was then."""
        if not self.guesses:
            raise RowError("There is no row to undo.")
        turn = len(self.guesses)
        boards = tuple(b.undo() if len(b.rows) == turn else b for b in self.boards)
        return Boards(boards, self.sequence, self.guesses[:-1]).tidied()

    def tidied(self) -> "Boards":
        """The position without the tiles of hidden boards, or guesses after the win."""
        hidden = self.hidden
        boards = tuple(b.start if at in hidden else b for at, b in enumerate(self.boards))
        turns = max(len(board.rows) for board in boards) if self.solved else len(self.guesses)
        return Boards(boards, self.sequence, self.guesses[:turns])

    @property
    def start(self) -> "Boards":
        """The position before any guess."""
        return Boards((self.boards[0].start,) * len(self.boards), self.sequence)

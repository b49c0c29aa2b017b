"""Several boards: entering them, advice, a game to play, and its review."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from wordsieve.coach.keyboard import key_tiles
from wordsieve.coach.variants.hints import boards_hints
from wordsieve.coach.variants.reviews import LONGEST_GAME, VariantReview, review_boards
from wordsieve.coach.variants.several import MultiAdvice, advise
from wordsieve.errors import WordsieveError
from wordsieve.game.multiboard import MOST_BOARDS, Boards
from wordsieve.game.twins import UNCERTAIN, certain_tiles
from wordsieve.game.variants import hosts as several_hosts
from wordsieve.rules.grids import SOLVED, cells_of, read_grid
from wordsieve.rules.tiles import GREY, Row
from wordsieve.search import effort
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import Key, board_reply
from wordsieve.service.requests import GameRequest, Name, Pasted, Word, empty_board
from wordsieve.service.routing import route
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.multiboard import ranking as several

GridRow = Annotated[str, Limit(0, 420), Note(example="salet:BYBBY/GBBBB")]
Grid = Annotated[tuple[GridRow, ...], Limit(0, LONGEST_GAME)]
Hints = Annotated[int, Limit(0, 20), Note("How many hints to give for this turn.")]


@dataclass(frozen=True, kw_only=True)
class BoardsGame(GameRequest):
    """The words, and how many boards share each guess."""

    boards: Annotated[int, Limit(1, MOST_BOARDS), Note(example=2)]
    sequence: bool = False

    def start(self) -> Boards:
        """The boards before any guess."""
        for name in ("hard", "strict", "date"):
            if getattr(self, name):
                raise WordsieveError(f"The setting {name} does not apply to several boards.")
        lexicon = empty_board(self.options.timeless()).lexicon
        return Boards.new(lexicon, self.boards, self.sequence)


def rows_in(texts: Sequence[str]) -> list[Row]:
    """The rows in some texts, if they are not too many."""
    rows = [row for text in texts for row in read_grid(text)]
    if len(rows) > LONGEST_GAME:
        raise WordsieveError(f"The page takes at most {LONGEST_GAME} rows.")
    return rows


class SheetBoard(NamedTuple):
    """One board's tiles, a text for each guess."""

    tiles: list[str]
    certain: dict[int, str]
    """For the last row and any that were filled in: its sure tiles, and ? for the others."""
    remaining: int
    solved: bool
    shown: bool


class Sheet(NamedTuple):
    """What a page needs to draw several boards."""

    title: str
    length: int
    max_guesses: int
    guesses: tuple[str, ...]
    rows: list[str]
    """In their standard form, with every board that is shown."""
    boards: list[SheetBoard]
    solved: bool
    keyboard: list[list[Key]]


def _sheet(position: Boards, certain: dict[int, dict[int, str]]) -> Sheet:
    hidden, lexicon = position.hidden, position.lexicon
    boards = [
        SheetBoard(
            [row.tiles for row in board.rows],
            certain.get(at, {}),
            board.remaining,
            board.solved,
            at not in hidden,
        )
        for at, board in enumerate(position.boards)
    ]
    # A key shows the best tile that its letter has had on any open board.
    best = key_tiles(row for at in position.open for row in position.boards[at].rows)
    keyboard = board_reply(position.boards[0].start).keyboard
    return Sheet(
        title=position.title,
        length=lexicon.length,
        max_guesses=position.max_guesses,
        guesses=position.guesses,
        rows=list(map(str, position.rows)),
        boards=boards,
        solved=position.solved,
        keyboard=[[key._replace(tile=best.get(key.letter)) for key in keys] for keys in keyboard],
    )


@dataclass(frozen=True, kw_only=True)
class SheetRequest(BoardsGame):
    """Rows that are being entered. Each has a place for every board, and may lack any tiles."""

    rows: Grid = ()
    typed: Annotated[Pasted | None, Note("A word, or whole rows in any notation.")] = None


@route("boards")
def boards(request: SheetRequest) -> Sheet:
    """Completes rows of several boards: missing tiles are those that are certain, or else grey."""
    start, rows = request.start(), rows_in(request.rows)
    if request.typed is not None:
        position, _ = _completed(start, rows)
        typed = read_grid(request.typed) or [Row(request.typed, "")]
        if len(typed) == 1 and not typed[0].tiles:
            position = position.with_guess(typed[0].guess)
        else:
            position = position.replayed(typed)
        rows = rows_in(list(map(str, position.rows)))
    return _sheet(*_completed(start, rows))


def _completed(start: Boards, rows: Sequence[Row]) -> tuple[Boards, dict[int, dict[int, str]]]:
    """The position with all of its tiles, and the certain tiles by board and row."""
    position, grid = start, list(map(cells_of, rows))
    certain: dict[int, dict[int, str]] = {}
    if any(len(cells) > len(start.boards) for cells in grid):
        start.replayed(rows)  # which names the row at fault
    for row in rows:
        position = position.with_guess(row.guess)
    while position.behind:
        at = position.behind[0]
        board = position.boards[at]
        while not board.solved and (turn := len(board.rows)) < len(rows):
            tiles = grid[turn][at] if grid[turn][at:] else SOLVED
            if tiles == SOLVED or turn == len(rows) - 1:
                sure = certain_tiles(board, position.guesses[turn])
                certain.setdefault(at, {})[turn] = sure
                tiles = sure.replace(UNCERTAIN, GREY) if tiles == SOLVED else tiles
            board = board.play(position.guesses[turn], tiles)
        position = position.with_board(at, board)
    return position.tidied(), certain


@dataclass(frozen=True, kw_only=True)
class BoardsSuggestRequest(BoardsGame):
    """Several boards to advise on."""

    rows: Grid = ()
    strategy: Name = DEFAULT
    top: Annotated[int, Limit(1, 30)] = 10
    candidates: Annotated[int, Limit(0, 500), Note("How many to list for each board.")] = 20


@route("boards-suggest")
def suggest(request: BoardsSuggestRequest) -> MultiAdvice:
    """Ranks the next guesses for several boards."""
    position = request.start().replayed(rows_in(request.rows))
    return advise(position, several.player_of(request.strategy), request.top, request.candidates)


@dataclass(frozen=True, kw_only=True)
class BoardsPlayRequest(BoardsGame):
    """A game against the words that a seed picks. Nothing is kept between requests."""

    seed: Annotated[int, Limit(0, 2**53)]
    guesses: Annotated[tuple[Word, ...], Limit(0, LONGEST_GAME)] = ()
    hints: Hints = 0


class BoardsPlay(NamedTuple):
    """A game in play. The answers come once it is over."""

    sheet: Sheet
    hints: list[str]
    answers: tuple[str, ...] | None


@route("boards-play")
def play(request: BoardsPlayRequest) -> BoardsPlay:
    """Scores guesses against several secret words."""
    position = request.start()
    answers = several_hosts.secret_words(position, random.Random(request.seed))
    for guess in request.guesses:
        position = several_hosts.guessed(position, guess, answers)
    if position.over:
        return BoardsPlay(_sheet(position, {}), [], answers)
    return BoardsPlay(_sheet(position, {}), boards_hints(position, request.hints), None)


@dataclass(frozen=True, kw_only=True)
class BoardsReviewRequest(BoardsGame):
    """A finished game: guesses with the answers, or rows with their tiles."""

    rows: Grid
    answers: Annotated[tuple[Word, ...], Limit(0, MOST_BOARDS)] = ()


@route("boards-review")
def review(request: BoardsReviewRequest) -> VariantReview:
    """Judges a finished game of several boards."""
    effort.announce(len(request.rows) / 20)
    return review_boards(request.start(), rows_in(request.rows), request.answers)

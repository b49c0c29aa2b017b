"""A finished game as an entry. It is judged now, so that showing the stats needs no search."""

import contextlib
from collections.abc import Sequence

from wordsieve.coach.journal.chats import is_daily_game
from wordsieve.coach.journal.entries import JournalEntry, day_of, shared_entry
from wordsieve.coach.journal.players import own_name
from wordsieve.coach.reports import Played, played_game, reported_game
from wordsieve.coach.reviews import Review, judged
from wordsieve.errors import WordsieveError, counted
from wordsieve.game.board import Board
from wordsieve.game.options import GameOptions
from wordsieve.game.public import Game, board_of
from wordsieve.messages import quoted
from wordsieve.nyt import puzzles
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import looks_like_tiles, read_rows, tokens
from wordsieve.rules.sharing import WORDLE_LIMIT, Share, find_shares, read_share
from wordsieve.rules.tiles import Row


def entry_of(game: Review | Game | Board | str) -> JournalEntry:
    """The entry for a review, a finished game or a share text."""
    if isinstance(game, str):
        return typed_entry(GameOptions(), [], None, game)
    if isinstance(game, Review):
        return _reviewed(game)
    if isinstance(game, Game | Board):
        return _played(board_of(game) if isinstance(game, Game) else game)
    raise WordsieveError(f"Expected a review, a game or a share text, not {quoted(game)}.")


def is_share_text(text: str) -> bool:
    """Whether some text is a shared game, and not guesses."""
    return bool(find_shares(text)[0]) or looks_like_tiles(text)


def typed_entry(
    options: GameOptions, played: Sequence[str], answer: str | None, shared: str | None
) -> JournalEntry:
    """The entry for some guesses, with or without their tiles, or for a share text, or both."""
    typed = tokens(" ".join(played))
    if typed and not (answer or shared) and (board := _board_with_tiles(options, typed)):
        entry = _played(board)
    elif typed:
        entry = _reviewed(judged(reported_game(options, typed, answer, shared or None)))
    elif shared:
        share = read_share(shared)
        entry = _shared(share, options.with_share(share))
    else:
        raise WordsieveError("Give the game's guesses, or the text that you shared.")
    if entry.puzzle is None:
        return entry._replace(date=puzzles.read_date(options.today).isoformat())
    return entry


def _shared(share: Share, options: GameOptions) -> JournalEntry:
    if share.puzzle is None and share.lost:
        _check_over(len(share.grid), options.limit)
    daily = options.is_daily() and options.history and is_daily_game(share)
    day = puzzles.read_date(options.today if options.date is None else options.date)
    entry = shared_entry(own_name(), puzzles.number_of(day), share)._replace(hard=options.hard)
    return _within_limit(entry if daily else entry._replace(puzzle=None))


def _board_with_tiles(options: GameOptions, typed: Sequence[str]) -> Board | None:
    start = options.board(typed=typed[:1])
    has_tiles = any(looks_like_tiles(word) and word not in start.lexicon for word in typed)
    return start.replayed(read_rows(typed)) if has_tiles else None


def _played(board: Board) -> JournalEntry:
    """A game is judged if its answer is known and listed, and else keeps only its rows."""
    if not board.solved:
        _check_over(len(board.rows), board.max_guesses)
        with contextlib.suppress(WordsieveError):  # the history may have the answer
            return _reviewed(judged(played_game(board.start, list(map(str, board.rows)))))
    elif board.remaining:
        return _reviewed(judged(Played(board, board.rows[-1].guess)))
    elif board.lexicon.is_answer(last := board.rows[-1].guess):
        raise WordsieveError(f"Not every row fits {quoted(last)}. Check the tiles.")
    puzzle = puzzles.number_of(board.lexicon.date) if board.lexicon.date else None
    won = board.solved and len(board.rows) <= (board.max_guesses or len(board.rows))
    return _entry(board.rows, puzzle, won, board.mode is not Mode.NORMAL)


def _reviewed(review: Review) -> JournalEntry:
    rows = [Row(turn.guess, turn.tiles) for turn in review.turns]
    if not review.finished:
        raise _unfinished(len(rows))
    return _entry(rows, review.puzzle, review.won, review.hard)._replace(
        answer=review.answer, skill=review.skill, luck=review.luck, solver=len(review.solver)
    )


def _entry(rows: Sequence[Row], puzzle: int | None, won: bool, hard: bool) -> JournalEntry:
    date = puzzles.today().isoformat() if puzzle is None else day_of(puzzle)
    guesses, grid = zip(*rows, strict=True)
    score = len(rows) if won else None
    return _within_limit(JournalEntry(own_name(), puzzle, date, score, hard, grid, guesses))


def _within_limit(entry: JournalEntry) -> JournalEntry:
    """The real game is lost after six guesses, however long its player went on."""
    if entry.puzzle is None or len(entry.grid) <= WORDLE_LIMIT:
        return entry
    grid, guesses = entry.grid[:WORDLE_LIMIT], entry.guesses[:WORDLE_LIMIT]
    return entry._replace(score=None, grid=grid, guesses=guesses)


def _check_over(rows: int, limit: int) -> None:
    if rows < (limit or WORDLE_LIMIT):
        raise _unfinished(rows)


def _unfinished(rows: int) -> WordsieveError:
    return WordsieveError(
        f"Only a finished game can be saved, and this has no win in {counted(rows, 'row')}."
    )

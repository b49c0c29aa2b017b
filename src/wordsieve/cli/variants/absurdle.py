"""The commands for Absurdle. `flags` hands over to them by name."""

from collections.abc import Sequence

import typer

from wordsieve.cli import NO_RESULT
from wordsieve.cli.flags import GameFlags
from wordsieve.cli.inputs import given_texts
from wordsieve.cli.render import several as render
from wordsieve.cli.render.board import show_board
from wordsieve.cli.render.screen import Screen
from wordsieve.coach.variants.absurdle import advise
from wordsieve.game import absurdle
from wordsieve.game.board import Board
from wordsieve.rules.grids import read_grid
from wordsieve.rules.tiles import Row
from wordsieve.strategies import absurdle as shortest

REFUSED = {"date"}


def _open(flags: GameFlags, rows: Sequence[Row] = ()) -> tuple[Board, Screen]:
    typed = [row.guess for row in rows]
    board = absurdle.options_for(flags.options, typed).board(typed=typed)
    return board, flags.screen_for(board)


def assistant(flags: GameFlags, strategy: str, opener: str | None, seed: int) -> None:
    """Help through a game, turn by turn."""
    from wordsieve.cli.variants.assistant import AbsurdleAssistant

    AbsurdleAssistant(*_open(flags), shortest.player_of(strategy, opener, seed), flags).run()


def suggest(
    flags: GameFlags,
    strategy: str,
    opener: str | None,
    seed: int,
    rows: list[str] | None,
    top: int,
    json: bool,
) -> None:
    """Rank the next guesses."""
    grid = read_grid(given_texts(rows))
    start, screen = _open(flags, grid)
    board = absurdle.replayed(start, grid)
    advice = advise(board, shortest.player_of(strategy, opener, seed), top)
    if json:
        screen.json(advice)
        screen.notice(*advice.notices)
    else:
        render.show_absurdle(screen, board, advice)
    if not board.remaining:
        raise typer.Exit(NO_RESULT)


def auto(flags: GameFlags, strategy: str, opener: str | None, seed: int, json: bool) -> None:
    """Watch a strategy play against the host."""
    start, screen = _open(flags)
    end = shortest.played_out(shortest.player_of(strategy, opener, seed), start)
    guesses, tiles = zip(*end.rows, strict=True)
    if json:
        answer = guesses[-1] if end.solved else None
        screen.json({"answer": answer, "guesses": guesses, "tiles": tiles, "won": end.solved})
    else:
        show_board(screen, end)
        screen.say(f"Solved in {len(guesses)}." if end.solved else "Lost.", style="bold")


def play(flags: GameFlags) -> None:
    """Play against the host."""
    from wordsieve.cli.variants.playing import play_absurdle

    play_absurdle(*_open(flags))


def review(flags: GameFlags, played: list[str] | None, json: bool) -> None:
    """Judge a finished game."""
    from wordsieve.coach.variants.reviews import review_absurdle

    grid = read_grid(given_texts(played))
    start, screen = _open(flags, grid)
    render.report_review(screen, review_absurdle(start, grid), json)

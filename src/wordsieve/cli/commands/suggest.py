"""The suggest command."""

from typing import TYPE_CHECKING, Annotated

import typer

from wordsieve.cli import NO_RESULT
from wordsieve.cli.flags import GameFlags, Json, Rows, app, examples, option, with_flags
from wordsieve.cli.inputs import given_rows
from wordsieve.cli.variants.flags import with_variants

if TYPE_CHECKING:
    from wordsieve.strategies.player import Player


@app.command(
    epilog=examples(
        "suggest salet:BYBBY",
        "suggest salet:BYBBY aunty:YBBYB --hard --top 3",
        "suggest salet 01001 --words classic --strategy entropy --json",
    )
)
@with_variants
@with_flags()
def suggest(
    flags: GameFlags,
    player: "Player",
    rows: Rows = None,
    top: Annotated[int, option("N", "How many guesses to rank.", min=1)] = 10,
    json: Json = False,
) -> None:
    """Rank the next guesses."""
    from wordsieve.coach.advice import advise

    board, screen = flags.open(given_rows(rows, flags.options))
    found = advise(board, player, top)
    if json:
        screen.json(found)
        screen.notice(*found.notices)
    else:
        from wordsieve.cli.render.advice import show_advice, show_corrections
        from wordsieve.cli.render.board import show_board

        show_board(screen, board)
        if board.rows:
            screen.say(f"Solved in {len(board.rows)}." if board.solved and board.remaining else "")
        show_advice(screen, found)
        screen.notice(*found.notices)
        show_corrections(screen, board, found.corrections)
    if not board.remaining:
        raise typer.Exit(NO_RESULT)

"""The suggest command."""

from typing import Annotated

import typer

from wordsieve.cli.flags import (
    GameFlags,
    Json,
    PlayerFlags,
    Rows,
    app,
    examples,
    option,
    with_flags,
)
from wordsieve.cli.inputs import given_texts
from wordsieve.cli.pictures import with_pictures_read
from wordsieve.errors import NO_RESULT


@app.command(
    epilog=examples(
        "suggest salet:BYBBY",
        "suggest salet:BYBBY aunty:YBBYB --hard --top 3",
        "suggest salet 01001 --words classic --strategy entropy --json",
    )
)
@with_flags(any_game=True)
def suggest(
    flags: GameFlags,
    player: PlayerFlags,
    rows: Rows = None,
    top: Annotated[int, option("N", "How many guesses to rank.", min=1)] = 10,
    json: Json = False,
) -> None:
    """Rank the next guesses."""
    from wordsieve.coach import advice

    position, screen = flags.game(with_pictures_read(given_texts(rows), flags.options))
    chooser = player.of(position)
    found = advice.suggest(position, chooser, top=top)
    if json:
        screen.json(found)
        screen.notice(*found.notices)
    else:
        from wordsieve.cli.render.advice import show_advice, show_corrections
        from wordsieve.cli.render.board import show_position

        show_position(screen, position)
        if position.guesses:
            screen.say(position.outcome if position.solved and not found.corrections else "")
        show_advice(screen, found, chooser.strategy.score)
        screen.notice(*found.notices)
        show_corrections(screen, position, found.corrections)
    if not all(board.remaining for board in position.boards):
        raise typer.Exit(NO_RESULT)

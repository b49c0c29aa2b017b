"""The letters command."""

import typer

from wordsieve.cli import NO_RESULT
from wordsieve.cli.flags import DAILY_FLAGS, GameFlags, Json, Plot, Rows, app, examples, with_flags
from wordsieve.cli.inputs import given_rows


@app.command(epilog=examples("letters --words classic", "letters salet:BYBBY --plot letters.svg"))
@with_flags(*DAILY_FLAGS, "max_guesses")
def letters(flags: GameFlags, rows: Rows = None, plot: Plot = None, json: Json = False) -> None:
    """Count the candidates' letters, overall and by position."""
    from wordsieve.cli.render.letters import show_letters
    from wordsieve.game.matching import letter_counts

    board, screen = flags.open(given_rows(rows, flags.options))
    counts = letter_counts(board)
    if plot and counts.remaining:
        from wordsieve.experiments import charts
        from wordsieve.game.public import game_of

        charts.plot(game_of(board), plot)
    if json:
        screen.json(counts)
    elif counts.remaining:
        show_letters(screen, counts)
    if not counts.remaining:
        screen.notice("No word fits.")
        raise typer.Exit(NO_RESULT)

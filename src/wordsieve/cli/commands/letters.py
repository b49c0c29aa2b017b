"""The letters command."""

from typing import Any

import typer

from wordsieve.cli.flags import DAILY_FLAGS, GameFlags, Json, Plot, Rows, app, examples, with_flags
from wordsieve.cli.inputs import given_rows
from wordsieve.errors import NO_RESULT, count_of


@app.command(epilog=examples("letters --words classic", "letters salet:BYBBY --plot letters.svg"))
@with_flags(*DAILY_FLAGS, "max_guesses")
def letters(flags: GameFlags, rows: Rows = None, plot: Plot = None, json: Json = False) -> None:
    """Count the candidates' letters, overall and by position."""
    from wordsieve.game.matching import letter_counts

    board, screen = flags.open(given_rows(rows, flags.options))
    counts = letter_counts(board)
    if plot and counts.remaining:
        from wordsieve.coach import charts

        charts.plot(board, plot)
    if json:
        screen.json(counts)
    elif counts.remaining:
        screen.say(f"Letters in {count_of(counts.remaining, 'word')}", style="bold")
        tallest, places = max(counts.overall.values()), counts.by_position
        lines: list[list[Any]] = []
        for letter, total in counts.overall.items():
            cells = [f"{place[letter]:,}" if letter in place else "" for place in places]
            lines.append([letter, f"{total:,}", screen.bar(total / tallest, 24), *cells])
        screen.table(["", ">all", "", *(f">{at + 1}" for at in range(len(places)))], lines)
    if not counts.remaining:
        screen.notice("No word fits.")
        raise typer.Exit(NO_RESULT)

"""The filter command."""

from typing import Annotated

import typer

from wordsieve.cli.flags import (
    DAILY_FLAGS,
    GameFlags,
    Json,
    Rows,
    app,
    examples,
    option,
    switch,
    with_flags,
)
from wordsieve.cli.inputs import given_rows
from wordsieve.errors import NO_RESULT


@app.command(
    "filter",
    epilog=examples(
        "filter salet:BYBBY --words classic",
        "filter --exact ...r. --without atnodshi --misplaced er,,,e,e --count e=1",
        "filter crane:BYBBG --regex",
    ),
)
@with_flags(*DAILY_FLAGS, "max_guesses", "colour_blind")
def filter_words(
    flags: GameFlags,
    rows: Rows = None,
    exact: Annotated[str, option("...r.", "Letters in known positions.")] = "",
    without: Annotated[str, option("LETTERS", "Letters that the word lacks.")] = "",
    misplaced: Annotated[
        str, option("er,,,e,e", "For each position, letters that are in the word but not there.")
    ] = "",
    count: Annotated[list[str] | None, option("e=1", "An exact count; may be repeated.")] = None,
    regex: Annotated[bool, switch("Print the regular expression instead.", "--regex")] = False,
    json: Json = False,
) -> None:
    """List the words that fit rows or stated knowledge."""
    from wordsieve.game.matching import matches, stated_knowledge

    exact = exact.lstrip() if exact.startswith(" -") else exact  # -g--- was taken for tiles
    played = given_rows(rows, flags.options, or_piped=not (exact or without or misplaced or count))
    board, screen = flags.open(played, [exact] if exact else [])
    found = matches(board, stated_knowledge(board.lexicon, exact, without, misplaced, count or ()))
    if json:
        screen.json(found)
    elif regex or found.words:
        screen.write(found.regex if regex else "\n".join(found.words))
    if not found.words:
        offer = " 'wordsieve suggest' looks for a slip." if board.rows else ""
        screen.notice(f"No word fits.{offer}")
        raise typer.Exit(NO_RESULT)

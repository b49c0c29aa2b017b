"""The read command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, app, examples, with_flags
from wordsieve.cli.pictures import reading_of

_IMAGE = "A PNG, JPEG or WebP file of up to 40 million pixels, or - for standard input."


@app.command(epilog=examples("read screenshot.png", "read screenshot.png --json"))
@with_flags("date", "no_history", "hard", "strict", "max_guesses")
def read(
    flags: GameFlags,
    image: Annotated[str, Argument(metavar="IMAGE", help=_IMAGE)],
    json: Json = False,
) -> None:
    """Read the rows in a screenshot of the game."""
    from wordsieve.rules.tiles import Row

    board, screen = flags.open([])
    reading = reading_of(image, board.lexicon)
    if json:
        screen.json(reading)
    else:
        for guess, tiles, _ in reading.rows:
            screen.say(screen.row(Row(guess, tiles)))
    screen.notice(*reading.warnings)

"""The hint command."""

from typing import Annotated

import typer

from wordsieve.cli.flags import GameFlags, Json, Rows, app, examples, option, switch, with_flags
from wordsieve.cli.inputs import given_texts
from wordsieve.cli.pictures import with_pictures_read
from wordsieve.errors import NO_RESULT


@app.command(
    epilog=examples(
        "hint salet:BYBBY", "hint salet:BYBBY --word train", "hint salet:BYBBY --level 3"
    )
)
@with_flags(any_game=True)
def hint(
    flags: GameFlags,
    rows: Rows = None,
    level: Annotated[
        int | None, option("N", "From 1, how many words are left, to 5, the answer.", min=1)
    ] = None,
    word: Annotated[str | None, option("WORD", "The word that you think of playing.")] = None,
    with_history: Annotated[
        bool, switch("Judge words as 'review --with-history' does.", "--with-history")
    ] = False,
    json: Json = False,
) -> None:
    """Get a hint that does not spoil the game."""
    from wordsieve.cli.render.advice import show_corrections
    from wordsieve.coach import hints

    texts = with_pictures_read(given_texts(rows), flags.options)
    position, screen = flags.game(texts, typed=[word] if word else [])
    level = level or (1 if word is None else 2)
    found = hints.hint(position, level, word=word, with_history=with_history)
    if json:
        screen.json(found)
    for number, text in enumerate(() if json else found.hints, 1):
        screen.say((f"{number} ", "dim"), text)
    if not json and 0 < (given := len(found.hints)) < found.levels:
        screen.say(f"Next, --level {given + 1}: {found.topics[given].lower()}.", style="dim")
    screen.notice(*found.notices)
    if not json:
        show_corrections(screen, position, found.corrections)
    if not all(board.remaining for board in position.boards):
        raise typer.Exit(NO_RESULT)

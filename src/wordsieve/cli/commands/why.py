"""The why command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, Rows, app, examples, switch, with_flags
from wordsieve.cli.inputs import given_texts
from wordsieve.cli.pictures import with_pictures_read


@app.command(epilog=examples("why tonic salet:BYBBY", "why adieu --words classic --all"))
@with_flags(any_game=True)
def why(
    flags: GameFlags,
    word: Annotated[str, Argument(help="The guess to explain.")],
    rows: Rows = None,
    every_group: Annotated[bool, switch("Show every group.", "--all")] = False,
    any_word: Annotated[bool, switch("Compare with obscure words too.", "--any-word")] = False,
    json: Json = False,
) -> None:
    """Explain how good a guess is."""
    from wordsieve.cli.render.advice import show_explanation
    from wordsieve.coach import explanations

    texts = with_pictures_read(given_texts(rows), flags.options)
    position, screen = flags.game(texts, typed=[word])
    found = explanations.why(position, word, any_word=any_word)
    if json:
        screen.json(found)
    else:
        show_explanation(screen, found, every_group=every_group)
    screen.notice(*found.notices)

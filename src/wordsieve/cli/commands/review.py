"""The review command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, app, examples, option, with_flags
from wordsieve.cli.inputs import standard_input


@app.command(
    epilog=examples(
        "review salet courd nymph whiff --words classic",
        "review crane moist light might --answer tight --hard --date 2024-03-31",
        "review salet tonga --share 'Wordle 1,234 2/6*'",
    )
)
@with_flags()
def review(
    flags: GameFlags,
    played: Annotated[list[str], Argument(metavar="GUESS...", help="Your guesses, in order.")],
    answer: Annotated[str | None, option("WORD", "The answer, if not the last guess.")] = None,
    share: Annotated[
        str | None, option("TEXT", "The grid that you shared, or - to read standard input.")
    ] = None,
    json: Json = False,
) -> None:
    """Judge a finished game for skill and luck."""
    from wordsieve.cli.render.reviews import show_review
    from wordsieve.coach.reviews import review_game
    from wordsieve.rules.notation import tokens
    from wordsieve.rules.sharing import Share, read_share

    shared = Share() if share is None else read_share(standard_input() if share == "-" else share)
    typed = tokens(" ".join(played))[:1]
    board = flags.options.with_share(shared, typed).board(typed=typed)
    screen = flags.screen_for(board)
    judged = review_game(board, played, answer, shared)
    if json:
        screen.json(judged)
    else:
        show_review(screen, judged)
    screen.notice(*judged.notices)

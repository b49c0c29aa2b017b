"""The review command."""

from dataclasses import replace
from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, app, examples, option, switch, with_flags
from wordsieve.cli.inputs import standard_input
from wordsieve.cli.pictures import with_pictures_read
from wordsieve.cli.variants.flags import with_variants


@app.command(
    epilog=examples(
        "review salet courd nymph whiff --words classic",
        "review crane moist light might --answer tight --hard --date 2024-03-31",
        "review salet tonga --share 'Wordle 1,234 2/6*'",
    )
)
@with_variants
@with_flags()
def review(
    flags: GameFlags,
    played: Annotated[
        list[str], Argument(metavar="GUESS...", help="Your guesses in order, or a screenshot.")
    ],
    answer: Annotated[str | None, option("WORD", "The answer, if not the last guess.")] = None,
    share: Annotated[
        str | None, option("TEXT", "The grid that you shared, or - to read standard input.")
    ] = None,
    save: Annotated[bool, switch("Save the game to the journal.", "--save")] = False,
    json: Json = False,
) -> None:
    """Judge a finished game for skill and luck."""
    from wordsieve.cli.render.reviews import show_review
    from wordsieve.coach.reports import reported_game
    from wordsieve.coach.reviews import judged

    played = with_pictures_read(played, flags.options)
    game = reported_game(flags.options, played, answer, standard_input() if share == "-" else share)
    screen, found = flags.screen_for(game.board), judged(game)
    if json:
        screen.json(replace(found, notices=(*game.board.lexicon.notices, *found.notices)))
    else:
        show_review(screen, found)
    screen.notice(*found.notices)
    if save:
        from wordsieve.coach.journal.entries import saved_message
        from wordsieve.coach.journal.store import Journal

        screen.notice(saved_message(Journal().add(found)))

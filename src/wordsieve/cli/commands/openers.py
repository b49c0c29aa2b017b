"""The openers command."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from wordsieve.cli.flags import GameFlags, Json, app, examples, option, switch, with_flags
from wordsieve.errors import NO_RESULT

_ON_A_TERMINAL = 20


class Form(StrEnum):
    """How a ranking is printed."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"


@app.command(
    epilog=examples(
        "openers --words classic --top 10",
        "openers raise crane --words classic",
        "openers crane --card 5",
        "openers --words classic --top 50 --format csv",
    )
)
@with_flags()
def openers(
    flags: GameFlags,
    own: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD[,WORD]]...", help="Compare these openers only."),
    ] = None,
    top: Annotated[int | None, option("N", "Only the N best.", min=1)] = None,
    pairs: Annotated[bool, switch("Find the best two words to open with.", "--pairs")] = False,
    card: Annotated[
        int | None, option("N", "Make a card of at most N second words; 0 for no limit.", min=0)
    ] = None,
    form: Annotated[Form, option("FORM", "table, json or csv.", "--format")] = Form.TABLE,
    jobs: Annotated[int | None, option("N", "Threads; one a core by default.", min=1)] = None,
    memory: Annotated[int, option("MB", "The most memory for tables.", min=1)] = 600,
    checkpoint: Annotated[
        str | None, option("FILE", "Resume from and save to this file, not the usual one.")
    ] = None,
    json: Json = False,
) -> None:
    """Rank openers, compare your own, or make a card of second words to learn."""
    from wordsieve.cli.render.openers import card_csv, show_card, show_ranking, to_csv
    from wordsieve.errors import WordsieveError
    from wordsieve.game.opening import opener_words
    from wordsieve.strategies.opener_cards import opener_card
    from wordsieve.strategies.opener_ranking import rank_openers

    form, own = Form.JSON if json else form, own or []
    board, screen = flags.open(typed=[word for opener in own for word in opener_words(opener)])
    if card is not None:
        if len(opener_words(",".join(own))) != 1 or pairs or top:
            raise WordsieveError("--card takes one opener and no ranking: openers crane --card 5")
        if board.lexicon.date:  # a card has no use for the history
            screen.held_notices.clear()
        with screen.progress("Choosing") as progress:
            made = opener_card(board, opener_words(own[0])[0], card, progress=progress)
        if form is Form.TABLE:
            show_card(screen, made)
        elif form is Form.JSON:
            screen.json(made)
        else:
            screen.write(card_csv(made))
        return
    if form is Form.TABLE and sys.stdout.isatty() and not (top or own or pairs):
        top = _ON_A_TERMINAL
        screen.held_notices.append(f"The best {top}. For more, use --top or --format csv.")
    with screen.progress("Ranking") as progress:
        ranking = rank_openers(
            board,
            own,
            top=top,
            pairs=pairs,
            jobs=jobs,
            memory=memory,
            checkpoint=checkpoint or True,
            progress=progress,
        )
    if form is Form.JSON:
        screen.json(ranking)
    elif form is Form.CSV:
        screen.write(to_csv(ranking))
    elif ranking.openers:
        show_ranking(screen, board, ranking, own=bool(own))
    if not ranking.openers:
        screen.notice(f"No pair always wins within {board.max_guesses} guesses.")
        raise typer.Exit(NO_RESULT)

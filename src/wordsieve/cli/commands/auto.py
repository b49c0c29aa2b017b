"""The auto command."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from wordsieve.cli.flags import (
    GameFlags,
    Json,
    app,
    examples,
    with_flags,
)
from wordsieve.cli.variants.flags import with_variants
from wordsieve.errors import WordsieveError

if TYPE_CHECKING:
    from wordsieve.strategies.player import Player


@app.command(
    epilog=examples("auto guano", "auto fixer --strategy letter-frequency --words classic")
)
@with_variants
@with_flags()
def auto(
    flags: GameFlags,
    player: "Player",
    answers: Annotated[
        list[str] | None, Argument(metavar="ANSWER...", help="The word to find, or one a board.")
    ] = None,
    json: Json = False,
) -> None:
    """Watch a strategy play one game."""
    from wordsieve.cli.render.board import show_board

    if not answers:
        raise WordsieveError("Give the word to find, as in: wordsieve auto guano")
    start, screen = flags.open(typed=answers)
    answer = start.lexicon.read_word(answers[0])
    board = player.played_out(start, answer)
    if json:
        guesses, tiles = zip(*board.rows, strict=True)
        screen.json({"answer": answer, "guesses": guesses, "tiles": tiles, "won": board.solved})
    else:
        show_board(screen, board)
        screen.say(f"Solved in {len(board.rows)}." if board.solved else "Lost.", style="bold")
    if not board.solved and not start.lexicon.is_answer(answer):
        screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")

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

if TYPE_CHECKING:
    from wordsieve.strategies.player import Player


@app.command(
    epilog=examples("auto guano", "auto fixer --strategy letter-frequency --words classic")
)
@with_flags()
def auto(
    flags: GameFlags,
    player: "Player",
    answer: Annotated[str, Argument(help="The word to find.")],
    json: Json = False,
) -> None:
    """Watch a strategy play one game."""
    from wordsieve.cli.render.board import show_board

    start, screen = flags.open(typed=[answer])
    answer = start.lexicon.read_word(answer)
    board = player.played_out(start, answer)
    if json:
        guesses, tiles = zip(*board.rows, strict=True)
        screen.json({"answer": answer, "guesses": guesses, "tiles": tiles, "won": board.solved})
    else:
        show_board(screen, board)
        screen.say(f"Solved in {len(board.rows)}." if board.solved else "Lost.", style="bold")
    if not board.solved and not start.lexicon.is_answer(answer):
        screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")

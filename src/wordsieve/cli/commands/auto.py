"""The auto command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, PlayerFlags, app, examples, with_flags
from wordsieve.errors import WordsieveError


@app.command(
    epilog=examples("auto guano", "auto fixer --strategy letter-frequency --words classic")
)
@with_flags(any_game=True)
def auto(
    flags: GameFlags,
    player: PlayerFlags,
    answers: Annotated[
        list[str] | None, Argument(metavar="ANSWER...", help="The word to find, or one a board.")
    ] = None,
    json: Json = False,
) -> None:
    """Watch a strategy play one game."""
    from wordsieve.cli.render.board import show_boards, show_position
    from wordsieve.game import hosts

    words = hosts.split_answers(answers or ())
    variant, start, screen = flags.game(typed=words, boards=len(words))
    if variant.has_answers != bool(words):
        lack = "Give the word to find, as in: wordsieve auto guano"
        raise WordsieveError(f"An answer does not apply to {variant.name}." if words else lack)
    host = hosts.Secrets(hosts.read_answers(start, words)) if words else variant.host(start)
    end = hosts.played_out(player.of(variant), host, start)
    if json:
        found = host.answers or end.guesses[-1:] * end.solved
        game = {"guesses": end.guesses, "tiles": [row.tiles for row in end.rows], "won": end.won}
        screen.json({"answer": ",".join(found) or None, "answers": found, **game})
    else:
        if end.name_of(0):
            show_boards(screen, end, range(len(words)))
        else:
            show_position(screen, end)
        screen.say(end.outcome, style="bold")
    for answer, board in zip(host.answers, end.boards, strict=False):
        if not board.solved and not start.lexicon.is_answer(answer):
            screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")

"""The commands that list the strategies, and show one at play."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import AnyGameFlags, Json, PlayerFlags, command
from wordsieve.cli.games import open_game
from wordsieve.cli.render.board import show_boards, show_position
from wordsieve.cli.render.screen import Screen
from wordsieve.errors import WordsieveError
from wordsieve.game import hosts
from wordsieve.strategies.catalogue import STRATEGIES
from wordsieve.strategies.player import Player


@command("strategies")
def strategies_command(json: Json = False) -> None:
    """List the strategies."""
    lines = [(name, listing.summary) for name, listing in STRATEGIES.items()]
    if json:
        Screen().json({"strategies": [{"name": name, "summary": text} for name, text in lines]})
    else:
        Screen().table(["", ""], lines)


@command("auto guano", "auto fixer --strategy letter-frequency --words classic")
def auto_command(
    flags: AnyGameFlags,
    player: PlayerFlags,
    answers: Annotated[
        list[str] | None, Argument(metavar="ANSWER...", help="The word to find, or one a board.")
    ] = None,
    json: Json = False,
) -> None:
    """Watch a strategy play one game."""
    words = hosts.split_answers(answers or ())
    start, screen = open_game(flags, typed=words, boards=len(words))
    if start.has_answers and not words:
        raise WordsieveError("Give the word to find, as in: wordsieve auto guano")
    host = hosts.host_for(start, words)
    end = hosts.play_out(Player.of(start, **vars(player)), host, start)
    if json:
        found = host.answers or end.found
        game = {"guesses": end.guesses, "tiles": [row.tiles for row in end.rows], "won": end.won}
        screen.json({"answer": ",".join(found) or None, "answers": found, **game})
    else:
        if end.numbered:
            show_boards(screen, end, range(len(words)))
        else:
            show_position(screen, end)
        screen.say(end.outcome, style="bold")
    for answer, board in zip(host.answers, end.boards, strict=False):
        if not board.solved and not start.lexicon.is_answer(answer):
            screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")

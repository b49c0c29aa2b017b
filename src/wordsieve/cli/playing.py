"""A game for a person to play in the terminal."""

from wordsieve.analysis import hosting
from wordsieve.cli import views
from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.screen import Screen
from wordsieve.errors import WordsieveError, counted
from wordsieve.game import Game

_HINT, _QUIT = ("hint", "h", "?"), ("quit", "q", "exit")


def play(game: Game, screen: Screen, answer: str) -> None:
    """Take guesses until the game is over, or the player leaves."""
    limit = f" in {counted(game.max_guesses, 'guess', 'guesses')}" if game.max_guesses else ""
    mode = f" This is {game.mode} mode." if game.mode != "normal" else ""
    screen.say(f"Find the word of {game.lexicon.length} letters{limit}.{mode}", style="bold")
    screen.say("Type ? for a hint, or q to give up.", style="dim")
    hints = 0
    while not hosting.is_over(game):
        of = f"/{game.max_guesses}" if game.max_guesses else ""
        try:
            line = ask(f"\nGuess {len(game.rows) + 1}{of}: ")
        except EOFError:
            break
        name, _ = command_in(line, _HINT + _QUIT, game)
        if name in _QUIT:
            break
        if name in _HINT:
            screen.say(hosting.hint(game, answer, hints))
            hints += 1
        elif line:
            try:
                game, hints = hosting.guessed(game, line, answer), 0
            except WordsieveError as error:
                screen.notice(f"{error} That costs no turn.")
                continue
            screen.say()
            views.show_board(screen, game, counts=False)
            if not hosting.is_over(game):
                screen.say()
                views.show_keyboard(screen, game)
    screen.say()
    ending = f"You won in {len(game.rows)}." if game.solved else f"The answer was {answer}."
    screen.say(ending, style="bold")
    if hosting.is_over(game):
        screen.say()
        views.show_share(screen, hosting.share_text(game))

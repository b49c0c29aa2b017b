"""A game for a person to play in the terminal."""

from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render.board import show_board, show_keyboard, show_share
from wordsieve.cli.render.screen import Screen
from wordsieve.coach.hints import hint
from wordsieve.errors import WordsieveError, counted
from wordsieve.game import hosts
from wordsieve.game.board import Board

_HINT, _QUIT = ("hint", "h", "?"), ("quit", "q", "exit")


def play(board: Board, screen: Screen, answer: str) -> None:
    """Take guesses until the game is over, or the player leaves."""
    limit = f" in {counted(board.max_guesses, 'guess', 'guesses')}" if board.max_guesses else ""
    mode = f" This is {board.mode} mode." if board.mode != "normal" else ""
    screen.say(f"Find the word of {board.lexicon.length} letters{limit}.{mode}", style="bold")
    screen.say("Type ? for a hint, or q to give up.", style="dim")
    hints = 0
    while not board.over:
        of = f"/{board.max_guesses}" if board.max_guesses else ""
        try:
            line = ask(f"\nGuess {len(board.rows) + 1}{of}: ")
        except EOFError:
            break
        name, _ = command_in(line, _HINT + _QUIT, board)
        if name in _QUIT:
            break
        if name in _HINT:
            screen.say(hint(board, answer, hints))
            hints += 1
        elif line:
            try:
                board, hints = hosts.guessed(board, line, answer), 0
            except WordsieveError as error:
                screen.notice(f"{error} That costs no turn.")
                continue
            screen.say()
            show_board(screen, board, counts=False)
            if not board.over:
                screen.say()
                show_keyboard(screen, board)
    screen.say()
    ending = f"You won in {len(board.rows)}." if board.solved else f"The answer was {answer}."
    screen.say(ending, style="bold")
    if board.over:
        screen.say()
        show_share(screen, board.share_text())

"""Several boards and Absurdle, for a person to play in the terminal."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render.board import show_board, show_keyboard, show_share
from wordsieve.cli.render.screen import Screen
from wordsieve.cli.render.several import show_boards, show_solved
from wordsieve.coach.variants.hints import absurdle_hints, boards_hints
from wordsieve.errors import WordsieveError, counted
from wordsieve.game import absurdle
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.game.variants import hosts as several_hosts

_HINT, _QUIT = ("hint", "h", "?"), ("quit", "q", "exit")

Position = TypeVar("Position", Board, Boards)


def play_boards(start: Boards, screen: Screen, answers: Sequence[str]) -> None:
    """Take guesses until every board is solved, the guesses run out, or the player leaves."""

    def show(position: Boards) -> None:
        show_boards(screen, position, position.open)
        show_solved(screen, position)

    words = f"{counted(len(answers), 'word')} of {start.lexicon.length} letters"
    order = ", one at a time" * start.sequence
    screen.say(f"Find {words}{_limit(start)}{order}.", style="bold")
    guessed = partial(several_hosts.guessed, answers=answers)
    end = _played(start, screen, guessed, boards_hints, show)
    missed = [f"{at + 1} {answers[at]}" for at in end.unsolved]
    ending = f"You won in {len(end.guesses)}." if end.won else f"Not found: {', '.join(missed)}."
    _finish(screen, ending, end.share_text() if end.over else None)


def play_absurdle(start: Board, screen: Screen) -> None:
    """Take guesses until the host is cornered, the guesses run out, or the player leaves."""

    def show(board: Board) -> None:
        show_board(screen, board)
        if not board.over:
            screen.say()
            show_keyboard(screen, board)

    mode = f" This is {start.mode} mode." * (start.mode != "normal")
    screen.say(f"Corner the host, who has no word and dodges{_limit(start)}.{mode}", style="bold")
    end = _played(start, screen, absurdle.guessed, absurdle_hints, show)
    left = f"The host still had {counted(end.remaining, 'word')}, such as {end.candidates[0]}."
    ending = f"You won in {len(end.rows)}." if end.solved else left
    _finish(screen, ending, absurdle.share_text(end) if end.over else None)


def _limit(start: Board | Boards) -> str:
    return f" in {counted(start.max_guesses, 'guess', 'guesses')}" if start.max_guesses else ""


def _played(
    position: Position,
    screen: Screen,
    guessed: Callable[[Position, str], Position],
    hints: Callable[[Position, int], list[str]],
    show: Callable[[Position], None],
) -> Position:
    screen.say("Type ? for a hint, or q to give up.", style="dim")
    asked, of = 0, f"/{position.max_guesses}" if position.max_guesses else ""
    while not position.over:
        try:
            line = ask(f"\nGuess {len(position.rows) + 1}{of}: ")
        except EOFError:
            break
        name, _ = command_in(line, _HINT + _QUIT, Board(position.lexicon))
        if name in _QUIT:
            break
        if name in _HINT:
            asked += 1
            screen.say(hints(position, asked)[-1])
        elif line:
            try:
                position, asked = guessed(position, line), 0
            except WordsieveError as error:
                screen.notice(f"{error} That costs no turn.")
                continue
            screen.say()
            show(position)
    return position


def _finish(screen: Screen, ending: str, share: str | None) -> None:
    screen.say()
    screen.say(ending, style="bold")
    if share:
        screen.say()
        show_share(screen, share)

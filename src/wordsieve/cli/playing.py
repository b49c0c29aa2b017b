"""A person plays any game in the terminal, as one more guesser."""

from dataclasses import dataclass
from typing import Any

from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render.advice import show_last_hint
from wordsieve.cli.render.board import show_keyboard, show_position, show_share
from wordsieve.cli.render.screen import Screen
from wordsieve.coach.candidates import nameable
from wordsieve.coach.hints import TOPICS, hints_for
from wordsieve.errors import WordsieveError, counted
from wordsieve.game import hosts
from wordsieve.game.position import Position
from wordsieve.variants import Variant

_HINT, _QUIT = ("hint", "h", "?"), ("quit", "q", "exit")


@dataclass
class Person:
    """A guesser who is asked for each word, and may ask for hints or give up."""

    variant: Variant[Any]
    host: hosts.Host
    screen: Screen

    def __call__(self, position: Position) -> str | None:
        level, of = 0, f"/{position.max_guesses}" if position.max_guesses else ""
        while True:
            try:
                line = ask(f"\nGuess {len(position.guesses) + 1}{of}: ")
            except EOFError:
                return None
            name, _ = command_in(line, _HINT + _QUIT, position)
            if name in _QUIT:
                return None
            if name in _HINT:
                level = min(level + 1, len(TOPICS))
                found = hints_for(position, level, None, self.variant, self.host.answers)
                show_last_hint(self.screen, found)
            elif line:
                try:
                    return hosts.accepted(position, line)
                except WordsieveError as error:
                    self.screen.notice(f"{error} That costs no turn.")


def play(variant: Variant[Any], start: Position, host: hosts.Host, screen: Screen) -> Position:
    """Take guesses until the game is over, or the player leaves. Gives the last position."""
    screen.say(_task(start, host), style="bold")
    screen.say("Type ? for a hint, or q to give up.", style="dim")
    for position in hosts.turns(Person(variant, host, screen), host, start):
        if position.guesses:
            screen.say()
            show_position(screen, position, counts=not host.answers)
        if position.over:
            break
        if position.guesses:
            show_keyboard(screen, position)
    screen.say()
    screen.say(_ending(position, host), style="bold")
    if position.over:
        screen.say()
        show_share(screen, variant.share_text(position))
    return position


def _task(start: Position, host: hosts.Host) -> str:
    words = "the word" if len(host.answers) == 1 else f"{len(host.answers)} words"
    task = f"Find {words} of {start.lexicon.length} letters"
    limit = f" in {counted(start.max_guesses, 'guess', 'guesses')}" * bool(start.max_guesses)
    mode = f" This is {start.mode} mode." * (start.mode != "normal")
    order = ", one at a time" * bool(start.hidden)
    dodge = "Corner the host, who has no word and dodges"
    return f"{task if host.answers else dodge}{limit}{order}.{mode}"


def _ending(end: Position, host: hosts.Host) -> str:
    if end.won:
        return f"You won in {len(end.guesses)}."
    if not host.answers:
        left = counted(end.boards[0].remaining, "word")
        return f"The host still had {left}, such as {nameable(end.boards[0])[0].word}."
    if not end.name_of(0):
        return f"The answer was {host.answers[0]}."
    return f"Not found: {', '.join(f'{at + 1} {host.answers[at]}' for at in end.unsolved)}."

"""The play command, in which a person is one more guesser."""

import contextlib
import random
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from wordsieve.cli import offers
from wordsieve.cli.flags import AnyGameFlags, command, option, switch
from wordsieve.cli.games import command_in, open_game
from wordsieve.cli.inputs import ask
from wordsieve.cli.render.advice import show_last_hint
from wordsieve.cli.render.board import show_keyboard, show_position, show_share
from wordsieve.cli.render.reviews import show_review
from wordsieve.cli.render.screen import Screen
from wordsieve.coach.drills import drills, feedback
from wordsieve.coach.hints import TOPICS, hint
from wordsieve.coach.played_games import archive_answer
from wordsieve.coach.reviews import Review, mean_score, review, with_hints
from wordsieve.errors import WordsieveError, count_of
from wordsieve.game import hosts
from wordsieve.game.candidates import nameable
from wordsieve.game.position import Host, Position
from wordsieve.game.wordle import Game
from wordsieve.rules.modes import Mode
from wordsieve.words.nyt import puzzles

_HINT, _QUIT = ("hint", "h", "?"), ("quit", "q", "exit")


@command(
    "play", "play --hard --seed 7", "play --answer kazoo", "play --drill", without=("no_history",)
)
def play_command(
    flags: AnyGameFlags,
    answer: Annotated[str | None, option("WORD", "The answer, or one for each board.")] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same word.")] = None,
    drill: Annotated[
        bool, switch("Practise your own worst turns, and typical traps.", "--drill")
    ] = False,
) -> None:
    """Play a game yourself, with hints: a random word, a past puzzle or a drill."""
    words = hosts.split_answers([answer or ""])
    start, screen = open_game(flags, typed=words)
    start.check_options(answer=answer, drill=drill)
    if sum((bool(answer), flags.date is not None, drill)) > 1:
        raise WordsieveError("Choose one of --answer, --date and --drill.")
    if drill:
        _drill(start.boards[0], seed, screen)
        return
    if flags.date is not None:
        words = [archive_answer(start.lexicon)]
    host = hosts.host_for(start, [start.lexicon.listed_word(word) for word in words], seed)
    _play(start, host, screen)


@dataclass
class Person:
    """A guesser who is asked for each word, and may ask for hints or give up."""

    host: Host
    screen: Screen
    hints: int = 0
    """How many they have taken."""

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
                self.hints += level < len(TOPICS)
                level = min(level + 1, len(TOPICS))
                found = hint(position, level, answers=self.host.answers)
                show_last_hint(self.screen, found)
            elif line:
                try:
                    return hosts.accept_guess(position, line)
                except WordsieveError as error:
                    self.screen.notice(f"{error} That costs no turn.")


def _play(start: Position, host: Host, screen: Screen) -> None:
    """Take guesses until the game is over, or the player leaves."""
    screen.say(_task(start, host), style="bold")
    screen.say("Type ? for a hint, or q to give up.", style="dim")
    person = Person(host, screen)
    for position in hosts.turns(person, host, start):
        if position.guesses:
            screen.say()
            show_position(screen, position, counts=not host.answers)
        if position.over:
            break
        if position.guesses:
            show_keyboard(screen, position)
    screen.say()
    screen.say(_ending(position, host), style="bold")
    is_listed = all(map(start.lexicon.is_answer, host.answers))
    if position.over and not (is_listed and _offer_review(position, person)):
        screen.say()
        show_share(screen, with_hints(position.share_text(), person.hints))


def _offer_review(end: Position, person: Person) -> bool:
    """Offer to review a finished game, and to save it. Says whether the review was shown."""
    screen, day, shown = person.screen, end.lexicon.date, False

    @cache
    def own_review() -> Review:
        return review(end, answer=person.host.answers, hints=person.hints, replay=True)

    screen.say()
    with contextlib.suppress(EOFError):
        if shown := offers.agrees("Review it?"):
            screen.say()
            show_review(screen, own_review())
            screen.say()
        if end.has_one_answer and offers.agrees(offers.SAVE):
            late = day is not None and day < puzzles.today()
            offers.keep(screen, own_review(), archive=late, practice=person.hints > 0)
    return shown


def _drill(start: Game, seed: int | None, screen: Screen) -> None:
    """Set a round of positions, and judge the one move in each."""
    from wordsieve.journal.drills import own_drills  # a plain game starts without the journal

    positions = drills(start, random.getrandbits(48) if seed is None else seed, own_drills(start))
    person, skills = Person(hosts.Secrets(()), screen), []
    screen.say("Find the best next guess in each position.", style="bold")
    screen.say("Type ? for a hint, or q to stop.", style="dim")
    for number, one in enumerate(positions, 1):
        screen.say(f"\n{number} of {len(positions)}. {one.title}", style="bold")
        show_position(screen, one.board, counts=False)
        show_keyboard(screen, one.board)
        if (guess := person(one.board)) is None:
            break
        found = feedback(one, guess)
        screen.say((f"Skill {found.skill}. ", "bold"), found.reason)
        skills.append(found.skill)
    if skills:
        done = count_of(len(skills), "position")
        screen.say(f"\nSkill {mean_score(skills)} over {done}.", style="bold")


def _task(start: Position, host: Host) -> str:
    words = "the word" if len(host.answers) == 1 else f"{len(host.answers)} words"
    task = f"Find {words} of {start.lexicon.length} letters"
    if day := start.lexicon.date:
        task = f"Find the answer to #{puzzles.number_of(day)} ({day})"
    if not host.answers:
        task = "Corner the host, who has no word and dodges"
    if start.max_guesses:
        task += f" in {count_of(start.max_guesses, 'guess', 'guesses')}"
    if start.hidden:
        task += ", one at a time"
    return f"{task}." if start.mode is Mode.NORMAL else f"{task}. This is {start.mode} mode."


def _ending(end: Position, host: Host) -> str:
    if end.won:
        return f"You won in {len(end.guesses)}."
    if not host.answers:
        left = count_of(end.boards[0].remaining, "word")
        return f"The host still had {left}, such as {nameable(end.boards[0])[0].word}."
    if not end.numbered:
        return f"The answer was {host.answers[0]}."
    return f"Not found: {', '.join(f'{at + 1} {host.answers[at]}' for at in end.unsolved)}."

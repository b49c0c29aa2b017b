"""Plays a strategy on many games of several boards."""

import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wordsieve.errors import WordsieveError
from wordsieve.experiments.benchmarks import Benchmark, Outcome, Tick, summary
from wordsieve.experiments.trials import sampled
from wordsieve.files.text import read_text
from wordsieve.game.hosts import Secrets, read_answers, secret_words, split_answers, turns
from wordsieve.game.multiboard import Boards
from wordsieve.game.openers import Opener
from wordsieve.rules.notation import plain
from wordsieve.strategies.player import Player
from wordsieve.variants import MULTIBOARD

DEFAULT_GAMES = 500

Deal = tuple[str, ...]
"""An answer for each board."""


def seeded_deals(start: Boards, games: int, seed: int) -> list[Deal]:
    """Some random games. A seed always gives the same ones, and more games only add to them."""
    if games < 1:
        raise WordsieveError("Ask for at least one game.")
    draws = random.Random(seed)
    return [secret_words(start, draws) for _ in range(games)]


def read_deals(start: Boards, lines: Iterable[str]) -> list[Deal]:
    """The games in some lines, a game a line. Headings, line numbers and # comments are skipped."""
    deals: list[Deal] = []
    for number, line in enumerate(lines, 1):
        words = split_answers([plain(line).partition("#")[0]])
        if not start.lexicon.numeric:
            words = [word for word in words if not word.rstrip(".):").isdecimal()]
        try:
            if words:
                deals.append(read_answers(start, words))
        except WordsieveError as error:
            if deals or not _is_heading(start, words):
                raise WordsieveError(f"Line {number} of the targets: {error}") from None
    if not deals:
        raise WordsieveError("The targets hold no game. Give each game's answers on one line.")
    return deals


def _is_heading(start: Boards, words: Sequence[str]) -> bool:
    listed = {word.lower() for word in words if word.lower() in start.lexicon}
    return listed <= {"board"}


def targets_or_seeded(start: Boards, path: str | None, count: int | None, seed: int) -> list[Deal]:
    """Some of the games in a file, or all of them, or else seeded games."""
    if path is None:
        return seeded_deals(start, count or DEFAULT_GAMES, seed)
    deals = read_deals(start, read_text(path, start.lexicon.spelling.language).splitlines())
    return sampled(deals, count, seed) if count else deals


def players(names: str, opener: Opener, any_word: bool) -> list[Player]:
    """The players of some strategies' names, joined by commas, or of all."""
    listed = MULTIBOARD.strategies if names == "all" else names.replace(",", " ").split()
    return [MULTIBOARD.player(name, opener, any_word=any_word) for name in listed or [names]]


def play_deals(
    start: Boards, deals: Sequence[Deal], player: Player, tick: Tick = lambda: None
) -> Benchmark:
    """Play every game, past the limit if need be. An outcome's `answer` joins the boards' own."""
    started, outcomes, missing = time.perf_counter(), [], []
    for deal in deals:
        outcomes.append(_outcome(start, deal, player))
        if not outcomes[-1].won and not all(map(start.lexicon.is_answer, deal)):
            missing.append(outcomes[-1].answer)
        tick()
    return replace(summary(player.name, outcomes, start.lexicon, started), missing=tuple(missing))


def _outcome(start: Boards, deal: Deal, player: Player) -> Outcome:
    """One game. Once every answer is known, playing them needs no more tiles."""
    skips = player.strategy.obvious and all(map(start.lexicon.is_answer, deal))
    for end in turns(player, Secrets(deal), start):
        if skips and end.guesses and all(end.boards[at].remaining == 1 for at in end.unsolved):
            guesses = (*end.guesses, *(deal[at] for at in end.unsolved))
            return Outcome(",".join(deal), True, not 0 < start.max_guesses < len(guesses), guesses)
    return Outcome(",".join(deal), end.solved, end.won, end.guesses)

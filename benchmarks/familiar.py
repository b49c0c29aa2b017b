"""What advising familiar words costs on real days, beside --any-word. It needs the history.

python benchmarks/familiar.py FIRST LAST WORDS    WORDS is a list of known words, such as Knuth's
"""

import sys
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from wordsieve import Game, load_lexicon, score, suggest
from wordsieve.words.nyt.history import stored_history


class Played(NamedTuple):
    """One day's game."""

    guesses: list[str]
    won: bool
    expected: float
    """The model's expected guesses, at the opening."""
    forgone: float
    """The expected guesses that --any-word's advice would have saved, summed over the turns."""
    seconds: float
    """Processor time for the advice after the opening, which may come from the cache."""


def played(game: Game, answer: str, any_word: bool) -> Played:
    """A game that follows the advice."""
    expected, forgone, seconds = [], 0.0, 0.0
    while not game.solved:
        started = time.process_time()
        (first,) = suggest(game, top=1, any_word=any_word).suggestions
        seconds += (time.process_time() - started) * bool(game.rows)
        (free,) = suggest(game, top=1, any_word=True).suggestions
        expected.append(first.expected_guesses)
        forgone += first.expected_guesses - free.expected_guesses
        game = game.play(first.word, score(first.word, answer))
    guesses = [row.guess for row in game.rows]
    return Played(guesses, len(guesses) <= game.max_guesses, expected[0], forgone, seconds)


def main() -> None:
    """Print a line for each way to advise."""
    first, last, words = sys.argv[1:]
    known = {*Path(words).read_text().split(), *load_lexicon("wordlebot").answers}
    history, results = stored_history(), {True: [], False: []}
    for day in range(int(first), int(last) + 1):
        game = Game(load_lexicon(date=day))
        for any_word, games in results.items():
            games.append(played(game, history[day], any_word))
    for any_word, games in results.items():
        strange = [[word for word in game.guesses if word not in known] for game in games]
        later = sum(not known.issuperset(game.guesses[1:]) for game in games)
        turns = sum(len(game.guesses) - 1 for game in games)
        print(
            f"{'--any-word' if any_word else 'default':10}"
            f" mean {fmean(len(game.guesses) for game in games):.2f},"
            f" lost {sum(not game.won for game in games)},"
            f" expected {fmean(game.expected for game in games):.3f},"
            f" forgone {fmean(game.forgone for game in games):.3f},"
            f" {1000 * sum(game.seconds for game in games) / turns:.0f} ms a turn;"
            f" games with an unknown word {sum(map(bool, strange))}, after the opener {later}:",
            *sorted({word for words in strange for word in words})[:12],
        )


if __name__ == "__main__":
    main()

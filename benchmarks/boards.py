"""Several boards on the classic words: `best` against `one-step` from salet, on the same games.

python benchmarks/boards.py [GAMES [BOARDS ...]]
"""

import sys
import time

from timing import fewer, row, table

from wordsieve import MultiGame


def timed_benchmark(games, count, strategy, opener=None):
    """A benchmark, and its CPU milliseconds a game."""
    game = MultiGame(count, "classic")
    game.benchmark(strategy, games=3, opener=opener, seed=1)
    started = time.process_time()
    result = game.benchmark(strategy, games=games, opener=opener)
    return result, 1000 * (time.process_time() - started) / games


def main():
    """Print a line for each number of boards."""
    games, *counts = map(int, sys.argv[1:] or [2000])
    table("boards", "one-step", "best", "fewer", "opener", "losses", "worst", "CPU ms a game")
    for count in counts or (2, 4, 8, 32):
        (plain, plain_ms), (best, best_ms) = (
            timed_benchmark(games, count, "one-step", "salet"),
            timed_benchmark(games, count, "best"),
        )
        row(
            count,
            f"{plain.mean:.3f}",
            f"{best.mean:.3f}",
            fewer([game.turns for game in plain.outcomes], best),
            best.outcomes[0].guesses[0],
            f"{len(plain.failures)}, {len(best.failures)}",
            f"{plain.worst}, {best.worst}",
            f"{plain_ms:.0f}, {best_ms:.0f}",
        )


if __name__ == "__main__":
    main()

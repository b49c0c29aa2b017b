"""How far `best` is from the optimal tree of a day's weighted words. It needs the history.

python benchmarks/real_game.py OPENER DATE...

Neither has a limit on guesses, since among so many words no tree from a good opener always wins.
"""

import sys
import time

from wordsieve import Game, load_lexicon, optimize
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.strategies import lookahead

# A position that is less likely than this is not played out, but counts as three guesses.
NEGLIGIBLE = 1e-7


def expected(board, chances, any_word, word=None):
    """The guesses that `best` takes from a position, times the chance of reaching it."""
    chance = sum(map(chances.get, board.candidates))
    if board.remaining == 1:
        return chance
    if chance < NEGLIGIBLE:
        return 3 * chance
    word = word or next(lookahead.best(board, any_word=any_word)).word
    outcomes = [tiles for tiles in groups(word, board.candidates) if not is_win(tiles)]
    return chance + sum(expected(board.after(Row(word, t)), chances, any_word) for t in outcomes)


def main():
    """Print a line for each day."""
    opener, *dates = sys.argv[1:]
    print("| day | optimal | proven | CPU seconds | `best --any-word` | `best` |")
    print("| --- " * 6 + "|")
    for date in dates:
        game, started = Game(load_lexicon("nyt", date=date), max_guesses=0), time.process_time()
        optimum = optimize(game, opener=opener, weighted=True, jobs=1)
        seconds = time.process_time() - started
        chances = dict(zip(game.candidates, game.candidate_weights.tolist(), strict=True))
        gaps = (expected(game, chances, free, opener) - optimum.mean for free in (True, False))
        cells = (
            date,
            f"{optimum.mean:.4f}",
            optimum.proven,
            f"{seconds:.0f}",
            *map("{:+.4f}".format, gaps),
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()

"""Search for the optimal trees that ship with the package, and write them to its data.

python scripts/build_trees.py          follows each word set's best opener (seconds)
python scripts/build_trees.py --prove  finds that opener among all the others first (see the docs)
"""

import json
import sys

import wordsieve
from wordsieve.proofs.book import BOOKS, LARGE_BOOKS, book_file
from wordsieve.rules.modes import Mode
from wordsieve.strategies import plans

BEST_OPENERS = {"classic": "salet", "wordlebot": "tarse", "primes": "25693", "nerdle": "54-36=18"}


def optimal_tree(name, mode, prove=False):
    """The optimum for one word set and mode."""
    game = wordsieve.Game(name, hard=mode is Mode.HARD)
    opener = wordsieve.optimize(game, checkpoint=True).opener if prove else BEST_OPENERS[name]
    return wordsieve.optimize(game, opener=opener)


def leaders(name):
    """The weighted search's ranking of a word set's openers."""
    return plans.leaders(wordsieve.Game(name), familiar=False)


if __name__ == "__main__":
    for name, mode in BOOKS:
        optimum = optimal_tree(name, mode, prove="--prove" in sys.argv)
        wordsieve.save_tree(optimum.tree, book_file(name, mode))
        print(f"{name}, {mode}: {optimum.opener} {optimum.total:,}")
    for name, mode in LARGE_BOOKS:
        book_file(name, mode, "leaders").write_text(json.dumps(leaders(name)) + "\n")

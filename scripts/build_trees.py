"""Search for the optimal trees that ship with the package, and write them to its data.

python scripts/build_trees.py          follows each word set's best opener (seconds)
python scripts/build_trees.py --prove  finds that opener among all the others first (see the docs)
"""

import sys

import wordsieve
from wordsieve.rules.modes import Mode
from wordsieve.trees.book import BOOKS, book_file

BEST_OPENERS = {"classic": "salet", "wordlebot": "tarse"}


def optimal_tree(name, mode, prove=False):
    """The optimum for one word set and mode."""
    game = wordsieve.Game(name, hard=mode is Mode.HARD)
    opener = wordsieve.optimize(game, checkpoint=True).opener if prove else BEST_OPENERS[name]
    return wordsieve.optimize(game, opener=opener)


if __name__ == "__main__":
    for name, mode in BOOKS:
        optimum = optimal_tree(name, mode, prove="--prove" in sys.argv)
        wordsieve.save_tree(optimum.tree, book_file(name, mode))
        print(f"{name}, {mode}: {optimum.opener} {optimum.total:,}")

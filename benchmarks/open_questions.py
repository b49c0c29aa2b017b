"""Do adaptive scores, n-grams or elimination improve on Filion's solver, and when?

python benchmarks/open_questions.py FOLDER_OF_REFERENCE_LISTS
"""

import sys
from pathlib import Path

from timing import row, table

from wordsieve import benchmark, load_lexicon
from wordsieve.strategies.published.filion import elimination

VARIANTS = {name: name for name in ("letter-frequency", "letter-frequency-adaptive", "ngram")} | {
    f"elimination from {n} candidates": lambda game, n=n: elimination(game, n)
    for n in (1, 4, 16, 64)
}


def main():
    """Print the table."""
    lists = {"classic": load_lexicon("classic")}
    for name in ("unix-4581", "dwyl-15918"):
        lists[name] = load_lexicon(Path(sys.argv[1], f"{name}.txt"))
    print("Mean guesses over the classic answers that each list holds, and (games out of turns).")
    table("strategy", *lists)
    for label, strategy in VARIANTS.items():
        results = [benchmark(strategy, lexicon, targets="classic") for lexicon in lists.values()]
        row(label, *(f"{r.mean:.3f} ({len(r.failures) - len(r.missing)})" for r in results))


if __name__ == "__main__":
    main()

"""Advice on large word lists: time and memory after one row, and at the start.

python benchmarks/large_lists.py [PATH_OF_NORVIG_LIST]

The words are made up from English letter pairs, with counts that fall as Zipf's law has it.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from timing import HOME, once, row, table, wordsieve

from wordsieve.words import bundled


def made_up_words():
    """150,000 words, salet first."""
    following = defaultdict(list)
    for word in bundled.guesses_of("nyt"):
        for before, letter in zip(f"^{word}", word, strict=False):
            following[before].append(letter)
    draws, words = random.Random(0), {"salet": None}
    while len(words) < 150_000:
        word = "^"
        while len(word) < 6:
            word += draws.choice(following[word[-1]])
        words[word[1:]] = None
    return list(words)


def main():
    """Print the table."""
    words = made_up_words()
    once(wordsieve("suggest salet:BYBBY"))
    table("words", "command", "seconds", "MB")
    for size in (15_000, 150_000):
        path = Path(HOME, "words.tsv")
        path.write_text("".join(f"{w}\t{10**9 // n}\n" for n, w in enumerate(words[:size], 1)))
        for line in ("suggest salet:BYBBY", "suggest salet:BBBBB", "suggest"):
            timing = once(wordsieve(f"{line} --words", path))
            row(f"{size:,}", f"`{line}`", f"{timing.wall:.1f}", f"{timing.megabytes:.0f}")
    for path in sys.argv[1:]:
        timing = once(wordsieve("bench --strategy commonest --words", path))
        row(
            Path(path).name,
            "`bench --strategy commonest`",
            f"{timing.wall:.1f}",
            f"{timing.megabytes:.0f}",
        )


if __name__ == "__main__":
    main()

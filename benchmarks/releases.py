"""The commands' CPU time, as ratios against another checkout of wordsieve. Runs take turns.

python benchmarks/releases.py PATH_OF_OTHER_SRC
"""

import statistics
import sys
from pathlib import Path

from timing import HOME, once, row, table, wordsieve

LINES = [
    "--help",
    "filter salet:BYBBY",
    "suggest salet:BYBBY",
    "suggest fuzzy:BBBBB",
    "suggest",
    "suggest salet:BYBBY --words classic",
    "review salet courd nymph whiff --words classic",
    "bench --words classic --strategy entropy --opener salet",
    "optimize --words classic --opener salet --jobs 1",
]
REPEATS = 5


def main():
    """Print the ratios."""
    sides = [{"PYTHONPATH": sys.argv[1], "WORDSIEVE_HOME": str(Path(HOME, "other"))}, {}]
    table("command", "first run: other", "ours", "later: other", "ours", "ratio", "MB")
    for line in LINES:
        first, *later = (
            [once(wordsieve(line), **side) for side in sides] for _ in range(REPEATS + 1)
        )
        other, ours = (statistics.median(pair[side].cpu for pair in later) for side in (0, 1))
        seconds = [f"{cpu:.2f}" for cpu in (first[0].cpu, first[1].cpu, other, ours, ours / other)]
        row(f"`{line}`", *seconds, f"{later[-1][1].megabytes:.0f}")


if __name__ == "__main__":
    main()

"""The exact search's CPU time, alone and beside Alex Selby's solver.

python benchmarks/proofs.py [PATH_OF_SELBY_BINARY]

Build his solver (github.com/alex1770/wordle) with -O3 -march=native. `optimize` never reads the
shipped trees, and the home is empty, so no stored bound is in use.
"""

import json
import random
import sys
from pathlib import Path

from timing import HOME, once, row, table, warm, wordsieve

from wordsieve.words import bundled


def listed(name, words):
    """Some words as a file."""
    path = Path(HOME, name)
    path.write_text("\n".join(words) + "\n")
    return str(path)


def selby(name, *options):
    """Selby's CPU time on one word set, if his solver was given."""
    if not sys.argv[1:]:
        return float("nan")
    lists = [
        "-a",
        listed("all", bundled.guesses_of(name)),
        "-h",
        listed("hidden", bundled.answers_of(name)),
    ]
    return once([sys.argv[1], *lists, *options]).cpu


def optimize(line, repeats=3, **environment):
    """A search's timing and result, with one thread unless the line says otherwise."""
    command = wordsieve(f"optimize --jobs 1 --json {line}")
    timing = (
        warm(command, repeats=repeats, **environment) if repeats else once(command, **environment)
    )
    return timing, json.loads(timing.output)


compiling = once(wordsieve("optimize salet:BYBBY --words classic")).wall
print(f"First search, with the compile: {compiling:.1f} s")

table("search", "total", "nodes", "CPU seconds", "Selby", "ratio")
for name, opener in [("classic", "salet"), ("wordlebot", "tarse")]:
    for hard in (False, True):
        timing, result = optimize(f"--words {name} --opener {opener}" + " --hard" * hard)
        theirs = selby(name, "-w", opener, *["-H"] * hard)
        figures = f"{result['total']:,}", f"{result['nodes']:,}", f"{timing.cpu:.2f}"
        row(
            f"{name}, {opener}" + ", hard" * hard,
            *figures,
            f"{theirs:.1f}",
            f"{theirs / timing.cpu:.0f}",
        )

one, result = optimize("--words classic", repeats=0)
two, _ = optimize("--words classic --jobs 2", repeats=0)
theirs = selby(
    "classic", "-b", "7921", "-t", listed("sample", bundled.guesses_of("classic")[::130])
)
figures = f"{result['total']:,}", f"{result['nodes']:,}", f"{one.cpu:.1f}"
row(
    "classic, all openers (Selby: every 130th)",
    *figures,
    f"{theirs:.1f}",
    f"{theirs / one.cpu:.1f}",
)
print(
    f"\nTwo threads: {two.wall:.1f} s, {one.wall / two.wall:.2f}x as fast, {two.megabytes:.0f} MB"
)

table(
    "wordlebot answers", "CPU seconds, tarse", "nodes", "CPU seconds, all openers", "nodes", "best"
)
for size in (300, 600, 1200, 2400, 3158):
    sample = sorted(random.Random(0).sample(bundled.answers_of("wordlebot"), size))
    words = f"--words {listed('answers', sample)} --guesses wordlebot"
    (fixed, tarse), (free, best) = optimize(f"{words} --opener tarse"), optimize(words, repeats=0)
    row(
        f"{size:,}",
        *(f"{fixed.cpu:.2f}", f"{tarse['nodes']:,}", f"{free.cpu:.1f}", f"{best['nodes']:,}"),
        f"{best['opener']} {best['total']:,}",
    )

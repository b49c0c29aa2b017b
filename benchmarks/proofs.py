"""The exact search's CPU time beside that of Alex Selby's solver, on the same questions.

python benchmarks/proofs.py PATH_OF_SELBY_BINARY [MOST_SECONDS]

Build his solver (github.com/alex1770/wordle) with -O3 -march=native. It is stopped after 100 CPU
seconds of a search, unless another limit is given. `optimize` never reads the shipped trees.
"""

import json
import sys
from pathlib import Path

from timing import HOME, once, row, table, wordsieve

from wordsieve.words import bundled

SEARCHES = [
    ("classic", "salet", False),
    ("classic", "salet", True),
    ("classic", "abbey", True),
    ("classic", "qajaq", False),
    ("wordlebot", "tarse", False),
]


def selby(binary, most, name, *options):
    """The timing of his solver on one word set."""
    for flag, words in (("-a", bundled.guesses_of(name)), ("-h", bundled.answers_of(name))):
        path = Path(HOME, f"words{flag}")
        path.write_text("\n".join(words) + "\n")
        options += (flag, str(path))
    return once(["sh", "-c", f'ulimit -t {most}; "$@" || echo stopped', "sh", binary, *options])


def ours(line):
    """The timing of a search on one thread."""
    return once(wordsieve(f"optimize --jobs 1 --json {line}"))


def main():
    """Print the table."""
    binary, most = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100
    for warming in ("", "--hard"):
        ours(f"--words classic --opener salet {warming}")
    table("search", "total", "wordsieve", "Selby", "ratio")
    start, theirs = (
        ours("salet:BYBBY --words classic"),
        selby(binary, most, "classic", "-w", "salet.BYBBY"),
    )
    row("start-up: classic, after salet:BYBBY", "", f"{start.cpu:.1f}", f"{theirs.cpu:.1f}", "")
    for name, opener, hard in SEARCHES:
        timing = ours(f"--words {name} --opener {opener}" + (" --hard" if hard else ""))
        total, theirs = (
            json.loads(timing.output)["total"],
            selby(binary, most, name, "-w", opener, *(["-H"] if hard else [])),
        )
        over = "over " if theirs.output.endswith("stopped\n") else ""
        assert theirs.cpu > 0.9 * most if over else str(total) in theirs.output, theirs
        figures = (
            f"{timing.cpu:.1f}",
            f"{over}{theirs.cpu:.1f}",
            f"{over}{theirs.cpu / timing.cpu:.1f}",
        )
        row(f"{name}, {opener}" + (", hard" if hard else ""), f"{total:,}", *figures)


if __name__ == "__main__":
    main()

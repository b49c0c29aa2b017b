"""The commands' CPU time and memory, as multiples of importing Numba, and beside doddle.

python benchmarks/commands.py [PATH_OF_DODDLE]
"""

import sys

from timing import once, row, table, warm, wordsieve

ENTROPY = "bench --words classic --strategy entropy --opener salet"
ADVICE = "suggest salet:BYBBY --words classic --strategy entropy"
LINES = [
    "--help",
    "filter salet:BYBBY",
    "suggest salet:BYBBY",
    "suggest salet:BBBBB",
    "suggest fuzzy:BBBBB",
    "suggest salet:BYBBY --words classic",
    "suggest adieu:BBBBB --words wordlebot --hard",
    ADVICE,
    "suggest",
    ENTROPY,
]
PUBLISHED = (
    "greedy greedy-banned greedy-regex letter-frequency letter-frequency-adaptive ngram "
    "elimination brute-force first-fit commonest etaoin coverage positional blend"
)


def main():
    """Print the tables."""
    print(f"First advice, with the compile: {once(wordsieve('suggest salet:BYBBY')).cpu:.1f} s")
    numba = warm([sys.executable, "-c", "import numba"], repeats=11, OPENBLAS_NUM_THREADS="1").cpu
    table("command", "CPU seconds", "x import numba", "MB")
    row('`python -c "import numba"`', f"{numba:.2f}", "1.00", "")
    timings = {line: warm(wordsieve(line)) for line in LINES}
    timings["suggest --date 1900 (a new day)"] = once(wordsieve("suggest --date 1900"))
    for line, timing in timings.items():
        row(
            f"`{line}`", f"{timing.cpu:.2f}", f"{timing.cpu / numba:.2f}", f"{timing.megabytes:.0f}"
        )

    table("mode", "slowest published strategy", "x the entropy benchmark")
    for mode in ("", "--hard"):
        times = {
            name: warm(wordsieve(f"bench --words classic {mode} --strategy {name}"), repeats=1).cpu
            for name in PUBLISHED.split()
        }
        slowest = max(times, key=times.get)
        row(mode or "normal", f"`{slowest}`", f"{times[slowest] / timings[ENTROPY].cpu:.1f}")

    if sys.argv[1:]:
        doddle = [sys.argv[1]]
        options = ["--guess=SALET", "--solver=ENTROPY"]
        # Its assistant advises, and leaves when it is told of a win.
        advice = warm([*doddle, "solve", *options], stdin="01001\n22222\n", repeats=3).cpu
        bench = once([*doddle, "benchmark", *options]).cpu
        table("job", "doddle, seconds", "ours", "ratio")
        for job, theirs, ours in [("advice", advice, ADVICE), ("2,315 games", bench, ENTROPY)]:
            row(
                job,
                f"{theirs:.1f}",
                f"{timings[ours].cpu:.2f}",
                f"{theirs / timings[ours].cpu:.0f}",
            )


if __name__ == "__main__":
    main()

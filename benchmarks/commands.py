"""The commands' wall time and memory, as multiples of importing Numba, and beside doddle.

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

print(f"First advice, with the compile: {once(wordsieve('suggest salet:BYBBY')).wall:.1f} s")
numba = warm([sys.executable, "-c", "import numba"], repeats=11).wall
table("command", "seconds", "x import numba", "MB")
row('`python -c "import numba"`', f"{numba:.2f}", "1.0", "")
timings = {line: warm(wordsieve(line)) for line in LINES}
timings["suggest --date 1900 (a new day)"] = once(wordsieve("suggest --date 1900"))
for line, timing in timings.items():
    row(f"`{line}`", f"{timing.wall:.2f}", f"{timing.wall / numba:.1f}", f"{timing.megabytes:.0f}")

table("mode", "slowest published strategy", "x the entropy benchmark")
for mode in ("", "--hard"):
    walls = {
        name: warm(wordsieve(f"bench --words classic {mode} --strategy {name}"), repeats=1).wall
        for name in PUBLISHED.split()
    }
    slowest = max(walls, key=walls.get)
    row(mode or "normal", f"`{slowest}`", f"{walls[slowest] / timings[ENTROPY].wall:.1f}")

if sys.argv[1:]:
    doddle = [sys.argv[1]]
    options = ["--guess=SALET", "--solver=ENTROPY"]
    # Its assistant advises, and leaves when it is told of a win.
    advice = warm([*doddle, "solve", *options], stdin="01001\n22222\n", repeats=3).wall
    bench = once([*doddle, "benchmark", *options]).wall
    table("job", "doddle, seconds", "ours", "ratio")
    for job, theirs, ours in [("advice", advice, ADVICE), ("2,315 games", bench, ENTROPY)]:
        row(job, f"{theirs:.1f}", f"{timings[ours].wall:.2f}", f"{theirs / timings[ours].wall:.0f}")

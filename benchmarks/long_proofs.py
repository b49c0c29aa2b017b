"""The longest exact searches, as ratios of CPU time against another checkout of wordsieve.

python benchmarks/long_proofs.py PATH_OF_OTHER_SRC [SEARCH...]

Each search runs on one thread with AVX-512 switched off, and again with it where the processor
has it. Against release 0.1.0, all of them together take the better part of an hour.
"""

import json
import sys
from pathlib import Path

import llvmlite.binding
from timing import HOME, once, row, table, wordsieve

from wordsieve.words import bundled

EVERY_WORD = Path(HOME, "every-word.txt")
EVERY_WORD.write_text("\n".join(bundled.guesses_of("classic")) + "\n")

COMPARED = {
    "qajaq": "--words classic --opener qajaq",
    "classic": "--words classic",
    "wordlebot": "--words wordlebot",
    "hard-five": "--words classic --hard --max-guesses 5",
    "not-four": "--words classic --worst-case",
}
ALONE = {
    "lants": f"--words {EVERY_WORD} --opener lants --time-limit 60",
    "weighted": "--weighted --opener tarse --no-history",
    "within-three": "--words classic --within 3",
}


def timed(line, **environment):
    """A search's CPU time and result, once its kernels are compiled."""
    for position in ("--opener salet", "--opener salet --hard"):
        once(wordsieve(f"optimize --words classic {position}"), **environment)
    timing = once(wordsieve(f"optimize --jobs 1 --json {line}"), **environment)
    return timing.cpu, json.loads(timing.output)


other, wanted = sys.argv[1], sys.argv[2:] or [*COMPARED, *ALONE]
features = llvmlite.binding.get_host_cpu_features().flatten()
processors = {"off": features.replace("+avx512", "-avx512")}
if "+avx512" in features:
    processors["on"] = features

table("search", "AVX-512", "result", "proven", "CPU seconds", "the other's", "ratio")
for name in wanted:
    for setting, chosen in processors.items():
        ours, result = timed((COMPARED | ALONE)[name], NUMBA_CPU_FEATURES=chosen)
        comparison = ["", ""]
        if name in COMPARED:
            theirs, expected = timed(COMPARED[name], NUMBA_CPU_FEATURES=chosen, PYTHONPATH=other)
            assert result["total"] == expected["total"]
            comparison = [f"{theirs:.1f}", f"{theirs / ours:.1f}"]
        figure = (
            f"{result['mean']:.4f}" if name == "weighted" else result["wins"] or result["total"]
        )
        row(
            name,
            setting,
            f"{result['opener']} {figure}",
            result["proven"],
            f"{ours:.1f}",
            *comparison,
        )

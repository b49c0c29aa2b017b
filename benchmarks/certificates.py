"""What the classic certificates and the best pair take. The whole run is about ten minutes.

python benchmarks/certificates.py [salet] [all] [tenor] [pairs]
"""

import json
import sys
from pathlib import Path

from timing import HOME, once, row, table, wordsieve

CLASSIC = "--words classic --jobs 1"
CERTIFIED = {"salet": "--opener salet", "all": "", "tenor": "--opener tenor --within 4"}


def main():
    """Time what was asked for."""
    wanted = sys.argv[1:] or [*CERTIFIED, "pairs"]
    once(wordsieve(f"optimize {CLASSIC} --opener salet"))  # compiles the kernels

    table("certificate", "MB", "CPU seconds to find and write", "to check")
    for name in filter(CERTIFIED.__contains__, wanted):
        file = Path(HOME, f"{name}.json")
        made = once(wordsieve(f"optimize {CLASSIC} {CERTIFIED[name]} --certificate", file))
        checked = once(wordsieve("verify", file))
        row(name, f"{file.stat().st_size / 1e6:.2f}", f"{made.cpu:.0f}", f"{checked.cpu:.0f}")

    table("ranking", "best", "total", "CPU seconds")
    if "pairs" in wanted:
        timing = once(wordsieve(f"openers {CLASSIC} --json --pairs --top 1"))
        best = json.loads(timing.output)["openers"][0]
        row("pairs", " ".join(best["words"]), best["total"], f"{timing.cpu:.0f}")


if __name__ == "__main__":
    main()

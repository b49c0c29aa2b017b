"""Solves every classic opener, for the table that ships. It takes about an hour of CPU time.

python scripts/build_opener_table.py    It resumes if it is interrupted.
"""

import json
import time

from wordsieve import Game
from wordsieve.proofs.book import TABLE_FILE
from wordsieve.proofs.search.options import DEFAULT_MEMORY_MB
from wordsieve.proofs.search.rankings import opener_costs


def main():
    """Solve the openers, and write the table."""
    board = Game("classic")
    totals = opener_costs(board, None, None, DEFAULT_MEMORY_MB, checkpoint=True, progress=None)
    table = {
        "fingerprint": board.lexicon.fingerprint,
        "max_guesses": board.max_guesses,
        "totals": dict(sorted(totals.items(), key=lambda item: item[::-1])),
    }
    TABLE_FILE.write_text(json.dumps(table, separators=(",", ":")) + "\n", newline="\n")
    print(f"{len(totals):,} openers in {time.process_time():,.0f} CPU seconds")


if __name__ == "__main__":
    main()

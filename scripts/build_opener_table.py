"""Ranks the best classic openers, for the table that ships. It resumes if it is interrupted.

python scripts/build_opener_table.py
"""

import json
import time

from wordsieve import Game, optimize
from wordsieve.trees.opener_table import TABLE_FILE

KEPT = 100

game = Game("classic")
*leaders, runner_up = optimize(game, top=KEPT + 1, jobs=1, checkpoint=True).openers
# Those that tie with the first to be left out go too, so that every other word is worse.
kept = sorted((total, word) for word, total in leaders if total < runner_up.total)
table = {
    "fingerprint": game.lexicon.fingerprint,
    "max_guesses": game.max_guesses,
    "answers": len(game.lexicon.answers),
    "openers": len(game.lexicon.guesses),
    "totals": {word: total for total, word in kept},
}
TABLE_FILE.write_text(json.dumps(table, separators=(",", ":")) + "\n", newline="\n")
print(f"{len(kept):,} openers in {time.process_time():,.0f} CPU seconds")

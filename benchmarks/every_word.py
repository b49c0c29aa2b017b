"""How far the proof gets with all 12,972 classic guesses as answers, over all openers.

python benchmarks/every_word.py CHECKPOINT SECONDS

It solves lants first, since the search would come to it late, and then works on the rivals for
some seconds. Run it again with the same checkpoint to go on.
"""

import sys
import time

from wordsieve import Game, load_lexicon, optimize
from wordsieve.game.public import board_of
from wordsieve.search.checkpoints import Checkpoint
from wordsieve.search.objectives import Objective
from wordsieve.search.units import Finding, UnitRunner
from wordsieve.words import bundled

path, seconds = sys.argv[1], float(sys.argv[2])
game = Game(load_lexicon(list(bundled.guesses_of("classic"))))
board = board_of(game)


def checkpoint():
    """What `optimize` has saved of this search."""
    return Checkpoint(path, board, opener=[], top=1, worst_case=False)


saved = checkpoint()
if "lants" not in saved.ledger(6):
    lants = optimize(game, opener="lants", jobs=1)
    saved.ledger(6)["lants"] = Finding(lants.total, exact=True, tree=lants.tree.root)
    saved.save()
    print(f"lants: {lants.total:,}, after {time.process_time():.0f} CPU seconds.", flush=True)

best = optimize(game, jobs=1, memory=2000, checkpoint=path, time_limit=seconds)
print(f"After {time.process_time():.0f} CPU seconds, the best is {best.opener}: {best.total:,}.")
print(f"No tree has under {best.lower_bound:,}.")
possible = UnitRunner(board, Objective.of(board), 0).openers()
settled = len(possible.keys() & checkpoint().ledger(6).keys())
print(f"Openers that a family refutes: {board.remaining - len(possible):,}.")
print(f"Settled by search, lants included: {settled:,}. Open: {len(possible) - settled:,}.")

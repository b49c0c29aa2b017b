"""How far the proof gets with all 12,972 classic guesses as answers, over all openers.

python benchmarks/every_word.py CHECKPOINT SECONDS

Run it again with the same checkpoint to go on. It takes about a thread's worth of SECONDS.
"""

import json
import sys
import time
from pathlib import Path

from wordsieve import Game, load_lexicon, optimize
from wordsieve.game.public import board_of
from wordsieve.search.objectives import Objective
from wordsieve.search.units import UnitRunner
from wordsieve.words import bundled

words, path = bundled.guesses_of("classic"), Path(sys.argv[1])
game = Game(load_lexicon(list(words)))
best = optimize(game, jobs=1, memory=2000, checkpoint=path, time_limit=float(sys.argv[2]))
print(f"After {time.process_time():.0f} CPU seconds: no tree has under {best.lower_bound:,}.")
print(f"The best tree so far: {best.opener}, {best.total}. Proven: {best.proven}.")

board = board_of(game)
possible = UnitRunner(board, Objective.of(board), 0).openers()
settled = possible.keys() & json.loads(path.read_text())["findings"]["6"].keys()
print(f"Openers: {len(words) - len(possible):,} refuted by a family, {len(settled):,} settled by")
print(f"search, and {len(possible) - len(settled):,} open.")

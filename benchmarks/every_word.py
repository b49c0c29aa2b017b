"""How far the proof gets with all 12,972 classic guesses as answers, over all openers.

python benchmarks/every_word.py CHECKPOINT SECONDS [SECONDS_FOR_THE_BOUND]

For SECONDS it settles openers, each against the best so far. They go in order of their greedy
trees, since `optimize`'s own order comes late to the best. Then `optimize` raises the bound on the
rest. Run it again with the same checkpoint to go on.
"""

import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice

from wordsieve import Game, load_lexicon, optimize
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver
from wordsieve.engine.threads import core_count
from wordsieve.proofs.search.checkpoints import Checkpoint
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.positions import SearchRoot
from wordsieve.proofs.search.units import Unit, UnitRunner
from wordsieve.words import bundled


def checkpoint(path, board):
    """What has been saved of this search."""
    return Checkpoint(path, board, opener=[], top=1, worst_case=False)


def by_promise(board, words):
    """The first 3,000 by the total of a greedy tree with no limit, and then the others."""
    free = board.with_rules(max_guesses=0)
    root = SearchRoot(free)
    greedy = Solver(root.tables, 1 << 28, width=1, pruned=True)
    return sorted(words[:3000], key=lambda word: greedy.cost(root.numbers[word])) + words[3000:]


def settle(runner, words, saved, seconds):
    """Solve or refute openers on every core, until the time is up."""
    ledger, running, deadline = saved.ledger(6), {}, time.monotonic() + seconds
    waiting = (word for word in words if word not in ledger)
    with ThreadPoolExecutor(core_count()) as threads:
        while True:
            best = min((found.cost for found in ledger.values() if found.exact), default=IMPOSSIBLE)
            for word in islice(
                waiting, (core_count() - len(running)) * (time.monotonic() < deadline)
            ):
                running[threads.submit(runner, Unit((), (word,), best))] = word
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                word, (found,) = running.pop(future), future.result().findings
                ledger[word] = found
                saved.save()
                print(word, found.cost if found.exact else "is refuted", flush=True)


def main():
    """Settle openers, raise the bound, and say how things stand."""
    path, seconds, for_the_bound = sys.argv[1], *map(float, [*sys.argv[2:], 0][:2])
    game = Game(load_lexicon(list(bundled.guesses_of("classic"))))
    runner = UnitRunner(game, Objective.of(game), memo_bytes=2 << 30)
    possible = runner.openers()
    settle(runner, by_promise(game, [*possible]), checkpoint(path, game), seconds)
    best = optimize(game, memory=4000, checkpoint=path, time_limit=for_the_bound)
    print(
        f"After {time.process_time():.0f} CPU seconds, the best is {best.opener}: {best.total:,}."
    )
    print(f"No tree has under {best.lower_bound:,}.")
    settled = len(possible.keys() & checkpoint(path, game).ledger(6).keys())
    print(f"Openers that a family refutes: {game.remaining - len(possible):,}.")
    print(f"Settled by search: {settled:,}. Open: {len(possible) - settled:,}.")


if __name__ == "__main__":
    main()

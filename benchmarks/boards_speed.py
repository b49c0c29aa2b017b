"""The speed of advice on several boards and of Absurdle's proof, and both beside doddle's.

python benchmarks/boards_speed.py [PATH_OF_DODDLE [GAMES]]

doddle 1.6.0 needs NumPy 1, so install it in an environment of its own.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

from timing import fewer, once, row, table, warm, wordsieve

from wordsieve import Game, MultiGame, load_lexicon, score, suggest

POSITIONS = 15
OPENING = ("crane", "moist")
# doddle's own benchmark always plays 1,000 games of its own choosing, so this gives it ours.
DODDLE = """
import json, sys, time
from doddle.enums import SolverType
from doddle.factory import create_simul_engine
from doddle.views import NullRunReporter
from doddle.words import Word

engine = create_simul_engine(
    5, solver_type=SolverType.ENTROPY, lazy_eval=False, reporter=NullRunReporter()
)
engine.run([Word("whiff"), Word("tonic")], [Word("salet")])
for games in json.load(sys.stdin):
    started = time.process_time()
    turns = [engine.run(list(map(Word, answers)), [Word("salet")]).rounds for answers in games]
    print(json.dumps([turns, time.process_time() - started]))
"""


def rows_for(answers, turns):
    return [f"{g}:{'/'.join(score(g, answer) for answer in answers)}" for g in OPENING[:turns]]


def cpu_seconds(work, *arguments, **options):
    started = time.process_time()
    work(*arguments, **options)
    return time.process_time() - started


def advice_seconds(lexicon, count, turns):
    """The mean CPU time of ten suggestions, on positions that have not been seen."""
    draws, seen = random.Random(count), {}
    answers = [word for word in load_lexicon("classic").answers if word not in OPENING]
    while len(seen) <= POSITIONS:
        rows = " ".join(rows_for(draws.sample(answers, count), turns))
        if rows not in seen and count == 1:
            seen[rows] = cpu_seconds(suggest, Game(lexicon).play(rows))
        elif rows not in seen:
            seen[rows] = cpu_seconds(MultiGame(count, lexicon).play(rows).suggest)
    return statistics.fmean(list(seen.values())[1:])


def ratios(label, seconds, unit=1000):
    one, *more = seconds
    row(label, f"{one * unit:.0f}", *(f"{s * unit:.0f} ({s / one:.1f}x)" for s in more))


def advice():
    table("advice, CPU ms", "1 board", "8 boards", "32 boards")
    for name in ("classic", "nyt"):
        lexicon = load_lexicon(name, history=False)
        for count in (1, 2):  # loads every kernel
            advice_seconds(lexicon, count, 2)
        for turns in (1, 2):
            seconds = [advice_seconds(lexicon, count, turns) for count in (1, 8, 32)]
            ratios(f"`{name}`, after row {turns}", seconds)
    deal = random.Random(0).sample(load_lexicon("classic").answers, 32)
    lines = [f"suggest {rows_for(deal[:count], 1)[0]}" for count in (1, 8, 32)]
    ratios("the whole command", [warm(wordsieve(line), repeats=3).cpu for line in lines])


def absurdle():
    table("Absurdle", "guesses", "exact", "CPU seconds of the whole command")
    for mode in ("", "--hard"):
        timing = warm(wordsieve(f"suggest --absurdle --json {mode}"), repeats=1)
        found = json.loads(timing.output)
        exact = found["suggestions"][0]["exact"]
        row(mode or "normal", " ".join(found["line"]), exact, f"{timing.cpu:.1f}")


def beside_doddle(path, games=300):
    """Its time leaves out its start, when it scores every pair of words."""
    starts = [MultiGame(count, "classic") for count in (2, 4)]
    starts[0].benchmark("one-step", games=1, seed=1)
    ours = []
    for start in starts:
        began = time.process_time()
        result = start.benchmark("one-step", games=int(games), opener="salet")
        ours.append((result, time.process_time() - began))
    deals = [[game.answer.split(",") for game in result.outcomes] for result, _ in ours]
    lines = once([Path(path).with_name("python"), "-c", DODDLE], json.dumps(deals)).output
    table("boards", "doddle", "fewer: one-step", "best", "CPU ms: doddle", "one-step", "ratio")
    for start, (plain, seconds), line in zip(starts, ours, lines.splitlines(), strict=True):
        turns, theirs = json.loads(line)
        gains = (fewer(turns, result) for result in (plain, start.benchmark(games=plain.games)))
        times = (f"{1000 * total / plain.games:.1f}" for total in (theirs, seconds))
        mean = f"{statistics.fmean(turns):.2f}"
        row(len(start.boards), mean, *gains, *times, f"{theirs / seconds:.0f}")


if __name__ == "__main__":
    advice()
    absurdle()
    if sys.argv[1:]:
        beside_doddle(*sys.argv[1:])

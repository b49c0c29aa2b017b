"""The speed of advice on several boards and of Absurdle's proof, and both beside doddle's.

python benchmarks/boards_speed.py [PATH_OF_DODDLE [GAMES]]
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

from timing import once, row, table, warm, wordsieve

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
games = [list(map(Word, answers)) for answers in json.load(sys.stdin)]
engine.run(games[0], [Word("salet")])
started = time.process_time()
turns = [engine.run(answers, [Word("salet")]).rounds for answers in games]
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

table("Absurdle", "guesses", "exact", "CPU seconds of the whole command")
for mode in ("", "--hard"):
    timing = warm(wordsieve(f"suggest --absurdle --json {mode}"), repeats=1)
    advice = json.loads(timing.output)
    exact = advice["suggestions"][0]["exact"]
    row(mode or "normal", " ".join(advice["line"]), exact, f"{timing.cpu:.1f}")

if sys.argv[1:]:
    python, games = Path(sys.argv[1]).with_name("python"), int([*sys.argv, 100][2])
    table("boards", "doddle", "one-step", "best", "CPU ms a game: doddle", "one-step", "ratio")
    for count in (2, 4):
        start = MultiGame(count, "classic")
        began = time.process_time()
        plain = start.benchmark("one-step", games=games, opener="salet")
        ours = time.process_time() - began
        deals = json.dumps([outcome.answer.split(",") for outcome in plain.outcomes])
        turns, theirs = json.loads(once([python, "-c", DODDLE], stdin=deals).output)
        means = (statistics.fmean(turns), plain.mean, start.benchmark(games=games).mean)
        times = (f"{1000 * seconds / games:.1f}" for seconds in (theirs, ours))
        row(count, *(f"{mean:.2f}" for mean in means), *times, f"{theirs / ours:.0f}")

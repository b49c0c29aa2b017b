"""Whole-process timing and tables, which the benchmarks share."""

import atexit
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

# Each run of a benchmark starts from an empty home: no history, checkpoint or compiled kernel.
HOME = tempfile.mkdtemp(prefix="wordsieve-")
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
os.environ["WORDSIEVE_HOME"] = HOME
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Timing(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str


def wordsieve(line, *more):
    """The command that runs wordsieve in this environment."""
    return [sys.executable, "-m", "wordsieve", *line.split(), *map(str, more)]


def once(command, stdin="", **environment):
    """Run a command, and measure it."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(stdin)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=given,
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}")
        output.seek(0)
        return Timing(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())


def warm(command, stdin="", repeats=5, **environment):
    """The median of several runs, after one that fills the caches."""
    runs = [once(command, stdin, **environment) for _ in range(repeats + 1)][1:]
    return Timing(*(statistics.median(run[at] for run in runs) for at in range(3)), runs[0].output)


def fewer(turns, result):
    """How many fewer guesses a benchmark took than some turns on the same games, with its error."""
    gains = [theirs - game.turns for theirs, game in zip(turns, result.outcomes, strict=True)]
    return f"{statistics.fmean(gains):.3f} ± {statistics.stdev(gains) / len(gains) ** 0.5:.3f}"


def table(*headings):
    """Start a Markdown table."""
    print()
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    """Print one line of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)

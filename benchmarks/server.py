"""Advice from a warm server beside the command, alone and under two kinds of load.

python benchmarks/server.py
"""

import contextlib
import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from timing import row, table, warm, wordsieve

from wordsieve import score
from wordsieve.words import bundled

# Every request is a position that the server has not seen, so that no cache answers it.
draws = random.Random(0)
pairs = [
    (o, a) for o in ("salet", "crane", "trace", "slate") for a in bundled.answers_of("classic")
]
ROWS = list(dict.fromkeys(f"{o}:{score(o, a)}" for o, a in draws.sample(pairs, 1500)))[:240]
draws.shuffle(ROWS)

command = warm(wordsieve("suggest salet:BYBBY")).wall
warm(wordsieve("suggest"), repeats=1)
with subprocess.Popen(wordsieve("serve --port 0"), stdout=subprocess.PIPE, text=True) as server:
    client = httpx.Client(
        base_url=server.stdout.readline().split()[2], timeout=120, trust_env=False
    )

    def seconds(played):
        started = time.perf_counter()
        client.post("/api/suggest", json={"rows": [played]}).raise_for_status()
        return time.perf_counter() - started

    def report(label, times):
        medians.append(statistics.median(times))
        median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        row(label, f"{median * 1000:.0f}", f"{slow * 1000:.0f}", f"{median / command:.2f}")

    def opening(day):
        with contextlib.suppress(httpx.TimeoutException):
            client.post("/api/suggest", json={"date": str(day)}, timeout=10)

    medians = []
    seconds("moist:BYBBB")
    table("advice after one row", "median, ms", "90th percentile", "x the command")
    report("one client", list(map(seconds, ROWS[:60])))
    with ThreadPoolExecutor(19) as pool:
        openings = [pool.submit(opening, day) for day in range(1700, 1719)]
        report("during 19 openings of other days", list(map(seconds, ROWS[180:])))
        assert not all(future.done() for future in openings)
    with ThreadPoolExecutor(8) as pool:
        report("eight clients", list(pool.map(seconds, ROWS[60:120])))
        body = {"strategy": "best", "games": 3000}
        comparison = pool.submit(client.post, "/api/bench", json=body)
        report("during a comparison", list(map(seconds, ROWS[120:180])))
        assert not comparison.done()
        started = time.perf_counter()
        server.terminate()
        server.wait()
    print(f"\nDuring the openings: {medians[1] / medians[0]:.1f} times the quiet median.")
    print(f"Stopping during the comparison: {time.perf_counter() - started:.2f} s.")

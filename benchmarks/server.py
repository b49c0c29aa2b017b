"""Advice from a warm server beside the command, alone and under several kinds of load.

python benchmarks/server.py

Each load is compared with quiet requests made just before it, so other work on the machine slows
both alike.
"""

import contextlib
import http.client
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
from timing import row, table, warm, wordsieve

from wordsieve import load_lexicon, score

PROBES = 20
RARE = "fuzzy jiffy mamma xylyl qajaq immix yukky gyppy huzzy cocco fuffy kudzu".split()  # noqa: SIM905
COMMON = "salet crane trace slate raise least stare arise irate snare react later".split()  # noqa: SIM905
GREY = "BBBBB"
LOADS = {
    "12 like `fuzzy:BBBBB`": [("suggest", {"rows": [f"{w}:{GREY}"]}) for w in RARE],
    "12 like `salet:BBBBB`": [("suggest", {"rows": [f"{w}:{GREY}"]}) for w in COMMON],
    "12 exact searches": [
        ("suggest", {"rows": [f"{w}:{GREY}"], "words": "classic", "hard": hard})
        for w in ("ozone", "queue", "mamma", "geese", "audio", "voice")
        for hard in (False, True)
    ],
    "12 on 8 boards": [
        ("suggest", {"boards": 8, "rows": [f"{w}:{'/'.join([GREY] * 8)}"]}) for w in RARE
    ],
    "12 of Absurdle": [("suggest", {"absurdle": True, "rows": [w]}) for w in RARE],
    "12 reviews": [("review", {"guesses": [w, "tonic"], "answer": "tonic"}) for w in COMMON],
    "12 openings of other days": [("suggest", {"date": str(day)}) for day in range(1700, 1712)],
    "a comparison": [("bench", {"strategy": "best", "games": 3000})],
}


def cheap_rows():
    """Rows that leave 20 to 200 words, each new to the server so that no cache answers it."""
    words = load_lexicon().guesses
    rows = [
        f"{opener}:{tiles}"
        for opener in COMMON
        for tiles, count in Counter(score(opener, word) for word in words).items()
        if 20 <= count <= 200
    ]
    return iter(random.Random(0).sample(rows, len(rows)))


def seconds(client, played):
    started = time.perf_counter()
    client.post("/api/suggest", json={"rows": [played]}).raise_for_status()
    return time.perf_counter() - started


@contextlib.contextmanager
def under_way(site, requests):
    """Send some requests, and wait for their replies afterwards. A comparison is abandoned."""
    connections = [http.client.HTTPConnection(site.host, site.port) for _ in requests]
    for connection, (route, body) in zip(connections, requests, strict=True):
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(body), headers)
    yield
    for connection, (route, _) in zip(connections, requests, strict=True):
        if route != "bench":
            assert connection.getresponse().status == 200
        connection.close()


def report(label, quiet, times):
    usual = statistics.median(quiet)
    figures = (times[0], statistics.median(times), max(times))
    row(label, f"{usual * 1000:.0f}", *(f"{figure / usual:.1f}" for figure in figures))


def main():
    """Start a server, and time it under each load."""
    rows = cheap_rows()
    command = warm(wordsieve("suggest salet:BYBBY")).wall
    warm(wordsieve("suggest"), repeats=1)
    with subprocess.Popen(wordsieve("serve --port 0"), stdout=subprocess.PIPE, text=True) as server:
        site = httpx.URL(server.stdout.readline().split()[2])
        client = httpx.Client(base_url=site, timeout=120, trust_env=False)

        def probes():
            return [seconds(client, next(rows)) for _ in range(PROBES)]

        probes()
        alone = probes()
        table("load", "quiet median, ms", "x that: the first request", "the median", "the slowest")
        report("none", alone, probes())
        with ThreadPoolExecutor(8) as pool:
            quiet, batch = probes(), [next(rows) for _ in range(40)]
            report("8 such clients", quiet, list(pool.map(partial(seconds, client), batch)))
        for label, requests in LOADS.items():
            quiet = probes()
            with under_way(site, requests):
                report(label, quiet, probes())
        with under_way(site, LOADS["a comparison"]):
            probes()
            started = time.perf_counter()
            server.terminate()
            server.wait()
        share = statistics.median(alone) / command
        print(f"\nA quiet request takes {share:.2f} of the command's time.")
        print(f"Stopping during a comparison: {time.perf_counter() - started:.2f} s.")


if __name__ == "__main__":
    main()

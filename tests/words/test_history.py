import contextlib
import datetime
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError, WordsieveError
from wordsieve.words import bundled
from wordsieve.words.nyt import fetching, puzzles
from wordsieve.words.nyt.history import store_days, stored_history
from wordsieve.words.nyt.history_files import read_history

DAYS = {1000: "crane", 1001: "false", 1002: "slate", 1020: "world"}
ANSWERS = bundled.answers_of("nyt")


def table(line, heading=""):
    rows = (line.format(n=n, d=puzzles.date_of(n), w=w, W=w.upper()) for n, w in DAYS.items())
    return heading + "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        table("{n},{d},{w}", "number,date,word\n"),
        table("{n},{d},{w}", "Past answers, 2024\n\nnumber,date,word\n").encode("utf-16"),
        table("{W};{d:%d.%m.%Y}", "Word;Datum\r\n").encode("utf-8-sig"),
        table("{d:%m/%d/%y}\t{w}\t#{n}"),
        table('"{d:%A, %B %d, %Y}","{W}"'),
        table("{d:%d %b %Y}|{w}"),
        table("{d} 00:00:00,{w}"),
        table("{d} {w}"),
        table("{d:%B %d %Y} {w}"),
        table("Wordle #{n} - {d:%A, %B %d %Y} - {W}"),
        table('"{n:,}",{w}'),
        table("77,{d},{w},Tracy", "id,print_date,solution,editor\n"),
        "45366,crane\n45367,false\n45368,slate\n45386,world\n",
        json.dumps({str(puzzles.date_of(n)): word for n, word in DAYS.items()}),
        json.dumps([{"number": n, "word": word} for n, word in DAYS.items()]),
        json.dumps(
            {
                "data": [
                    {"id": 5, "solution": w, "print_date": str(puzzles.date_of(n))}
                    for n, w in DAYS.items()
                ]
            }
        ),
    ],
)
def test_import_takes_files_as_they_come(run, write, content):
    ran = run("history import --json", write(content))
    assert (ran.json["added"], ran.err) == (4, "")
    assert stored_history() == DAYS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("01/02/2024,crane\n03/04/2024,slate\n", "day first or month first"),
        ("number,date,word\n5,2024-01-01,crane\n", "disagree"),
        ("1,cigar\n2,rebut\n", "from 1"),
        ("5,crane\n5,slate\n", "both crane and slate"),
        ("crane\nslate\n", "no five-letter answer beside"),
        ('[{"solution": "crane"', "not valid JSON"),
    ],
)
def test_a_bad_import_names_its_cause_and_loses_nothing(run, write, content, message):
    store_days(DAYS)
    ran = run("history import", write(content))
    assert ran.code == 2
    assert message in ran.err
    assert stored_history() == DAYS


def test_import_reports_skipped_lines_and_contradictions(run, write):
    store_days(DAYS)
    path = write("number,word\n1004,???\n#REF!,crane\n1000,other\n1003,fresh\n")
    ran = run("history import", path)
    assert "lines 2, 3" in ran.err
    assert "#1000: stored crane, but the file has other" in ran.err
    assert stored_history() == DAYS | {1003: "fresh"}
    run("history import --replace", path)
    assert stored_history()[1000] == "other"
    assert run("history status --json").json["days"] == 5


def test_a_damaged_store_is_never_overwritten_and_never_stops_advice(run, home):
    (home / "history.json").write_text('{"format": "wordsieve-history", "vers')
    with pytest.raises(FileError, match="not valid JSON"):
        store_days(DAYS)
    ran = run("suggest salet:BYBBY --json")
    assert ran.json["remaining"] == 154
    assert "Going on without it" in ran.err


PIECES = st.sampled_from(
    [*'\n\n,;\t "[]{}:/#', "crane", "2024-01-05", "5/6/24", "930", "Jan", "id"]
)


@given(st.lists(PIECES, max_size=30).map("".join).filter(str.strip))
def test_any_text_gives_days_or_our_error(text):
    with contextlib.suppress(WordsieveError):
        assert min(read_history(text, "text").days) >= 0


class Service(BaseHTTPRequestHandler):
    """A stand-in for the real service. `script` lists replies to give before the right ones."""

    def do_GET(self):
        day = self.path.removeprefix("/svc/").removesuffix(".json")
        number = puzzles.number_of(datetime.date.fromisoformat(day))
        self.server.asked.append(number)
        good = json.dumps({"id": 7, "solution": ANSWERS[number], "print_date": day})
        status, body = self.server.script.pop(0) if self.server.script else (200, good)
        if status is None:
            time.sleep(0.5)
            return
        self.send_response(status)
        self.send_header("Retry-After", body if body[-1:].isdigit() or "GMT" in body else "0")
        self.send_header("Location", self.path)
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(body.encode())

    def date_time_string(self, *_):
        return "Sun, 27 Jun 2021 12:00:00 GMT"

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.asked, server.script = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("WORDSIEVE_HISTORY_URL", f"http://127.0.0.1:{server.server_port}/svc")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def day_eight(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(8))


def test_update_asks_only_for_missing_days_before_today(run, server, day_eight):
    store_days({2: "crane", 5: "slate"})
    assert run("history update --pause 0 --json").json["added"] == 6
    assert server.asked == [7, 6, 4, 3, 1, 0]
    assert stored_history()[7] == ANSWERS[7]
    assert "No day is missing" in run("history update").out
    assert len(server.asked) == 6


@pytest.mark.parametrize(("hour", "latest"), [(2, 6), (11, 6), (12, 7)])
def test_update_leaves_a_day_that_is_still_today_somewhere(
    run, server, day_eight, monkeypatch, hour, latest
):
    moment = datetime.datetime.combine(puzzles.date_of(8), datetime.time(hour), datetime.UTC)
    monkeypatch.setattr(puzzles, "now", lambda: moment)
    assert f"will make {latest + 1} requests" in run("history update --pause 0").err
    assert fetching.update([latest + 1]).added == 0
    assert max(server.asked) == max(stored_history()) == latest


@pytest.mark.parametrize("script", [[(500, "")] * 5, [(410, "")], [(302, "")] * 21])
def test_update_goes_on_past_a_day_that_keeps_failing(run, server, day_eight, monkeypatch, script):
    monkeypatch.setattr(fetching, "sleep", lambda _: None)
    server.script += script
    assert list(run("history update --json").json["failed"]) == ["7"]
    assert sorted(stored_history()) == list(range(7))


def test_update_follows_a_redirect_and_waits_until_a_date(run, server, day_eight, monkeypatch):
    waits = []
    monkeypatch.setattr(fetching, "sleep", waits.append)
    server.script += [(301, ""), (429, "Sun, 27 Jun 2021 12:00:20 GMT")]
    assert run("history update --limit 1 --json").json["added"] == 1
    assert [wait for wait in waits if wait] == [20]


def test_update_backs_off(run, server, day_eight, monkeypatch):
    waits = []
    monkeypatch.setattr(fetching, "_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(fetching, "sleep", waits.append)
    server.script += [(500, ""), (None, ""), (429, "30"), (503, "")]
    assert run("history update --limit 1").code == 0
    assert [wait for wait in waits if wait] == [0.5, 1, 30, 4]


@pytest.mark.parametrize(
    "script", [[(503, "")] * 13, [(429, "")] * 5, [(403, "")], [(429, "3600")], [(404, "")] * 5]
)
def test_update_gives_up_politely_and_resumes(run, server, day_eight, monkeypatch, script):
    monkeypatch.setattr(fetching, "sleep", lambda _: None)
    server.script += script
    ran = run("history update")
    assert (ran.code, len(server.asked)) == (1, len(script))
    assert "Stopped" in ran.err
    assert run("history update").code == 0
    assert len(stored_history()) == 8


@pytest.mark.parametrize(
    "body",
    [
        '{"solution": "cra',
        "<html>",
        "[]",
        '{"solution": "toolong", "print_date": "2021-06-26"}',
        '{"solution": "crane", "print_date": "2030-01-01"}',
    ],
)
def test_a_damaged_reply_costs_only_its_own_day(run, server, day_eight, body):
    server.script.append((200, body))
    ran = run("history update --pause 0")
    assert ran.code == 1
    assert "#7" in ran.err
    assert sorted(stored_history()) == list(range(7))


def test_killed_and_simultaneous_updates_lose_no_day(spawn, server):
    store_days(DAYS)
    updates = [spawn("history update --pause 0") for _ in range(2)]
    deadline = time.monotonic() + 60
    while len(stored_history()) < 40 and time.monotonic() < deadline:
        store_days({len(stored_history()): "local"})
        time.sleep(0.02)
    before = stored_history()
    for process in updates:
        process.kill()
        process.wait()
    after = stored_history()
    assert after.items() >= before.items() >= DAYS.items()
    assert len(set(server.asked) - after.keys()) <= len(updates)  # those in flight
    assert store_days({1500: "later"}).added == 1

"""Files of past answers with more in them than days, and the checks before any is stored."""

import json

import pytest

from wordsieve.words import bundled
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history import store_days, stored_history

FIRST = {0: "cigar", 1: "rebut", 2: "sissy", 13: "karma"}
USED = [word for word in bundled.word_list("used-answers") if word != "cigar"]
UNUSED = sorted(set(bundled.answers_of("classic")) - {*USED, "cigar"})
TODAY = 1900


@pytest.fixture(autouse=True)
def _fixed_day(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(TODAY))


def table(line, heading="", days=FIRST):
    rows = (
        line.format(
            n=n,
            m=n + 1,
            d=puzzles.date_of(n),
            eve=puzzles.date_of(n - 1),
            w=w,
            W=w.upper(),
            other=USED[n % 999],
        )
        for n, w in days.items()
    )
    return heading + "\n".join(rows) + "\n"


def stale_schedule(days=2315):
    """The original answers in an order that is right only at first."""
    rest = [word for word in bundled.answers_of("classic") if word not in {"cigar", *USED[:240]}]
    return dict(enumerate(["cigar", *USED[:240], *rest][:days]))


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (table("{d},{other},{w}", "date,starter word,answer\n"), ""),
        (table("{d},4,{w}", "date,guesses,answer\n"), ""),
        (table("{W} {n} {d:%m/%d/%y}"), ""),
        (table("{d:%b %d %Y} Day {n} {W}"), ""),
        (table("{d:%B %d, %Y},{w}"), ""),
        (table("Wordle {n} ({d:%d %B %Y}): {W}"), ""),
        (table("{W}|Wordle {n}"), ""),
        (table("{d:%a %b %d %Y}: {W}", "Wordle answers, 2024\n\n"), "skipped line 1"),
        (table("{d:%b %d}\t{n}\t{W}", "Date\tNo.\tAnswer\n"), ""),
        (table("{d}\t{n}\t{w}", "Date\tWordle #\tAnswer\n"), ""),
        (table("{m},{n},{w}", "id,puzzle,word\n"), ""),
        (table('{{"date": "{d}", "number": {m}, "word": "{w}"}}'), "one too high"),
        (table('{{"date": "{d}", "solution": "{w}"}}'), ""),
        (table("{d}T00:00:00.000Z,{w}"), ""),
        (table("{d}T21:30:00-08:00,{w}"), ""),
        (table("{eve}T23:00:00.000Z,{n},{w}", "date,number,answer\n"), ""),
        (json.dumps({"2021": [{"day": n, "word": w} for n, w in FIRST.items()]}), ""),
        (
            table("{w},1.1e-06,{n}.0", "word,occurrence,day\n" + "aahed,2e-09,\n" * 900),
            "and 895 more, with no sure day",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_the_right_columns_are_imported(run, write, content, notice):
    ran = run("history import", write(content))
    assert stored_history() == FIRST
    assert notice in ran.err if notice else not ran.err


def test_one_reply_of_the_service_is_a_file_too(run, write):
    reply = {"id": 9, "solution": "rebut", "print_date": "2021-06-20", "days_since_launch": 1}
    run("history import", write(json.dumps(reply)))
    assert stored_history() == {1: "rebut"}


def test_a_day_with_two_answers_keeps_the_one_that_stood(run, write):
    pair = "GECKO 325a 05/10/22\nBUTCH 325b 05/10/22\n"
    ran = run("history import", write(table("{W} {n} {d:%m/%d/%y}") + pair))
    assert stored_history() == FIRST | {325: "gecko"}
    assert "1 day had two answers; kept #325 gecko" in ran.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table("{d:%m/%d/%Y},{n},{w}", days=stale_schedule()), "first schedule"),
        (table("{d},{w}", days=stale_schedule(400)), "at odds with the bundled past answers"),
        (table("{d},{w}", days=dict(enumerate(USED, TODAY - 9))), "in the future"),
        (table("{d},crane"), "same answer"),
        (table("{n},{w}", days=dict(enumerate(USED[:300]))), "at odds"),
        ("12/25/2026,2015,sappy\n", "in the future"),
        ("date,answer\n2026-08-14T23:00:00.000Z,crane\n", "either of two days"),
        ("2026-08-14 23:00:00 crane\n2026-08-15 23:00:00 slate\n", "either of two days"),
        ('{"2026-02-14T00:00:00Z": "crane", "2026-08-14T23:00:00Z": "slate"}', "two days"),
        ("Oct 1 modem\nOct 2 crane\n", "a date with its year"),
        ("date,guesses,answer\nOct 1,4,modem\n", "a date with its year"),
        ("10/1,4,modem\n10/2,3,crane\n", "a date with its year"),
        ("month,day,word\n10,1,modem\n10,2,crane\n", "a date with its year"),
        ("word,count\ncrane,500\nslate,70\n", "no five-letter answer beside"),
        ("5,70,crane\n6,80,slate\n", "with 'number' above the one"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_or_largely_wrong_file_is_refused_whole(run, write, content, message):
    ran = run("history import", write(content))
    assert (ran.code, stored_history()) == (2, {})
    assert message in ran.err


def test_a_few_wrong_or_future_days_are_left_out(run, write):
    good = FIRST | {TODAY: UNUSED[0]}
    days = good | {20: UNUSED[1], TODAY + 1: UNUSED[2]}
    ran = run("history import", write(table("{d},{w}", days=days)))
    assert stored_history() == good
    assert f"(#20 {UNUSED[1]}); 1 day in the future" in ran.err
    assert UNUSED[2] not in ran.err


def test_a_file_that_contradicts_the_store_needs_replace(run, write):
    store_days(dict(enumerate(USED[:50], 100)))
    shifted = dict(enumerate(USED[:60], 101))
    path = write(table("{n},{w}", days=shifted))
    assert "contradicts 49 of the 49 stored days" in run("history import", path).err
    assert len(stored_history()) == 50
    assert run("history import --replace", path).code == 0
    assert stored_history().items() >= shifted.items()


def test_the_real_history_passes_every_check(run, corpora, nyt_history):
    assert run("history import", corpora / "nyt-history.csv").err == ""
    assert (stored_history(), run("history status").err) == (nyt_history, "")


def test_status_warns_of_a_bad_store_and_its_remedy_works(run):
    store_days(stale_schedule())
    assert run("history status --json").json["warnings"]
    assert "'wordsieve history remove 0-2314'" in run("history status").err
    assert run("history remove 0-2314 --json").json == {"removed": 2315}
    assert run("history status").err == ""


@pytest.mark.parametrize(
    ("span", "left"),
    [("1-12", [0, 13]), ("13", [0, 1, 2]), ("2021-06-19", [1, 2, 13]), ("50-1,000", [*FIRST])],
)
def test_remove(run, span, left):
    store_days(FIRST)
    assert run(f"history remove {span} --json").json["removed"] == len(FIRST) - len(left)
    assert list(stored_history()) == left


@pytest.mark.parametrize("span", ["9-2", "all", "1-2-3"])
def test_a_bad_span_removes_nothing(run, span):
    store_days(FIRST)
    assert (run("history remove", span).code, stored_history()) == (2, FIRST)


@pytest.mark.parametrize("name", ["answers.csv", "answers.json"])
def test_an_export_undoes_a_removal(run, tmp_path, name):
    store_days(FIRST)
    assert run("history export --json", tmp_path / name).json == {"days": 4}
    run("history remove 0-99")
    assert run("history import --json", tmp_path / name).json["added"] == 4
    assert stored_history() == FIRST

import json
import re
import shlex

import pytest

from wordsieve import suggest
from wordsieve.cli import offers
from wordsieve.words.nyt import fetching, history, puzzles


def assist(run, *lines, options="--words classic"):
    return run("", *shlex.split(options), stdin="\n".join(lines) + "\n")


def test_ban_and_unban(run, classic):
    first = suggest(classic.play("salet:BYBBY")).suggestions[0].word
    ran = assist(run, "salet BYBBY", "", "ban", "ban salet", f"unban {first}", "unban crane")
    offered = re.findall(r"Guess 2 \[(\w+)\]", ran.out)
    assert offered[0] == offered[-1] == first != offered[1]
    assert f"Banned: {first}" in ran.out
    assert ran.err.splitlines() == [
        "'salet' was played. Undo its row first.",
        "'crane' is not banned.",
    ]


def test_without_spoilers_no_word_or_count_is_shown(run, classic):
    lines = ["salet BYBBY", "", "list", "why", "try tonic", "hint", "hint", "hint", "hint"]
    options, fitting = "--words classic --no-spoilers", classic.play("salet:BYBBY").candidates
    ran = assist(run, *lines, options=options)
    assert not set(fitting) & set(re.findall(r"\w+", ran.out + ran.err))
    assert ran.out.count("21") == 1
    assert "Hint 4 of 5" in ran.out
    assert ran.err.count("would spoil") == 2
    more = assist(
        run, "salet BYBBY", "hint", "hint", "round YBBYB", "hint", "spoilers", options=options
    )
    assert more.out.count("Hint 1 of 5") == 2
    assert "Guess 3 [" in more.out


def test_the_closing_line_reviews_the_same_game(run, write, monkeypatch):
    monkeypatch.setattr(offers, "quoted_line", shlex.join)  # on Windows too
    words = write("señor\nárbol\nperro\nsalir\nsabor\n", "my words's.txt")
    options = (
        f"--words {shlex.quote(str(words))} --language es --fold-accents --hard --max-guesses 4"
    )
    ran = assist(run, "ban salir", "arbol YYGGB", "sabor GGGGG", options=options)
    _, *line = shlex.split(re.search("wordsieve review .*", ran.out)[0])
    judged = run("", *line, "--json").json
    assert (judged["hard"], judged["turns"][0]["before"], judged["answer"]) == (True, 4, "sabor")
    assert "2/4*" in judged["share"]
    assert "--fold-accents" in line


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("--date 1700", "--date 2026-02-13"),
        ("", "--date {today}"),
        ("--no-history", "--no-history"),
    ],
)
def test_the_closing_line_names_the_day(run, options, ending):
    ran = assist(run, "crane GGGGG", options=f"{options} --no-spoilers")
    assert f"wordsieve review crane {ending.format(today=puzzles.today())}\n" in ran.out


def test_a_game_is_saved_only_if_the_player_agrees(run, write):
    options = shlex.join(["--words", str(write("crane\nslate\n"))])
    for ending in ([], ["n"]):
        assert "Saved" not in assist(run, "crane GGGGG", *ending, options=options).out
    assert "won in 1" in assist(run, "crane GGGGG", "", options=options).out
    assert "lost" in assist(run, "crane BBGBG", "save", options=f"{options} --max-guesses 1").out


@pytest.fixture
def fetched(monkeypatch):
    """The days asked for, of which a stand-in for the network stores one."""
    asked = []

    def update(days, **_):
        asked.append(days)
        return fetching.Update(history.store_days({days[0]: "gizmo"}).added, {}, None)

    monkeypatch.setattr(fetching, "update", update)
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(1600))
    return asked


@pytest.mark.parametrize(("reply", "fetches"), [("y", 1), ("", 0), ("no", 0)])
def test_a_stale_history_is_offered_once(run, monkeypatch, home, fetched, reply, fetches):
    monkeypatch.setattr(offers, "at_a_terminal", lambda: True)
    assert "[y/N]" in assist(run, reply, options="--no-spoilers").out
    assert "[y/N]" not in assist(run, "quit", options="--no-spoilers").out
    assert len(fetched) == fetches
    assert all(1564 <= day < 1600 for days in fetched for day in days)
    assert json.loads((home / "history-offered.json").read_text())["version"] == 1


def test_a_script_is_not_asked_but_may_update(run, fetched):
    assert "[y/N]" not in assist(run, "y", options="--no-spoilers").out
    assert not fetched
    ran = assist(run, "crane BBBBB", "update", options="--no-spoilers")
    assert "Added 1 day" in ran.out
    assert ran.out.count("crane BBBBB") == 2

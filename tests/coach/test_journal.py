"""The journal: saving games, its figures, its files, and its safety."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from wordsieve import FileError, Game, WordsieveError, load_lexicon, review, score, service
from wordsieve.coach.journal.entries import JournalEntry
from wordsieve.coach.journal.stats import Duel, league
from wordsieve.coach.journal.store import Journal
from wordsieve.nyt.history import store_days
from wordsieve.service.routing import all_routes

SAMPLE = Path(__file__).parent.parent / "fixtures" / "journal-1.json"
WORDS = ["fight", "light", "might", "night", "right", "sight", "tight", "crane", "moist"]


@pytest.fixture
def journal():
    return Journal()


@pytest.fixture
def sample(journal):
    shutil.copy(SAMPLE, journal.path)
    return journal


def scores(text, first=100):
    """Share texts of consecutive puzzles, with a dot for a day that was missed."""
    return "\n".join(f"Wordle {n} {s}/6" for n, s in enumerate(text, first) if s != ".")


def played(guesses, answer, words=WORDS, **rules):
    game = Game(words, **rules)
    for guess in guesses:
        game = game.play(guess, score(guess, answer))
    return game


def test_the_first_format_opens_whole(sample):
    grid, guesses = ("BBBBB", "BBYBG", "GGGGG"), ("crane", "moist", "fight")
    assert sample.games() == [
        JournalEntry("=Ann", 0, "2021-06-19", None, True),
        JournalEntry("Zoë 🦊", 1000, "2024-03-15", 1, False, ("GGGGG",)),
        JournalEntry("me", 1000, "2024-03-15", 3, False, grid, guesses, "fight", 0, 71, 4),
        JournalEntry(
            "me", None, "2024-03-16", 1, True, ("GGGGG",), ("señor",), "señor", None, 99, 3
        ),
    ]


@pytest.mark.parametrize("name", ["games.json", "games.CSV"])
def test_export_then_import_loses_nothing(sample, tmp_path, name):
    for player in ("'Bo", "'=x", '+44 7700, "900"; 123', "007", "X", "player"):
        sample.add("Wordle 5 4/6", player)
    assert sample.export(tmp_path / name) == 10
    other = Journal(tmp_path / "other.json")
    assert other.import_file(tmp_path / name).added == 10
    assert other.path.read_bytes() == sample.path.read_bytes()
    assert sample.import_file(tmp_path / name).already_known == 10


def test_a_spreadsheet_runs_no_name(journal, tmp_path):
    names = ["+44 7700", "-1+2", "=cmd|x", "@SUM(A1)"]
    for name in names:
        journal.add("Wordle 5 4/6", "\t" + name)
    journal.export(tmp_path / "games.csv")
    rows = csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines())
    assert [row["player"] for row in rows] == [f"'{name}" for name in names]


def test_a_table_that_a_spreadsheet_saved_again(journal):
    journal.import_text("Games\nPlayer;Puzzle;Date;Score;Hard\nAnn;1.234;04.11.2024;x;TRUE\n;;;;\n")
    assert journal.games() == [JournalEntry("Ann", 1234, "2024-11-04", None, True)]


def test_a_review_is_saved_with_its_judgement(journal):
    judged = review("crane moist fight", load_lexicon(date=1000), hard=False)
    saved = journal.add(judged)
    assert (saved.puzzle, saved.score, saved.guesses) == (1000, 3, ("crane", "moist", "fight"))
    assert (saved.skill, saved.luck, saved.solver) == (
        judged.skill,
        judged.luck,
        len(judged.solver),
    )
    assert journal.games() == [saved]


def test_other_games_have_no_puzzle_and_no_streak(journal):
    for game in [played(["crane", "light"], "light"), played(["light"], "light")] * 2:
        journal.add(game)
    (me,) = journal.stats()
    assert (me.games, me.mean, me.streak, me.solver.games) == (2, 1.5, 0, 2)
    assert journal.remove(journal.games()[0].id)[0].puzzle is None
    assert len(journal.games()) == 1


def test_a_loss_is_saved_without_its_answer(journal):
    saved = journal.add(played(WORDS[:6], "tight", hard=True))
    assert (saved.result, saved.answer, saved.skill, len(saved.grid)) == ("X*", None, None, 6)


def test_a_loss_is_judged_once_the_history_has_its_answer(journal):
    store_days({1600: "tight"})
    saved = journal.add(played(WORDS[:6], "tight", load_lexicon(date=1600)))
    assert (saved.result, saved.answer, saved.skill is None) == ("X", "tight", False)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (lambda: played(["crane"], "light"), "Only a finished game"),
        (lambda: review("crane", WORDS, answer="light"), "Only a finished game"),
        (lambda: "⬛🟨⬛⬛⬛", "Only a finished game"),
        (lambda: Game(WORDS).play("crane:GBBBB light:GGGGG"), "Check the tiles"),
        (lambda: 7, "Expected a review"),
    ],
)
def test_what_cannot_be_saved(journal, game, cause):
    with pytest.raises(WordsieveError, match=cause):
        journal.add(game())
    assert journal.games() == []


def test_a_fuller_account_completes_a_game_and_another_result_is_refused(journal):
    journal.add("Wordle 1,000 3/6", "Me")
    journal.import_text(SAMPLE.read_text("utf-8").replace('"me"', '"Me"'))
    assert journal.add("Wordle 1,000 3/6").guesses == ("crane", "moist", "fight")
    with pytest.raises(WordsieveError, match="already has another game"):
        journal.add("Wordle 1,000 2/6")
    journal.add("Wordle 1,000 2/6", replace=True)
    assert journal.games("ME")[0] == JournalEntry("Me", 1000, "2024-03-15", 2)


@pytest.mark.parametrize(
    ("text", "streak", "best"), [("345", 3, 3), ("345X2", 1, 3), ("34.5", 1, 2), ("3X", 0, 1)]
)
def test_a_loss_or_a_missed_day_ends_a_streak(journal, text, streak, best):
    journal.import_text("\n".join(reversed(scores(text).splitlines())))
    assert (journal.stats()[0].streak, journal.stats()[0].best_streak) == (streak, best)


def test_the_league_counts_losses(journal):
    for name, text in {"Ann": "33X", "Bob": "444", "Cy": "X"}.items():
        journal.import_text(scores(text), name)
    bob, ann, cy = journal.stats()
    assert (bob.name, ann.games, ann.wins, ann.mean, ann.average) == ("Bob", 3, 2, 3, 13 / 3)
    assert ann.histogram == {1: 0, 2: 0, 3: 2, 4: 0, 5: 0, 6: 0}
    assert (cy.mean, cy.solver) == (None, None)
    assert journal.stats("ann") == [ann]
    with pytest.raises(WordsieveError, match=r"Di\. Its players are Ann, Bob, Cy"):
        journal.stats("Di")


@pytest.mark.parametrize(
    ("days", "period", "first"),
    [(2, "day", "2021-09-27"), (30, "week", "2021-09-27"), (200, "month", "2021-09")],
)
def test_periods_suit_the_span(journal, days, period, first):
    journal.import_text(scores("3" * days))
    (me,) = journal.stats()
    assert (me.period, me.periods[0].name, sum(p.games for p in me.periods)) == (
        period,
        first,
        days,
    )


def test_openers_skill_luck_and_the_solver():
    def entry(player, puzzle, score, opener=None, **judgement):
        day = f"2021-06-2{puzzle}"
        return JournalEntry(player, puzzle, day, score, guesses=opener or (), **judgement)

    me, ann = league(
        [
            entry("me", 1, 3, ("crane",), skill=90, luck=20, solver=4),
            entry("me", 2, None, ("slate",), skill=50, luck=10, solver=3),
            entry("Ann", 2, 6),
            entry("me", 3, 4, ("slate",), skill=70, luck=90, solver=4),
            entry("Ann", 4, 6),
        ]
    )
    assert (me.skill, me.luck, [p.skill for p in me.periods]) == (70, 40, [90, 50, 70])
    assert [(o.name, o.games, o.mean) for o in me.openers] == [("slate", 2, 4), ("crane", 1, 3)]
    assert me.solver == Duel(3, 11 / 3, 14 / 3, ahead=1, level=1, behind=1)
    assert ann.solver == Duel(1, 3, 6, ahead=0, level=0, behind=1)


@pytest.mark.parametrize(
    ("which", "gone"),
    [([101], [101]), (["100-101", "#103"], [100, 101, 103]), (["2021-09-27"], [100])],
)
def test_removing(journal, which, gone):
    for name in ("me", "Ann"):
        journal.import_text(scores("3456"), name)
    assert [game.puzzle for game in journal.remove(*which)] == gone
    with pytest.raises(WordsieveError, match=r"no such game for me.*Ann"):
        journal.remove(*which)
    assert len(journal.remove("all", everyone=True)) == 8 - len(gone)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text[:-20],
        lambda text: text.replace('"version":1', '"version":2'),
        lambda text: text.replace('"score":3', '"score":"3"'),
        lambda text: text.replace('"score":3', '"score":2'),
        lambda text: text.replace('"puzzle":0', '"puzzle":-1'),
        lambda text: text.replace("crane", "\\u001b[2J"),
        lambda text: text.replace("2024-03-16", "16/3"),
        lambda text: text.replace('"games"', '"gamez"'),
    ],
)
def test_a_damaged_or_newer_journal_is_never_overwritten(journal, change):
    content = change(SAMPLE.read_text("utf-8")).encode()
    journal.path.write_bytes(content)
    for use in (journal.stats, lambda: journal.add("Wordle 5 4/6"), lambda: journal.remove("all")):
        with pytest.raises(FileError, match=r"journal\.json"):
            use()
    assert journal.path.read_bytes() == content


def python(script, *arguments):
    script = f"import os, sys; from wordsieve.coach.journal.store import Journal\n{script}"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_two_writers_lose_nothing(journal):
    script = "print(flush=True); sys.stdin.read()\n" + (
        "for n in range(30): Journal().import_text(f'Wordle {n} 3/6', sys.argv[1])"
    )
    with python(script, "Ann") as ann, python(script, "Bob") as bob:
        ann.stdout.readline(), bob.stdout.readline()
        ann.stdin.close(), bob.stdin.close()
    assert [player.games for player in journal.stats()] == [30, 30]


def test_a_writer_killed_in_the_middle_leaves_the_journal_whole_and_unlocked(sample):
    script = "os.fsync = lambda _: (print(flush=True), sys.stdin.read()); Journal().remove('all')"
    with python(script) as writer:
        assert writer.stdout.readline() == "\n"
        writer.kill()
    assert sample.path.read_bytes() == SAMPLE.read_bytes()
    sample.add("Wordle 5 4/6")
    assert len(sample.games()) == 5


def test_stats_never_loads_numba(sample):
    script = (
        "import atexit; atexit.register(lambda: print({'numba'} & set(sys.modules)))\n"
        "from wordsieve.cli import main; main(['stats', '--json'])"
    )
    with python(script) as command:
        figures, heavy = command.communicate()[0].splitlines()
    assert (len(json.loads(figures)["players"]), heavy) == (3, "set()")


def test_the_commands(run, write, tmp_path):
    assert "empty" in run("stats").out
    chat = write("4/11/24, 09:05 - [b]Ann\x1b: Wordle 1,000 4/6\n4/11/24, 09:06 - Bob: hi")
    assert run("journal import", chat).out.splitlines() == [
        "Added 1 game; 0 already known, 0 skipped.",
        "[b]Ann 1",
    ]
    assert "won in 3" in run("journal add crane moist fight --date 1000").out
    assert "--replace" in run("journal add Wordle 1,000 X/6").err
    assert run("journal add - --json", stdin="Wordle 1,001 X/6*").json["saved"]["result"] == "X*"
    assert run("journal add 🟩🟩🟩🟩🟩 --date 999 --player Cy --json").json["saved"]["id"] == "999"
    shown = run("stats").out
    assert all(part in shown for part in ("[b]Ann", "me: 2 games, 50% won", "crane", "solver"))
    assert (
        "1000  2024-03-15  me  3   crane moist fight  skill" in run("journal list --player me").out
    )
    assert run("journal list --last 1 --json").json["games"][0]["puzzle"] == 1001
    assert run("journal export --json", tmp_path / "all.csv").json["games"] == 4
    before = run("stats --json").json
    assert run("journal remove 999-1001 --everyone --json").json == {"removed": 4}
    assert run("journal import --json", tmp_path / "all.csv").json["added"] == 4
    assert run("stats --json").json == before == service.handle("stats", {})


def test_nothing_is_saved_that_could_not_be_read_back(run, journal):
    assert "as its puzzle" in run("journal add 🟩🟩🟩🟩🟩 --date 9999-01-01").err
    assert journal.games() == []


def test_every_route_of_the_journal_is_private():
    routes = [r for r in all_routes().values() if r.handler.__module__.endswith(".journal")]
    assert [route.private for route in routes] == [True] * 6


def test_the_routes(journal):
    game = {"words": "classic", "guesses": ["crane:BBBBB"] * 6, "today": "2024-01-02"}
    assert service.handle("journal-add", game)["saved"]["date"] == "2024-01-02"
    service.handle("journal-add", {"share": "Wordle 7 3/6"})
    assert service.handle("journal-add", {"share": "Wordle 7 4/6"})["saved"] is None
    assert service.handle("journal-list", {"last": 1})["total"] == 2
    text = service.handle("journal-export", {"format": "csv"})["text"]
    assert service.handle("journal-remove", {"games": ["all"]}) == {"removed": 2}
    assert service.handle("journal-import", {"text": text})["added"] == 2
    with pytest.raises(FileError, match="base64"):
        service.handle("journal-import", {"files": [{"name": "a", "base64": "é"}]})

"""The league's table, its spans, and one name for each person."""

import datetime
from fractions import Fraction
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError, Journal, JournalEntry, WordsieveError
from wordsieve.journal.days import read_span
from wordsieve.journal.entries import day_of
from wordsieve.journal.ledger import Ledger
from wordsieve.journal.records import as_json
from wordsieve.web import api
from wordsieve.words.nyt import puzzles

TODAY = 1510  # Thursday 7 August 2025


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(TODAY))


def journal_of(**scores):
    """Each player's scores up to today's, with a dot for a day that was missed."""
    journal = Journal()
    for name, text in scores.items():
        games = enumerate(text, TODAY + 1 - len(text))
        journal.import_text("\n".join(f"Wordle {n} {s}/6" for n, s in games if s != "."), name)
    return journal


GAMES = st.dictionaries(
    st.tuples(st.sampled_from(["Ann", "Bob", "Cy", "me"]), st.integers(TODAY - 12, TODAY + 1)),
    st.tuples(st.sampled_from([2, 3, 3, 4, 4, None]), st.sampled_from(["day"] * 6 + ["late", ""])),
    min_size=12,
    max_size=50,
)


def recount(games, least, missed):
    """The averages and ranks of {player: {puzzle: guesses}}, the long way."""
    days = {puzzle for own in games.values() for puzzle in own}
    most = max(map(len, games.values()))
    least = least or next(n for n in range(min(2, most), 21) if 3 * n >= most or n == 20)
    averages = {
        name: mean(Fraction(own.get(day, missed)) for day in (days if missed else own))
        for name, own in games.items()
    }
    ranked = [averages[name] for name, own in games.items() if len(own) >= least]
    ranks = {
        name: 1 + sum(other < averages[name] for other in ranked) if len(own) >= least else None
        for name, own in games.items()
    }
    return averages, ranks


@given(
    GAMES,
    st.integers(TODAY - 14, TODAY - 7),
    st.integers(TODAY - 6, TODAY + 2),
    st.none() | st.integers(1, 6),
    st.none() | st.integers(6, 8),
)
def test_the_figures_agree_with_a_plain_recount(tmp_path, played, since, until, least, missed):
    entries = [
        JournalEntry(name, 1, None, datetime.date(2021, 7, 1)) for name in ("Ann", "Bob")
    ] + [
        JournalEntry(name, score, puzzle, archive=kind == "late")
        if kind
        else JournalEntry(name, score, None, puzzles.date_of(puzzle))
        for (name, puzzle), (score, kind) in played.items()
    ]
    journal = Journal(tmp_path / "journal.json")
    journal.path.write_text(as_json(Ledger(entries)))
    options = {"since": since, "until": until, "min_games": least, "missed": missed}
    league, games = journal.league(**options), {}
    for (name, puzzle), (score, kind) in played.items():
        if kind and since <= puzzle <= until:
            games.setdefault(name, {})[puzzle] = score or 7
    assert {player.name for player in league.players} == set(games)
    if len(games) < 2:
        return

    averages, ranks = recount(games, least, missed)
    order = [(player.rank or 99, player.average) for player in league.players]
    assert order == sorted(order)
    for player in league.players:
        own, others = games[player.name], [games[name] for name in games if name != player.name]
        theirs = {n: [other[n] for other in others if n in other] for n in range(since, until + 1)}
        gaps = [own[n] - mean(theirs[n]) for n in own if theirs[n]]
        won = {n for n in own if own[n] < 7 and played[player.name, n][1] == "day"}
        last = max((n for n in own if played[player.name, n][1] == "day"), default=0)
        run = next(length for length in range(99) if last - length not in won)
        assert (player.games, player.rank) == (len(own), ranks[player.name])
        assert player.average == pytest.approx(float(averages[player.name]))
        assert player.missed == sum(n not in own and bool(theirs[n]) for n in theirs)
        assert player.vs_par == (pytest.approx(mean(gaps)) if gaps else None)
        assert player.streak == run
        assert player.current_streak == (run if last >= min(TODAY - 1, until) else 0)

    for month in league.months:
        part = {
            k: {n: s for n, s in v.items() if month.month in day_of(n)} for k, v in games.items()
        }
        part = {name: own for name, own in part.items() if own}
        reached = least and any(len(own) >= least for own in part.values())
        _, ranks = recount(part, least if reached else None, missed)
        assert set(month.winners) == {name for name in part if ranks[name] == 1}
    months = [month for own in games.values() for month in {day_of(n)[:7] for n in own}]
    assert [m.month for m in league.months] == sorted({m for m in months if months.count(m) > 1})

    one, other = list(games)[:2]
    pairs = [(games[one][n], games[other][n]) for n in games[one] if n in games[other]]
    wins = {one: sum(a < b for a, b in pairs), other: sum(a > b for a, b in pairs)}
    ties = sum(a == b for a, b in pairs)
    assert journal.league(one, other, **options).head_to_head == (len(pairs), wins, ties)


def test_one_lucky_game_is_listed_but_not_ranked(run):
    journal_of(Ann="343434343", Bob="444444444", Lucky="2")
    players = run("stats --json").json["players"]
    assert [(p["name"], p["rank"]) for p in players] == [("Ann", 1), ("Bob", 2), ("Lucky", None)]
    assert "at least 3 games" in run("stats").out
    assert run("stats --min-games 1 --json").json["players"][0]["name"] == "Lucky"


def test_a_newcomer_to_a_long_league_is_ranked_after_twenty_games():
    assert [p.rank for p in journal_of(Ann="4" * 300, Bob="3" * 20).stats()] == [1, 2]


@pytest.mark.parametrize(
    ("name", "title", "first", "last"),
    [
        ("week", "4 Aug to 10 Aug 2025", "2025-08-04", "2025-08-10"),
        ("Last week", "28 Jul to 3 Aug 2025", "2025-07-28", "2025-08-03"),
        ("this-month", "August 2025", "2025-08-01", "2025-08-31"),
        ("last-month", "July 2025", "2025-07-01", "2025-07-31"),
        ("year", "2025", "2025-01-01", "2025-12-31"),
        ("last-year", "2024", "2024-01-01", "2024-12-31"),
        ("2024-02", "February 2024", "2024-02-01", "2024-02-29"),
        ("2021", "2021", "2021-01-01", "2021-12-31"),
        ("all", "all time", "None", "None"),
    ],
)
def test_spans(name, title, first, last):
    span = read_span(name, None, None, puzzles.today())
    assert (str(span), *map(str, span)) == (title, first, last)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--span fortnight", "no span"),
        ("--since 1505 --until 1500", "backwards"),
        ("--since soon", "neither a date"),
        ("--missed 0", "1 to 100"),
        ("--player Ann --player ann", "two different"),
        ("--player Ann --player Zed", "no game for Zed"),
    ],
)
def test_bad_options_name_their_cause(run, line, cause):
    journal_of(Ann="3")
    assert cause in run(f"stats {line}").err


def test_the_widest_span_and_an_empty_one(run):
    journal_of(Ann="3", Bob="4")
    assert "Ann" in run("stats --since 0001-01-01 --until 9999-12-31").out
    assert run("stats --span last-year").out == "There is no game to show for 2024.\n"


def test_the_text_for_a_chat(run):
    journal = journal_of(Ann="33334444444", Bob="4444333X333", **{"Aunt Wilhelmina Jones": "2"})
    text = run("stats --format text --missed 7").out
    assert text.splitlines() == [
        *("Wordle league", "All time", ""),
        *("1. Ann 3.64 (11 games)", "2. Bob 3.73 (11 games)", "– Aunt Wilhelmi… 6.55 (1 game)", ""),
        *("Months won:", "Jul 2025: Ann", "Aug so far: Bob", ""),
        *("Average guesses, X = 7", "A missed day = 7", "A rank takes 4 games"),
    ]
    assert api.handle("stats", {"missed": 7})["text"] == text.strip()
    with pytest.raises(WordsieveError, match="no Wordle game"):
        journal.import_text(text)


def test_the_head_to_head(run):
    journal_of(Ann="3X44.", Bob="4454X", Cy="22222")
    found = run("stats --player ann --player Bob --json").json
    assert found["head_to_head"] == {"games": 4, "wins": {"Ann": 2, "Bob": 1}, "ties": 1}
    assert found == api.handle("stats", {"player": "Ann", "rival": "Bob"})
    assert "Ann 2, Bob 1, tied 1, in 4 puzzles" in run("stats --player Ann --player Bob").out


def test_a_streak_ends_once_a_day_has_passed_unplayed(run):
    journal_of(Ann="333.", Bob="333..")
    assert [(p.streak, p.current_streak) for p in Journal().stats()] == [(3, 3), (3, 0)]
    assert "Streak ended, best 3" in run("stats --player Bob").out
    tomorrow = str(puzzles.today() + datetime.timedelta(days=1))
    assert api.handle("stats", {"today": tomorrow})["players"][0]["current_streak"] == 0


def test_a_joke_that_an_earlier_release_stored_is_kept_but_not_counted(run):
    journal = journal_of(Ann="333")
    journal.import_text("player,puzzle,score,solver\nAnn,12345,1,")
    found = run("stats --until 20000 --json").json
    assert [(p["games"], p["streak"], p["period"]) for p in found["players"]] == [(3, 3, "day")]
    assert "Wordle 12,345" in found["notices"][0]
    assert len(journal.games()) == 4


def test_practice_is_in_ones_own_figures_alone(run):
    journal = journal_of(me="55", Ann="44")
    journal.add("🟩🟩🟩🟩🟩", practice=True)
    assert [(p.name, p.games, p.average) for p in journal.stats()] == [("Ann", 2, 4), ("me", 2, 5)]
    (me,) = journal.stats("me")
    assert (me.games, me.practice, me.rank, me.current_streak) == (3, 1, 2, 2)
    assert "with 1 practice game" in run("stats").out


def names(journal):
    return {player.name: player.games for player in journal.stats()}


CHAT = "".join(f"1/8/25, 09:05 - Sarah: Wordle {n} 3/6\n" for n in range(TODAY - 3, TODAY + 1))


def test_a_merge_is_followed_by_later_saves_and_imports(run):
    journal = journal_of(me="333")
    assert "journal rename me NAME" in run("journal import -", stdin=CHAT).err
    assert run("journal rename ME sarah --json").json["renamed"] == 3
    assert journal.add("Wordle 5 4/6").player == "Sarah"
    journal.rename("Sarah", "Sal")
    assert journal.import_text(CHAT.replace(str(TODAY), "6")).players == {"Sal": 1}
    assert (names(journal), run("stats --json").json["own"]) == ({"Sal": 6}, "Sal")
    journal.rename("Sal", "Sarah")
    assert journal.rename("sarah", "SARAH").player == "SARAH"
    assert journal.import_text(CHAT).already_known == 4
    assert names(journal) == {"SARAH": 6}


def test_the_variable_names_the_player_of_one_command(run, monkeypatch):
    journal = journal_of(me="333", Dad="44")
    before = journal.games()
    with monkeypatch.context() as patch:
        patch.setenv("WORDSIEVE_PLAYER", "dad")
        run("journal add", "Wordle 903 5/6")
    assert journal.games() == [JournalEntry("Dad", 5, 903), *before]
    assert journal.add("Wordle 904 5/6").player == "me"


def test_whoever_always_sets_the_variable_finds_their_games(run, monkeypatch):
    journal = journal_of(me="333", Ann="4")
    monkeypatch.setenv("WORDSIEVE_PLAYER", "sARAH")
    assert "rename me to sARAH" in run("stats").err
    journal.import_text(CHAT)
    assert journal.league().own == journal.add("Wordle 5 4/6").player == "Sarah"
    assert "Sarah: 5 games" in run("stats").out
    assert journal.remove(5)[0].player == "Sarah"


def test_your_name_may_be_given_and_corrected_before_your_first_game():
    journal = Journal()
    journal.rename("me", "Sara")
    journal.import_text(CHAT)
    journal.rename("Sara", "Sarah")
    assert (journal.league().own, journal.add("Wordle 5 4/6").player) == ("Sarah", "Sarah")


def test_a_clash_is_reported_and_loses_nothing(run):
    journal = journal_of(Tom="345", Thomas="3X.")
    said = run("journal rename Tom Thomas")
    assert "in 2 games" in said.out
    assert "Wordle 1,509" in said.err
    assert [(g.player, g.result) for g in journal.games() if g.puzzle == TODAY - 1] == [
        ("Thomas", "X"),
        ("Tom", "4"),
    ]
    assert journal.import_text(f"1/8/25, 09:05 - Tom: Wordle {TODAY - 1} 4/6").already_known == 1
    assert run("stats").err == said.err
    journal.remove(TODAY - 1, player="Thomas")
    assert journal.rename("Tom", "Thomas").renamed == 1
    assert [game.result for game in journal.games()] == ["3", "4", "5"]


def test_saying_again_who_you_are_moves_nobodys_games():
    journal = journal_of(Ann="3", Bob="4")
    journal.rename("me", "Bob")
    journal.rename("me", "Ann")
    assert (names(journal), journal.league().own) == ({"Ann": 1, "Bob": 1}, "Ann")
    assert journal.rename("me", "me").player == journal.league().own == "me"
    journal.rename("me", "Ann")
    journal.remove("all", everyone=True)
    assert journal.league().own == "me"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("Zed", "Ann", "no game"), ("Ann", " ", "blank"), ("ann", "Ann", "already")],
)
def test_what_cannot_be_renamed(old, new, cause):
    with pytest.raises(WordsieveError, match=cause):
        journal_of(Ann="3").rename(old, new)


@pytest.fixture(params=["friend.json", "friend.csv"])
def friends_export(request, tmp_path):
    theirs = Journal(tmp_path / "theirs.json")
    theirs.add("Wordle 5 4/6")
    theirs.add("Wordle 5 2/6", "Tommy")
    theirs.rename("Tommy", "Tom")
    theirs.export(tmp_path / request.param)
    return tmp_path / request.param


def test_a_friends_export_does_not_become_yours(friends_export):
    journal = journal_of(me="3")
    with pytest.raises(FileError, match="--player NAME"):
        journal.import_file(friends_export)
    journal.import_file(friends_export, player="Ann")
    assert names(journal) == {"me": 1, "Tom": 1, "Ann": 1}
    assert journal.add("Wordle 6 4/6", "Tommy").player == "Tommy"


def export_of(text, name="me"):
    """An export whose owner has some scores from puzzle 901 on. A dot is a day with none."""
    games = [JournalEntry(name, int(s), n) for n, s in enumerate(text, 901) if s != "."]
    return as_json(Ledger(games, name))


@pytest.mark.parametrize("name", ["me", "Sarah"])
@pytest.mark.parametrize(
    ("stored", "exported", "added"),
    [
        (".453424", "3453424", 1),
        ("2345342", ".34534.", 0),
        ("34", "34", 0),
        ("34", "345", None),
        ("3453424", "34534255", None),
        ("345", "3453424", None),
        ("3453424", ".......4", None),
    ],
)
def test_an_export_is_yours_only_if_its_games_show_it(name, stored, exported, added):
    journal = Journal()
    journal.import_text(export_of(stored, name))
    if added is None:
        with pytest.raises(FileError, match="do not show whose"):
            journal.import_text(export_of(exported, name))
    else:
        imported = journal.import_text(export_of(exported, name))
        assert (imported.added, set(names(journal))) == (added, {name})
        # With nothing added, the undo that it offers would take back an earlier change.
        assert [f"match those of the player {name}" in n for n in imported.notices] == [
            True
        ] * added


def test_a_friends_next_export_follows_their_games():
    journal = journal_of(me="3")
    journal.import_text(export_of("345"), "Ann")
    assert journal.import_text(export_of("3452")).players == {"Ann": 1}


@pytest.mark.parametrize("everyone", [False, True])
@pytest.mark.parametrize("name", ["me", "Mum"])
def test_an_emptied_journal_hands_over_no_game(tmp_path, name, everyone):
    mum, dad = Journal(), Journal(tmp_path / "dad.json")
    for journal in (mum, dad):
        journal.import_text(export_of("3453", name))
    dad.remove("all", everyone=everyone)
    dad.add("Wordle 905 2/6")
    dad.export(file := tmp_path / "export.json")
    with pytest.raises(FileError, match="do not show whose"):
        mum.import_file(file)
    assert mum.import_file(file, player="Dad").players == {"Dad": 1}


def test_an_exported_table_may_lose_its_first_row_and_gain_a_typed_one(tmp_path):
    Journal().import_text(export_of("345", "Sarah"))
    Journal().export(file := tmp_path / "games.csv")
    header, _, *rows = file.read_text("utf-8").splitlines()
    other = Journal(tmp_path / "other.json")
    other.import_text("\n".join([header, *rows, "sarah,,2023-12-10,2"]))
    assert [(g.player, g.puzzle) for g in other.games()] == [("Sarah", n) for n in (902, 903, 904)]
    assert other.league().own == "Sarah"


def test_correcting_your_name_gives_the_command_that_moves_your_games(run):
    journal = journal_of(me="33")
    assert "move them" not in journal.rename("me", "Sarha").message
    run(journal.rename("me", "Sarah").message.partition("wordsieve ")[2])
    assert names(journal) == {"Sarah": 2}


def test_an_export_is_the_named_players_even_in_an_empty_journal(friends_export):
    assert Journal().import_file(friends_export, player="Ann").players == {"Ann": 1, "Tom": 1}
    assert Journal().add("Wordle 6 4/6", "Tommy").player == "Tommy"


def test_an_export_that_you_call_yours_brings_its_renames(friends_export):
    journal = journal_of(me="3", Tom="3")
    journal.rename("me", "Sarah")
    journal.rename("Tom", "Thomas")
    assert journal.import_file(friends_export, player="me").players == {"Sarah": 1, "Thomas": 1}
    assert journal.add("Wordle 6 4/6", "Tommy").player == "Thomas"


@pytest.mark.parametrize("name", ["journal-1.json", "journal-1.csv"])
def test_an_export_of_an_earlier_release_is_known_to_its_own_journal_alone(name):
    journal, export = journal_of(me="3"), Path(__file__).parent.parent / "fixtures" / name
    with pytest.raises(FileError, match="do not show whose"):
        journal.import_file(export)
    journal.path.write_bytes(export.with_suffix(".json").read_bytes())
    assert journal.import_file(export).already_known == 4


@pytest.mark.parametrize("name", ["games.json", "games.csv"])
def test_an_export_gives_back_the_journal_as_it_was(tmp_path, name):
    journal = journal_of(me="22", Dad="6", Tom="3", Bob="44", Ann="5.")
    journal.rename("me", "Sarah")
    journal.rename("Dad", "Tom")
    before = journal.games(), journal.league()
    journal.export(tmp_path / name)
    journal.rename("Bob", "Ann")
    journal.remove("all", everyone=True)
    for empty in (journal, Journal(tmp_path / "other.json")):
        empty.import_file(tmp_path / name)
        assert (empty.games(), empty.league()) == before
        assert empty.import_file(tmp_path / name).already_known == 7

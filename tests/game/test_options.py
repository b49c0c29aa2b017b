import datetime

from wordsieve import Game, load_lexicon
from wordsieve.game.hosts import secret_word
from wordsieve.game.options import GameOptions


def test_games_with_the_same_words_and_rules_are_equal():
    assert Game() == Game()
    assert len({Game().play("salet:BYBBY"), Game().play("salet:BYBBY")}) == 1
    assert Game({"crane": 2, "slate": 1}) == Game({"crane": 2, "slate": 1})
    others = [Game({"crane": 1, "slate": 2}), Game({"crane": 2, "slate": 1}, hard=True), Game()]
    assert Game({"crane": 2, "slate": 1}) not in others
    assert load_lexicon(date=1700) != load_lexicon(date=1701)


def test_a_file_with_a_word_set_s_name_is_just_a_file(write, run):
    for name in ("nyt", "classic"):
        path = write("zloty\nqophs\n", name)
        assert {secret_word(load_lexicon(path), seed) for seed in range(20)} == {"zloty", "qophs"}
        assert "--words nyt" not in run("suggest crane:GGGGB --words", path).err


def test_the_player_s_own_date_stands_for_today_and_is_no_date_for_other_words():
    assert GameOptions(today="2026-03-04").lexicon().date == datetime.date(2026, 3, 4)
    assert GameOptions(today="2026-03-04", date=5).lexicon().date == datetime.date(2021, 6, 24)
    assert GameOptions(today="2026-03-04", words="classic").lexicon().date is None

import re
import shutil
import subprocess
import unicodedata

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import Game, IllegalGuessError, Row, RowError, load_lexicon, score
from wordsieve.game.matching import matches
from wordsieve.rules.spelling import Spelling, letters
from wordsieve.rules.tiles import from_code


@pytest.mark.parametrize(
    ("guess", "answer", "tiles"),
    [
        ("geese", "those", "BBBGG"),
        ("error", "elder", "GBBBG"),
        ("speed", "erase", "YBYYB"),
        ("speed", "abide", "BBYBY"),
        ("SPEED", "abide", "BBYBY"),
        ("señor", "tenor", "BGBGG"),
        ("kafig", unicodedata.normalize("NFD", "käfig"), "GBGGG"),
        ("große", "grobe", "GGGBG"),
        ("σοφος", "λογος", "BGBGG"),
        ("σκαλα", "λογος", "YBBYB"),
        ("מלאך", "שלום", "YGBB"),
        ("முகம்", "மகம்", "BGG"),
    ],
)
def test_scoring(guess, answer, tiles):
    assert score(guess, answer) == tiles


def test_words_of_different_lengths_cannot_be_scored():
    with pytest.raises(RowError, match="differ in length"):
        score("salet", "sale")


def test_codes_round_trip():
    assert all(naive.to_code(from_code(code, 6)) == code for code in range(3**6))


def test_a_grey_copy_keeps_the_answer(classic):
    assert "dolly" in classic.play("lolly:BGGGG").candidates


def test_hard_mode_counts_copies():
    with pytest.raises(IllegalGuessError, match="two c's"):
        Game(hard=True).play("cecum:GBYBB").play("candy:BBBBB")


def test_strict_mode_is_stronger_than_hard():
    hard, strict = (Game(**{mode: True}).play("tarse:BGBBY") for mode in ("hard", "strict"))
    assert "pagle" in hard.legal_guesses
    assert "pagle" not in strict.legal_guesses
    assert "camel" in strict.legal_guesses
    with pytest.raises(IllegalGuessError, match="cannot have e in position 5"):
        strict.play("pagle:BBBBB")


def test_a_game_is_a_value(classic):
    later = classic.play("salet", "BYBBY")
    assert (classic.rows, later.rows) == ((), (Row("salet", "BYBBY"),))
    assert later == classic.play("SALET=01001") != classic
    assert later.undo() == classic
    assert len({later, classic.play("salet:bybby")}) == 1
    with pytest.raises(AttributeError):
        later.rows = ()


def test_nothing_follows_a_win(classic):
    with pytest.raises(IllegalGuessError, match="ended"):
        classic.play("train:GGGGG").play("salet:BBBBB")


@pytest.mark.parametrize(
    ("typed", "spelling", "word"),
    [
        ("SINIR", Spelling("tr"), "sınır"),
        ("İZMİR", Spelling("tr"), "izmir"),
        ("GROẞE", Spelling("de"), "große"),
        ("Árbol", Spelling("es"), "árbol"),
        ("Árbol", Spelling("es", fold_accents=True), "arbol"),
        ("SEÑOR", Spelling("es", fold_accents=True), "señor"),
        ("λόγος", Spelling(fold_accents=True), "λογος"),
        ("முகம்", Spelling(fold_accents=True), "முகம்"),
    ],
)
def test_spelling(typed, spelling, word):
    assert spelling.normal(typed) == word


def test_tiles_are_letters_not_code_points():
    assert len(letters("மு")) == 1
    assert "".join(map(Spelling().capital, "große")) == "GROßE"


def test_folded_accents_fold_in_hard_mode_too():
    words = ["árbol", "atrás", "abril"]
    folded = Game(load_lexicon(words, fold_accents=True), hard=True).play("árbol:GYYBG")
    assert folded.candidates == ("abril",)
    assert folded.play("ábril:GGGGG").solved
    with pytest.raises(IllegalGuessError, match="needs á"):
        Game(words, hard=True).play("árbol:GBBBB").play("abril:BBBBB")


ALPHABETS = ["acde", "acdefhij", "añßı", "σςοα", ["ம", "மு", "க", "கா", "ம்"]]


@st.composite
def words_and_rows(draw):
    length, alphabet = draw(st.integers(3, 10)), draw(st.sampled_from(ALPHABETS))
    word = st.lists(st.sampled_from(alphabet), min_size=length, max_size=length).map("".join)
    lexicon = load_lexicon(draw(st.lists(word, min_size=20, max_size=60)))
    answer, guesses = draw(st.sampled_from(lexicon.answers)), draw(st.lists(word, max_size=3))
    honest = [Row(guess, score(guess, answer)) for guess in guesses]
    return lexicon, answer, [row for row in honest if not row.won]


@given(words_and_rows(), st.data())
def test_filter_and_regex_keep_exactly_the_words_that_would_give_the_rows(case, data):
    lexicon, answer, rows = case
    game = Game(lexicon)
    for row in rows:
        game = game.play(*row)
    assert answer in game.candidates
    if rows and data.draw(st.booleans()):  # any tiles at all, possible or not
        tiles = data.draw(st.text("GYB", min_size=lexicon.length, max_size=lexicon.length))
        game = game.undo().play(rows[-1].guess, tiles)
    fitting = [w for w in lexicon.answers if all(score(g, w) == tiles for g, tiles in game.rows)]
    found = matches(game)
    assert list(game.candidates) == list(found.words) == fitting
    assert [word for word in lexicon.answers if re.search(found.regex, word)] == fitting


@given(naive.small_games(), st.data())
def test_legal_guesses_follow_the_mode(game, data):
    answer = data.draw(st.sampled_from(game.candidates))
    while not game.solved and len(game.rows) < 3:
        guess = data.draw(st.sampled_from(game.legal_guesses))
        game = game.play(guess, score(guess, answer))
        for word in game.lexicon.guesses:
            legal = naive.is_legal(word, game.rows, game.mode)
            assert (
                legal == (word in game.legal_guesses) != bool(game.mode.objections(word, game.rows))
            )


def test_grep_accepts_the_regex(classic):
    if not shutil.which("grep") or subprocess.run(["grep", "-P", "a"], input=b"a").returncode:
        pytest.skip("this grep has no -P")
    found = matches(classic.play("geese:BYYBB"))
    words = "\n".join(classic.candidates)
    kept = subprocess.run(["grep", "-P", found.regex], input=words, text=True, capture_output=True)
    assert tuple(kept.stdout.split()) == found.words != ()

"""Trees in the leaderboard's form, and trees that are not for the words that they seem to be."""

import contextlib
import json

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsieve import FileError, Game, WordsieveError, load_tree, save_tree, verify
from wordsieve.proofs.book import book_file
from wordsieve.proofs.tree_files import parse_tree, to_json

WORDS = ["batch", "catch", "hatch", "match", "chomp"]
GAMES = "chomp,batch\nchomp,catch\nchomp\nchomp,batch,hatch\nchomp,match\n"


@pytest.mark.parametrize(
    "content",
    [
        GAMES,
        GAMES.upper().replace("\n", "\r\n"),
        GAMES.replace(",", " "),
        GAMES + ",,\n,,\n",
        "Final score\n" + GAMES,
        ";;\n" * 5 + "guess 1;guess 2;guess 3\n" + GAMES.replace(",", ";") + '"";"";""\n',
        "Results\nguess 1,guess 2,guess 3\n" + GAMES.replace("\n", ",,\n"),
    ],
)
def test_the_leaderboard_s_form(write, tmp_path, content):
    tree = load_tree(write(content), Game(WORDS))
    assert (verify(tree).valid, verify(tree).total) == (True, 10)
    save_tree(tree, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == GAMES


@pytest.mark.parametrize(("name", "total"), [("classic", 7920), ("wordlebot", 11_219)])
def test_a_text_tree_finds_its_own_word_set(run, tmp_path, name, total):
    save_tree(load_tree(book_file(name, "normal")), tmp_path / "tree.csv")
    verdict = run("verify --json", tmp_path / "tree.csv").json
    assert (verdict["valid"], verdict["total"]) == (True, total)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GAMES + "chomp,hatch,batch\n", "line 6 plays 'hatch' where an earlier line"),
        (GAMES + "chomp,lat\n", "line 6 should list the guesses of one game"),
        (GAMES + "chomp,latch,latch\n", "line 6 should list"),
        ("chomp,,batch\nchomp,hatch,batch\n", "line 1 should list.*no gap"),
        ("batch,chomp\ncatch,chomp\nchomp\n", "line 2 plays 'catch' where an earlier line"),
        ("# nothing\n", "no line lists"),
    ],
)
def test_lines_that_make_no_tree(write, content, message):
    with pytest.raises(FileError, match=message):
        load_tree(write(content))


@pytest.mark.parametrize("content", [GAMES, "planet GGGGGG1\n       GGGGGB1 planes GGGGGG2\n"])
def test_a_tree_for_other_lists_gets_one_message(run, write, content):
    ran = run("verify --json", write(content))
    (problem,) = ran.json["problems"]
    assert ran.code == 1
    assert "other lists" in problem
    assert "--words" in problem


def test_a_tree_cannot_borrow_a_word_set_s_name(run, write):
    document = json.loads(to_json(load_tree(write(GAMES), Game(WORDS)))) | {"words": "classic"}
    assert "Valid for its own list of 5 answers" in run("verify", write(json.dumps(document))).out


PIECES = st.sampled_from([*'\n\n,, #"', "salet", "crane", "cran", "BYBBY1", "GGGGG2", "1+1=2"])


@st.composite
def edited_games(draw):
    """Some of a tree's lines, with a stretch of them replaced."""
    text = "".join(draw(st.lists(st.sampled_from(GAMES.splitlines(keepends=True)), min_size=1)))
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(PIECES | st.just("")) + text[start + draw(st.integers(0, 6)) :]


@settings(max_examples=200)
@given(st.lists(PIECES, max_size=20).map("".join) | edited_games())
def test_any_text_gives_a_true_verdict_or_our_error(text):
    with contextlib.suppress(WordsieveError):
        tree = parse_tree(text, "text", Game(WORDS))
        naive.check_verdict(tree, verify(tree))

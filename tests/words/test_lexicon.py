"""A lexicon never holds two words that no guess tells apart."""

import json

import pytest

from wordsieve import Game, load_tree, optimize, verify
from wordsieve.proofs.tree_files import to_json
from wordsieve.words.lexicon import Lexicon, fingerprint_of

SPELLINGS = ["חרף", "חפר", "חרפ"]


def test_two_spellings_are_one_word_with_both_weights():
    lexicon = Lexicon("own", SPELLINGS, ["עוף", "עופ", "חרפ"], weights=[5, 2, 3])
    assert lexicon.guesses == ("חרף", "חפר", "עוף")
    assert lexicon.weights == pytest.approx([0.8, 0.2])
    assert Lexicon("own", SPELLINGS).uniform


def test_a_changed_lexicon_has_its_own_tables_and_leaves_the_first_alone():
    def tables(lexicon):
        arrays = lexicon.codes, lexicon.weights, lexicon.having("a"), lexicon.familiar
        return lexicon.fingerprint, lexicon.index("moist"), [array.tolist() for array in arrays]

    first = Lexicon("own", ["crane", "slate", "moist"], weights=[1, 2, 2])
    before = tables(first)
    changed = first.without("crane").with_guesses(["fuzzy"], ["A notice."])
    assert tables(changed) == tables(Lexicon("own", ["slate", "moist"], ["fuzzy"]))
    assert (changed.banned, changed.notices, changed.uniform) == (("crane",), ("A notice.",), True)
    assert (tables(first), first.banned, first.notices) == (before, (), ())


def test_a_language_s_list_has_each_word_once(run):
    pytest.importorskip("wordfreq")
    assert run("filter --language he --length 3 חפר:GYY --json").json["words"] == ["חרף"]
    assert run("optimize --language he --length 3 חפר:GYY --json").json["total"] == 1
    boards = run("suggest --language he --length 3 --boards 2 חפר:GYY/BBB --json")
    assert (boards.json["suggestions"][0]["word"], "Infinity" in boards.out) == ("חרף", False)


def test_a_stored_tree_that_lists_both_spellings_opens(write):
    document = json.loads(to_json(optimize(Game(SPELLINGS)).tree))
    document |= {"answers": SPELLINGS, "fingerprint": fingerprint_of(SPELLINGS, SPELLINGS)}
    assert verify(load_tree(write(json.dumps(document)))).total == 3

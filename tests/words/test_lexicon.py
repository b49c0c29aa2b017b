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


def test_a_language_s_list_has_each_word_once(run):
    pytest.importorskip("wordfreq")
    assert run("filter --language he --length 3 חפר:GYY --json").json["words"] == ["חרף"]
    assert run("optimize --language he --length 3 חפר:GYY --json").json["total"] == 1


def test_a_stored_tree_that_lists_both_spellings_opens(write):
    document = json.loads(to_json(optimize(Game(SPELLINGS)).tree))
    document |= {"answers": SPELLINGS, "fingerprint": fingerprint_of(SPELLINGS, SPELLINGS)}
    assert verify(load_tree(write(json.dumps(document)))).total == 3

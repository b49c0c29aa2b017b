"""The ledger of the proof with every word as an answer, against the live search and the docs."""

import json
import random
import shutil
from pathlib import Path

import pytest

from wordsieve import Game, optimize, suggest, why
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver
from wordsieve.proofs.book import book_guess
from wordsieve.proofs.search.positions import SearchRoot
from wordsieve.strategies import plans

ROOT = Path(__file__).parents[2]
LEDGER = ROOT / "ledgers" / "classic-all.json"


@pytest.fixture(scope="module")
def ledger():
    return json.loads(LEDGER.read_bytes())


def test_no_opener_in_the_ledger_beats_the_shipped_tree(ledger):
    game = Game("classic-all")
    opener, total = book_guess(game)
    findings = ledger["findings"]["6"]
    assert ledger["search"]["words"] == game.lexicon.fingerprint
    assert findings[opener][:2] == [total, True]
    assert findings.keys() <= {*game.legal_guesses}
    assert min(cost for cost, _, _ in findings.values()) == total


def test_the_opening_advice_is_exact_with_no_search(monkeypatch):
    monkeypatch.setattr(plans, "leaders", lambda *_: pytest.fail("It searched."))
    first = suggest(Game("classic-all")).suggestions[0]
    assert (first.word, first.exact) == ("tarns", True)


def test_why_says_when_advice_passes_over_the_tree_s_word_as_offensive():
    game = Game("classic-all").play("tarns:YGBYB")
    word, _ = book_guess(game)
    assert suggest(game, "optimal").suggestions[0].word == word
    assert suggest(game).suggestions[0].word != word
    assert "may offend" in why(game, word).reason


@pytest.mark.long
def test_it_resumes_to_the_result_that_the_docs_state(tmp_path):
    copy = shutil.copy(LEDGER, tmp_path)
    optimum = optimize(Game("classic-all"), checkpoint=copy, time_limit=0)
    assert (optimum.opener, optimum.total) == book_guess(Game("classic-all"))
    assert (optimum.proven, optimum.nodes) == (True, 0)
    for page in ("README.md", "docs/exact-search.md"):
        text = " ".join((ROOT / page).read_text(encoding="utf-8").split())
        assert "over all 12,972 openers" in text[text.index(f"{optimum.total:,}") :][:300]


@pytest.mark.long
def test_the_live_search_proves_a_sample_of_its_bounds_again(ledger):
    """The sample changes with the ledger. A new solver knows none of the kin that the run had."""
    bounds = {word: found[0] for word, found in ledger["findings"]["6"].items() if not found[1]}
    words = sorted(word for word, bound in bounds.items() if bound < IMPOSSIBLE)
    root = SearchRoot(Game("classic-all"))
    solver = Solver(root.tables, 200_000_000, pruned=True)
    for word in random.Random(ledger["checksum"]).sample(words, 4):
        assert solver.cost(root.numbers[word], bounds[word]) >= bounds[word]


@pytest.mark.long
def test_an_opener_is_no_harder_to_refute_after_one_that_shares_its_groups():
    root = SearchRoot(Game("classic-all"))
    solver, (_, total) = Solver(root.tables, 200_000_000, pruned=True), book_guess(root.board)
    assert solver.cost(root.numbers["polis"], total) >= total
    alone = solver.nodes
    assert solver.cost(root.numbers["lipos"], total) >= total
    assert solver.nodes - alone < alone

import copy
import functools
import json
import math
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import naive
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsieve import Game, load_lexicon, optimize, score
from wordsieve.proofs.certificates import (
    _SEALED,
    _checksum,
    certificate_text,
    parse_certificate,
    verdict_on,
    verify_certificate,
)
from wordsieve.proofs.checker import rules as recounting
from wordsieve.proofs.checker.claims import Unproven, check_proof
from wordsieve.proofs.prover import proof_of
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.tree import Node, Tree
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import groups

SAMPLE = Path(__file__).parents[1] / "fixtures" / "certificate-1.json"


def holds(game, total, opener, proof, *objective):
    try:
        check_proof(Tree(game, Node(opener)), total, opener, proof, None, *objective)
    except Unproven:
        return False
    return True


def variant(game, words=None, guesses=None, **rules):
    lexicon = load_lexicon(words or game.lexicon.answers, guesses=guesses or game.lexicon.guesses)
    own = {"hard": game.mode == "hard", "strict": game.mode == "strict"}
    return Game(lexicon, **own | {"max_guesses": game.max_guesses} | rules)


def with_bound(proof, bound):
    return [bound, proof[1]] if isinstance(proof, list) else bound


def bound_of(proof):
    return proof[0] if isinstance(proof, list) else proof


def claims(proof):
    """Each proof within a proof, as the dict that holds it and its key."""
    for branch in proof[1].values() if isinstance(proof, list) else ():
        for tiles, inner in branch.items():
            yield branch, tiles
            yield from claims(inner)


@pytest.fixture(scope="module")
def sample():
    return parse_certificate(SAMPLE.read_text(), "sample")


@given(naive.small_games())
@settings(max_examples=25)
def test_the_checkers_rules_are_the_plain_ones(game):
    answers, guesses = game.lexicon.answers, game.lexicon.guesses
    words, everything = (
        recounting.TileTable(guesses, answers, [1] * len(answers)),
        np.arange(len(guesses)),
    )
    assert words.tiles.tolist() == [[words.code(score(g, a)) for g in guesses] for a in answers]
    row = guesses[-1], score(guesses[-1], answers[0])
    for mode in Mode:
        legal = words.still_legal(everything, mode, len(guesses) - 1, row[1])
        assert [guesses[g] for g in legal] == [g for g in guesses if naive.is_legal(g, [row], mode)]


@pytest.mark.parametrize("worth_compiling", [0, 10**18])
def test_both_ways_of_counting_groups_are_right(classic, monkeypatch, worth_compiling):
    monkeypatch.setattr(recounting, "_WORTH_COMPILING", worth_compiling)
    answers, draws = classic.lexicon.answers[::9], np.random.default_rng(0)
    words = recounting.TileTable(answers, answers, [1] * len(answers))
    groups = [np.unique(draws.integers(258, size=size)) for size in [900, *[6] * 1100]]
    positions = [(group, np.arange(0, 258, 1 + at % 9)) for at, group in enumerate(groups)]
    found = dict(words.reaches(positions))
    for at, (group, guesses) in enumerate(positions):
        assert found[at].tolist() == [
            len({*tiles}) for tiles in words.tiles[group].T[guesses].tolist()
        ]


def least_cost(game, weights, within, opener):
    """By trying every tree."""

    @functools.cache
    def least(words, rows, left, only=None):
        if not left:
            return sum(map(weights.get, words)) if within else math.inf
        costs = [math.inf]
        for guess in [only] if only else game.lexicon.guesses:
            parts = groups(guess, words)
            if naive.is_legal(guess, rows, game.mode) and (
                only or len(parts) > 1 or guess in words
            ):
                cost = 0 if within else sum(map(weights.get, words))
                for tiles, part in parts.items():
                    after = () if game.mode == "normal" else (*rows, (guess, tiles))
                    cost += 0 if part == [guess] else least(tuple(part), after, left - 1)
                costs.append(cost)
        return min(costs)

    return least(game.candidates, (), within or game.max_guesses or 99, opener)


@given(
    naive.small_games(),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 1, 2, 3]),
    st.randoms(),
)
def test_weights_and_limits_prove_the_true_cost_and_no_more(game, fixed, weighted, within, draws):
    counts = {word: draws.choice([1, 2, 7, 40]) if weighted else 1 for word in game.candidates}
    game, opener = variant(game, words=counts), game.lexicon.guesses[-1] if fixed else None
    board = game.with_rules(max_guesses=within)
    objective = Objective.of(board, weighted=weighted, within=bool(within))
    weights = dict(zip(game.candidates, objective.weights.tolist(), strict=True))
    if (cost := least_cost(game, weights, within, opener)) < math.inf:
        proof, rules = proof_of(board, cost, opener, 50, None, objective), (weights, within)
        assert holds(game, cost, opener, proof, *rules)
        assert not holds(game, cost + 1, opener, with_bound(proof, cost + 1), *rules)
        for at, _ in list(enumerate(claims(proof)))[:5]:
            bolder = with_bound(copy.deepcopy(proof), cost + 1)
            holder, tiles = list(claims(bolder))[at]
            holder[tiles] = with_bound(holder[tiles], bound_of(holder[tiles]) + 1)
            assert not holds(game, cost + 1, opener, bolder, *rules)


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--within 3 --words classic", "17 of 21 answers within 3"),
        ("--weighted --no-history --opener tonic", "expected guesses"),
        ("--weighted --no-history --opener train --within 3 --hard", "by weight"),
    ],
)
def test_the_commands_certify_weights_and_wins(run, tmp_path, options, said):
    file = tmp_path / "proof.json"
    best = run(f"optimize salet:BYBBY {options} --json --certificate", file).json
    verdict = run("verify --json", file).json
    assert (verdict["optimal"], verdict["wins"]) == (True, best["wins"])
    assert (verdict["weighted_mean"] or verdict["mean"]) == pytest.approx(best["mean"])
    assert said in run("verify", file).out


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d["objective"].update(within=4),
        lambda d: d["objective"].update(within=1),
        lambda d: d["objective"].pop("weights"),
        lambda d: d["objective"]["weights"].popitem(),
        lambda d: d["objective"]["weights"].update(dict.fromkeys(d["objective"]["weights"], 9)),
        lambda d: d["objective"].update(weights=[1]),
        lambda d: d["objective"].update(within=2**70),
    ],
)
def test_a_proof_holds_only_for_its_objective(run, write, change):
    document = json.loads(SAMPLE.with_name("certificate-2.json").read_text())
    assert run("verify --json", write(json.dumps(document))).json["optimal"]
    change(document)
    document["checksum"] = _checksum(tuple(document[name] for name in _SEALED))
    assert run("verify", write(json.dumps(document))).code in (1, 2)


@given(naive.small_games(), st.booleans())
@settings(max_examples=80)
def test_the_true_total_is_proven_and_no_more(game, fixed):
    opener = game.lexicon.guesses[-1] if fixed else None
    if total := naive.least_total(game, opener):
        proof = proof_of(game, total, opener, 50)
        assert holds(game, total, opener, proof)
        assert not holds(game, total + 1, opener, with_bound(proof, total + 1))


@given(naive.small_games())
@settings(max_examples=40)
def test_the_boldest_claims_that_pass_do_not_prove_too_much(game):
    opener, claimed = game.lexicon.guesses[-1], {}
    if total := naive.least_total(game, opener):
        for tiles in {score(opener, answer) for answer in game.candidates if answer != opener}:
            size = game.play(opener, tiles).remaining
            for bound in range(2 * size, 3 * size + 2):
                if not holds(game, 1, opener, [1, {opener: {tiles: bound}}]):
                    break
                claimed[tiles] = bound
        assert not holds(game, total + 1, opener, [total + 1, {opener: claimed}])


@given(naive.small_games())
@settings(max_examples=30)
def test_a_proof_does_not_carry_over_to_an_easier_game(game):
    if not (total := naive.least_total(game)):
        return
    proof, answers = proof_of(game, total, None, 50), game.lexicon.answers
    more = naive.random_words(random.Random(0), 8, game.lexicon.length)
    for easier in (
        variant(game, hard=False, strict=False),
        variant(game, hard=game.mode != "normal", strict=False),
        variant(game, max_guesses=0),
        variant(game, words=answers[1:]),
        variant(game, guesses=[*game.lexicon.guesses, *more]),
    ):
        assert not holds(easier, total, None, proof) or naive.least_total(easier) >= total


@pytest.mark.parametrize(
    "rules",
    [{}, {"hard": True}, {"strict": True}, {"max_guesses": 4}, {"max_guesses": 0, "hard": True}],
    ids=str,
)
def test_certificates_of_real_positions_check(tmp_path, rules):
    game = Game("classic", **rules).play("salet", "BYBBY")
    best = optimize(game, jobs=1, certificate=tmp_path / "proof.json")
    verdict = verify_certificate(tmp_path / "proof.json")
    assert (verdict.optimal, verdict.total, verdict.problems) == (True, best.total, ())


def test_the_frozen_sample_checks_without_the_engine():
    script = (
        "import sys; from wordsieve.cli import main\n"
        "try: main(['verify', sys.argv[1], '--json'])\n"
        "finally: assert not {'numba', 'wordsieve.engine'} & sys.modules.keys()"
    )
    ran = subprocess.run([sys.executable, "-c", script, SAMPLE], capture_output=True, check=True)
    assert json.loads(ran.stdout)["optimal"] is True


def test_every_change_to_a_bound_or_a_branch_is_caught_without_the_checksum(sample):
    count = len(list(claims(sample.proof)))
    assert count > 100
    assert any(isinstance(holder[tiles], list) for holder, tiles in claims(sample.proof))
    for at in range(0, count, count // 12):
        for change in ("lower", "inflate", "drop", "move"):
            proof = copy.deepcopy(sample.proof)
            holder, tiles = list(claims(proof))[at]
            inner = holder.pop(tiles)
            if change == "move":
                holder["G" * len(tiles)] = inner
            elif change != "drop":
                holder[tiles] = with_bound(
                    inner, bound_of(inner) + (-1 if change == "lower" else 99)
                )
            assert not holds(sample.tree.game, bound_of(proof), None, proof), (at, change)


def test_a_worse_tree_cannot_borrow_a_proof(sample):
    worse = optimize(sample.tree.game, opener=sample.tree.game.lexicon.guesses[-1], jobs=1)
    for proof in (sample.proof, with_bound(sample.proof, worse.total)):
        verdict = verdict_on(replace(sample, tree=worse.tree, proof=proof))
        assert (verdict.valid, verdict.optimal) == (False, False)


@pytest.mark.parametrize(
    "proof",
    [None, True, 1.5, "9", [], [1], {}, [2**70, {}], [-1, {}], [5, []], [5, {}, 5]],
    ids=str,
)
def test_malformed_proofs_prove_nothing(sample, proof):
    assert "malformed" in verdict_on(replace(sample, proof=proof)).problems[0]
    outer = copy.deepcopy(sample.proof)
    holder, tiles = next(claims(outer))
    holder[tiles] = proof
    assert "malformed" in verdict_on(replace(sample, proof=outer)).problems[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d["proof"][1].popitem(),
        lambda d: d["tree"]["answers"].pop(),
        lambda d: d["tree"]["guesses"].pop(),
        lambda d: d["tree"]["tree"]["after"].popitem(),
        lambda d: d["tree"].update(mode="hard"),
        lambda d: d["tree"].update(max_guesses=7),
        lambda d: d.update(opener=d["tree"]["tree"]["guess"]),
        lambda d: d.update(opener=7),
        lambda d: d.update(tree="salet"),
        lambda d: d.pop("checksum"),
    ],
)
def test_the_command_rejects_a_changed_file(run, write, change):
    document = json.loads(SAMPLE.read_text())
    change(document)
    ran = run("verify", write(json.dumps(document), "proof.json"))
    assert ran.code in (1, 2)
    assert "Optimal" not in ran.out


def test_a_reformatted_file_still_checks(run, write, sample):
    document = json.loads(certificate_text(sample))
    text = json.dumps(document, sort_keys=True, indent=2).replace("\n", "\r\n")
    assert run("verify --json", write(text.encode("utf-16"), "proof.json")).json["optimal"]


def test_the_commands_write_and_check_the_certificate_of_an_opener(run, tmp_path):
    file, tree = tmp_path / "proof.json", tmp_path / "tree.json"
    line = "optimize salet:BYBBY --words classic --opener crony --certificate"
    assert run(line, file, "--output", tree).code == 0
    assert "Optimal: no tree that opens with crony has" in run("verify", file).out
    assert run("verify --json", tree).json["optimal"] is False
    assert run("verify --max-guesses 3 --json", file).json["optimal"] is False


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--worst-case", "--worst-case"),
        ("--top 2", "--top"),
        ("--opener parse,clint", "several words"),
    ],
)
def test_what_a_certificate_cannot_cover_is_refused(run, tmp_path, options, named):
    ran = run(f"optimize --words classic {options} --certificate", tmp_path / "proof.json")
    assert (ran.code, named in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_without_a_tree_there_is_no_certificate(run, tmp_path):
    ran = run("optimize salet:BYBBY --words classic --max-guesses 2 --certificate", tmp_path / "p")
    assert (ran.code, "No certificate" in ran.err, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.long
@pytest.mark.parametrize(("hard", "total"), [(False, 7920), (True, 8122)])
def test_salet_is_certified(tmp_path, hard, total):
    optimize(Game("classic", hard=hard), opener="salet", certificate=tmp_path / "proof.json")
    verdict = verify_certificate(tmp_path / "proof.json")
    assert (verdict.optimal, verdict.total) == (True, total)

"""A certificate: a tree, and a proof that no tree of the same game does better."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from wordsieve import storage
from wordsieve.errors import FileError, WordsieveError
from wordsieve.proofs.checker.claims import Proof, Unproven, check_proof
from wordsieve.proofs.checker.trees import Verdict, fitting_answers, verify
from wordsieve.proofs.tree import Tree, paths
from wordsieve.proofs.tree_files import checksum, parse_tree, to_json
from wordsieve.storage import Format
from wordsieve.words.text import read_text

FORMAT = Format("certificate", migrations=(lambda document: document | {"objective": {}},))

_NAMES_THE_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-certificate"')
_SEALED = ("tree", "opener", "proof", "objective")
_MOST_WEIGHT = 1 << 31


@dataclass(frozen=True)
class Certificate:
    """Evidence that a tree is optimal. Nothing in it is believed until it is checked."""

    tree: Tree
    opener: str | None
    """The proof covers only the trees that start with this word, or with none all trees."""
    proof: Proof = field(repr=False)
    weights: Mapping[str, int] | None = field(default=None, repr=False)
    """What each candidate counts for, unless all count once."""
    within: int | None = None
    """If given, the cost is the weight that is not found in so many guesses, and not the total."""
    intact: bool = True
    """Whether its file matched its checksum. The proof's force does not rest on this."""


def verify_certificate(
    path: storage.StrPath, *, progress: Callable[[float], None] | None = None
) -> Verdict:
    """Check a file that `optimize` wrote: that its tree is valid, and that no tree is better."""
    return verdict_on(parse_certificate(read_text(path), storage.path_text(path)), progress)


def verdict_on(
    certificate: Certificate, progress: Callable[[float], None] | None = None
) -> Verdict:
    """The referee's verdict on a certificate's tree, and the checker's on its proof."""
    tree, within, weights = certificate.tree, certificate.within, certificate.weights
    verdict = replace(verify(tree), fixed_opener=certificate.opener, within=within)
    if verdict.problems:
        return verdict
    answers = fitting_answers(tree)
    turns = {rows[-1].guess: len(rows) for rows in paths(tree.root, answers)}
    if weights is not None and not weights.keys() == turns.keys() == set(answers):
        return replace(verdict, valid=False, problems=("The weights are for other candidates.",))
    weight = weights or dict.fromkeys(turns, 1)
    cost, whole = sum(weight[word] * turns[word] for word in turns), sum(weight.values())
    verdict = replace(verdict, weighted_mean=cost / whole if weights else None)
    if within:
        late = [word for word in turns if len(tree.game.rows) + turns[word] > within]
        cost = sum(weight[word] for word in late)
        verdict = replace(verdict, wins=len(turns) - len(late), win_rate=1 - cost / whole)
    problems = _flaws(certificate, cost, progress)
    return replace(verdict, valid=not problems, problems=problems, optimal=not problems)


def _flaws(
    certificate: Certificate, cost: int, progress: Callable[[float], None] | None
) -> tuple[str, ...]:
    if not certificate.intact:
        return ("The certificate was changed after it was written: its checksum does not match.",)
    try:
        claim = certificate.tree, cost, certificate.opener, certificate.proof
        check_proof(*claim, progress, certificate.weights, certificate.within)
    except Unproven as flaw:
        return (str(flaw),)
    except RecursionError:
        return ("The proof is nested too deeply to check.",)
    except MemoryError as error:
        raise WordsieveError("There is too little memory to check this certificate.") from error
    return ()


def is_certificate(text: str) -> bool:
    """Whether a file's text says that it is a certificate."""
    return bool(_NAMES_THE_FORMAT.search(text))


def certificate_text(certificate: Certificate) -> str:
    """A certificate as its file has it."""
    objective = {"weights": certificate.weights, "within": certificate.within}
    objective = {name: value for name, value in objective.items() if value}
    parts = json.loads(to_json(certificate.tree)), certificate.opener, certificate.proof, objective
    return FORMAT.text(checksum=_checksum(parts), **dict(zip(_SEALED, parts, strict=True)))


def parse_certificate(text: str, source: str) -> Certificate:
    """The certificate in a file's text, unchecked."""
    document, damaged = FORMAT.parse(text, source), f"{source} is a damaged certificate"
    for name in {*_SEALED, "checksum"} - document.keys():
        raise FileError(f"{damaged}: it lacks its {name}.")
    tree, opener, proof, objective = parts = tuple(document[name] for name in _SEALED)
    if not (isinstance(tree, dict) and isinstance(opener, str | None) and _is_objective(objective)):
        raise FileError(f"{damaged}: its tree, its opener or its objective is malformed.")
    try:
        tree_text, intact = json.dumps(tree), _checksum(parts) == document["checksum"]
    except RecursionError as error:
        raise FileError(f"{damaged}: it is nested too deeply.") from error
    parsed = parse_tree(tree_text, f"The tree in {source}")
    return Certificate(parsed, opener, proof, **objective, intact=intact)


def _is_objective(objective: object) -> bool:
    if not isinstance(objective, dict) or objective.keys() - {"weights", "within"}:
        return False
    weights = objective.get("weights", {})
    numbers = [*weights.values(), objective.get("within", 1)] if isinstance(weights, dict) else [0]
    return all(type(n) is int and n > 0 for n in numbers) and sum(numbers) < _MOST_WEIGHT


def _checksum(parts: tuple[object, ...]) -> str:
    """An empty objective is left out, as it was in version 1."""
    return checksum(parts if parts[-1] else parts[:-1])

"""A certificate: a tree, and a proof that no tree of the same game has a smaller total."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wordsieve.errors import FileError, WordsieveError
from wordsieve.files import storage
from wordsieve.files.formats import Format
from wordsieve.files.text import read_text
from wordsieve.trees.checking import Verdict, verify
from wordsieve.trees.files import parse_tree, to_json
from wordsieve.trees.proofs import Proof, Unproven, check_proof
from wordsieve.trees.tree import Tree

FORMAT = Format("certificate")

_NAMES_THE_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-certificate"')
_SEALED = ("tree", "opener", "proof")


@dataclass(frozen=True)
class Certificate:
    """Evidence that a tree is optimal. Nothing in it is believed until it is checked."""

    tree: Tree
    opener: str | None
    """The proof covers only the trees that start with this word, or with none all trees."""
    proof: Proof = field(repr=False)
    intact: bool = True
    """Whether its file matched its checksum. The proof's force does not rest on this."""


def verify_certificate(
    path: storage.StrPath, *, progress: Callable[[float], None] | None = None
) -> Verdict:
    """Check a file that `optimize` wrote: that its tree is valid, and that no tree is better."""
    return judged(parse_certificate(read_text(path), storage.named(path)), progress)


def judged(certificate: Certificate, progress: Callable[[float], None] | None = None) -> Verdict:
    """The referee's verdict on a certificate's tree, and the checker's on its proof."""
    verdict = verify(certificate.tree)
    problems = verdict.problems or _flaws(certificate, verdict.total, progress)
    return replace(
        verdict,
        valid=not problems,
        problems=problems,
        optimal=not problems,
        fixed_opener=certificate.opener,
    )


def _flaws(
    certificate: Certificate, total: int, progress: Callable[[float], None] | None
) -> tuple[str, ...]:
    if not certificate.intact:
        return ("The certificate was changed after it was written: its checksum does not match.",)
    try:
        check_proof(certificate.tree, total, certificate.opener, certificate.proof, progress)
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
    parts = (json.loads(to_json(certificate.tree)), certificate.opener, certificate.proof)
    return FORMAT.text(checksum=_checksum(parts), **dict(zip(_SEALED, parts, strict=True)))


def parse_certificate(text: str, source: str) -> Certificate:
    """The certificate in a file's text, unchecked."""
    document, damaged = FORMAT.parse(text, source), f"{source} is a damaged certificate"
    for name in {*_SEALED, "checksum"} - document.keys():
        raise FileError(f"{damaged}: it lacks its {name}.")
    tree, opener, proof = parts = tuple(document[name] for name in _SEALED)
    if not (isinstance(tree, dict) and isinstance(opener, str | None)):
        raise FileError(f"{damaged}: its tree or its opener is malformed.")
    try:
        tree_text, intact = json.dumps(tree), _checksum(parts) == document["checksum"]
    except RecursionError as error:
        raise FileError(f"{damaged}: it is nested too deeply.") from error
    return Certificate(parse_tree(tree_text, f"The tree in {source}"), opener, proof, intact)


def _checksum(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]

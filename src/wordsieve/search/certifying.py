"""Writes the proof that trees/proofs.py checks, asking the engine only which claims are true.

The search's own memo forgets, and rests on hashes, so a proof is built afresh from the top. Each
group is asked for no more than its parent needs, and the claims that are easiest to check go first.
"""

import heapq
import logging
from collections.abc import Callable, Mapping

import numpy as np

from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import Array
from wordsieve.errors import WordsieveError
from wordsieve.files import storage
from wordsieve.game.board import Board
from wordsieve.game.public import board_of
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, from_code
from wordsieve.search.optimum import Optimum
from wordsieve.search.positions import check_memory
from wordsieve.search.probing import Probe, Step
from wordsieve.trees.certificates import Certificate, certificate_text
from wordsieve.trees.proofs import NEVER, Proof

Path = tuple[Step, ...]
Key = tuple[object, bytes]


def check_certifiable(
    board: Board,
    opener: tuple[str, ...],
    beyond: Mapping[str, object],
    path: storage.StrPath,
    memory: int,
) -> None:
    """Refuse, before the search, whatever would keep it from ending in a certificate.

    `beyond` has the options that no certificate covers, each true if it was given.
    """
    refused = [f"--{name}" for name, given in beyond.items() if given]
    refused += ["an opener of several words"] * (len(opener) > 1)
    if refused:
        raise WordsieveError(
            f"A certificate cannot cover {' or '.join(refused)}. It proves the least total of "
            "guesses, over all openers or after one word."
        )
    check_memory(board, memory)
    storage.check_writable(path)


def save_certificate(
    best: Optimum,
    opener: tuple[str, ...],
    path: storage.StrPath,
    memory: int,
    progress: Callable[[float], None] | None,
) -> None:
    """Write the certificate of a search's result, or say why it has none."""
    if not (best.tree and best.total and best.proven):
        cause = "there is no tree" if best.proven else "the search did not finish"
        logging.getLogger("wordsieve").warning("No certificate was written, since %s.", cause)
        return
    word = opener[0] if opener else None
    proof = proof_of(board_of(best.tree.game), best.total, word, memory, progress)
    storage.write_atomically(path, certificate_text(Certificate(best.tree, word, proof)))


def proof_of(
    board: Board,
    total: int,
    opener: str | None,
    memory: int,
    progress: Callable[[float], None] | None = None,
) -> Proof:
    """The proof that no tree has less than a total, which must be true: after one word, or any."""
    probe = Probe(board, memory)
    prover = _Prover(board, probe)
    if opener is None:
        return prover.proof((), total, progress)
    branch = prover.refutation((), probe.words.index(opener), total, NEVER)
    return [total, {opener: branch}] if branch else total


class _Prover:
    """It takes guesses and tiles in the checker's order, so both have proven the same so far."""

    def __init__(self, board: Board, probe: Probe) -> None:
        self._board, self._probe = board, probe
        self._left = board.guesses_left or NEVER
        self._counted: dict[Key, int] = {}
        self._proven: dict[Key, int] = {}

    def proof(
        self, path: Path, bound: int, progress: Callable[[float], None] | None = None
    ) -> Proof:
        """The proof of a true bound on the group that a path leads to."""
        if bound <= self._known(path):
            return bound
        floors, best_gain = self._floors(path)
        rivals = sorted((self._probe.words[g], g) for g in np.flatnonzero(floors < bound).tolist())
        branches = {}
        for done, (word, guess) in enumerate(rivals):
            if branch := self.refutation(path, guess, bound, best_gain):
                branches[word] = branch
            if progress:
                progress(done / len(rivals))
        self._proven[self._key(path)] = bound
        return [bound, branches] if branches else bound

    def refutation(self, path: Path, guess: int, bound: int, best_gain: int) -> dict[str, Proof]:
        """Proofs for as few of a guess's groups as bring its cost up to a bound."""
        group = self._group(path)
        codes = self._probe.tiles(guess, group)
        sizes = np.bincount(codes)
        sizes[WIN] = 0
        free = np.maximum(2 * sizes - 1, 3 * sizes - best_gain).clip(0)
        short = bound - len(group) - int(free.sum())
        left = self._left - len(path) - 1
        if short <= 0 or (left <= 1 and sizes.max() > left):
            return {}
        paths, claims = {}, {}
        for code in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 2)].tolist():
            paths[code] = (*path, Step(guess, code, group[codes == code]))
            rise = min(max(self._known(paths[code]) - int(free[code]), 0), short)
            claims[code], short = int(free[code]) + rise, short - rise
            if not short:
                break
        else:
            self._raise_claims(paths, claims, short)
        needed = sorted((self._tiles(code), code) for code in claims if claims[code] > free[code])
        return {tiles: self.proof(paths[code], claims[code]) for tiles, code in needed}

    def _raise_claims(self, paths: dict[int, Path], claims: dict[int, int], short: int) -> None:
        """Add to the claims one at a time, wherever that leaves the least to refute."""
        floors = {code: np.sort(self._floors(path)[0]) for code, path in paths.items()}
        truths = dict.fromkeys(paths, 0)

        def offer(code: int) -> tuple[int, int]:
            rivals = int(floors[code].searchsorted(claims[code], side="right"))
            return rivals * len(paths[code][-1].group), code

        offers = sorted(map(offer, paths))
        while short:
            if not offers:
                raise AssertionError("The search's total is more than can be proven.")
            _, code = heapq.heappop(offers)
            if truths[code] <= claims[code]:
                truths[code] = self._probe.cost_after(paths[code], claims[code] + 1)
            if truths[code] > claims[code]:
                claims[code], short = claims[code] + 1, short - 1
                heapq.heappush(offers, offer(code))

    def _known(self, path: Path) -> int:
        """The greatest bound that needs no branches: counting shows it, or an earlier proof did."""
        key = self._key(path)
        if key not in self._counted:
            self._counted[key] = self._probe.floor_after(path) if path else 0
        return max(self._counted[key], self._proven.get(key, 0))

    def _floors(self, path: Path) -> tuple[Array, int]:
        """What counting shows each guess to cost, and the best gain of a legal guess."""
        group = self._group(path)
        gains = self._probe.gains(group)
        if self._board.mode is not Mode.NORMAL:
            gains *= self._legal(path)
        floors = 3 * len(group) - gains
        floors[gains <= 1] = NEVER
        if self._left - len(path) == 2:
            groups = gains.copy()
            groups[self._probe.as_guesses(group)] -= 1
            floors[groups < len(group)] = NEVER
        return floors, int(gains.max())

    def _legal(self, path: Path) -> Array:
        board = self._board
        for guess, code, _ in path:
            board = board.after(Row(self._probe.words[guess], self._tiles(code)))
        marks = np.zeros(len(board.lexicon.guesses), dtype=bool)
        marks[board.legal_indices] = True
        return marks[self._probe.indices]

    def _group(self, path: Path) -> Array:
        return path[-1].group if path else self._probe.everyone

    def _key(self, path: Path) -> Key:
        rows = len(path) if self._board.mode is Mode.NORMAL else tuple(step[:2] for step in path)
        return rows, self._group(path).astype(np.uint32).tobytes()

    def _tiles(self, code: int) -> str:
        return from_code(code, self._board.lexicon.length)

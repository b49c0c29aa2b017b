"""The two shapes of an exact search: ranking all openers, and following a given one.

A job hands out units and files their findings in a ledger, which is all that a checkpoint keeps.
"""

import bisect
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from wordsieve.engine.exact import IMPOSSIBLE
from wordsieve.game.board import Board
from wordsieve.game.openers import next_fixed_word
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.search.units import Finding, Findings, Unit, UnitRunner
from wordsieve.trees.tree import Node

Ledger = dict[str, Finding]

_LARGEST_BATCH = 32


class Standing(NamedTuple):
    """What a job knows so far."""

    tree: Node | None
    """The best tree found."""
    lower_bound: int
    """IMPOSSIBLE or more where no tree fits the limit."""
    complete: bool
    openers: tuple[tuple[str, int], ...] = ()


class Job(Protocol):
    """A search, cut into units."""

    @property
    def done(self) -> float:
        """The share of the work that is finished, roughly."""

    def rough_units(self) -> Iterator[Unit]:
        """Hasty units, which give a tree to fall back on."""

    def units(self) -> Iterator[Unit]:
        """The units still to run. Each is made when it is asked for, from what is known then."""

    def record(self, unit: Unit, findings: Findings) -> None:
        """File a unit's findings."""

    def standing(self) -> Standing:
        """What is known so far."""


class RankOpeners:
    """Finds the best few openers, and refutes all others. Ties go to the more promising one."""

    def __init__(self, runner: UnitRunner, top: int, ledger: Ledger) -> None:
        self._floors = dict(runner.openers())
        self._ranks = {word: rank for rank, word in enumerate(self._floors)}
        self._top, self._ledger = top, ledger
        self._leaders: list[tuple[int, int, str]] = []
        self._rough: Finding | None = None
        self._effort = sum(map(_effort, self._ranks.values()))
        self.done = 0.0
        for word in ledger.keys() & self._ranks.keys():
            self._note(word)

    def rough_units(self) -> Iterator[Unit]:
        for word in self._waiting():
            if self._leaders or self._rough:
                return
            yield Unit((), (word,), IMPOSSIBLE, hasty=True)

    def units(self) -> Iterator[Unit]:
        waiting = self._waiting()
        at = 0
        while at < len(waiting) and self._is_open(waiting[at]):
            # Early openers are slow and lower the ceiling, so they go one at a time.
            batch = waiting[at : at + min(1 + self._ranks[waiting[at]] // 50, _LARGEST_BATCH)]
            yield Unit((), tuple(batch), self._ceiling(batch[0]))
            at += len(batch)

    def record(self, unit: Unit, findings: Findings) -> None:
        for word, finding in zip(unit.guesses, findings.each, strict=True):
            if unit.hasty and finding.exact:
                self._rough = self._rough or finding
            elif word:  # even a hasty search proves it when an opener cannot always win
                self._ledger[word] = finding
                self._note(word)

    def standing(self) -> Standing:
        open_words = list(filter(self._is_open, self._waiting()))
        totals = [total for total, _, _ in self._leaders[:1]]
        found = [self._ledger[word] for _, _, word in self._leaders[:1]]
        found += [self._rough] if self._rough else []
        return Standing(
            min(found, key=lambda finding: finding.total).tree if found else None,
            min([*totals, *(self._floors[word] for word in open_words)], default=IMPOSSIBLE),
            complete=not open_words,
            openers=tuple((word, total) for total, _, word in self._leaders[: self._top]),
        )

    def _waiting(self) -> list[str]:
        return [word for word in self._floors if word not in self._ledger]

    def _ceiling(self, word: str) -> int:
        """The total that an opener must beat to be among the leaders."""
        if len(self._leaders) < self._top:
            return IMPOSSIBLE
        total, rank, _ = self._leaders[self._top - 1]
        return total + (self._ranks[word] < rank)

    def _is_open(self, word: str) -> bool:
        return self._floors[word] < self._ceiling(word)

    def _note(self, word: str) -> None:
        self.done = min(1.0, self.done + _effort(self._ranks[word]) / self._effort)
        if self._ledger[word].exact:
            bisect.insort(self._leaders, (self._ledger[word].total, self._ranks[word], word))
            # Only the trees of the least total are kept: any of them may lead after a resume.
            for total, _, leader in self._leaders:
                if total > self._leaders[0][0] and self._ledger[leader].tree:
                    self._ledger[leader] = self._ledger[leader]._replace(tree=None)


def _effort(rank: int) -> float:
    """An opener's relative time, fitted by eye to full searches of the classic words."""
    return float((rank + 5) ** -0.5)


class FollowOpener:
    """Plays the given words, then solves each position that they lead to."""

    def __init__(self, board: Board, words: tuple[str, ...], ledger: Ledger) -> None:
        self._start, self._ledger = board, ledger
        self._opening = (*(row.guess for row in board.rows), *words)
        self._words, self._rough = words, Ledger()
        self.positions: dict[str, Board] = {}
        """The positions that need a search."""
        self._hopeless = self._walk(board)[1] >= IMPOSSIBLE
        self._effort = sum(board.remaining**2 for board in self.positions.values())

    @property
    def done(self) -> float:
        finished = (
            board.remaining**2 for key, board in self.positions.items() if key in self._ledger
        )
        return sum(finished) / (self._effort or 1)

    def rough_units(self) -> Iterator[Unit]:
        return (unit._replace(hasty=True) for unit in self.units())

    def units(self) -> Iterator[Unit]:
        for key, board in sorted(self.positions.items(), key=lambda item: -item[1].remaining):
            findings = (*self._ledger.values(), *self._rough.values())
            if self._hopeless or not all(finding.exact for finding in findings):
                return
            if key not in self._ledger:
                yield Unit(board.rows[len(self._start.rows) :], (None,), IMPOSSIBLE)

    def record(self, unit: Unit, findings: Findings) -> None:
        (self._rough if unit.hasty else self._ledger)[_key(unit.rows)] = findings.each[0]

    def standing(self) -> Standing:
        tree, bound = self._walk(self._start)
        complete = bound >= IMPOSSIBLE or self.positions.keys() <= self._ledger.keys()
        ranked = ((tree.guess, bound),) if tree and complete else ()
        return Standing(tree, bound, complete, ranked)

    def _walk(self, board: Board) -> tuple[Node | None, int]:
        """The best tree known from a position, if any, and a lower bound on its total."""
        if board.guesses_left == 0:
            return None, IMPOSSIBLE
        word = self._words[0] if board is self._start else next_fixed_word(board, self._opening)
        if word is None and board.remaining > 2:
            key = _key(board.rows[len(self._start.rows) :])
            self.positions[key] = board
            if finding := self._ledger.get(key):
                return finding.tree, finding.total
            rough = self._rough.get(key, Finding(0, exact=True))
            # A guess has at most 3 ** length groups, and gains one more if it can win.
            most_gain = min(board.remaining, 3**board.lexicon.length) + 1
            return rough.tree, 3 * board.remaining - most_gain if rough.exact else IMPOSSIBLE
        word = word or board.lexicon.guesses[board.by_preference(board.candidate_indices)[0]]
        branches = {
            tiles: self._walk(board.after(Row(word, tiles)))
            for tiles in groups(word, board.candidates)
            if not is_win(tiles)
        }
        trees = {tiles: tree for tiles, (tree, _) in branches.items() if tree}
        bound = board.remaining + sum(bound for _, bound in branches.values())
        return (Node(word, trees) if len(trees) == len(branches) else None), bound


def _key(rows: tuple[Row, ...]) -> str:
    return " ".join(map(str, rows))

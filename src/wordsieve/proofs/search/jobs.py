"""The two shapes of an exact search: following a given opener, and ranking all openers.

A job hands out units, each made from what is known when it is asked for, and files their findings
in a ledger, which is all that a checkpoint keeps. `units` gives those of the proof. Under a time
limit, `rough_units` first find a tree to fall back on. `done` is roughly the share of the proof
that is finished.

A ranking has two more kinds. Under a time limit, `bounding_units` raise the lower bound, and before
a long proof, `scouting_units` find which openers to take first.
"""

import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.game.hosts import next_fixed_word
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.units import Finding, Unit, UnitResult, UnitRunner
from wordsieve.proofs.tree import Node
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import Row, groups, is_win

Ledger = dict[str, Finding]

WIDTHS = (1, 8, 64)
"""Under a time limit, rough searches of these widths come before the proof."""
# A rough search gives up on a position after this many nodes for each unit of its width.
_ROUGH_NODES = 4_000_000
# A later unit has enough openers to sort their groups into batches: more, the more answers there
# are. Where each opener is slow it has fewer, so that a checkpoint follows within a minute or so.
_USUAL_UNIT, _ANSWERS_PER_OPENER, _NODES_PER_UNIT = 1024, 4, 5_000_000
# The openers that go first and in order. Where batches refute the rest, a few are enough.
_EARLY, _EARLY_PER_LEADER = 256, 16
# Where an opener has no tree this soon, the time is better spent on the next.
_ROUGH_NODES_PER_ANSWER, _ANSWERS_PER_TRY = 1000, 8
# With fewer answers, the proof itself soon gives better trees and bounds than rough searches do.
_LARGE_LIST = 4000
_SWEEPS = 4
_SCOUTED, _SCOUTS_PER_UNIT = 512, 32


class Standing(NamedTuple):
    """What a job knows so far."""

    tree: Node | None
    """The best tree found."""
    lower_bound: int
    """IMPOSSIBLE or more where no tree fits the limit."""
    complete: bool
    openers: tuple[tuple[str, int], ...] = ()
    open_openers: int = 0
    """How many are neither solved nor refuted."""


class FollowOpener:
    """Plays some given words, then solves each position that they lead to, filed by its rows."""

    def __init__(
        self, board: Game, objective: Objective, words: tuple[str, ...], ledger: Ledger
    ) -> None:
        self._start, self._objective, self._words, self._ledger = board, objective, words, ledger
        self._opening = (*(row.guess for row in board.rows), *words)
        self.positions: dict[str, Game] = {}
        """The positions that need a search."""
        self._hopeless = self._walk(board)[1] >= IMPOSSIBLE
        self._effort = sum(board.remaining**2 for board in self.positions.values())

    @property
    def done(self) -> float:
        finished = (
            board.remaining**2 for key, board in self.positions.items() if key in self._ledger
        )
        return sum(finished) / (self._effort or 1)

    def rough_units(self, width: int) -> Iterator[Unit]:
        for unit in self.units():
            if _rough_key(_key(unit.rows), width) not in self._ledger:
                yield unit._replace(width=width, nodes=_ROUGH_NODES * width)

    def units(self) -> Iterator[Unit]:
        for key, board in sorted(self.positions.items(), key=lambda item: -item[1].remaining):
            if self._hopeless:
                return
            if key not in self._ledger:
                yield Unit(board.rows[len(self._start.rows) :])

    def record(self, unit: Unit, result: UnitResult) -> None:
        key = _key(unit.rows)
        if unit.width and not result.findings:  # it gave up, and would again
            self._ledger[_rough_key(key, unit.width)] = Finding(IMPOSSIBLE, exact=False)
        for finding in result.findings:
            is_rough = finding.tree and not finding.exact
            self._ledger[_rough_key(key, unit.width) if is_rough else key] = finding
            self._hopeless |= finding.tree is None

    def standing(self) -> Standing:
        tree, bound = self._walk(self._start)
        complete = bound >= IMPOSSIBLE or self.positions.keys() <= self._ledger.keys()
        ranked = ((tree.guess, bound),) if tree and complete else ()
        return Standing(tree, bound, complete, ranked, open_openers=int(not complete))

    def _walk(self, board: Game) -> tuple[Node | None, int]:
        """The best tree known from a position, if any, and a lower bound on its cost."""
        if board.guesses_left == 0 and not self._objective.within:
            return None, IMPOSSIBLE
        word = self._words[0] if board is self._start else next_fixed_word(board, self._opening)
        # Of two words, or with no time to learn more, the likeliest is as good as any guess.
        if word is None and board.remaining > 2 and board.guesses_left not in (0, 1):
            return self._look_up(board)
        word = word or board.lexicon.guesses[board.by_preference(board.candidate_indices)[0]]
        branches = {
            tiles: self._walk(board.after(Row(word, tiles)))
            for tiles in groups(word, board.candidates)
            if not is_win(tiles)
        }
        trees = {tiles: tree for tiles, (tree, _) in branches.items() if tree}
        bound = self._objective.turn_cost(board, word) + sum(b for _, b in branches.values())
        return (Node(word, trees) if len(trees) == len(branches) else None), bound

    def _look_up(self, board: Game) -> tuple[Node | None, int]:
        """What the ledger has on a position that needs a search."""
        key = _key(board.rows[len(self._start.rows) :])
        self.positions[key] = board
        if finding := self._ledger.get(key):
            return finding.tree, finding.cost if finding.exact else IMPOSSIBLE
        best = _best_rough(self._ledger, key)
        return best.tree if best else None, self._objective.floor(board)


class RankOpeners:
    """Finds the best few openers, and refutes all others.

    The openers are ranked by their promise, and ties go to the earlier one. Before a long proof,
    the early ones are taken in order of their greedy trees.
    """

    def __init__(
        self, runner: UnitRunner, candidates: Sequence[str], top: int, ledger: Ledger
    ) -> None:
        floors, is_long = runner.openers(), runner.is_long()
        self._floors, self._candidates, self._top, self._ledger = floors, candidates, top, ledger
        self._ranks = {word: rank for rank, word in enumerate(floors)}
        for word in floors:
            if finding := ledger.get(_floor_key(word)):
                floors[word] = finding.cost
        self._scouted = _SCOUTED if is_long else 0
        is_quick = runner.batches() and not is_long
        self._early = min(_EARLY_PER_LEADER * top, _EARLY) if is_quick else _EARLY
        self._greedy: dict[str, int] = {}
        self._leaders: list[tuple[int, int, str]] = []
        self._effort = sum(map(_effort, self._ranks.values()))
        self.done = 0.0
        self._nodes_each = 1
        for word in ledger.keys() & self._ranks.keys():
            self._note(word)

    def rough_units(self, width: int) -> Iterator[Unit]:
        if self._leaders or _rough_key("", width) in self._ledger:
            return
        nodes = _ROUGH_NODES_PER_ANSWER * len(self._candidates) * width
        if known := _best_rough(self._ledger, ""):
            if known.tree and len(self._candidates) >= _LARGE_LIST:
                yield Unit((), (known.tree.guess,), width=width, nodes=nodes)
        elif width == WIDTHS[0]:
            # Where few words are left and no opener soon has a tree, the proof itself is quicker.
            tried = self._unsolved_words()[: 1 + len(self._candidates) // _ANSWERS_PER_TRY]
            rough = (Unit((), (word,), width=width, nodes=nodes) for word in tried)
            for unit in chain(rough, self.units()):
                if self._leaders or _best_rough(self._ledger, ""):
                    return
                yield unit

    def bounding_units(self) -> Iterator[Unit]:
        if len(self._candidates) < _LARGE_LIST or not (best := self._best()):
            return
        # Each sweep closes a quarter of the gap between the openers' bounds and the best tree.
        ceiling = self.standing().lower_bound
        for _ in range(_SWEEPS):
            ceiling += (best.cost - ceiling) // 4
            low = [word for word in self._unsolved_words() if self._floors[word] < ceiling]
            for unit in self._units_of(low, _USUAL_UNIT):
                yield unit._replace(ceiling=min(ceiling, unit.ceiling), only_bounds=True)

    def scouting_units(self) -> Iterator[Unit]:
        words = [word for word in self._unsolved_words() if self._ranks[word] < self._scouted]
        for at in range(0, len(words), _SCOUTS_PER_UNIT):
            yield Unit((), tuple(words[at : at + _SCOUTS_PER_UNIT]), width=1, is_scout=True)

    def units(self) -> Iterator[Unit]:
        # Early openers are slow and lower the ceiling, so they go in order, a few at a time.
        waiting = sorted(self._unsolved_words(), key=lambda w: self._greedy.get(w, IMPOSSIBLE))
        at, settled = 0, len(self._floors) - len(waiting)
        most = max(_USUAL_UNIT, len(self._candidates) // _ANSWERS_PER_OPENER)
        self._nodes_each = 1 + len(self._candidates) ** 2 // 100  # the worst, until one is known
        while at < len(waiting) and settled + at < self._early:
            size = 1 + (settled + at) // 2
            yield from self._units_of(waiting[at : at + size], size)
            at += size
        yield from self._units_of(waiting[at:], most)

    def _units_of(self, words: list[str], size: int) -> Iterator[Unit]:
        """Those of some words that are still open, in units that share large groups."""
        words = list(filter(self._is_open, words))
        if len(words) > size:
            words = by_letters(words, self._candidates)
        while words:
            count = min(size, 1 + _NODES_PER_UNIT // self._nodes_each)
            still, words = filter(self._is_open, words[:count]), words[count:]
            if guesses := tuple(sorted(still, key=self._ranks.__getitem__)):
                yield Unit((), guesses, self._ceiling(guesses[0]), self._top)

    def record(self, unit: Unit, result: UnitResult) -> None:
        self._nodes_each = 1 + result.nodes // len(unit.guesses)
        for word, finding in zip(unit.guesses, result.findings, strict=False):
            if unit.is_scout:
                self._greedy[word] = finding.cost
            elif finding.tree and not finding.exact:
                self._ledger[_rough_key("", unit.width)] = finding
            elif unit.only_bounds and not finding.exact and finding.cost < IMPOSSIBLE:
                self._ledger[_floor_key(word)], self._floors[word] = finding, finding.cost
            else:  # even a rough search proves it when an opener cannot always win
                self._ledger[word] = finding
                self._note(word)

    def standing(self) -> Standing:
        open_words = list(filter(self._is_open, self._unsolved_words()))
        costs = [cost for cost, _, _ in self._leaders[:1]]
        best = self._best()
        return Standing(
            best.tree if best else None,
            min([*costs, *(self._floors[word] for word in open_words)], default=IMPOSSIBLE),
            complete=not open_words,
            openers=tuple((word, cost) for cost, _, word in self._leaders[: self._top]),
            open_openers=len(open_words),
        )

    def _best(self) -> Finding | None:
        found = [
            *(self._ledger[word] for _, _, word in self._leaders[:1]),
            _best_rough(self._ledger, ""),
        ]
        return min(filter(None, found), key=lambda finding: finding.cost, default=None)

    def _unsolved_words(self) -> list[str]:
        return [word for word in self._floors if word not in self._ledger]

    def _ceiling(self, word: str) -> int:
        """The cost that an opener must beat to be among the leaders."""
        if len(self._leaders) < self._top:
            return IMPOSSIBLE
        cost, rank, _ = self._leaders[self._top - 1]
        return cost + (self._ranks[word] < rank)

    def _is_open(self, word: str) -> bool:
        return self._floors[word] < self._ceiling(word)

    def _note(self, word: str) -> None:
        self.done = min(1.0, self.done + _effort(self._ranks[word]) / self._effort)
        if self._ledger[word].exact:
            bisect.insort(self._leaders, (self._ledger[word].cost, self._ranks[word], word))
            # Only the trees of the least cost are kept: any of them may lead after a resume.
            for cost, _, leader in self._leaders:
                if cost > self._leaders[0][0] and self._ledger[leader].tree:
                    self._ledger[leader] = self._ledger[leader]._replace(tree=None)


Job = FollowOpener | RankOpeners


def by_letters(words: Iterable[str], candidates: Iterable[str]) -> list[str]:
    """Words in an order where neighbours share their commonest letters, and so large groups."""
    counts = Counter(letter for word in candidates for letter in set(letters(word)))
    return sorted(words, key=lambda w: (sorted((-counts[c], c) for c in set(letters(w))), w))


def _key(rows: tuple[Row, ...]) -> str:
    return " ".join(map(str, rows))


def _rough_key(key: str, width: int | None) -> str:
    """Where a ledger files a rough finding."""
    return f"{key} at width {width}"


def _best_rough(ledger: Ledger, key: str) -> Finding | None:
    """The cheapest of a position's rough findings."""
    found = (ledger.get(_rough_key(key, width)) for width in WIDTHS)
    return min(filter(None, found), key=lambda finding: finding.cost, default=None)


def _floor_key(word: str) -> str:
    """Where a ledger files a bound on an opener that is not yet refuted."""
    return f"{word} at least"


def _effort(rank: int) -> float:
    """An opener's relative time, fitted by eye to full searches of the classic words."""
    return float((rank + 5) ** -0.3)

"""The job of finding the best few openers, and refuting all others."""

import bisect
from collections.abc import Iterator

from wordsieve.engine.proving.costs import IMPOSSIBLE
from wordsieve.search.jobs import WIDTHS, Ledger, Standing, rough_key
from wordsieve.search.units import Finding, Findings, Unit

# Enough openers to fill several of the solver's batches, and to take under a second.
_MOST_IN_A_UNIT = 256
# Where an opener has no tree this soon, the time is better spent on the next.
_ROUGH_NODES_PER_ANSWER = 1000
# With fewer answers, the first opener's exact tree comes about as soon as a wider rough one.
_WORTH_WIDENING = 4000


class RankOpeners:
    """`floors` bounds each opener's cost, the most promising first. Ties go to the earlier one."""

    def __init__(self, floors: dict[str, int], answers: int, top: int, ledger: Ledger) -> None:
        self._floors, self._answers, self._top, self._ledger = floors, answers, top, ledger
        self._ranks = {word: rank for rank, word in enumerate(floors)}
        self._leaders: list[tuple[int, int, str]] = []
        self._effort = sum(map(_effort, self._ranks.values()))
        self.done = 0.0
        for word in ledger.keys() & self._ranks.keys():
            self._note(word)

    def rough_units(self, width: int) -> Iterator[Unit]:
        if self._leaders or rough_key("", width) in self._ledger:
            return
        nodes = _ROUGH_NODES_PER_ANSWER * self._answers * width
        if known := self._rough():
            if known.tree and self._answers >= _WORTH_WIDENING:
                yield Unit((), (known.tree.guess,), width=width, nodes=nodes)
        elif width == WIDTHS[0]:
            for word in self._waiting():
                if self._leaders or self._rough():
                    return
                yield Unit((), (word,), width=width, nodes=nodes)

    def units(self) -> Iterator[Unit]:
        waiting = self._waiting()
        at = 0
        while at < len(waiting) and self._is_open(waiting[at]):
            # Early openers are slow and lower the ceiling, so they go a few at a time.
            size = min(1 + self._ranks[waiting[at]] // 4, _MOST_IN_A_UNIT)
            words = tuple(waiting[at : at + size])
            yield Unit((), words, self._ceiling(words[0]), self._top)
            at += size

    def record(self, unit: Unit, findings: Findings) -> None:
        for word, finding in zip(unit.guesses, findings.each, strict=False):
            if finding.tree and not finding.exact:
                self._ledger[rough_key("", unit.width)] = finding
            else:  # even a rough search proves it when an opener cannot always win
                self._ledger[word] = finding
                self._note(word)

    def standing(self) -> Standing:
        open_words = list(filter(self._is_open, self._waiting()))
        costs = [cost for cost, _, _ in self._leaders[:1]]
        found = [self._ledger[word] for _, _, word in self._leaders[:1]]
        found += filter(None, [self._rough()])
        return Standing(
            min(found, key=lambda finding: finding.cost).tree if found else None,
            min([*costs, *(self._floors[word] for word in open_words)], default=IMPOSSIBLE),
            complete=not open_words,
            openers=tuple((word, cost) for cost, _, word in self._leaders[: self._top]),
        )

    def _rough(self) -> Finding | None:
        found = (self._ledger.get(rough_key("", width)) for width in WIDTHS)
        return min(filter(None, found), key=lambda finding: finding.cost, default=None)

    def _waiting(self) -> list[str]:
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


def _effort(rank: int) -> float:
    """An opener's relative time, fitted by eye to full searches of the classic words."""
    return float((rank + 5) ** -0.3)

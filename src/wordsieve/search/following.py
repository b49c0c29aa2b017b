"""The job of playing some given words, then solving each position that they lead to."""

from collections.abc import Iterator

from wordsieve.engine.proving.costs import IMPOSSIBLE
from wordsieve.game.board import Board
from wordsieve.game.openers import next_fixed_word
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.search.jobs import WIDTHS, Ledger, Standing, rough_key
from wordsieve.search.objectives import Objective
from wordsieve.search.units import Finding, Findings, Unit
from wordsieve.trees.tree import Node

# A rough search gives up on a position after this many nodes for each unit of its width.
_ROUGH_NODES = 4_000_000


class FollowOpener:
    """The ledger's key for a position is the rows that lead to it."""

    def __init__(
        self, board: Board, objective: Objective, words: tuple[str, ...], ledger: Ledger
    ) -> None:
        self._start, self._objective, self._words, self._ledger = board, objective, words, ledger
        self._opening = (*(row.guess for row in board.rows), *words)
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

    def rough_units(self, width: int) -> Iterator[Unit]:
        for unit in self.units():
            if rough_key(_key(unit.rows), width) not in self._ledger:
                yield unit._replace(width=width, nodes=_ROUGH_NODES * width)

    def units(self) -> Iterator[Unit]:
        for key, board in sorted(self.positions.items(), key=lambda item: -item[1].remaining):
            if self._hopeless:
                return
            if key not in self._ledger:
                yield Unit(board.rows[len(self._start.rows) :])

    def record(self, unit: Unit, findings: Findings) -> None:
        key = _key(unit.rows)
        if unit.width and not findings.each:  # it gave up, and would again
            self._ledger[rough_key(key, unit.width)] = Finding(IMPOSSIBLE, exact=False)
        for finding in findings.each:
            is_rough = finding.tree and not finding.exact
            self._ledger[rough_key(key, unit.width) if is_rough else key] = finding
            self._hopeless |= finding.tree is None

    def standing(self) -> Standing:
        tree, bound = self._walk(self._start)
        complete = bound >= IMPOSSIBLE or self.positions.keys() <= self._ledger.keys()
        ranked = ((tree.guess, bound),) if tree and complete else ()
        return Standing(tree, bound, complete, ranked)

    def _walk(self, board: Board) -> tuple[Node | None, int]:
        """The best tree known from a position, if any, and a lower bound on its cost."""
        if board.guesses_left == 0 and not self._objective.within:
            return None, IMPOSSIBLE
        word = self._words[0] if board is self._start else next_fixed_word(board, self._opening)
        # Of two words, or with no time to learn more, the likeliest is as good as any guess.
        if word is None and board.remaining > 2 and board.guesses_left not in (0, 1):
            return self._searched(board)
        word = word or board.lexicon.guesses[board.by_preference(board.candidate_indices)[0]]
        branches = {
            tiles: self._walk(board.after(Row(word, tiles)))
            for tiles in groups(word, board.candidates)
            if not is_win(tiles)
        }
        trees = {tiles: tree for tiles, (tree, _) in branches.items() if tree}
        bound = self._objective.turn_cost(board, word) + sum(b for _, b in branches.values())
        return (Node(word, trees) if len(trees) == len(branches) else None), bound

    def _searched(self, board: Board) -> tuple[Node | None, int]:
        """What the ledger has on a position that needs a search."""
        key = _key(board.rows[len(self._start.rows) :])
        self.positions[key] = board
        if finding := self._ledger.get(key):
            return finding.tree, finding.cost if finding.exact else IMPOSSIBLE
        rough = filter(None, (self._ledger.get(rough_key(key, width)) for width in WIDTHS))
        best = min(rough, key=lambda finding: finding.cost, default=None)
        return best.tree if best else None, self._objective.floor(board)


def _key(rows: tuple[Row, ...]) -> str:
    return " ".join(map(str, rows))

"""Among trees of equal cost, prefers a shallower one, where a short search finds it."""

from wordsieve.engine.exact.solver import Solver, Stopped
from wordsieve.game.opening import next_fixed_word
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.positions import MEGABYTE
from wordsieve.proofs.search.units import SearchRoot, needs_pruning
from wordsieve.proofs.tree import Node
from wordsieve.rules.tiles import Row

# Counted in work, not in time, so that a search always gives the same tree.
_MOST_WORDS, _MOST_NODES = 150, 3000
_MEMO_BYTES = 4 * MEGABYTE


def flatten(board: Game, objective: Objective, root: Node, fixed: tuple[str, ...]) -> Node:
    """An optimal tree, or one of the same cost with fewer levels. `fixed` are its first words."""
    opening, pruned = (*(row.guess for row in board.rows), *fixed), needs_pruning(board)

    def within(depth: int, position: Game, node: Node) -> Node | None:
        if _depth(node) <= depth or depth < 2:
            return node if _depth(node) <= depth else None
        is_fixed = fixed if position is board else next_fixed_word(position, opening)
        if position.remaining <= _MOST_WORDS and not is_fixed:
            return _shallow_tree(position, objective, node, depth, pruned)
        after = {}
        for tiles, branch in node.after.items():
            if _depth(branch) < depth:
                after[tiles] = branch
            elif found := within(depth - 1, position.after(Row(node.guess, tiles)), branch):
                after[tiles] = found
            else:
                return None
        return Node(node.guess, after)

    while shallower := within(_depth(root) - 1, board, root):
        root = shallower
    return root


def _shallow_tree(
    board: Game, objective: Objective, node: Node, depth: int, pruned: bool
) -> Node | None:
    """A tree of some depth that costs no more than a given one, if it is soon found."""
    root, ceiling = SearchRoot(board, objective), objective.cost(board, node) + 1
    solver = Solver(root.tables, _MEMO_BYTES, nodes=_MOST_NODES, limit=depth, pruned=pruned)
    try:
        if solver.cost(ceiling=ceiling) < ceiling:
            return root.tree(solver.plan(solver.choice))
    except Stopped:
        pass
    return None


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.after.values()), default=0)

"""The referee, which replays a tree with the plain scorer alone."""

from collections import Counter
from dataclasses import dataclass

from wordsieve.messages import quote
from wordsieve.proofs.tree import Node, Tree
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import Row, groups, is_win, score


@dataclass(frozen=True)
class Verdict:
    """What replaying a tree showed, and checking its certificate if it has one."""

    valid: bool
    total: int
    """The guesses taken from the tree's position on, summed over the answers that it finds."""
    answers: int
    mean: float | None
    max_depth: int
    histogram: dict[int, int]
    problems: tuple[str, ...]
    optimal: bool = False
    """Whether a certificate has shown that no tree does better."""
    fixed_opener: str | None = None
    """If the certificate is only about the trees that start with one word, that word."""
    weighted_mean: float | None = None
    """If the certificate has weights, the mean by them."""
    within: int | None = None
    """If the certificate is about the most found within some guesses, that number."""
    wins: int | None = None
    """The answers that the tree finds within it."""
    win_rate: float | None = None
    """Their share, by any weights."""


def fitting_answers(tree: Tree) -> list[str]:
    """The answers that fit a tree's rows. Not its game's candidates, which a fast path gives."""
    game = tree.game
    return [
        word
        for word in game.lexicon.answers
        if all(score(row.guess, word) == row.tiles for row in game.rows)
    ]


def verify(tree: Tree) -> Verdict:
    """Check that a tree plays only legal guesses and finds every answer within the limit."""
    board, answers = tree.game, fitting_answers(tree)
    problems = [] if answers else ["No answer fits the tree's rows."]
    depths: Counter[int] = Counter()

    def replay(node: Node, words: list[str], rows: tuple[Row, ...]) -> None:
        where = f"After {' '.join(map(str, rows))}" if rows else "At the start"
        if node.guess not in board.lexicon:
            problems.append(f"{where}, {quote(node.guess)} is not an allowed guess.")
            if len(letters(node.guess)) != board.lexicon.length:
                return
        if objections := board.mode.objections(node.guess, rows):
            problems.append(f"{where}, {board.mode} mode refuses {node.guess}: it {objections[0]}.")
        grouped = groups(node.guess, words)
        for tiles, group in grouped.items():
            row = Row(node.guess, tiles)
            if row.won:
                depths[len(rows) + 1 - len(board.rows)] += 1
                if 0 < board.max_guesses <= len(rows):
                    problems.append(
                        f"{node.guess} takes {len(rows) + 1} guesses, "
                        f"and the limit is {board.max_guesses}."
                    )
            elif tiles in node.after:
                replay(node.after[tiles], group, (*rows, row))
            else:
                problems.append(f"{where}, {row} has no next guess, so {group[0]} is never found.")
        for tiles in node.after:
            if tiles not in grouped or is_win(tiles):
                problems.append(f"{where}, no answer needs the branch {Row(node.guess, tiles)}.")

    replay(tree.root, answers, board.rows)
    total = sum(depth * count for depth, count in depths.items())
    return Verdict(
        valid=not problems,
        total=total,
        answers=len(answers),
        mean=total / depths.total() if depths else None,
        max_depth=max(depths, default=0),
        histogram=dict(sorted(depths.items())),
        problems=tuple(problems),
    )

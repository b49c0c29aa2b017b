"""Decision trees, and the referee that replays one with the plain scorer alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wordsieve.errors import counted, quoted
from wordsieve.game import Game
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import Row, groups, is_win, score


@dataclass(frozen=True)
class Node:
    """A guess, and what to play after each row of tiles that it may get, except a win."""

    guess: str
    after: Mapping[str, "Node"] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Node {self.guess}: {counted(len(self.after), 'branch', 'branches')}>"


@dataclass(frozen=True)
class Tree:
    """A complete way to play on from a position."""

    game: Game
    root: Node


@dataclass(frozen=True)
class Verdict:
    """What replaying a tree showed. It says nothing about whether a better tree exists."""

    valid: bool
    total: int
    """The guesses taken from the tree's position on, summed over the answers that it finds."""
    answers: int
    mean: float | None
    max_depth: int
    histogram: dict[int, int]
    problems: tuple[str, ...]


def paths(node: Node, words: Sequence[str]) -> Iterator[tuple[Row, ...]]:
    """The rows by which a tree finds each of some words, in the order of their tiles."""
    for tiles, group in sorted(groups(node.guess, words).items()):
        row = Row(node.guess, tiles)
        if is_win(tiles):
            yield (row,)
        elif tiles in node.after:
            yield from ((row, *rest) for rest in paths(node.after[tiles], group))


def verify(tree: Tree) -> Verdict:
    """Check that a tree plays only legal guesses and finds every answer within the limit."""
    game = tree.game
    # Not game.candidates: the referee takes nothing from the fast paths.
    answers = [
        word
        for word in game.lexicon.answers
        if all(score(row.guess, word) == row.tiles for row in game.rows)
    ]
    problems = [] if answers else ["No answer fits the tree's rows."]
    depths: Counter[int] = Counter()

    def replay(node: Node, words: list[str], rows: tuple[Row, ...]) -> None:
        where = f"After {' '.join(map(str, rows))}" if rows else "At the start"
        if node.guess not in game.lexicon:
            problems.append(f"{where}, {quoted(node.guess)} is not an allowed guess.")
            if len(letters(node.guess)) != game.lexicon.length:
                return
        if objections := game.mode.objections(node.guess, rows):
            problems.append(f"{where}, {game.mode} mode refuses {node.guess}: it {objections[0]}.")
        grouped = groups(node.guess, words)
        for tiles, group in grouped.items():
            row = Row(node.guess, tiles)
            if row.won:
                depths[len(rows) + 1 - len(game.rows)] += 1
                if 0 < game.max_guesses <= len(rows):
                    problems.append(
                        f"{node.guess} takes {len(rows) + 1} guesses, "
                        f"and the limit is {game.max_guesses}."
                    )
            elif tiles in node.after:
                replay(node.after[tiles], group, (*rows, row))
            else:
                problems.append(f"{where}, {row} has no next guess, so {group[0]} is never found.")
        for tiles in node.after:
            if tiles not in grouped or is_win(tiles):
                problems.append(f"{where}, no answer needs the branch {Row(node.guess, tiles)}.")

    replay(tree.root, answers, game.rows)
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

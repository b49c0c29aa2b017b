"""Optimal trees and verdicts in the terminal."""

from typing import TYPE_CHECKING

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import counted
from wordsieve.game.public import board_of
from wordsieve.trees.checking import Verdict
from wordsieve.trees.tree import Tree

if TYPE_CHECKING:
    from wordsieve.search.driver import Optimum

_PROBLEMS_SHOWN = 10


def show_optimum(
    screen: Screen, optimum: "Optimum", *, given_opener: bool, worst_case: bool
) -> None:
    """The best tree's figures, and how much is proven."""
    screen.say(
        (f"{optimum.opener}", "bold"),
        f": {optimum.total:,} guesses for {counted(optimum.answers, 'answer')}, "
        f"a mean of {optimum.mean:.4f}, and at most {optimum.max_depth}.",
    )
    scope = " with this opener" if given_opener else ""
    if not optimum.proven:
        screen.say(
            f"Not proven: time ran out. No tree{scope} takes fewer than {optimum.lower_bound:,}."
        )
        screen.say("The same command goes on from here.", style="dim")
    elif worst_case:
        screen.say(
            f"Proven: no tree{scope} has a shorter worst case, or this one and a smaller total."
        )
    else:
        screen.say(f"Proven: no tree{scope} has a smaller total.")
    if len(optimum.openers) > 1:
        screen.say()
        screen.table(
            [">", "opener", ">total", ">mean"],
            [
                (str(place), word, f"{total:,}", f"{total / optimum.answers:.4f}")
                for place, (word, total) in enumerate(optimum.openers, 1)
            ],
        )


def show_verdict(screen: Screen, tree: Tree, verdict: Verdict) -> None:
    """Whether a tree is valid, and under which words and rules."""
    limit = f"at most {tree.game.max_guesses} guesses" if tree.game.max_guesses else "no limit"
    screen.say(
        ("Valid" if verdict.valid else "Invalid", "bold"),
        f" for {board_of(tree.game).title}, {limit}.",
    )
    for problem in verdict.problems[:_PROBLEMS_SHOWN]:
        screen.say(problem)
    if more := len(verdict.problems[_PROBLEMS_SHOWN:]):
        screen.say(f"And {counted(more, 'more problem')}.")
    if verdict.valid:
        screen.say(
            f"{verdict.total:,} guesses for {counted(verdict.answers, 'answer')}, "
            f"a mean of {verdict.mean:.4f}, and at most {verdict.max_depth}."
        )
        screen.say("This does not show that the tree is optimal.", style="dim")

"""What the optimize and verify commands need beyond the library."""

import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from wordsieve import storage
from wordsieve.analysis.tree_files import load_tree
from wordsieve.analysis.trees import Tree, Verdict
from wordsieve.cli.options import Setup, was_typed
from wordsieve.cli.screen import Screen
from wordsieve.errors import FileError, counted
from wordsieve.game import game_of, title
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.analysis.optimize import Optimum

_PROBLEMS_SHOWN = 10


def check_output(path: str) -> None:
    """Refuse, before a long search, a file that plainly cannot be written."""
    target = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (this one never raises)
    folder = next(parent for parent in target.parents if os.path.exists(parent))  # noqa: PTH110
    if os.path.isdir(target) or not (folder.is_dir() and os.access(folder, os.W_OK)):  # noqa: PTH112
        raise FileError(f"Cannot write {storage.named(path)}: name a file in a writable folder.")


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


def tree_to_verify(file: str, setup: Setup, context: typer.Context, rows: list[Row]) -> Tree:
    """A file's tree, with whichever of its words and rules the command line overrides."""
    tree = load_tree(file)
    own = tree.game
    lexicon = own.lexicon
    if setup.words or setup.guesses or setup.language or setup.length:
        lexicon = (
            dataclasses.replace(setup, no_history=True).open(typed=[tree.root.guess])[0].lexicon
        )
    mode = Mode.of(setup.hard, setup.strict) if setup.hard or setup.strict else own.mode
    limit = setup.max_guesses if was_typed(context, "max_guesses") else own.max_guesses
    game, root = game_of(lexicon, mode, limit, rows or own.rows), tree.root
    for row in game.rows if rows else ():  # Selby's trees from mid-game start with those rows
        if root.guess == row.guess and list(root.after) == [row.tiles]:
            root = root.after[row.tiles]
    return Tree(game, root)


def show_verdict(screen: Screen, tree: Tree, verdict: Verdict) -> None:
    """Whether a tree is valid, and under which words and rules."""
    limit = f"at most {tree.game.max_guesses} guesses" if tree.game.max_guesses else "no limit"
    screen.say(
        ("Valid" if verdict.valid else "Invalid", "bold"), f" for {title(tree.game)}, {limit}."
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

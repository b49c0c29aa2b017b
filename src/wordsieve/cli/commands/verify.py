"""The verify command, which imports nothing of the search that it checks."""

from dataclasses import replace
from typing import Annotated

import typer
from typer import Argument

from wordsieve import storage
from wordsieve.cli.flags import DAILY_FLAGS, GameFlags, Json, command, option
from wordsieve.cli.games import given_rows
from wordsieve.cli.render.screen import Screen
from wordsieve.errors import NO_RESULT, count_of
from wordsieve.game.wordle import Game
from wordsieve.proofs import certificates
from wordsieve.proofs.checker.trees import Verdict, verify
from wordsieve.proofs.tree import Tree
from wordsieve.proofs.tree_files import is_json, parse_tree, save_tree
from wordsieve.proofs.tree_text import from_text, other_lists
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row
from wordsieve.words.text import decode_with_notices

_PROBLEMS_SHOWN = 10


@command(
    "verify salet.json",
    "verify salet.txt --words classic --hard",
    without=(*DAILY_FLAGS, "colour_blind"),
)
def verify_command(
    flags: GameFlags,
    file: Annotated[str, Argument(help="A tree, in any layout, or a certificate.")],
    rows: Annotated[
        list[str] | None, Argument(metavar="[ROW]...", help="The rows before a text tree starts.")
    ] = None,
    output: Annotated[str | None, option("FILE", "Save a valid tree in another layout.")] = None,
    json: Json = False,
) -> None:
    """Check that a tree finds every answer, or that a certificate proves it optimal."""
    screen, source = Screen(), storage.path_text(file)
    text, notices = decode_with_notices(storage.read_bytes(file), source)
    screen.notice(*notices)
    certificate = certificates.is_certificate(text) and certificates.parse_certificate(text, source)
    tree = certificate.tree if certificate else parse_tree(text, source)
    tree = _with_overrides(tree, flags, read_rows(given_rows(rows, GameFlags(), or_piped=False)))
    if certificate:
        with screen.progress("Checking") as progress:
            verdict = certificates.verdict_on(replace(certificate, tree=tree), progress)
    else:
        verdict = verify(tree)
    if not (verdict.valid or is_json(text)):
        cause = other_lists(tree, from_text(text, source)[1])
        verdict = replace(verdict, problems=(cause,)) if cause else verdict
    if json:
        screen.json(verdict)
    else:
        _show_verdict(screen, tree, verdict)
    if not verdict.valid:
        raise typer.Exit(NO_RESULT)
    if output:
        save_tree(tree, output)


def _with_overrides(tree: Tree, flags: GameFlags, rows: list[Row]) -> Tree:
    """A file's tree, with whichever of its words and rules the command line overrides."""
    own, lexicon = tree.game, tree.game.lexicon
    if flags.words or flags.guesses or flags.language or flags.length:
        lexicon = flags.options.lexicon([tree.root.guess])
    mode = Mode.of(flags.hard, flags.strict) if flags.hard or flags.strict else own.mode
    limit = own.max_guesses if flags.max_guesses is None else flags.max_guesses
    board, root = Game.in_mode(lexicon, mode, limit).replay(rows or own.rows), tree.root
    for row in board.rows if rows else ():  # Selby's trees from mid-game start with those rows
        if root.guess == row.guess and list(root.after) == [row.tiles]:
            root = root.after[row.tiles]
    return Tree(board, root)


def _show_verdict(screen: Screen, tree: Tree, verdict: Verdict) -> None:
    """Whether a tree is valid, and under which words and rules."""
    limit = f"at most {tree.game.max_guesses} guesses" if tree.game.max_guesses else "no limit"
    word = "Valid" if verdict.valid else "Invalid"
    screen.say((word, "bold"), f" for {tree.game.title}, {limit}.")
    for problem in verdict.problems[:_PROBLEMS_SHOWN]:
        screen.say(problem)
    if more := len(verdict.problems[_PROBLEMS_SHOWN:]):
        screen.say(f"And {count_of(more, 'more problem')}.")
    if verdict.valid:
        screen.say(
            f"{verdict.total:,} guesses for {count_of(verdict.answers, 'answer')}, "
            f"a mean of {verdict.mean:.4f}, and at most {verdict.max_depth}."
        )
        better = "has a smaller total"
        if verdict.within:
            share = f", or {verdict.win_rate:.3%} by weight" if verdict.weighted_mean else ""
            found = f"{verdict.wins:,} of {count_of(verdict.answers, 'answer')}"
            screen.say(f"It finds {found} within {verdict.within}{share}.")
            better = "finds more in time"
        elif verdict.weighted_mean:
            screen.say(f"By the file's weights, {verdict.weighted_mean:.4f} expected guesses.")
            better = "expects fewer"
        if verdict.optimal:
            scope = f" that opens with {verdict.fixed_opener}" if verdict.fixed_opener else ""
            screen.say(("Optimal", "bold"), f": no tree{scope} {better}.")
        else:
            screen.say("This does not show that the tree is optimal.", style="dim")

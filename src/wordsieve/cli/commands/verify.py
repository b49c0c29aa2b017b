"""The verify command."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from wordsieve.cli.flags import (
    DAILY_FLAGS,
    GameFlags,
    Json,
    app,
    examples,
    option,
    with_flags,
)
from wordsieve.cli.inputs import given_rows
from wordsieve.errors import NO_RESULT
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.proofs.tree import Tree


@app.command(epilog=examples("verify salet.json", "verify salet.txt --words classic --hard"))
@with_flags(*DAILY_FLAGS, "colour_blind")
def verify(
    flags: GameFlags,
    context: typer.Context,
    file: Annotated[str, Argument(help="A tree, in any layout, or a certificate.")],
    rows: Annotated[
        list[str] | None, Argument(metavar="[ROW]...", help="The rows before a text tree starts.")
    ] = None,
    output: Annotated[str | None, option("FILE", "Save a valid tree in another layout.")] = None,
    json: Json = False,
) -> None:
    """Check that a tree finds every answer, or that a certificate proves it optimal."""
    from wordsieve import storage
    from wordsieve.cli.render import proofs
    from wordsieve.cli.render.screen import Screen
    from wordsieve.proofs import certificates
    from wordsieve.proofs.checker import trees as checking
    from wordsieve.proofs.tree_files import is_json, parse_tree, save_tree
    from wordsieve.proofs.tree_text import from_text, other_lists
    from wordsieve.words.text import decode_with_notices

    screen, source = Screen(), storage.path_text(file)
    text, notices = decode_with_notices(storage.read_bytes(file), source)
    screen.notice(*notices)
    certificate = certificates.is_certificate(text) and certificates.parse_certificate(text, source)
    tree = certificate.tree if certificate else parse_tree(text, source)
    tree = _overridden(tree, flags, context, given_rows(rows) if rows else [])
    if certificate:
        with screen.progress("Checking") as progress:
            verdict = certificates.verdict_on(replace(certificate, tree=tree), progress)
    else:
        verdict = checking.verify(tree)
    if not (verdict.valid or is_json(text)):
        cause = other_lists(tree, from_text(text, source)[1])
        verdict = replace(verdict, problems=(cause,)) if cause else verdict
    if json:
        screen.json(verdict)
    else:
        proofs.show_verdict(screen, tree, verdict)
    if not verdict.valid:
        raise typer.Exit(NO_RESULT)
    if output:
        save_tree(tree, output)


def _overridden(tree: "Tree", flags: GameFlags, context: typer.Context, rows: list[Row]) -> "Tree":
    """A file's tree, with whichever of its words and rules the command line overrides."""
    from wordsieve.game.wordle import Game
    from wordsieve.proofs.tree import Tree
    from wordsieve.rules.modes import Mode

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

"""The optimize command."""

import dataclasses
from typing import Annotated

import typer

from wordsieve.cli.flags import (
    GameFlags,
    Json,
    Opener,
    Rows,
    app,
    examples,
    option,
    switch,
    was_typed,
    with_flags,
)
from wordsieve.cli.inputs import given_rows
from wordsieve.errors import NO_RESULT

_MOST_UNDER_THE_USUAL_LIMIT = 5000
_RUNNING = {"rich_help_panel": "Long searches"}


@app.command(
    epilog=examples(
        "optimize --words classic --opener salet --output salet.json",
        "optimize salet:BYBBY --words classic --top 5",
        "optimize salet:BYBBY --weighted",
        "optimize --words classic --opener trace --within 3",
        "optimize --words wordlebot --hard --time-limit 60",
    )
)
@with_flags()
def optimize(
    context: typer.Context,
    flags: GameFlags,
    rows: Rows = None,
    opener: Opener = None,
    top: Annotated[int, option("N", "Rank the N best openers.", min=1)] = 1,
    worst_case: Annotated[
        bool, switch("Make the longest game as short as possible first.", "--worst-case")
    ] = False,
    weighted: Annotated[
        bool, switch("Count each word by its weight: the least expected guesses.", "--weighted")
    ] = False,
    within: Annotated[
        int | None, option("K", "Instead, find the most answers within K guesses.", min=1)
    ] = None,
    output: Annotated[
        str | None, option("FILE", "Save the tree: .json, .txt (Selby's layout), .csv or .dot.")
    ] = None,
    certificate: Annotated[
        str | None, option("FILE", "Save the tree with a proof that 'verify' can check.")
    ] = None,
    time_limit: Annotated[
        float | None, option("SECONDS", "Stop then, with the best tree so far.", min=0, **_RUNNING)
    ] = None,
    jobs: Annotated[
        int | None, option("N", "Threads; one a core by default, and at most.", min=1, **_RUNNING)
    ] = None,
    memory: Annotated[int, option("MB", "The most memory for tables.", min=1, **_RUNNING)] = 600,
    checkpoint: Annotated[
        str | None,
        option("FILE", "Resume from and save to this file, not the usual one.", **_RUNNING),
    ] = None,
    scheduler: Annotated[
        str | None, option("ADDRESS", "Use a Dask cluster's workers.", **_RUNNING)
    ] = None,
    json: Json = False,
) -> None:
    """Find the tree with the fewest guesses, or the most wins, and prove it."""
    from wordsieve.cli.render import proofs
    from wordsieve.proofs.search import optimize as driver
    from wordsieve.proofs.tree_files import save_tree
    from wordsieve.storage import check_writable

    if not weighted:  # the day and its history change only the weights
        flags = dataclasses.replace(flags, no_history=True)
    board, screen = flags.open(given_rows(rows, flags.options))
    if not board.remaining:
        screen.notice("No word fits. 'wordsieve suggest' looks for a slip.")
        raise typer.Exit(NO_RESULT)
    if output:
        check_writable(output)
    if not (weighted or board.lexicon.uniform):
        screen.held_notices.append(
            f"Counting each of {board.remaining:,} words once, not by weight. See --weighted."
        )
    is_huge = weighted and not within and board.remaining > _MOST_UNDER_THE_USUAL_LIMIT
    if is_huge and not was_typed(context, "max_guesses"):
        board = board.with_rules(max_guesses=0)
        screen.held_notices.append(
            "Rare words may take any number of guesses. --max-guesses 6 insists on always "
            "winning, which few openers can do among so many words."
        )
    with screen.progress("Searching") as progress:
        optimum = driver.optimize(
            board,
            opener=opener,
            top=top,
            worst_case=worst_case,
            time_limit=time_limit,
            jobs=jobs,
            memory=memory,
            checkpoint=checkpoint or True,
            scheduler=scheduler,
            progress=progress,
            weighted=weighted,
            within=within,
            certificate=certificate,
        )
    if output and optimum.tree:
        save_tree(optimum.tree, output)
    if json:
        screen.json(optimum)
    elif optimum.tree:
        proofs.show_optimum(
            screen,
            optimum,
            given_opener=bool(opener),
            worst_case=worst_case,
            weighted=weighted and optimum.lower_bound is None,
            within=within,
        )
    if optimum.tree is None:
        limit = f"always wins within {board.max_guesses} guesses"
        screen.notice(f"No tree {limit}." if optimum.proven else "No tree was found in the time.")
        raise typer.Exit(NO_RESULT)

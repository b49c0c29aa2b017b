"""The optimize command."""

import dataclasses
from typing import Annotated

import typer

from wordsieve.cli.flags import GameFlags, Json, Opener, Rows, command, option, switch
from wordsieve.cli.games import given_rows, open_board
from wordsieve.cli.render.screen import Screen
from wordsieve.errors import NO_RESULT, count_of
from wordsieve.proofs.search.optimize import optimize
from wordsieve.proofs.search.optimum import Optimum
from wordsieve.proofs.tree_files import save_tree
from wordsieve.storage import check_writable

_MOST_UNDER_THE_USUAL_LIMIT = 5000
_RUNNING = {"rich_help_panel": "Long searches"}
_COLUMNS = {"total": ",", "mean": ".4f", "wins": ",", "win_rate": ".3%"}


@command(
    "optimize --words classic --opener salet --output salet.json",
    "optimize salet:BYBBY --words classic --top 5",
    "optimize salet:BYBBY --weighted",
    "optimize --words classic --opener trace --within 3",
    "optimize --words wordlebot --hard --time-limit 60",
)
def optimize_command(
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
    if not weighted:  # the day and its history change only the weights
        flags = dataclasses.replace(flags, no_history=True)
    board, screen = open_board(flags, given_rows(rows, flags, or_piped=False))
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
    if is_huge and flags.max_guesses is None:
        board = board.with_rules(max_guesses=0)
        screen.held_notices.append(
            "Rare words may take any number of guesses. --max-guesses 6 insists on always "
            "winning, which few openers can do among so many words."
        )
    with screen.progress("Searching") as progress:
        optimum = optimize(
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
        by_weight = weighted and optimum.lower_bound is None
        _show_optimum(screen, optimum, opener, within, worst_case=worst_case, weighted=by_weight)
    if optimum.tree is None:
        limit = f"always wins within {board.max_guesses} guesses"
        too_soon = "No tree was found in the time. Give a longer --time-limit."
        screen.notice(f"No tree {limit}." if optimum.proven else too_soon)
        raise typer.Exit(NO_RESULT)


def _show_optimum(
    screen: Screen,
    optimum: Optimum,
    opener: str | None,
    within: int | None,
    *,
    worst_case: bool,
    weighted: bool,
) -> None:
    """The best tree's figures, and how much is proven."""
    answers = count_of(optimum.answers, "answer")
    scope = " with this opener" if opener else ""
    if within:
        weight = f", or {optimum.win_rate:.3%} by weight" if weighted else ""
        figures = f"{optimum.wins:,} of {answers} within {count_of(within, 'guess', 'guesses')}"
        figures, better = figures + weight, "finds more in time"
        most = optimum.win_rate_upper_bound or 0
        bound = f"finds more than {f'{most:.3%}' if weighted else f'{most * optimum.answers:,.0f}'}"
    elif weighted:
        figures = f"{optimum.mean:.4f} expected guesses over {answers}"
        figures += f", and at most {optimum.max_depth}"
        better, bound = "expects fewer", f"expects fewer than {optimum.mean_lower_bound:.4f}"
    else:
        figures = f"{optimum.total:,} guesses for {answers}, a mean of {optimum.mean:.4f}"
        figures += f", and at most {optimum.max_depth}"
        better, bound = "has a smaller total", f"takes fewer than {optimum.lower_bound:,}"
    if worst_case:
        better = f"has a shorter worst case, or this one and {better.removeprefix('has ')}"
    screen.say((", then ".join(optimum.opening), "bold"), f": {figures}.")
    if optimum.proven:
        screen.say(f"Proven: no tree{scope} {better}.")
    else:
        left = "" if opener else f" with {count_of(optimum.open_openers, 'opener')} open"
        screen.say(f"Not proven: time ran out{left}. No tree{scope} {bound}.")
        screen.say("The same command goes on from here.", style="dim")
    if len(optimum.openers) > 1:
        screen.say()
        _show_openers(screen, optimum)


def _show_openers(screen: Screen, optimum: Optimum) -> None:
    records = [opener._asdict() for opener in optimum.openers]
    for record in records:
        if "total" in record:
            record["mean"] = record["total"] / optimum.answers
    keys = [key for key in _COLUMNS if records[0].get(key) is not None]
    screen.table(
        [">", "opener", *(f">{key.replace('_', ' ')}" for key in keys)],
        [
            (str(place), record["word"], *(format(record[key], _COLUMNS[key]) for key in keys))
            for place, record in enumerate(records, 1)
        ],
    )

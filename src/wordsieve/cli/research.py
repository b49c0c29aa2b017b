"""The commands for comparing strategies and proving the optimal one."""

import dataclasses
from enum import StrEnum
from typing import Annotated

import typer
from typer import Argument

from wordsieve.cli.options import (
    NO_RESULT,
    Json,
    Opener,
    Plot,
    Rows,
    Seed,
    Setup,
    app,
    examples,
    given_rows,
    option,
    switch,
    with_setup,
)
from wordsieve.errors import WordsieveError


class Format(StrEnum):
    """The forms that a benchmark's report can take."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


@app.command(epilog=examples("strategies"))
def strategies(json: Json = False) -> None:
    """List the strategies."""
    from wordsieve.cli.screen import Screen
    from wordsieve.strategies import STRATEGIES

    lines = [(name, named.summary) for name, named in STRATEGIES.items()]
    if json:
        Screen().json({"strategies": [{"name": name, "summary": text} for name, text in lines]})
    else:
        Screen().table(["", ""], lines)


@app.command(
    epilog=examples(
        "bench --words classic --strategy entropy --opener salet",
        "bench --words classic --strategy blend,etaoin,greedy --format markdown",
        "bench --puzzles 1689-1889",
    )
)
@with_setup()
def bench(
    setup: Setup,
    strategy: Annotated[
        list[str] | None, option("A,B", "The strategies to compare, or all; best by default.")
    ] = None,
    opener: Opener = None,
    targets: Annotated[str | None, option("NAME|FILE", "The answers to play against.")] = None,
    sample: Annotated[int | None, option("N", "Play only N random targets.", min=1)] = None,
    seed: Seed = 0,
    puzzles: Annotated[
        str | None, option("N-M", "Replay real days, each knowing only those before it.")
    ] = None,
    bundled_history: Annotated[
        bool, switch("With --puzzles: know only the bundled past answers.", "--bundled-history")
    ] = False,
    form: Annotated[Format, option("FORM", "table, json, csv or markdown.", "--format")] = (
        Format.TABLE
    ),
    detail: Annotated[bool, switch("Report every game.", "--detail")] = False,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play strategies against every answer, and compare them."""
    from wordsieve.cli import benchmarks, plots

    if puzzles and (targets or setup.date):
        raise WordsieveError("--puzzles sets the targets and the dates, so give it alone.")
    if bundled_history and not puzzles:
        raise WordsieveError("--bundled-history goes with --puzzles.")
    if plot:
        plots.check(plot)
    game, screen = setup.open()
    plan = benchmarks.Plan(",".join(strategy or ["best"]), opener, seed, sample)
    if puzzles:
        results = benchmarks.run_puzzles(screen, game, plan, puzzles, bundled_only=bundled_history)
    else:
        results = benchmarks.run_targets(screen, game, plan, targets)
    try:
        benchmarks.report(screen, results, Format.JSON if json else form, detail=detail)
    finally:  # even if whoever reads the report has stopped
        if plot:
            plots.save_histograms(results, plot)


@app.command(
    epilog=examples(
        "optimize --words classic --opener salet --output salet.json",
        "optimize salet:BYBBY --words classic --top 5",
        "optimize --words wordlebot --hard --time-limit 60",
    )
)
@with_setup("date", "no_history")
def optimize(
    setup: Setup,
    rows: Rows = None,
    opener: Opener = None,
    top: Annotated[int, option("N", "Rank the N best openers.", min=1)] = 1,
    worst_case: Annotated[
        bool, switch("Make the longest game as short as possible first.", "--worst-case")
    ] = False,
    output: Annotated[
        str | None, option("FILE", "Save the tree: .json, .txt (Selby's layout) or .dot.")
    ] = None,
    time_limit: Annotated[
        float | None, option("SECONDS", "Stop then, with the best tree so far.", min=0)
    ] = None,
    jobs: Annotated[int | None, option("N", "Threads; one a core by default.", min=1)] = None,
    memory: Annotated[int, option("MB", "The most memory for tables.", min=1)] = 600,
    checkpoint: Annotated[
        str | None, option("FILE", "Resume from and save to this file, not the usual one.")
    ] = None,
    scheduler: Annotated[str | None, option("ADDRESS", "Use a Dask cluster's workers.")] = None,
    json: Json = False,
) -> None:
    """Find the tree with the fewest guesses in total, and prove it."""
    from wordsieve.analysis import optimize as search
    from wordsieve.analysis.payloads import payload
    from wordsieve.analysis.tree_files import save_tree
    from wordsieve.cli import proofs

    game, screen = dataclasses.replace(setup, no_history=True).open(given_rows(rows))
    if not game.remaining:
        screen.notice("No word fits. 'wordsieve suggest' looks for a slip.")
        raise typer.Exit(NO_RESULT)
    if output:
        proofs.check_output(output)
    if not game.lexicon.uniform:
        screen.held_notices.append(
            f"Counting each of {game.remaining:,} words once, not by weight."
        )
    with screen.progress("Searching") as progress:
        optimum = search.optimize(
            game,
            opener=opener,
            top=top,
            worst_case=worst_case,
            time_limit=time_limit,
            jobs=jobs,
            memory=memory,
            checkpoint=checkpoint or True,
            scheduler=scheduler,
            progress=progress,
        )
    if output and optimum.tree:
        save_tree(optimum.tree, output)
    if json:
        screen.json(payload(optimum))
    elif optimum.tree:
        proofs.show_optimum(screen, optimum, given_opener=bool(opener), worst_case=worst_case)
    if optimum.tree is None:
        limit = f"always wins within {game.max_guesses} guesses"
        screen.notice(f"No tree {limit}." if optimum.proven else "No tree was found in the time.")
        raise typer.Exit(NO_RESULT)


@app.command(epilog=examples("verify salet.json", "verify salet.txt --words classic --hard"))
@with_setup("date", "no_history", "colour_blind")
def verify(
    setup: Setup,
    context: typer.Context,
    file: Annotated[str, Argument(help="A tree in JSON, or in Selby's text layout.")],
    rows: Annotated[
        list[str] | None, Argument(metavar="[ROW]...", help="The rows before a text tree starts.")
    ] = None,
    output: Annotated[str | None, option("FILE", "Save a valid tree in another layout.")] = None,
    json: Json = False,
) -> None:
    """Check that a tree is legal and finds every answer."""
    from wordsieve.analysis import trees
    from wordsieve.analysis.payloads import payload
    from wordsieve.analysis.tree_files import save_tree
    from wordsieve.cli import proofs
    from wordsieve.cli.screen import Screen

    screen = Screen()
    tree = proofs.tree_to_verify(file, setup, context, given_rows(rows) if rows else [])
    verdict = trees.verify(tree)
    if json:
        screen.json(payload(verdict))
    else:
        proofs.show_verdict(screen, tree, verdict)
    if not verdict.valid:
        raise typer.Exit(NO_RESULT)
    if output:
        save_tree(tree, output)


@app.command(epilog=examples("reproduce path/to/lists"))
def reproduce(
    folder: Annotated[str, Argument(help="The folder of reference lists; see the docs.")],
    json: Json = False,
) -> None:
    """Rerun the published solvers' experiments."""
    from wordsieve.analysis import reproduce as experiments
    from wordsieve.analysis.payloads import payload
    from wordsieve.cli import benchmarks
    from wordsieve.cli.screen import Screen

    figures = experiments.reproduce(folder)
    if json:
        Screen().json({"figures": payload(figures)})
    else:
        benchmarks.show_figures(Screen(), figures)

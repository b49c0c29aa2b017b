"""The bench command."""

import itertools
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from wordsieve.cli.flags import (
    AnyWord,
    GameFlags,
    Json,
    Opener,
    Plot,
    Seed,
    app,
    examples,
    option,
    switch,
    with_flags,
)
from wordsieve.errors import WordsieveError

if TYPE_CHECKING:
    from wordsieve.cli.render.screen import Screen
    from wordsieve.strategies.bench.benchmarks import Benchmark, Trial
    from wordsieve.strategies.player import Player


class ReportForm(StrEnum):
    """The forms that a benchmark's report can take."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


@app.command(
    epilog=examples(
        "bench --words classic --strategy entropy --opener salet",
        "bench --words classic --strategy blend,etaoin,greedy --format markdown",
        "bench --boards 4 --strategy best,one-step --sample 100",
        "bench --puzzles 1689-1889",
    )
)
@with_flags(any_game=True)
def bench(
    flags: GameFlags,
    strategy: Annotated[
        list[str] | None,
        option("A,B", "Names, tree files or module:function; all, or best by default."),
    ] = None,
    opener: Opener = None,
    targets: Annotated[
        str | None,
        option("NAME|FILE", "The answers to play against; for several boards, a game a line."),
    ] = None,
    sample: Annotated[int | None, option("N", "Play only N random targets.", min=1)] = None,
    seed: Seed = 0,
    any_word: AnyWord = False,
    puzzles: Annotated[
        str | None, option("N-M", "Replay real days, each knowing only those before it.")
    ] = None,
    bundled_history: Annotated[
        bool, switch("With --puzzles: know only the bundled past answers.", "--bundled-history")
    ] = False,
    form: Annotated[ReportForm, option("FORM", "table, json, csv or markdown.", "--format")] = (
        ReportForm.TABLE
    ),
    detail: Annotated[bool, switch("Report every game.", "--detail")] = False,
    output: Annotated[str | None, option("FILE", "Save the strategy as a tree.")] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play strategies against every answer, and compare them."""
    from wordsieve.cli.render import benchmarks
    from wordsieve.coach import charts
    from wordsieve.game.variants import game_class
    from wordsieve.proofs.tree_files import load_tree, save_tree
    from wordsieve.storage import check_writable
    from wordsieve.strategies import trees
    from wordsieve.strategies.bench import players as sources
    from wordsieve.strategies.bench.benchmarks import trial

    kind = game_class(flags.options)
    kind.check_options(puzzles=puzzles, bundled_history=bundled_history, output=output)
    if not kind.has_answers:
        raise WordsieveError(
            "--absurdle does not apply to bench: the host has no answers, so a "
            "strategy always plays the same game. See it with 'wordsieve auto --absurdle'."
        )
    if puzzles and (targets or flags.date):
        raise WordsieveError("--puzzles sets the targets and the dates, so give it alone.")
    if bundled_history and not puzzles:
        raise WordsieveError("--bundled-history goes with --puzzles.")
    if plot:
        charts.check(plot)
    names = sources.strategy_names(strategy or ["best"])
    # A tree file brings its own words and rules, unless flags give any.
    own_game = sources.is_tree_file(names[0]) and flags == GameFlags(
        colour_blind=flags.colour_blind
    )
    start = load_tree(names[0]).game if own_game else kind.from_options(flags.options)
    screen = flags.screen_for(start)
    players = sources.players(names, start, opener, seed, any_word)
    games = trial(
        start, targets or None, sample, seed, puzzles or None, bundled_history=bundled_history
    )
    if output:
        if puzzles or len(players) > 1:
            raise WordsieveError("--output saves one strategy's tree, for one set of words.")
        check_writable(output)
        save_tree(trees.build_tree(start.boards[0], players[0]), output)
    screen.held_notices = list(games.notices)
    results = [_played(screen, games, player) for player in players]
    if results[1:]:
        results = [result.against(results[0]) for result in results]
    screen.notice(*(notice for result in results for notice in result.notices))
    try:
        benchmarks.report(screen, results, ReportForm.JSON if json else form, detail=detail)
    finally:  # even if whoever reads the report has stopped
        if plot:
            charts.plot(results, plot)


def _played(screen: "Screen", trial: "Trial", player: "Player") -> "Benchmark":
    with screen.progress(player.name) as progress:
        played = itertools.count(1)
        return trial.play(player, lambda: progress(next(played) / trial.games))

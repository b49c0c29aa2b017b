"""The bench command."""

import itertools
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, cast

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
    from wordsieve.experiments.benchmarks import Benchmark
    from wordsieve.experiments.trials import Trial
    from wordsieve.game.board import Board
    from wordsieve.strategies.player import Player


class Format(StrEnum):
    """The forms that a benchmark's report can take."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


@app.command(
    epilog=examples(
        "bench --words classic --strategy entropy --opener salet",
        "bench --words classic --strategy blend,etaoin,greedy --format markdown",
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
    targets: Annotated[str | None, option("NAME|FILE", "The answers to play against.")] = None,
    sample: Annotated[int | None, option("N", "Play only N random targets.", min=1)] = None,
    seed: Seed = 0,
    any_word: AnyWord = False,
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
    output: Annotated[str | None, option("FILE", "Save the strategy as a tree.")] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play strategies against every answer, and compare them."""
    from wordsieve.cli.render import benchmarks
    from wordsieve.experiments import build_tree, charts, multiboard, trials
    from wordsieve.files.storage import check_writable
    from wordsieve.trees.files import save_tree

    variant, _ = flags.variant()
    variant.check(puzzles=puzzles, bundled_history=bundled_history, output=output)
    if not variant.has_answers:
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
    if variant.is_wordle:
        names = trials.strategy_names(strategy or ["best"])
        board = _board_for(flags, names[0])
        screen, players = (
            flags.screen_for(board),
            trials.players(names, board, opener, seed, any_word),
        )
        if output:
            if puzzles or len(players) > 1:
                raise WordsieveError("--output saves one strategy's tree, for one set of words.")
            check_writable(output)
            save_tree(build_tree.grown(board, players[0]), output)
        if puzzles:
            trial = trials.on_puzzles(board, puzzles, sample, seed, bundled_only=bundled_history)
        else:
            trial = trials.on_targets(board, targets, sample, seed)
        screen.held_notices = list(trial.notices)
    else:
        _, start, screen = flags.game()
        players = multiboard.players(",".join(strategy or ["best"]), opener, any_word)
        deals = multiboard.targets_or_seeded(cast(Any, start), targets, sample, seed)
        trial = trials.Trial(
            len(deals), partial(multiboard.play_deals, cast(Any, start), deals), ()
        )
    results = [_played(screen, trial, player) for player in players]
    try:
        benchmarks.report(screen, results, Format.JSON if json else form, detail=detail)
    finally:  # even if whoever reads the report has stopped
        if plot:
            charts.plot(results, plot)


def _board_for(flags: GameFlags, name: str) -> "Board":
    """The board to play from. A tree file brings its own words and rules, unless flags give any."""
    from wordsieve.experiments.sources import is_tree_file
    from wordsieve.game.public import board_of
    from wordsieve.trees.files import load_tree

    if is_tree_file(name) and flags == GameFlags(colour_blind=flags.colour_blind):
        return board_of(load_tree(name).game)
    return flags.options.board()


def _played(screen: "Screen", trial: "Trial", player: "Player") -> "Benchmark":
    with screen.progress(player.name) as progress:
        played = itertools.count(1)
        return trial.play(player, lambda: progress(next(played) / trial.games))

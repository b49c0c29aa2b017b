"""The commands that measure strategies: bench and reproduce."""

from collections.abc import Sequence
from typing import Annotated, Literal

from typer import Argument

from wordsieve.cli.flags import (
    AnyGameFlags,
    AnyWord,
    Json,
    Opener,
    Plot,
    Seed,
    command,
    option,
    switch,
)
from wordsieve.cli.games import screen_for
from wordsieve.cli.render.screen import Screen, csv_text
from wordsieve.coach import charts
from wordsieve.errors import WordsieveError
from wordsieve.game.options import GameOptions
from wordsieve.game.variants import game_class
from wordsieve.proofs.tree_files import load_tree, save_tree
from wordsieve.results import payload
from wordsieve.storage import check_writable
from wordsieve.strategies import trees
from wordsieve.strategies.bench.benchmarks import Benchmark, short_histogram, trial
from wordsieve.strategies.bench.players import is_tree_file, players, strategy_names
from wordsieve.strategies.bench.reproduction import Figure, reproduce

_Form = Literal["table", "json", "csv", "markdown"]
_NAMED_FAILURES = 12


@command(
    "bench --words classic --strategy entropy --opener salet",
    "bench --words classic --strategy blend,etaoin,greedy --format markdown",
    "bench --boards 4 --strategy best,one-step --sample 100",
    "bench --puzzles 1689-1889",
)
def bench_command(
    flags: AnyGameFlags,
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
    form: Annotated[_Form, option("FORM", "table, json, csv or markdown.", "--format")] = "table",
    detail: Annotated[bool, switch("Report every game.", "--detail")] = False,
    output: Annotated[str | None, option("FILE", "Save the strategy as a tree.")] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play strategies against every answer, and compare them."""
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
    names = strategy_names(strategy or ["best"])
    # A tree file brings its own words and rules, unless flags give any.
    has_own_game = is_tree_file(names[0]) and flags.options == GameOptions()
    start = load_tree(names[0]).game if has_own_game else kind.from_options(flags.options)
    screen = screen_for(flags, start)
    rivals = players(names, start, opener, seed, any_word)
    games = trial(
        start, targets or None, sample, seed, puzzles or None, bundled_history=bundled_history
    )
    if output:
        if puzzles or len(rivals) > 1:
            raise WordsieveError("--output saves one strategy's tree, for one set of words.")
        check_writable(output)
        save_tree(trees.build_tree(start.boards[0], rivals[0]), output)
    screen.held_notices = list(games.notices)
    results = []
    for player in rivals:
        with screen.counter(player.name, games.games) as count:
            results.append(games.play(player, count))
    if results[1:]:
        results = [result.against(results[0]) for result in results]
    screen.notice(*(notice for result in results for notice in result.notices))
    try:
        _report(screen, results, "json" if json else form, detail=detail)
    finally:  # even if whoever reads the report has stopped
        if plot:
            charts.plot(results, plot)


@command("reproduce path/to/lists")
def reproduce_command(
    folder: Annotated[str, Argument(help="The folder of reference lists; see the docs.")],
    json: Json = False,
) -> None:
    """Rerun the published solvers' experiments."""
    figures = reproduce(folder)
    if json:
        Screen().json({"figures": figures})
    else:
        _show_figures(Screen(), figures)


def _report(screen: Screen, results: Sequence[Benchmark], form: _Form, *, detail: bool) -> None:
    """Print the results in one of the forms."""
    if form == "json":
        whole = ({**payload(result), "outcomes": result.outcomes} for result in results)
        screen.json({"results": list(whole if detail else results)})
    elif form == "csv":
        screen.write(csv_text(_games(results) if detail else _data(results)))
    elif form == "markdown":
        tables = [_summary(results, histogram=True), *([_games(results)] if detail else [])]
        screen.write("\n\n".join(map(_markdown, tables)))
    else:
        if detail:
            headings, *games = _games(results)
            screen.table(headings, games)
            screen.say()
        summary = _summary(results, histogram=False)
        screen.table([summary[0][0], *(f">{heading}" for heading in summary[0][1:])], summary[1:])
        if results[1:]:
            screen.say(
                f"difference: from {results[0].strategy}, game by game, ± a standard error",
                style="dim",
            )
        for result in results:
            _show_histogram(screen, result)


def _summary(results: Sequence[Benchmark], *, histogram: bool) -> list[list[str]]:
    weighted = any(result.weighted_mean is not None for result in results)

    def cells(result: Benchmark) -> dict[str, str]:
        by_weight = _figure(result.weighted_mean, ".4f", result.weighted_error or None, 2)
        mean = _figure(result.mean, ".4f", (result.log_loss and result.standard_error) or None, 3)
        gap = _figure(result.difference, "+.4f", result.difference_error, 4)
        line = {
            "strategy": result.strategy,
            **({"weighted mean": by_weight} if weighted else {}),
            "wins": f"{result.wins:,}/{result.games:,}",
            "rate": f"{result.wins / result.games:.1%}",
            "total": f"{result.total_guesses:,}",
            "plain mean" if weighted else "mean": mean,
            **({"difference": "-" if result is results[0] else gap} if results[1:] else {}),
            "worst": f"{result.worst or 0:,}",
            "ms/game": f"{1000 * result.seconds / result.games:,.2f}",
        }
        if result.log_loss is not None:
            line["log loss"] = f"{result.log_loss:.2f}"
        if histogram:
            line["histogram"] = " ".join(
                f"{n}:{count}" for n, count in short_histogram(result).items()
            )
            line["out of turns"] = str(len(result.failures) - len(result.missing))
            line["not in list"] = str(len(result.missing))
        return line

    lines = list(map(cells, results))
    return [list(lines[0]), *(list(line.values()) for line in lines)]


def _figure(value: float | None, form: str, error: float | None, places: int) -> str:
    spread = "" if error is None else f" ±{error:.{places}f}"
    return "-" if value is None else f"{value:{form}}{spread}"


def _data(results: Sequence[Benchmark]) -> list[list[object]]:
    names = ["strategy", "games", "wins", "total_guesses", "mean", "standard_error", "worst"]
    names += ["seconds", "log_loss", "histogram", "failures", "missing", "weighted_mean"]
    names += ["weighted_error", "difference", "difference_error"]

    def cell(value: object) -> object:
        if isinstance(value, dict):
            return " ".join(f"{turns}:{count}" for turns, count in value.items())
        return " ".join(value) if isinstance(value, tuple) else value

    return [[*names], *([cell(getattr(result, name)) for name in names] for result in results)]


def _games(results: Sequence[Benchmark]) -> list[list[str]]:
    return [["strategy", "answer", "won", "turns", "guesses"]] + [
        [r.strategy, game.answer, str(game.won).lower(), str(game.turns), " ".join(game.guesses)]
        for r in results
        for game in r.outcomes
    ]


def _markdown(table: list[list[str]]) -> str:
    lines = [table[0], ["---"] * len(table[0]), *table[1:]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _show_histogram(screen: Screen, result: Benchmark) -> None:
    screen.say()
    screen.say(result.strategy, style="bold")
    screen.histogram(short_histogram(result), 40)
    missing = set(result.missing)
    late = [word for word in result.failures if word not in missing]
    for label, words in [("Out of turns", late), ("Not in the list", result.missing)]:
        if words:
            more = ", ..." if len(words) > _NAMED_FAILURES else ""
            screen.say(f"{label} ({len(words):,}): {', '.join(words[:_NAMED_FAILURES])}{more}")


def _show_figures(screen: Screen, figures: Sequence[Figure]) -> None:
    """Published figures beside ours, with the reasons for the differences as footnotes."""
    differing = [figure for figure in figures if figure.ours != figure.published]
    reasons = list(dict.fromkeys(figure.reason for figure in differing if figure.reason))

    def verdict(figure: Figure) -> str:
        if figure not in differing:
            return "same"
        return f"[{reasons.index(figure.reason) + 1}]" if figure.reason else "DIFFERS"

    screen.table(
        ["source", "experiment", "published", "ours", ""],
        [(f.source, f.experiment, f.published, f.ours, verdict(f)) for f in figures],
    )
    screen.say()
    for number, reason in enumerate(reasons, 1):
        screen.say(f"[{number}] {reason}")

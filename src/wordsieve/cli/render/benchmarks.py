"""Benchmarks as a table, JSON, CSV or Markdown."""

import csv
import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordsieve.cli.render.screen import Screen
from wordsieve.strategies.bench.benchmarks import Benchmark, short_histogram

if TYPE_CHECKING:
    from wordsieve.strategies.bench.reproduction import Figure

_NAMED_FAILURES = 12


def report(screen: Screen, results: Sequence[Benchmark], form: str, *, detail: bool) -> None:
    """Print the results in one of the forms."""
    if form == "json":
        screen.json({"results": [_with_games(result) if detail else result for result in results]})
    elif form == "csv":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            _games(results) if detail else _data(results)
        )
        screen.write(text.getvalue().rstrip("\n"))
    elif form == "markdown":
        tables = [_summary(results, histogram=True), *([_games(results)] if detail else [])]
        screen.write("\n\n".join(map(_markdown, tables)))
    else:
        if detail:
            screen.table(_games(results)[0], _games(results)[1:])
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


def _with_games(result: Benchmark) -> dict[str, object]:
    from wordsieve.results import payload

    return {**payload(result), "outcomes": result.outcomes}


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
    counts = short_histogram(result)
    tallest = max(counts.values(), default=1)
    screen.say()
    screen.say(result.strategy, style="bold")
    screen.table(
        [">", ">", ""], [(n, f"{c:,}", screen.bar(c / tallest, 40)) for n, c in counts.items()]
    )
    missing = set(result.missing)
    late = [word for word in result.failures if word not in missing]
    for label, words in [("Out of turns", late), ("Not in the list", result.missing)]:
        if words:
            more = ", ..." if len(words) > _NAMED_FAILURES else ""
            screen.say(f"{label} ({len(words):,}): {', '.join(words[:_NAMED_FAILURES])}{more}")


def show_figures(screen: Screen, figures: Sequence["Figure"]) -> None:
    """Published figures beside ours, with the reasons for the differences as footnotes."""
    differing = [figure for figure in figures if figure.ours != figure.published]
    reasons = list(dict.fromkeys(figure.reason for figure in differing if figure.reason))

    def verdict(figure: "Figure") -> str:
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

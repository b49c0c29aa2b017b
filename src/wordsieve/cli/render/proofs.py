"""Optimal trees and verdicts in the terminal."""

from typing import TYPE_CHECKING

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import count_of
from wordsieve.proofs.checker.trees import Verdict
from wordsieve.proofs.tree import Tree

if TYPE_CHECKING:
    from wordsieve.proofs.search.optimum import Optimum

_PROBLEMS_SHOWN = 10
_COLUMNS = {"total": ",", "mean": ".4f", "wins": ",", "win_rate": ".3%"}


def show_optimum(
    screen: Screen,
    optimum: "Optimum",
    *,
    given_opener: bool,
    worst_case: bool,
    weighted: bool,
    within: int | None,
) -> None:
    """The best tree's figures, and how much is proven."""
    answers, scope = (
        count_of(optimum.answers, "answer"),
        " with this opener" if given_opener else "",
    )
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
        screen.say(f"Not proven: time ran out. No tree{scope} {bound}.")
        screen.say("The same command goes on from here.", style="dim")
    if len(optimum.openers) > 1:
        screen.say()
        _show_openers(screen, optimum)


def _show_openers(screen: Screen, optimum: "Optimum") -> None:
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


def show_verdict(screen: Screen, tree: Tree, verdict: Verdict) -> None:
    """Whether a tree is valid, and under which words and rules."""
    limit = f"at most {tree.game.max_guesses} guesses" if tree.game.max_guesses else "no limit"
    screen.say(
        ("Valid" if verdict.valid else "Invalid", "bold"),
        f" for {tree.game.title}, {limit}.",
    )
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

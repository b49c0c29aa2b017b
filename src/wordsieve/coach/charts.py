"""Results as charts, with the plot extra."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordsieve import storage
from wordsieve.coach.moves import TOP_SCORE
from wordsieve.coach.reviews import Review
from wordsieve.errors import WordsieveError, count_of, optional_module
from wordsieve.game.matching import LetterCounts, letter_counts
from wordsieve.game.wordle import Game
from wordsieve.messages import quote
from wordsieve.strategies.bench.benchmarks import Benchmark, short_histogram

_GREEN = "#3f7d3a"
_MOST_LETTERS = 60


def plot(
    result: Benchmark | Sequence[Benchmark] | Review | Game, path: storage.StrPath | None = None
) -> Any:
    """A Matplotlib figure, saved as .png or .svg if a `path` is given.

    Benchmarks give their spread of guesses, a review its skill and luck, and a game its letters.
    """
    figure = check(path).Figure(figsize=(10, 5.5), layout="constrained")
    results = list(result) if isinstance(result, list | tuple) else [result]
    if isinstance(result, Game) and result.remaining:
        _draw_letters(figure, letter_counts(result))
    elif isinstance(result, Review):
        _draw_review(figure, result)
    elif results and all(isinstance(each, Benchmark) for each in results):
        _draw_histograms(figure, results)
    else:
        raise WordsieveError(f"There is no chart for {quote(result)}.")
    if path is not None:
        _save(figure, path)
    return figure


def check(path: storage.StrPath | None) -> Any:
    """Matplotlib's figure module, if a chart can be saved under this name."""
    if path is not None and Path(path).suffix.lower() not in (".png", ".svg"):
        raise WordsieveError(f"A chart is saved as .png or .svg, not as {storage.path_text(path)}.")
    return optional_module("matplotlib.figure", "plot")


def _draw_review(figure: Any, review: Review) -> None:
    """Skill beside luck, for each turn."""
    axes, places = figure.subplots(), range(len(review.turns))
    for shift, name in [(-0.2, "skill"), (0.2, "luck")]:
        scores = [getattr(turn, name) or 0 for turn in review.turns]
        axes.bar([at + shift for at in places], scores, 0.4, label=name)
    axes.set_xticks(places, [turn.guess for turn in review.turns])
    axes.set(ylim=(0, TOP_SCORE), title=f"Review of {review.title}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def _draw_letters(figure: Any, counts: LetterCounts) -> None:
    """Bars for the overall counts, above a heat map of the counts by position."""
    bars, heat = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    letters = list(counts.overall)[:_MOST_LETTERS]
    bars.bar(range(len(letters)), [counts.overall[letter] for letter in letters], color=_GREEN)
    bars.set(title=f"Letters in {count_of(counts.remaining, 'word')}", ylabel="count")
    bars.spines[["top", "right"]].set_visible(False)
    grid = [[place.get(letter, 0) for letter in letters] for place in counts.by_position]
    figure.colorbar(heat.imshow(grid, cmap="Greens", aspect="auto"), label="words", pad=0.01)
    heat.set_xticks(range(len(letters)), letters)
    heat.set_yticks(range(len(grid)), [str(place + 1) for place in range(len(grid))])
    heat.set_ylabel("position")


def _draw_histograms(figure: Any, results: Sequence[Any]) -> None:
    """The spread of guesses a game, with a bar for each strategy."""
    axes = figure.subplots()
    spreads = list(map(short_histogram, results))
    labels = sorted({label for spread in spreads for label in spread}, key=lambda n: (len(n), n))
    width = 0.8 / len(results)
    for index, (result, spread) in enumerate(zip(results, spreads, strict=True)):
        places = [at - 0.4 + (index + 0.5) * width for at in range(len(labels))]
        mean = "" if result.mean is None else f" (mean {result.mean:.3f})"
        if result.weighted_mean is not None:
            mean = f" (weighted mean {result.weighted_mean:.3f})"
        axes.bar(places, [spread.get(n, 0) for n in labels], width, label=result.strategy + mean)
    axes.set_xticks(range(len(labels)), labels)
    axes.set(
        xlabel="guesses", ylabel="games", title=f"Guesses in {count_of(results[0].games, 'game')}"
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def _save(figure: Any, path: storage.StrPath) -> None:
    image = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # letters the font lacks
        figure.savefig(image, format=Path(path).suffix[1:].lower(), dpi=150)
    storage.write_atomically(path, image.getvalue())

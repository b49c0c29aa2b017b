"""Charts saved as PNG or SVG, with the plot extra."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsieve.errors import WordsieveError, counted, optional_module
from wordsieve.files import storage

if TYPE_CHECKING:
    from wordsieve.experiments.benchmarks import Benchmark
    from wordsieve.game.matching import LetterCounts

_GREEN = "#3f7d3a"
_MOST_LETTERS = 60


def check(path: str) -> Any:
    """Matplotlib's figure module, if a chart can be saved under this name."""
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise WordsieveError(f"A chart is saved as .png or .svg, not as {storage.named(path)}.")
    return optional_module("matplotlib.figure", "plot")


def save_letters(counts: "LetterCounts", path: str) -> None:
    """Bars for the overall counts, above a heat map of the counts by position."""
    figure = check(path).Figure(figsize=(10, 5.5), layout="constrained")
    bars, heat = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    letters = list(counts.overall)[:_MOST_LETTERS]
    bars.bar(range(len(letters)), [counts.overall[letter] for letter in letters], color=_GREEN)
    bars.set(title=f"Letters in {counted(counts.remaining, 'word')}", ylabel="count")
    bars.spines[["top", "right"]].set_visible(False)
    grid = [[place.get(letter, 0) for letter in letters] for place in counts.by_position]
    figure.colorbar(heat.imshow(grid, cmap="Greens", aspect="auto"), label="words", pad=0.01)
    heat.set_xticks(range(len(letters)), letters)
    heat.set_yticks(range(len(grid)), [str(place + 1) for place in range(len(grid))])
    heat.set_ylabel("position")
    _save(figure, path)


def save_histograms(results: Sequence["Benchmark"], path: str) -> None:
    """The spread of guesses a game, with a bar for each strategy."""
    from wordsieve.cli.render.benchmarks import gathered

    figure = check(path).Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    spreads = list(map(gathered, results))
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
        xlabel="guesses", ylabel="games", title=f"Guesses in {counted(results[0].games, 'game')}"
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    _save(figure, path)


def _save(figure: Any, path: str) -> None:
    image = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # letters the font lacks
        figure.savefig(image, format=Path(path).suffix[1:].lower(), dpi=150)
    storage.write_atomically(path, image.getvalue())

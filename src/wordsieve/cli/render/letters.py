"""Letter counts in the terminal."""

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import counted
from wordsieve.game.matching import LetterCounts


def show_letters(screen: Screen, counts: LetterCounts) -> None:
    """A bar for each letter, with its count in each position."""
    screen.say(f"Letters in {counted(counts.remaining, 'word')}", style="bold")
    tallest = max(counts.overall.values(), default=1)
    places = [f">{place}" for place in range(1, len(counts.by_position) + 1)]
    screen.table(
        ["", ">all", "", *places],
        [
            (
                letter,
                f"{total:,}",
                screen.bar(total / tallest, 24),
                *(f"{place[letter]:,}" if letter in place else "" for place in counts.by_position),
            )
            for letter, total in counts.overall.items()
        ],
    )

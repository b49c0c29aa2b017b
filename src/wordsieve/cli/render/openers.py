"""Ranked openers, and an opener's card, for a terminal or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import count_of
from wordsieve.game.wordle import Game
from wordsieve.proofs.book import standing
from wordsieve.strategies.opener_cards import LEARNABLE, Card
from wordsieve.strategies.opener_ranking import OpenerCost, OpenerRanking

_CARD_WIDTH = 76


def show_ranking(screen: Screen, board: Game, ranking: OpenerRanking, *, own: bool) -> None:
    """The table, what its marks mean, and for a player's `own` words their classic ranks."""
    weight = ", by weight" * ranking.weighted
    screen.say(f"{ranking.title}: {count_of(ranking.answers, 'answer')}{weight}\n", style="dim")
    headings, *lines = _lines(ranking.openers)
    screen.say(headings, style="dim")
    screen.write("\n".join(lines))
    day = " on this day, for a solver that remembers past answers" * board.lexicon.uses_history
    notes = [f"The mean is guesses a game{day}, with best play afterwards."]
    if not all(opener.exact for opener in ranking.openers):
        notes.append("~ An estimate: these words are too many for an exact search.")
    if any(opener.mean is None for opener in ranking.openers):
        notes.append(f"After one that can lose, no play always wins within {board.max_guesses}.")
    singles = [opener.words[0] for opener in ranking.openers if own and len(opener.words) == 1]
    notes += filter(None, (standing(board, word) for word in singles))
    screen.say("\n" + "\n".join(notes))


def _lines(openers: tuple[OpenerCost, ...]) -> list[str]:
    """The table without its empty columns. `Screen.table` takes seconds over so many rows."""
    columns = [
        ["rank", *(f"{o.rank:,}" if o.rank else "" for o in openers)],
        ["opener", *(",".join(o.words) for o in openers)],
        ["mean", *(o.shown_mean for o in openers)],
        ["total", *(f"{o.total:,}" if o.total else "" for o in openers)],
    ]
    padded = [_padded(cells, left=cells[0] == "opener") for cells in columns if any(cells[1:])]
    return ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]


def _padded(cells: list[str], *, left: bool) -> list[str]:
    width = max(map(cell_len, cells))
    gaps = (" " * (width - cell_len(cell)) for cell in cells)
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]


def show_card(screen: Screen, card: Card) -> None:
    """Each second word with its tiles, and the cost."""

    def shown(tiles: str) -> Text:
        return Text().join(Text(tile, f"bright_white on {screen.colour(tile)}") for tile in tiles)

    def block(heading: str, cells: Sequence[Text]) -> None:
        screen.say(f"\n{heading}", style="bold")
        across = max(1, min(screen.console.width, _CARD_WIDTH) // (cells[0].cell_len + 2))
        for first in range(0, len(cells), across):
            screen.say(*(Text("  ") + cell for cell in cells[first : first + across]))

    screen.say(card.title, style="dim")
    screen.say(f"Open with {card.opener}. G is green, Y is yellow and B is grey.")
    if len(card.by_word) > LEARNABLE:
        lines = sorted(card.card, key=lambda line: line.tiles)
        block("Then play:", [shown(line.tiles) + f" {line.guess}" for line in lines])
    else:
        for word, tiles in card.by_word.items():
            if word != card.otherwise:
                block(f"Play {word} after:", [*map(shown, sorted(tiles))])
    if card.singles:
        block("Play the one word that fits after:", [shown(line.tiles) for line in card.singles])
    if 0 < len(card.by_word) <= LEARNABLE:
        screen.say(f"\nPlay {card.otherwise} after anything else.", style="bold")
    screen.say(f"\n{card.summary}")


def card_csv(card: Card) -> str:
    """A line for each row of tiles, under a line of headings."""
    lines = ((line.tiles, _cell(line.guess), line.remaining) for line in card.card + card.singles)
    return _csv([("tiles", "guess", "remaining"), *lines])


def to_csv(ranking: OpenerRanking) -> str:
    """A line for each opener, under a line of headings."""
    lines = (
        (rank, _cell(" ".join(words)), mean and f"{mean:.6f}", total, str(exact).lower())
        for words, mean, total, exact, rank in ranking.openers
    )
    return _csv([("rank", "words", "mean", "total", "exact"), *lines])


def _cell(words: str) -> str:
    """A spreadsheet would work out a sum that starts with a sign."""
    return "'" * words.startswith(tuple("=+-")) + words


def _csv(lines: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().rstrip("\n")

"""Ranked openers as a table or CSV."""

import csv
import io

from rich.cells import cell_len

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import counted
from wordsieve.experiments.rankings import OpenerCost, OpenerRanking, shown_mean
from wordsieve.game.board import Board
from wordsieve.trees.opener_table import standing


def show_ranking(screen: Screen, board: Board, ranking: OpenerRanking, *, own: bool) -> None:
    """The table, what its marks mean, and for a player's `own` words their classic ranks."""
    weight = ", by weight" * ranking.weighted
    screen.say(f"{ranking.title}: {counted(ranking.answers, 'answer')}{weight}\n", style="dim")
    headings, *lines = _lines(ranking.openers)
    screen.say(headings, style="dim")
    screen.write("\n".join(lines))
    notes: list[str] = []
    if not all(opener.exact for opener in ranking.openers):
        notes.append("~ An estimate: these words are too many for an exact search.")
    if any(opener.mean is None for opener in ranking.openers):
        notes.append(f"After one that can lose, no play always wins within {board.max_guesses}.")
    singles = [opener.words[0] for opener in ranking.openers if own and len(opener.words) == 1]
    notes += filter(None, (standing(board, word) for word in singles))
    if notes:
        screen.say("\n" + "\n".join(notes))


def _lines(openers: tuple[OpenerCost, ...]) -> list[str]:
    """The table without its empty columns. `Screen.table` takes seconds over so many rows."""
    columns = [
        ["rank", *(f"{o.rank:,}" if o.rank else "" for o in openers)],
        ["opener", *(",".join(o.words) for o in openers)],
        ["mean", *map(shown_mean, openers)],
        ["total", *(f"{o.total:,}" if o.total else "" for o in openers)],
    ]
    padded = [_padded(cells, left=cells[0] == "opener") for cells in columns if any(cells[1:])]
    return ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]


def _padded(cells: list[str], *, left: bool) -> list[str]:
    width = max(map(cell_len, cells))
    gaps = (" " * (width - cell_len(cell)) for cell in cells)
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]


def to_csv(ranking: OpenerRanking) -> str:
    """A line for each opener, under a line of headings."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["rank", "words", "mean", "total", "exact"])
    for o in ranking.openers:
        mean = o.mean and f"{o.mean:.6f}"
        # A spreadsheet would work out a sum that starts with a sign.
        words = "'" * o.words[0].startswith(tuple("=+-")) + " ".join(o.words)
        writer.writerow([o.rank, words, mean, o.total, str(o.exact).lower()])
    return text.getvalue().rstrip("\n")

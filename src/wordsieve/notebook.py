"""Small pieces of HTML for Jupyter. Every piece of text is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from wordsieve.rules.spelling import Spelling, tiles_of
from wordsieve.rules.tiles import COLOUR_NAMES, GREEN, GREY, YELLOW, Row

_COLOURS = {GREEN: "#3f7d3a", YELLOW: "#9a7b0a", GREY: "#6b7075"}
_TILE = (
    "display:inline-block;width:1.9em;line-height:1.9em;margin:1px;border-radius:3px;"
    "text-align:center;font-weight:bold;font-family:sans-serif;color:white"
)


class Html(str):
    """Markup made here, which is not escaped again."""


def row(played: Row) -> Html:
    """A row as coloured tiles."""
    return Html(
        "".join(
            f'<span title="{COLOUR_NAMES[tile]}" style="{_TILE};background:{_COLOURS[tile]}">'
            f"{escape(Spelling().capital(letter))}</span>"
            for letter, tile in zip(tiles_of(played.guess), played.tiles, strict=True)
        )
    )


def board(rows: Iterable[Row]) -> str:
    """Rows, one above another."""
    return "".join(f"<div>{row(played)}</div>" for played in rows)


def paragraph(text: str) -> str:
    """A line of text."""
    return f"<p>{escape(text)}</p>"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table of text and markup."""

    def line(tag: str, cells: Sequence[object]) -> str:
        shown = (cell if isinstance(cell, Html) else escape(str(cell)) for cell in cells)
        return (
            "<tr>" + "".join(f'<{tag} style="text-align:left">{c}</{tag}>' for c in shown) + "</tr>"
        )

    return f"<table>{line('th', headings)}{''.join(line('td', cells) for cells in rows)}</table>"


def histogram(counts: Mapping[int, int]) -> str:
    """How many games took each number of guesses."""
    tallest = max(counts.values(), default=1)

    def bar(count: int) -> Html:
        style = f"width:{1 + 240 * count // tallest}px;height:1em;background:{_COLOURS[GREEN]}"
        return Html(f'<div style="{style}"></div>')

    return table(["guesses", "games", ""], [(n, count, bar(count)) for n, count in counts.items()])

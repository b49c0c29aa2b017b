"""The grid of squares that players share: finding the games in a text, and writing one.

A text is cut at each header first, so that a grid can only belong to the header above it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wordsieve.errors import RowError, counted
from wordsieve.rules.notation import SQUARES, plain
from wordsieve.rules.tiles import GREEN, YELLOW, is_win

WORDLE_WIDTH, WORDLE_LIMIT = 5, 6

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_HEADER = re.compile(
    r"(?<![a-z])wordle[^\w🇦-🇿]{0,4}?"  # with a flag, it is another language's game
    r"(?P<puzzle>\d{1,2}[\s,.'’٬٫،，]\d{3}|\d{1,5})"
    r"(?::[\w+-]{1,30}:|[^\w/]){1,8}?"
    r"(?P<used>\d{1,2}|x)/(?P<limit>\d{1,2})(?![\d/])(?P<stars>\\\*|\**)",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(r"\bArchive\b[^\n]{0,24}\s*\Z")
_CLONE = re.compile(r"\b(?:not|anti|reverse)[ -]\Z", re.IGNORECASE)
_TITLE_WORD = re.compile(r"(?<![\w'’@])([A-Z]\w*)[ -]\Z")
_REMARK_WORDS = """
    a about again agenda ah almost an and another archive argh at aw bad barely boom breakfast close
    damn dang day dinner done easy edit evening finally first for fri friday fyi game games good
    gosh got ha haha hard hello here hey hi hmm i is it just last late list lol look luck lunch meh
    menu mine mode mon monday morning my never nice no note nyt oh ok okay omg one oof oops ouch
    phew plan ps puzzle question re reminder result results sat saturday score scores shopping skill
    so spoiler still success sunday tapbacks that the this thu thursday times today todays tomorrow
    tonight tough tricky tue tuesday ugh update was wed wednesday week well whew woo woohoo wordle
    wordlebot wordles wow yay yeah yes yesterday yikes
"""
_REMARKS = frozenset(_REMARK_WORDS.split())
_OPEN_BOLD = re.compile(r"(?<![\w*])(\*{1,3})[^\s*][^*\n]*\Z")
_REACH = 80
_OTHER_TITLE = re.compile(
    r"[^\W\d][^\w\n]{0,3}(?:#\d|\d[\d,.]{0,6} [\dX]{1,2}/\d)|\n(?:[A-Z]\w{1,20} ){1,3}\d++\n"
)
# Unicode normalisation takes quadratic time over a pile of accents.
_PILE = re.compile(r"[^\w\s -~\u25a0-\u2bff\U0001f000-\U0001ffff]{30,}")

_FOREIGN = "?"
_TILES = str.maketrans(SQUARES | dict.fromkeys("🟪🟥🟫", _FOREIGN) | {" ": ""})
_FOREIGN_CODE = re.compile(":(?:large_)?(?:purple|red|brown)_square:")
_SLACK_CODES = {
    ":large_green_square:": "🟩",
    ":large_yellow_square:": "🟨",
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
}
_UNUSUAL = re.compile("[^\n -^`-~🟩🟨⬛⬜]")  # a chat code has an underscore
_SQUARE = f"[{''.join(SQUARES)}🟪🟥🟫]"
_SIGN_OF_A_GAME = re.compile(f"{_SQUARE}|[/_]")  # a square, a score or a chat code
# Fewer than three squares are chatter.
_ROW = re.compile(f"{_SQUARE}(?: {_SQUARE}){{2,}}(?!{_SQUARE})|{_SQUARE}{{3,}}")
# A row may have a remark after it, and the next may be quoted or numbered.
_BETWEEN_ROWS = re.compile(r"[^\n]*+\n[\W\d]*+|\W*+")
_WORDS_ON_A_LATER_LINE = re.compile(r"\n[\W\d]*+\w")
_LISTED = 8


@dataclass(frozen=True, slots=True)
class Share:
    """What a pasted grid says. Without its header, only the tiles are known."""

    grid: tuple[str, ...] = ()
    puzzle: int | None = None
    guesses: int | None = None
    """The guesses that a win took."""
    lost: bool = False
    hard: bool = False
    limit: int = WORDLE_LIMIT
    archive: bool = False
    """Whether it was played in the archive, after its day."""
    clone: bool = False
    """Whether its title has more to it, as in "Not Wordle" and "Wordle+"."""
    titled: bool = False
    """Whether a word before it may be part of a title, as in "Star Wordle 300", or a remark."""

    @property
    def is_daily(self) -> bool:
        """Whether it has the real game's five letters and six guesses, and is no known clone."""
        widths = set(map(len, self.grid))
        return not self.clone and self.limit == WORDLE_LIMIT and widths <= {WORDLE_WIDTH}

    @property
    def is_possible(self) -> bool:
        """False if a row is green but for one yellow, whose letter has nowhere else to go."""
        return YELLOW not in " ".join(self.grid).replace(GREEN, "").split()

    @property
    def is_consistent(self) -> bool:
        """Whether the grid ends as the header says."""
        return not self.grid or (
            self.lost != is_win(self.grid[-1]) and self.guesses in (None, len(self.grid))
        )

    def with_grid(self, grid: tuple[str, ...]) -> "Share":
        """The same header over some rows. A loss ends at the limit."""
        return replace(self, grid=grid[: self.limit] if self.lost else grid)

    def __str__(self) -> str:
        if self.puzzle is None:
            return f"a grid of {counted(len(self.grid), 'row')}"
        return f"Wordle {self.puzzle:,} {self.guesses or 'X'}/{self.limit}{'*' * self.hard}"


class _Block(NamedTuple):
    """Rows of one width that follow each other, and the text since the block before."""

    lead: str
    rows: list[str]

    @property
    def grids(self) -> list[tuple[str, ...]]:
        """The rows, cut after each win. There are none if a colour is another game's."""
        if _FOREIGN in "".join(self.rows):
            return []
        ends = [number for number, row in enumerate(self.rows[:-1], 1) if is_win(row)]
        return [tuple(self.rows[a:b]) for a, b in pairwise([0, *ends, len(self.rows)])]


def read_share(text: str) -> Share:
    """The one game in pasted text, whatever chatter surrounds it."""
    shares = read_shares(text)
    if len(shares) > 1:
        raise RowError(f"The text has {listed(shares)}. Paste only one.")
    return shares[0]


def read_shares(text: str) -> list[Share]:
    """The different games in pasted text, at least one. Bare grids count only with no header."""
    shares = find_shares(text)[0] or _bare_shares(_cleaned(text))
    if not shares:
        raise RowError("This is not a shared game: it has no Wordle squares and no Wordle header.")
    for share in shares:
        if not share.is_consistent:
            raise RowError(
                f"The header {share} says {'a loss' if share.lost else f'a win in {share.guesses}'}"
                f", but its grid {'wins' if is_win(share.grid[-1]) else 'has no win'} "
                f"in {counted(len(share.grid), 'row')}."
            )
    headers_of_grids = {share.with_grid(()) for share in shares if share.grid}
    return [share for share in dict.fromkeys(shares) if share not in headers_of_grids]


def find_shares(text: str) -> tuple[list[Share], int]:
    """Each game that has a header, consistent or not, and the number of other grids."""
    if not _SIGN_OF_A_GAME.search(text):  # most of a chat
        return [], 0
    text = _cleaned(text)
    headers = _headers(text)
    starts = [*(header.start() for header in headers), len(text)]
    shares, blocks = [], list(_blocks(text[: starts[0]]))
    for header, end in zip(headers, starts[1:], strict=True):
        below = list(_blocks(text[header.end() : end]))
        share, own = _with_grid(header, below)
        shares.append(share)
        blocks += (block for block in below if block is not own)
    return shares, sum(len(block.rows) > 1 for block in blocks)


def around_headers(text: str) -> list[str]:
    """What stands before, between and after the headers of a text."""
    text = _cleaned(text)
    edges = [0, *(edge for header in _headers(text) for edge in header.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def is_remark(text: str) -> bool:
    """Whether some text has only words that people put beside a game, and so names nothing."""
    return _REMARKS.issuperset(re.findall(r"(?<![\w'’])[^\W\d_]+", text.lower()))


def listed(shares: list[Share]) -> str:
    """Games as a message names them, such as "2 games: Wordle 900 3/6, Wordle 901 X/6"."""
    more = f" and {len(shares) - _LISTED:,} more" if len(shares) > _LISTED else ""
    return f"{counted(len(shares), 'game')}: {', '.join(map(str, shares[:_LISTED]))}{more}"


def without_direction_marks(text: str) -> str:
    """Text without the invisible marks that phones put around numbers and names."""
    return _DIRECTION_MARKS.sub("", text)


def _cleaned(text: str) -> str:
    for code, square in _SLACK_CODES.items() if "_square:" in text else ():
        text = text.replace(code, square)
    if not _UNUSUAL.search(text):  # most games, which need none of the slow steps below
        return text
    lines = plain(_PILE.sub(" ", without_direction_marks(text))).splitlines()
    return _FOREIGN_CODE.sub("🟪", "\n".join(lines))


def _headers(text: str) -> list[re.Match[str]]:
    found = _HEADER.finditer(text)
    return [h for h in found if h["used"] in "xX" or 1 <= int(h["used"]) <= int(h["limit"])]


def _announced(header: re.Match[str]) -> Share:
    """What a header says, with the words just before it."""
    before = header.string[max(0, header.start() - _REACH) : header.start()]
    guesses = None if header["used"] in "xX" else int(header["used"])
    # Clones do not write their numbers as 1,234.
    title = header["puzzle"].isdecimal() and _TITLE_WORD.search(before)
    return Share(
        puzzle=int(re.sub(r"\D", "", header["puzzle"])),
        guesses=guesses,
        lost=guesses is None,
        hard=_is_hard(header),
        limit=int(header["limit"]),
        archive=bool(_ARCHIVE.search(before)),
        clone=header[0][len("wordle")] == "+" or bool(_CLONE.search(before)),
        titled=bool(title and not is_remark(title[1])),
    )


def _is_hard(header: re.Match[str]) -> bool:
    """Whether a star follows the score, beyond those that end bold text."""
    if "*" not in header["stars"]:
        return False
    reach = max(0, header.start() - _REACH)
    bold = _OPEN_BOLD.search(header.string, reach, header.end("used"))
    return header["stars"] == "\\*" or len(header["stars"]) > (len(bold[1]) if bold else 0)


@lru_cache(maxsize=1000)
def _tiles(squares: str) -> str:
    return squares.translate(_TILES)


def _blocks(text: str) -> Iterator[_Block]:
    block, end = None, 0
    for match in _ROW.finditer(text):
        row, gap, end = _tiles(match[0]), text[end : match.start()], match.end()
        if block and len(row) == len(block.rows[0]) and _BETWEEN_ROWS.fullmatch(gap):
            block.rows.append(row)
            continue
        if block:
            yield block
        block = _Block(gap, [row])
    if block:
        yield block


def _with_grid(header: re.Match[str], below: list[_Block]) -> tuple[Share, _Block | None]:
    """A header's game and its block: the first that agrees, or else one right below the header."""
    bare = _announced(header)
    fallback: tuple[Share, _Block | None] = bare, None
    adjacent = True
    for block in below:
        if _OTHER_TITLE.search(block.lead):
            break
        adjacent = adjacent and not _WORDS_ON_A_LATER_LINE.search(block.lead)
        for grid in block.grids[:1]:
            share = bare.with_grid(grid)
            usual = len(grid[0]) == WORDLE_WIDTH
            whole = len(share.grid) == (bare.guesses or bare.limit)
            if share.is_consistent and whole and (usual or adjacent):
                return share, block
            if usual and adjacent:
                fallback = share, block
    return fallback


def _bare_shares(text: str) -> list[Share]:
    """The grids that look most like Wordle's: five wide, finished, under no other game's title."""
    ranked: dict[tuple[bool, ...], list[Share]] = {}
    for block in _blocks(text):
        untitled = not _OTHER_TITLE.search(block.lead)
        for grid in block.grids:
            won = is_win(grid[-1])
            rank = len(grid[0]) == WORDLE_WIDTH, won or len(grid) >= WORDLE_LIMIT, untitled
            ranked.setdefault(rank, []).append(Share(grid, lost=not won))
    return ranked[max(ranked)] if ranked else []


def share_header(title: str, grid: Iterable[str], limit: int, *, hard: bool) -> str:
    """The line above a grid, such as "Wordle 1,234 4/6*"."""
    rows = list(grid)
    won = bool(rows) and is_win(rows[-1]) and (not limit or len(rows) <= limit)
    return f"{title} {len(rows) if won else 'X'}/{limit or '-'}{'*' if hard else ''}"

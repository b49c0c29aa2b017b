"""A game's keyboard, and what the rows say of each key."""

import string

from wordsieve.game.position import Position
from wordsieve.rules.spelling import is_numeric, letters
from wordsieve.rules.tiles import GREEN, GREY, YELLOW
from wordsieve.words.lexicon import Lexicon

_LATIN = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NATIONAL = {
    "de": ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
    "es": ("qwertyuiop", "asdfghjklñ", "zxcvbnmü"),
    "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn"),
    "tr": ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
}
_KEYS_IN_A_ROW = 11
_MOST_KEYS = 88


def keyboard(lexicon: Lexicon) -> list[list[str]]:
    """Rows of keys for a lexicon's alphabet. Empty if it has too many letters to show."""
    alphabet = lexicon.alphabet
    if len(alphabet) > _MOST_KEYS:
        return []
    if is_numeric(lexicon.answers[0]):
        signs = [key for key in alphabet if key not in string.digits]
        return [list("1234567890"), signs] if signs else [list("12345"), list("67890")]
    latin = sum(letter in string.ascii_lowercase for letter in alphabet) * 3 > len(alphabet)
    layout = _NATIONAL.get(lexicon.spelling.language or "", _LATIN) if latin else ()
    rows = [[key for key in row if key.isascii() or key in alphabet] for row in layout]
    others = [letter for letter in alphabet if not any(letter in row for row in rows)]
    return rows + [others[at : at + _KEYS_IN_A_ROW] for at in range(0, len(others), _KEYS_IN_A_ROW)]


def key_tiles(position: Position) -> dict[str, str]:
    """The best tile that each guessed letter has had, on any open board while one is."""
    boards = [position.boards[at] for at in position.open] or position.boards
    rows = [row for board in boards for row in board.rows]
    pairs = [pair for row in rows for pair in zip(letters(row.guess), row.tiles, strict=True)]
    return dict(sorted(pairs, key=lambda pair: (GREY, YELLOW, GREEN).index(pair[1])))

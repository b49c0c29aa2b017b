"""Aids to typing: a game's keyboard, what the rows say of each key, and a new row's tiles."""

import string
from collections import Counter
from collections.abc import Iterable

from wordsieve.coach.candidates import groups_of
from wordsieve.game.board import Board
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, Row
from wordsieve.words.lexicon import Lexicon

_LATIN = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NATIONAL = {
    "de": ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
    "es": ("qwertyuiop", "asdfghjklñ", "zxcvbnm"),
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
    latin = sum(letter in string.ascii_lowercase for letter in alphabet) * 3 > len(alphabet)
    layout = _NATIONAL.get(lexicon.spelling.language or "", _LATIN) if latin else ()
    rows = [[key for key in row if key.isascii() or key in alphabet] for row in layout]
    others = [letter for letter in alphabet if not any(letter in row for row in rows)]
    return rows + [others[at : at + _KEYS_IN_A_ROW] for at in range(0, len(others), _KEYS_IN_A_ROW)]


def starting_tiles(board: Board, guess: str) -> str:
    """Tiles for a new row that leave a player few to tap.

    They are those that the guess is sure to get at least, or its likeliest if no word fits those.
    """
    known, spelt = board.knowledge, letters(guess)
    greens = [(at, letter) in known.at for at, letter in enumerate(spelt)]
    unplaced = Counter(dict(sorted(known.at_least)))
    unplaced.subtract(letter for letter, green in zip(spelt, greens, strict=True) if green)
    tiles = ""
    for letter, green in zip(spelt, greens, strict=True):
        tiles += GREEN if green else YELLOW if unplaced[letter] > 0 else GREY
        unplaced[letter] -= not green
    if board.remaining and not board.after(Row(guess, tiles)).remaining:
        return groups_of(board, guess)[0].tiles
    return tiles


def key_tiles(rows: Iterable[Row]) -> dict[str, str]:
    """The best tile that each guessed letter has had."""
    pairs = [pair for row in rows for pair in zip(letters(row.guess), row.tiles, strict=True)]
    return dict(sorted(pairs, key=lambda pair: (GREY, YELLOW, GREEN).index(pair[1])))

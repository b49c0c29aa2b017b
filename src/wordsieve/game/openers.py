"""An opener: words that are played first, whatever their tiles."""

from collections.abc import Iterable, Sequence

from wordsieve.game.board import Board

Opener = str | Iterable[str] | None
"""As a caller gives it: a word, several joined by commas, or a sequence."""


def opener_words(opener: Opener) -> tuple[str, ...]:
    """An opener as separate words."""
    return tuple(opener.replace(",", " ").split() if isinstance(opener, str) else opener or ())


def next_fixed_word(board: Board, opener: Sequence[str]) -> str | None:
    """The opener's word to play now, if the board has followed it so far.

    After the first, the words give way if the mode refuses one or the answer is known.
    """
    if len(board.rows) >= len(opener):
        return None
    played = [row.guess for row in board.rows]
    words = [board.lexicon.read_word(word) for word in opener]
    word = words[len(played)]
    if played != words[: len(played)]:
        return None
    if played and (board.remaining == 1 or word in played or not board.allows(word)):
        return None
    return word

"""An opener: words that are played first, whatever their tiles."""

from collections.abc import Iterable, Sequence

from wordsieve.game.position import Position

Opener = str | Iterable[str] | None
"""As a caller gives it: a word, several joined by commas, or a sequence."""


def opener_words(opener: Opener) -> tuple[str, ...]:
    """An opener as separate words."""
    return tuple(opener.replace(",", " ").split() if isinstance(opener, str) else opener or ())


def next_fixed_word(position: Position, opener: Sequence[str]) -> str | None:
    """The opener's word to play now, if the game has followed it so far.

    After the first, the words give way if the mode refuses one or the answer is known.
    """
    played = list(position.guesses)
    if len(played) >= len(opener):
        return None
    words = [position.lexicon.read_word(word) for word in opener]
    word = words[len(played)]
    if played != words[: len(played)]:
        return None
    known = any(position.boards[at].remaining == 1 for at in position.open)
    return None if played and (known or word in played or not position.allows(word)) else word

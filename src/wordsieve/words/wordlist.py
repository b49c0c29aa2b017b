"""A list of words as its source gives it, before it becomes a lexicon."""

from dataclasses import dataclass

USUAL_LENGTH = 5


@dataclass(frozen=True)
class WordList:
    """Words of one length in their file's order, with counts if the file had them."""

    words: tuple[str, ...]
    counts: dict[str, float] | None = None
    notices: tuple[str, ...] = ()

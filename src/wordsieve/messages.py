"""Messages as values: a sentence and its typed parts, which the terminal and the page each word.

A message is a `str` in the terminal's wording, so programs need know nothing more. Formatting or
joining one as plain text loses its parts: use `Message` and `join`.
"""

from collections.abc import Callable, Iterable
from typing import Any, Self

Capital = Callable[[str], str]
"""Gives a letter as a tile shows it, which depends on the language."""


class Message(str):
    """A kind of sentence, with a {} for each part: `Message("Try {}.", Word("crane"))`."""

    arguments: tuple[Any, ...]

    def __new__(cls, *arguments: Any) -> Self:
        message = super().__new__(cls, cls.in_terminal(*arguments))
        message.arguments = arguments
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.arguments

    @staticmethod
    def in_terminal(*arguments: Any) -> str:
        """The wording for a terminal."""
        kind, *parts = arguments
        return str(kind.format(*parts))

    def on_page(self, capital: Capital) -> str:
        """The wording for the page."""
        kind, *parts = self.arguments
        return str(kind.format(*(on_page(part, capital) for part in parts)))


class Word(Message):
    """A word, a letter or a pattern of the game. The page writes it in capitals."""

    @staticmethod
    def in_terminal(*arguments: Any) -> str:
        return str(arguments[0])

    def on_page(self, capital: Capital) -> str:
        return "".join(map(capital, self))


class Tiles(Word):
    """Some tiles, such as BYBBG. The page shows their squares."""

    def on_page(self, capital: Capital) -> str:
        return squares(self)


class Either(Word):
    """What differs outright, such as a remedy: `Either("Try --hard.", "Tick Hard mode.")`."""

    def on_page(self, capital: Capital) -> str:
        return str(on_page(self.arguments[1], capital))


def on_page(part: Any, capital: Capital) -> Any:
    """A message in the page's wording, or any other value as it is."""
    return part.on_page(capital) if isinstance(part, Message) else part


def quote(text: object, limit: int = 40) -> Message:
    """Someone's text in quotes, shortened and with control characters escaped.

    The page shows a word in capitals instead, so a name or a path goes in as `str(quote(name))`.
    """
    shown = str(text) if len(str(text)) <= limit else str(text)[:limit] + "..."
    is_word = shown[:1].isalpha() and not any(c.isascii() and not c.isalpha() for c in shown)
    return Either(repr(shown), Word(shown) if is_word and shown.isprintable() else repr(shown))


def join(parts: Iterable[object], separator: str = " ", last: str | None = None) -> Message:
    """Some parts as one message, with perhaps another separator before the `last`."""
    parts = list(parts)
    slots = ["{}"] * len(parts)
    if last is not None and len(slots) > 1:
        slots[-2:] = [last.join(slots[-2:])]
    return Message(separator.join(slots), *parts)


def join_words(words: Iterable[str], last: str | None = None) -> Message:
    """Some words of the game, with commas between them."""
    return join(map(Word, words), ", ", last)


def squares(tiles: str) -> str:
    """Tiles as coloured squares."""
    return tiles.translate(str.maketrans("GYB", "🟩🟨⬛"))

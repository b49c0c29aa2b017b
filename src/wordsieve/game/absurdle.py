"""Absurdle: its host has no answer, and keeps as many words in play as it can."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import wordsieve
from wordsieve.errors import RowError
from wordsieve.game.options import GameOptions, as_lexicon
from wordsieve.game.position import WORDLE_OPTIONS, Host
from wordsieve.game.wordle import Game
from wordsieve.messages import Message, quote
from wordsieve.rules.notation import read_multiboard_rows
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, Row, groups, row_text
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

WORDS = "classic"
"""The real Absurdle's words."""


class _Dodger(Host):
    def tiles(self, at: int, board: Game, guess: str) -> str:
        """The tiles of the largest group.

        Ties go to the fewest greens, then yellows, then to the smallest tiles from left to right.
        """

        def generosity(tiles: str) -> tuple[int, int, int, list[int]]:
            order = [(GREY, YELLOW, GREEN).index(tile) for tile in tiles]
            return -len(grouped[tiles]), tiles.count(GREEN), tiles.count(YELLOW), order

        if not (grouped := groups(guess, board.candidates)):
            stuck = "No word fits these rows, so the host has no reply to {}."
            raise RowError(Message(stuck, quote(guess)))
        return min(grouped, key=generosity)


DODGER = _Dodger()


class Absurdle(Game):
    """A game against a host who has no answer, and keeps the largest group after every guess.

    A row needs no tiles, since the host's are certain. There is no limit unless one is given.
    """

    kind = "Absurdle"
    refuses = ("boards", "sequence", "answer", *WORDLE_OPTIONS)
    has_answers = has_one_answer = False
    read_rows = staticmethod(read_multiboard_rows)

    def __init__(
        self,
        words: Words | Lexicon = WORDS,
        *,
        hard: bool = False,
        strict: bool = False,
        max_guesses: int = 0,
    ) -> None:
        lexicon = as_lexicon(words, history=False)
        super().__init__(lexicon, hard=hard, strict=strict, max_guesses=max_guesses)

    @classmethod
    def from_options(cls, options: GameOptions, typed: Sequence[str] = ()) -> Self:
        words = WORDS if options.words is None and options.is_daily(typed) else options.words
        own = replace(options.timeless(), words=words, max_guesses=options.max_guesses or 0)
        return super().from_options(own, typed)

    def certain_tiles(self, board: Game, guess: str) -> str:
        return DODGER.tiles(0, board, guess)

    initial_tiles = certain_tiles

    @property
    def notices(self) -> list[str]:
        """The first row whose tiles are not the host's."""
        for number, step in enumerate(self.steps, 1):
            before, (guess, tiles) = step.undo(), step.rows[-1]
            if before.remaining and (expected := self.certain_tiles(before, guess)) != tiles:
                surprise = "With the {} words, the host would answer row {} with {}. {}"
                row, label = row_text(Row(guess, expected)), self.lexicon.label
                return [Message(surprise, label, number, row, "The tiles count as typed.")]
        return []

    @property
    def title(self) -> str:
        return Message("Absurdle, {}", super().title)

    def share_text(self) -> str:
        return self.share_grid("wordsieve Absurdle")

    @property
    def board(self) -> Game:
        """The same rows as a game of Wordle, whose answer could be any word that fits."""
        return Game.in_mode(self.lexicon, self.mode, self.max_guesses).replay(self.rows)

    def _after_typed(self, guess: str, tiles: str) -> Self:
        tiles = tiles or self.certain_tiles(self, self.lexicon.read_word(guess))
        return super()._after_typed(guess, tiles)

    def autoplay(self, *strategy: Any, **options: Any) -> Self:
        """`wordsieve.autoplay` for this game, which has no answer to give."""
        return wordsieve.autoplay(self, (), *strategy, **options)

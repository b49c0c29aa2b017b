"""Wordle itself: one board, and one secret word."""

from collections.abc import Iterable, Sequence

from wordsieve.game.board import Board
from wordsieve.game.hosts import Host, Secrets, secret_word
from wordsieve.game.options import GameOptions
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row
from wordsieve.strategies import lookahead
from wordsieve.strategies.catalogue import STRATEGIES
from wordsieve.strategies.protocol import Choice
from wordsieve.variants.variant import Variant


class _Wordle(Variant[Board]):
    name = "one board"
    strategies = STRATEGIES
    is_wordle = True

    def is_chosen(self, options: GameOptions) -> bool:
        return True

    def start(self, options: GameOptions, typed: Sequence[str] = ()) -> Board:
        return options.board(typed=typed)

    def host(self, start: Board, seed: int | None = None) -> Host:
        return Secrets([secret_word(start.lexicon, seed)])

    def outlooks(
        self, position: Board, words: Sequence[str], *, any_word: bool = False
    ) -> Sequence[Choice]:
        return [lookahead.outlook(position, word, any_word=any_word) for word in words]

    def best_and_own(self, position: Board, guess: str) -> Sequence[Choice]:
        return lookahead.yardstick(position), lookahead.outlook(position, guess)

    def read(self, texts: str | Iterable[str]) -> list[Row]:
        return read_rows(texts)


WORDLE = _Wordle()

"""A player: a strategy with its opener and seed, resolved once and passed on whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener, next_fixed_word, opener_words
from wordsieve.rules.tiles import Row, score
from wordsieve.strategies.catalogue import DEFAULT, Listing, listing
from wordsieve.strategies.protocol import Choice, Strategy, own_ranking


@dataclass(frozen=True)
class Player:
    """Who chooses the guesses."""

    name: str
    strategy: Listing
    opener: tuple[str, ...] = ()
    seed: int = 0

    @classmethod
    def of(
        cls, strategy: str | Strategy = DEFAULT, opener: Opener = None, seed: int = 0
    ) -> "Player":
        """The player of a strategy's name, or of a program's own strategy."""
        if isinstance(strategy, str):
            return cls(strategy, listing(strategy), opener_words(opener), seed)
        name = str(getattr(strategy, "__name__", type(strategy).__name__))
        return cls(name, Listing(partial(own_ranking, strategy)), opener_words(opener), seed)

    def choices(self, board: Board) -> Iterator[Choice]:
        """The guesses, best first, without those that are illegal, played or ranked already."""
        seen = {row.guess for row in board.rows}
        for choice in self._ranking(board):
            if choice.word not in seen and board.allows(choice.word):
                seen.add(choice.word)
                yield choice

    def guess(self, board: Board) -> str:
        """The word to play."""
        for choice in self.choices(board):
            return choice.word
        rows = " ".join(map(str, board.rows)) or "the start"
        raise WordsieveError(f"The strategy offers no new, legal guess after {rows}.")

    def played_out(self, board: Board, answer: str) -> Board:
        """The board once the answer is found, the limit is reached, or no candidate is left."""
        while not board.over and board.remaining:
            guess = self.guess(board)
            board = board.after(Row(guess, score(guess, answer)))
        return board

    def _ranking(self, board: Board) -> Iterator[Choice]:
        if word := next_fixed_word(board, self.opener):
            yield Choice(word)
        rank = self.strategy.rank
        yield from rank(board, seed=self.seed) if self.strategy.seeded else rank(board)

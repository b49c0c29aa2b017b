"""A player: a strategy with its opener and seed, resolved once and passed on whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener, next_fixed_word, opener_words
from wordsieve.rules.tiles import Row, score
from wordsieve.strategies import lookahead
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES, Listing, listing
from wordsieve.strategies.protocol import Choice, Strategy, own_ranking


@dataclass(frozen=True)
class Player:
    """Who chooses the guesses."""

    name: str
    strategy: Listing
    opener: tuple[str, ...] = ()
    seed: int = 0
    any_word: bool = False
    """Whether an obscure word is as welcome as a familiar one."""

    @classmethod
    def of(
        cls,
        strategy: str | Strategy = DEFAULT,
        opener: Opener = None,
        seed: int = 0,
        any_word: bool = False,
    ) -> "Player":
        """The player of a strategy's name, or of a program's own strategy."""
        if isinstance(strategy, str):
            return cls(strategy, listing(strategy), opener_words(opener), seed, any_word)
        name = str(getattr(strategy, "__name__", type(strategy).__name__))
        return cls(
            name, Listing(partial(own_ranking, strategy)), opener_words(opener), seed, any_word
        )

    def choices(self, board: Board, wanted: int = 1) -> Iterator[Choice]:
        """The guesses, best first, without those that are illegal, played or ranked already.

        A strategy that searches ahead ranks only its leaders, unless more are `wanted`.
        """
        seen = {row.guess for row in board.rows}
        for choice in self._ranking(board, wanted):
            if choice.word not in seen and board.allows(choice.word):
                seen.add(choice.word)
                yield choice

    def prefers_familiar(self, board: Board) -> bool:
        """Whether an obscure word has to earn its place in this player's ranking."""
        return self.strategy.plans and not (self.any_word or board.lexicon.uniform)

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

    def scored(self, board: Board, choice: Choice) -> Choice:
        """A choice with its score. An opener gets the one that a built-in strategy gives it."""
        if choice.score is not None or self.strategy not in STRATEGIES.values():
            return choice
        if self.strategy.plans:
            return lookahead.outlook(board, choice.word, any_word=self.any_word)
        return next((own for own in self._own_ranking(board) if own.word == choice.word), choice)

    def _ranking(self, board: Board, wanted: int) -> Iterator[Choice]:
        if word := next_fixed_word(board, self.opener):
            yield Choice(word)
        yield from self._own_ranking(board, wanted)

    def _own_ranking(self, board: Board, wanted: int = 1) -> Iterable[Choice]:
        rank = self.strategy.rank
        if self.strategy.plans:
            return rank(board, any_word=self.any_word, wanted=wanted)
        return rank(board, seed=self.seed) if self.strategy.seeded else rank(board)

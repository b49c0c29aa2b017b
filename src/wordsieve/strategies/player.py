"""A player: a strategy with its opener and seed, resolved once and passed on whole."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from wordsieve.errors import WordsieveError, nearest
from wordsieve.game import hosts
from wordsieve.game.openers import Opener, next_fixed_word, opener_words
from wordsieve.game.position import AnyPosition, Position
from wordsieve.game.public import game_of
from wordsieve.messages import quoted
from wordsieve.strategies import lookahead
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES, Listing
from wordsieve.strategies.protocol import Choice, Strategy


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
        *,
        among: Mapping[str, Listing] = STRATEGIES,
        face: Callable[[Any], Any] = game_of,
    ) -> "Player":
        """The player of a name `among` some, or of a program's strategy, which sees a `face`."""
        if not isinstance(strategy, str):
            name = str(getattr(strategy, "__name__", type(strategy).__name__))
            listing = Listing(lambda position: _choices(strategy(face(position)), position))
        elif strategy in among:
            name, listing = strategy, among[strategy]
        else:
            raise WordsieveError(f"Unknown strategy {quoted(strategy)}. {nearest(strategy, among)}")
        return cls(name, listing, opener_words(opener), seed, any_word)

    def __call__(self, position: Position) -> str | None:
        """As a guesser: the word to play, unless no word fits."""
        return self.guess(position) if position.playable else None

    def choices(self, position: Position, wanted: int = 1) -> Iterator[Choice]:
        """The guesses, best first, without those that are illegal, played or ranked already.

        A strategy that searches ahead ranks only its leaders, unless more are `wanted`.
        """
        seen = set(position.guesses)
        for choice in self._ranking(position, wanted):
            if choice.word not in seen and position.allows(choice.word):
                seen.add(choice.word)
                yield choice

    def prefers_familiar(self, position: Position) -> bool:
        """Whether an obscure word has to earn its place in this player's ranking."""
        return self.strategy.plans and not (self.any_word or position.lexicon.uniform)

    def guess(self, position: Position) -> str:
        """The word to play."""
        if self.strategy.obvious and position.guesses:
            for word in self.strategy.obvious(position):
                return word
        for choice in self.choices(position):
            return choice.word
        rows = " ".join(map(str, position.rows)) or "the start"
        raise WordsieveError(f"The strategy offers no new, legal guess after {rows}.")

    def played_out(self, position: AnyPosition, *answers: str) -> AnyPosition:
        """The position once the answers are found, the limit is reached, or no word fits."""
        return hosts.played_out(self, hosts.Secrets(answers), position)

    def scored(self, position: Position, choice: Choice) -> Choice:
        """A choice with its score. An opener gets the one that a strategy of one board gives it."""
        if choice.score is not None or self.strategy not in STRATEGIES.values():
            return choice
        if self.strategy.plans:
            return lookahead.outlook(position.boards[0], choice.word, any_word=self.any_word)
        return next((own for own in self._own_ranking(position) if own.word == choice.word), choice)

    def _ranking(self, position: Position, wanted: int) -> Iterator[Choice]:
        if word := next_fixed_word(position, self.opener):
            yield Choice(word)
        yield from self._own_ranking(position, wanted)

    def _own_ranking(self, position: Position, wanted: int = 1) -> Iterable[Choice]:
        rank = self.strategy.rank
        if self.strategy.plans:
            return rank(position, any_word=self.any_word, wanted=wanted)
        return rank(position, seed=self.seed) if self.strategy.seeded else rank(position)


def _choices(ranking: Any, position: Position) -> Iterator[Choice]:
    """What a program's own strategy has returned, read as choices."""
    if not isinstance(ranking, Iterable):
        raise WordsieveError(f"A strategy must return words, not {quoted(ranking)}.")
    for item in [ranking] if isinstance(ranking, str) else ranking:
        choice = Choice(*item) if isinstance(item, tuple | list) else Choice(item)
        yield choice._replace(word=position.lexicon.read_word(choice.word))

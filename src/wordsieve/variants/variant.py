"""What sets one game apart: its traits, its first position, its host, and its best play."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.hosts import Host
from wordsieve.game.openers import Opener
from wordsieve.game.options import GameOptions
from wordsieve.game.position import AnyPosition
from wordsieve.game.twins import UNCERTAIN
from wordsieve.messages import Either, Message, quoted
from wordsieve.rules.notation import read_multiboard_rows
from wordsieve.rules.tiles import Row
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES, Listing
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice


class Variant(ABC, Generic[AnyPosition]):
    """A game. Everything above it (advice, hints, reviews, commands, routes) is written once."""

    name: str
    """As it stands in a sentence."""
    strategies: Mapping[str, Listing]
    refuses: tuple[str, ...] = ()
    """The options that have no meaning in it."""
    has_answers = True
    """Whether the host chooses its words before the first guess, so that there is luck."""
    is_wordle = False
    """Whether it has the real game's days, shared grids, screenshots and journal."""

    @abstractmethod
    def is_chosen(self, options: GameOptions) -> bool:
        """Whether some options ask for this game."""

    @abstractmethod
    def start(self, options: GameOptions, typed: Sequence[str] = ()) -> AnyPosition:
        """The position before any guess. The words `typed` give the length if no option does."""

    @abstractmethod
    def host(self, start: AnyPosition, seed: int | None = None) -> Host:
        """A host whose words, if it has any, a seed picks."""

    @abstractmethod
    def outlooks(
        self, position: AnyPosition, words: Sequence[str], *, any_word: bool = False
    ) -> Sequence[Choice]:
        """What one or two words lead to if `best` plays on from there, measured alike."""

    @abstractmethod
    def best_and_own(self, position: AnyPosition, guess: str) -> Sequence[Choice]:
        """The guess to judge a person's by, and that person's, measured alike."""

    def check(self, **options: object) -> None:
        """Refuse any option that is set, and has no meaning in this game."""
        for name in self.refuses:
            if options.get(name) is not None and options[name] is not False:
                option = Either(f"--{name.replace('_', '-')}", f"The setting {name}")
                raise WordsieveError(Message("{} does not apply to {}.", option, self.name))

    def player(
        self, strategy: Any = DEFAULT, opener: Opener = None, seed: int = 0, any_word: bool = False
    ) -> Player:
        """The player of one of this game's strategies, or of a program's own."""
        if isinstance(strategy, str) and strategy in STRATEGIES.keys() - self.strategies.keys():
            raise WordsieveError(
                f"The strategy {quoted(strategy)} does not play {self.name}. "
                f"Choose {' or '.join(self.strategies)}."
            )
        return Player.of(strategy, opener, seed, any_word, among=self.strategies)

    def best(self, position: AnyPosition, *, any_word: bool = False) -> Iterator[Choice]:
        """The guesses of the `best` strategy, best first."""
        return self.player(any_word=any_word).choices(position)

    def line(self, position: AnyPosition) -> tuple[str, ...]:
        """Guesses that are sure to win, where the host can be foreseen."""
        return ()

    def read(self, texts: str | Iterable[str]) -> list[Row]:
        """The rows in some text."""
        return read_multiboard_rows(texts)

    def replayed(self, position: AnyPosition, rows: Iterable[Row]) -> AnyPosition:
        """The position after some rows that have been read."""
        return position.replayed(rows)

    def foreseen(self, board: Board, guess: str) -> str:
        """The tiles that a player need not be asked for, with a ? for each of the others."""
        return UNCERTAIN * board.lexicon.length

    def notices(self, position: AnyPosition) -> list[str]:
        """What a player of this game alone should know of a position."""
        return []

    def title(self, position: AnyPosition) -> str:
        """The game, its words and its rules, in a few words."""
        return position.title

    def share_text(self, position: AnyPosition) -> str:
        """The result to share, which shows no letter."""
        return position.share_text()

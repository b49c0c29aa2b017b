"""Plays a strategy against one answer or many."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wordsieve import notebook
from wordsieve.errors import counted
from wordsieve.game.board import DEFAULT_MAX_GUESSES, Board
from wordsieve.game.openers import Opener
from wordsieve.game.public import Game, board_of, game_of
from wordsieve.nyt import puzzles
from wordsieve.nyt.daily import nyt_lexicon
from wordsieve.nyt.history import History
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Strategy
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Reader, Words

# Tables and charts gather longer games under one label.
_LONGEST_SHOWN = 12

Tick = Callable[[], None]


@dataclass(frozen=True)
class Outcome:
    """One game of a benchmark."""

    __json__ = ("answer", "solved", "won", "turns", "guesses")

    answer: str
    solved: bool
    """Whether the answer was found at all, within the limit or past it."""
    won: bool
    _guesses: Any = field(repr=False, compare=False)

    @property
    def guesses(self) -> tuple[str, ...]:
        """The words played."""
        return tuple(self._guesses)

    @property
    def turns(self) -> int:
        """How many words were played."""
        return len(self._guesses)


@dataclass(frozen=True)
class Benchmark:
    """How a strategy did. Games go on past the limit until solved, or until no word fits."""

    __json__ = (
        "strategy",
        "games",
        "wins",
        "total_guesses",
        "mean",
        "standard_error",
        "worst",
        "histogram",
        "failures",
        "missing",
        "seconds",
        "log_loss",
        "weighted_mean",
        "weighted_error",
    )

    strategy: str
    games: int
    wins: int
    """Games solved within the limit."""
    total_guesses: int
    """Summed over all solved games, as are `mean`, `standard_error`, `worst` and `histogram`."""
    mean: float | None
    standard_error: float | None
    worst: int | None
    histogram: dict[int, int]
    failures: tuple[str, ...]
    """The answers of the games not won: those in `missing`, and those that ran out of turns."""
    missing: tuple[str, ...]
    """The failures that are not among the lexicon's answers."""
    seconds: float = field(compare=False)
    outcomes: tuple[Outcome, ...] = field(repr=False)
    log_loss: float | None = None
    """For real puzzles: the mean surprise of the prior at the answer, in bits."""
    weighted_mean: float | None = None
    """For targets in a weighted set: the mean with each counted by its chance."""
    weighted_error: float | None = None
    """Its standard error, were the targets a random sample. None if they are all the answers."""

    def _repr_html_(self) -> str:
        mean = "" if self.mean is None else f", {self.mean:.4f} guesses on average"
        if self.weighted_mean is not None:
            mean = f", {self.weighted_mean:.4f} guesses on average, by weight"
        line = f"{self.strategy}: {self.wins:,} of {counted(self.games, 'game')} won{mean}"
        return notebook.paragraph(line) + notebook.histogram(self.histogram)


def autoplay(
    game: Game,
    answer: str,
    strategy: str | Strategy = DEFAULT,
    *,
    opener: Opener = None,
    seed: int = 0,
    any_word: bool = False,
) -> Game:
    """The game after a strategy has played on against an answer.

    It stops when it wins, reaches the limit, or has no candidate left.
    """
    board = board_of(game)
    answer = board.lexicon.read_word(answer)
    return game_of(Player.of(strategy, opener, seed, any_word).played_out(board, answer))


def benchmark(
    strategy: str | Strategy = DEFAULT,
    words: Words | Lexicon | None = None,
    *,
    targets: Words | None = None,
    opener: Opener = None,
    hard: bool = False,
    strict: bool = False,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    seed: int = 0,
    any_word: bool = False,
) -> Benchmark:
    """Play a strategy against every target, by default every answer."""
    game = Game(words, hard=hard, strict=strict, max_guesses=max_guesses)
    answers, _ = read_targets(game.lexicon, targets)
    return play_targets(board_of(game), answers, Player.of(strategy, opener, seed, any_word))


def gathered(result: Benchmark) -> dict[str, int]:
    """A result's histogram, with the long games under one label."""
    longest = max(_LONGEST_SHOWN, min(result.histogram, default=0) + 9)
    counts = {str(n): count for n, count in result.histogram.items() if n < longest}
    longer = sum(result.histogram.values()) - sum(counts.values())
    return counts | ({f"{longest}+": longer} if longer else {})


def read_targets(lexicon: Lexicon, targets: Words | None) -> tuple[Sequence[str], tuple[str, ...]]:
    """The words to play against, and the notices from reading them."""
    if targets is None:
        return lexicon.answers, ()
    spelling = lexicon.spelling
    found = Reader(spelling.language, spelling.fold_accents, length=lexicon.length).read(targets)
    return found.words, found.notices


def play_targets(
    board: Board, targets: Sequence[str], player: Player, tick: Tick = lambda: None
) -> Benchmark:
    """Play every target from a position. `tick` is called as each game ends."""
    started = time.perf_counter()
    outcomes = {}
    for outcome in _play_all(board, targets, player):
        outcomes[outcome.answer] = outcome
        tick()
    in_order = [outcomes[target] for target in targets]
    result = summary(player.name, in_order, board.lexicon, started)
    return result if board.lexicon.uniform else _weighted(result, board.lexicon)


def play_puzzles(
    board: Board, answers: History, known: History | bool, player: Player, tick: Tick = lambda: None
) -> Benchmark:
    """Replay real days. With daily words, each day's prior sees `known` up to the day before."""
    started = time.perf_counter()
    outcomes: list[Outcome] = []
    surprises = []
    for day, answer in answers.items():
        if board.lexicon.date:
            board = board.with_rules(nyt_lexicon(puzzles.date_of(day), known))
        outcomes += _play_all(board, [answer], player)
        if board.lexicon.is_answer(answer):
            surprises.append(-np.log2(board.lexicon.weights[board.lexicon.index(answer)]))
        tick()
    log_loss = float(np.mean(surprises)) if surprises else None
    return summary(player.name, outcomes, board.lexicon, started, log_loss)


def _play_all(start: Board, targets: Iterable[str], player: Player) -> Iterator[Outcome]:
    """Play the targets together, so that each position is put to the strategy once."""

    def outcome(answer: str, guesses: Any, solved: bool) -> Outcome:
        in_time = not start.max_guesses or len(guesses) <= start.max_guesses
        return Outcome(answer, solved, solved and in_time, guesses)

    if player.strategy.blind and start.mode is Mode.NORMAL and len(player.opener) < 2:
        # Its order ignores the tiles, so every game is a prefix of one ranking. Walking each
        # game's own rows would take millions of positions.
        order = np.array([choice.word for choice in player.choices(start)], dtype=object)
        turns = {word: turn for turn, word in enumerate(order, 1)}
        for answer in targets:
            turn = turns.get(start.lexicon.read_word(answer))
            yield outcome(answer, order[:turn], solved=turn is not None)
        return

    waiting: list[tuple[Board, list[str], tuple[str, ...]]] = [(start, list(targets), ())]
    while waiting:
        board, answers, played = waiting.pop()
        if not board.remaining:
            yield from (outcome(answer, played, solved=False) for answer in answers)
            continue
        guess = player.guess(board)
        played = (*played, guess)
        for tiles, group in groups(guess, answers).items():
            if is_win(tiles):
                yield from (outcome(answer, played, solved=True) for answer in group)
            else:
                waiting.append((board.after(Row(guess, tiles)), group, played))


def summary(
    name: str,
    outcomes: Sequence[Outcome],
    lexicon: Lexicon,
    started: float,
    log_loss: float | None = None,
) -> Benchmark:
    """The figures of some games, which began at a reading of the performance counter."""
    turns = [outcome.turns for outcome in outcomes if outcome.solved]
    failures = tuple(outcome.answer for outcome in outcomes if not outcome.won)
    return Benchmark(
        strategy=name,
        games=len(outcomes),
        wins=len(outcomes) - len(failures),
        total_guesses=sum(turns),
        mean=sum(turns) / len(turns) if turns else None,
        standard_error=float(np.std(turns, ddof=1) / len(turns) ** 0.5) if turns[1:] else None,
        worst=max(turns, default=None),
        histogram=dict(sorted(Counter(turns).items())),
        failures=failures,
        missing=tuple(word for word in failures if not lexicon.is_answer(word)),
        seconds=time.perf_counter() - started,
        outcomes=tuple(outcomes),
        log_loss=log_loss,
    )


def _weighted(result: Benchmark, lexicon: Lexicon) -> Benchmark:
    games = [game for game in result.outcomes if game.solved and lexicon.is_answer(game.answer)]
    if not games:
        return result
    weights = np.array([lexicon.weights[lexicon.index(game.answer)] for game in games])
    shares, turns = weights / weights.sum(), np.array([game.turns for game in games])
    mean = float(shares @ turns)
    # The heaviest few targets may carry the whole mean, and then their own spread says little.
    error = float(np.std(turns) * np.sqrt(shares @ shares))
    whole = len(games) == len(lexicon.answers)
    return replace(result, weighted_mean=mean, weighted_error=None if whole else error)

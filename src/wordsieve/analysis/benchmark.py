"""Plays a strategy against one answer or many."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from wordsieve import notebook, strategies
from wordsieve.errors import WordsieveError, counted, quoted
from wordsieve.game import DEFAULT_MAX_GUESSES, Game, after, with_rules
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, groups, is_win, score
from wordsieve.strategies import Opener
from wordsieve.strategies.filtering import brute_force
from wordsieve.strategies.protocol import Opening, Strategy, choices, first_choice
from wordsieve.words import puzzles
from wordsieve.words.history import History
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.loading import Reader, Words, nyt_lexicon

Tick = Callable[[], None]
Target = TypeVar("Target")


@dataclass(frozen=True)
class Outcome:
    """One game of a benchmark."""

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

    def _repr_html_(self) -> str:
        mean = "" if self.mean is None else f", {self.mean:.4f} guesses on average"
        summary = f"{self.strategy}: {self.wins:,} of {counted(self.games, 'game')} won{mean}"
        return notebook.paragraph(summary) + notebook.histogram(self.histogram)


def autoplay(
    game: Game,
    answer: str,
    strategy: str | Strategy = strategies.DEFAULT,
    *,
    opener: Opener = None,
    seed: int = 0,
) -> Game:
    """The game after a strategy has played on against an answer.

    It stops when it wins, reaches the limit, or has no candidate left.
    """
    answer, play = game.lexicon.read_word(answer), strategies.resolve(strategy, opener, seed)
    while not game.solved and game.guesses_left != 0 and game.remaining:
        guess = first_choice(play, game)
        game = after(game, Row(guess, score(guess, answer)))
    return game


def benchmark(
    strategy: str | Strategy = strategies.DEFAULT,
    words: Words | Lexicon | None = None,
    *,
    targets: Words | None = None,
    opener: Opener = None,
    hard: bool = False,
    strict: bool = False,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    seed: int = 0,
) -> Benchmark:
    """Play a strategy against every target, by default every answer."""
    game = Game(words, hard=hard, strict=strict, max_guesses=max_guesses)
    answers, _ = read_targets(game.lexicon, targets)
    return play_targets(game, answers, strategy, opener, seed)


def read_targets(lexicon: Lexicon, targets: Words | None) -> tuple[Sequence[str], tuple[str, ...]]:
    """The words to play against, and the notices from reading them."""
    if targets is None:
        return lexicon.answers, ()
    spelling = lexicon.spelling
    found = Reader(spelling.language, spelling.fold_accents, length=lexicon.length).read(targets)
    return found.words, found.notices


def sampled(targets: Sequence[Target], size: int, seed: int) -> list[Target]:
    """Some of the targets, chosen by a seed, in their order."""
    chosen = random.Random(seed).sample(range(len(targets)), min(size, len(targets)))
    return [targets[at] for at in sorted(chosen)]


def play_targets(
    game: Game,
    targets: Sequence[str],
    strategy: str | Strategy,
    opener: Opener = None,
    seed: int = 0,
    tick: Tick = lambda: None,
) -> Benchmark:
    """Play every target from a position. `tick` is called as each game ends."""
    play, started = strategies.resolve(strategy, opener, seed), time.perf_counter()
    outcomes = {}
    for outcome in _play_all(game, targets, play):
        outcomes[outcome.answer] = outcome
        tick()
    in_order = [outcomes[target] for target in targets]
    return _summary(strategies.name_of(strategy), in_order, game.lexicon, started)


def puzzle_range(text: str, history: History) -> range:
    """The puzzles that "N-M" names, all of which must be in the history."""
    first, _, last = text.partition("-")
    if not (first.strip().isdecimal() and (last or first).strip().isdecimal()) or len(text) > 20:
        raise WordsieveError(f"Expected puzzle numbers such as 1689-1889, not {quoted(text)}.")
    days = range(int(first), int(last or first) + 1)
    if not days:
        raise WordsieveError(f"The puzzles {quoted(text)} run backwards.")
    if (unknown := next((day for day in days if day not in history), None)) is not None:
        raise WordsieveError(
            f"The answer of puzzle {unknown} is not stored. "
            "Run 'wordsieve history update' or 'wordsieve history import FILE' first."
        )
    return days


def play_puzzles(
    game: Game,
    answers: History,
    known: History | bool,
    strategy: str | Strategy,
    opener: Opener = None,
    seed: int = 0,
    tick: Tick = lambda: None,
) -> Benchmark:
    """Replay real days. With the nyt words, each day's prior sees `known` up to the day before."""
    play, started = strategies.resolve(strategy, opener, seed), time.perf_counter()
    outcomes: list[Outcome] = []
    surprises = []
    for day, answer in answers.items():
        if game.lexicon.date:
            game = with_rules(game, nyt_lexicon(puzzles.date_of(day), known))
        outcomes += _play_all(game, [answer], play)
        if game.lexicon.is_answer(answer):
            surprises.append(-np.log2(game.lexicon.weights[game.lexicon.index(answer)]))
        tick()
    log_loss = float(np.mean(surprises)) if surprises else None
    return _summary(strategies.name_of(strategy), outcomes, game.lexicon, started, log_loss)


def _play_all(start: Game, targets: Iterable[str], play: Strategy) -> Iterator[Outcome]:
    """Play the targets together, so that each position is put to the strategy once."""

    def outcome(answer: str, guesses: Any, solved: bool) -> Outcome:
        in_time = not start.max_guesses or len(guesses) <= start.max_guesses
        return Outcome(answer, solved, solved and in_time, guesses)

    opening = play if isinstance(play, Opening) else Opening((), play)
    if opening.then is brute_force and start.mode is Mode.NORMAL and len(opening.words) < 2:
        # Its order ignores the tiles, so every game is a prefix of one ranking. Walking each
        # game's own rows would take millions of positions.
        order = np.array([choice.word for choice in choices(play, start)], dtype=object)
        turns = {word: turn for turn, word in enumerate(order, 1)}
        for answer in targets:
            turn = turns.get(start.lexicon.read_word(answer))
            yield outcome(answer, order[:turn], solved=turn is not None)
        return

    waiting: list[tuple[Game, list[str], tuple[str, ...]]] = [(start, list(targets), ())]
    while waiting:
        game, answers, played = waiting.pop()
        if not game.remaining:
            yield from (outcome(answer, played, solved=False) for answer in answers)
            continue
        guess = first_choice(play, game)
        played = (*played, guess)
        for tiles, group in groups(guess, answers).items():
            if is_win(tiles):
                yield from (outcome(answer, played, solved=True) for answer in group)
            else:
                waiting.append((after(game, Row(guess, tiles)), group, played))


def _summary(
    name: str,
    outcomes: Sequence[Outcome],
    lexicon: Lexicon,
    started: float,
    log_loss: float | None = None,
) -> Benchmark:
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

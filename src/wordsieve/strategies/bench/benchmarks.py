"""Plays a strategy against one answer or many, on one board or several."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from wordsieve import notebook
from wordsieve.errors import WordsieveError, count_of
from wordsieve.game.hosts import Opener, Secrets, host_for, play_out, read_answers, turns
from wordsieve.game.multiboard import MultiGame
from wordsieve.game.position import AnyPosition, Position, check_game
from wordsieve.game.wordle import DEFAULT_MAX_GUESSES, Game
from wordsieve.messages import Message, join_words
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.strategies.bench.targets import chosen_puzzles, chosen_targets
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.player import AnyStrategy, Player
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.nyt.daily import nyt_lexicon
from wordsieve.words.nyt.history import History, stored_history
from wordsieve.words.nyt.puzzles import date_of
from wordsieve.words.reading import Words

# Tables and charts gather longer games under one label.
_LONGEST_SHOWN = 12
_MOST_NAMED = 5

Tick = Callable[[], None]
"""It is called as each game ends."""


@dataclass(frozen=True)
class Outcome:
    """One game of a benchmark."""

    __json__ = ("*", "turns", "guesses")

    answer: str
    """For several boards, their answers joined by commas."""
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

    __records__ = "outcomes"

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
    _outcomes: tuple[Outcome, ...] = field(repr=False)
    log_loss: float | None = None
    """For real puzzles: the mean surprise of the prior at the answer, in bits."""
    weighted_mean: float | None = None
    """For targets in a weighted set: the mean with each counted by its chance."""
    weighted_error: float | None = None
    """Its standard error, were the targets a random sample. None if they are all the answers."""
    difference: float | None = None
    """The mean of its guesses less another strategy's, over the games that both solved."""
    difference_error: float | None = None
    """The standard error of that mean."""
    notices: tuple[str, ...] = ()
    """Why the figures may mislead: it played words that are not in the list."""

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Each game, which JSON leaves out."""
        return self._outcomes

    def against(self, other: "Benchmark") -> "Benchmark":
        """This result with its `difference` from another on the same games."""
        if [game.answer for game in self.outcomes] != [game.answer for game in other.outcomes]:
            raise WordsieveError("To compare two benchmarks, play both on the same games.")
        pairs = zip(self.outcomes, other.outcomes, strict=True)
        mean, error = _mean_and_error(
            [a.turns - b.turns for a, b in pairs if a.solved and b.solved]
        )
        return replace(self, difference=mean, difference_error=error)

    def _repr_html_(self) -> str:
        mean = "" if self.mean is None else f", {self.mean:.4f} guesses on average"
        if self.weighted_mean is not None:
            mean = f", {self.weighted_mean:.4f} guesses on average, by weight"
        line = f"{self.strategy}: {self.wins:,} of {count_of(self.games, 'game')} won{mean}"
        said = "".join(map(notebook.paragraph, (*self.notices, line)))
        return said + notebook.histogram(self.histogram)


class Trial(NamedTuple):
    """Some games, the same for every player."""

    games: int
    play: Callable[..., Benchmark]
    """It takes a player, and perhaps a `Tick`."""
    notices: tuple[str, ...]


def autoplay(
    game: AnyPosition,
    answer: str | Iterable[str] = (),
    strategy: AnyStrategy = DEFAULT,
    *,
    opener: Opener = None,
    seed: int = 0,
    any_word: bool = False,
) -> AnyPosition:
    """Any game after a strategy has played on, against an answer for each board that has one.

    It stops when it wins, reaches the limit, or has no candidate left.
    """
    check_game(game)
    host = Secrets(read_answers(game, answer)) if game.has_answers else host_for(game, answer)
    player = Player.of(game, strategy, opener, seed, any_word)
    return play_out(player, host, game.catch_up(host))


def benchmark(
    strategy: AnyStrategy = DEFAULT,
    words: Words | Lexicon | MultiGame | None = None,
    *,
    targets: Words | None = None,
    sample: int | None = None,
    puzzles: str | range | None = None,
    opener: Opener = None,
    hard: bool = False,
    strict: bool = False,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    seed: int = 0,
    any_word: bool = False,
    bundled_history: bool = False,
) -> Benchmark:
    """Play a strategy against every target, by default every answer, or a `sample` of them.

    `puzzles`, such as "1689-1889", replays real days instead, each knowing only those before it,
    or with `bundled_history` only the bundled past answers. A `MultiGame` in place of `words`
    brings its own words and rules, and each of its targets is an answer for every board.
    """
    if isinstance(words, MultiGame):
        words.check_options(hard=hard, strict=strict, puzzles=puzzles)
        start: Position = words.start
    else:
        start = Game(words, hard=hard, strict=strict, max_guesses=max_guesses)
    games = trial(start, targets, sample, seed, puzzles, bundled_history=bundled_history)
    return games.play(Player.of(start, strategy, opener, seed, any_word))


def trial(
    start: Position,
    targets: Words | None,
    sample: int | None,
    seed: int,
    puzzles: str | range | None = None,
    *,
    bundled_history: bool = False,
) -> Trial:
    """A game against each target, or on each of some real days, or a sample of either."""
    notices = start.lexicon.notices
    if puzzles is None:
        chosen, more = chosen_targets(start, targets, sample, seed)
        return Trial(len(chosen), partial(play_targets, start, chosen), notices + more)
    if targets is not None:
        raise WordsieveError("The puzzles set the targets, so give only one of the two.")
    answers = chosen_puzzles(puzzles, sample, seed)
    known = {} if bundled_history else stored_history()
    play = partial(play_puzzles, start.boards[0], answers, known)
    # A daily lexicon's notices speak of today's puzzle.
    return Trial(len(answers), play, () if start.lexicon.date else notices)


def short_histogram(result: Benchmark) -> dict[str, int]:
    """A result's histogram, with the long games under one label."""
    longest = max(_LONGEST_SHOWN, min(result.histogram, default=0) + 9)
    counts = {str(n): count for n, count in result.histogram.items() if n < longest}
    longer = sum(result.histogram.values()) - sum(counts.values())
    return counts | ({f"{longest}+": longer} if longer else {})


def play_targets(
    start: Position, targets: Sequence[str], player: Player, tick: Tick = lambda: None
) -> Benchmark:
    """Play every target from a position."""
    started, lexicon, outcomes = time.perf_counter(), start.lexicon, {}
    games: Iterable[Outcome] = (_play_alone(start, target, player) for target in targets)
    for outcome in _play_together(start, targets, player) if isinstance(start, Game) else games:
        outcomes[outcome.answer] = outcome
        tick()
    result = _summary(player, [outcomes[target] for target in targets], lexicon, started)
    return result if lexicon.uniform or start.numbered else _with_weighted_mean(result, lexicon)


def play_puzzles(
    board: Game, answers: History, known: History | bool, player: Player, tick: Tick = lambda: None
) -> Benchmark:
    """Replay real days. With daily words, each day's prior sees `known` up to the day before."""
    started = time.perf_counter()
    outcomes: list[Outcome] = []
    surprises = []
    for day, answer in answers.items():
        if board.lexicon.uses_history:
            board = board.with_rules(nyt_lexicon(date_of(day), known))
        outcomes += _play_together(board, [answer], player)
        if board.lexicon.is_answer(answer):
            surprises.append(-np.log2(board.lexicon.weights[board.lexicon.index(answer)]))
        tick()
    log_loss = float(np.mean(surprises)) if surprises else None
    return replace(_summary(player, outcomes, board.lexicon, started), log_loss=log_loss)


def _play_together(start: Game, targets: Iterable[str], player: Player) -> Iterator[Outcome]:
    """Play the targets together, so that each position is put to the strategy once."""
    outcome = partial(_outcome, start)
    if player.strategy.blind and start.mode is Mode.NORMAL and len(player.opener) < 2:
        # Its order ignores the tiles, so every game is a prefix of one ranking. Walking each
        # game's own rows would take millions of positions.
        order = np.array([choice.word for choice in player.choices(start)], dtype=object)
        places = {word: turn for turn, word in enumerate(order, 1)}
        for answer in targets:
            turn = places.get(start.lexicon.read_word(answer))
            yield outcome(answer, order[:turn], solved=turn is not None)
        return

    waiting: list[tuple[Game, list[str], tuple[str, ...]]] = [(start, list(targets), ())]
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


def _play_alone(start: Position, target: str, player: Player) -> Outcome:
    """One game of several boards. Once every answer is known, playing them needs no more tiles."""
    answers = target.split(",")
    skips = player.strategy.obvious and all(map(start.lexicon.is_answer, answers))
    for end in turns(player, Secrets(answers), start):
        if skips and end.guesses and all(end.boards[at].remaining == 1 for at in end.unsolved):
            rest = (answers[at] for at in end.unsolved)
            return _outcome(start, target, (*end.guesses, *rest), solved=True)
    return _outcome(start, target, end.guesses, end.solved)


def _outcome(start: Position, target: str, guesses: Any, solved: bool) -> Outcome:
    return Outcome(target, solved, solved and not 0 < start.max_guesses < len(guesses), guesses)


def _summary(
    player: Player, outcomes: Sequence[Outcome], lexicon: Lexicon, started: float
) -> Benchmark:
    """The figures of some games, which began at a reading of the performance counter."""
    lengths = [outcome.turns for outcome in outcomes if outcome.solved]
    failures = tuple(outcome.answer for outcome in outcomes if not outcome.won)
    mean, error = _mean_and_error(lengths)
    return Benchmark(
        strategy=player.name,
        games=len(outcomes),
        wins=len(outcomes) - len(failures),
        total_guesses=sum(lengths),
        mean=mean,
        standard_error=error,
        worst=max(lengths, default=None),
        histogram=dict(sorted(Counter(lengths).items())),
        failures=failures,
        missing=tuple(t for t in failures if not all(map(lexicon.is_answer, t.split(",")))),
        seconds=time.perf_counter() - started,
        _outcomes=tuple(outcomes),
        notices=_unlisted_notices(player, outcomes, lexicon),
    )


def _mean_and_error(values: Sequence[int]) -> tuple[float | None, float | None]:
    error = float(np.std(values, ddof=1) / len(values) ** 0.5) if values[1:] else None
    return sum(values) / len(values) if values else None, error


def _unlisted_notices(
    player: Player, outcomes: Sequence[Outcome], lexicon: Lexicon
) -> tuple[str, ...]:
    """A notice, if a player used words that a host would have refused."""
    # After its opener a blind strategy plays the list itself, which is too long to read again.
    most = len(player.opener) if player.strategy.blind else None
    played = {word for outcome in outcomes for word in outcome._guesses[:most]}
    if not (words := sorted(word for word in played if word not in lexicon)):
        return ()
    more = f" and {len(words) - _MOST_NAMED:,} more" if words[_MOST_NAMED:] else ""
    kind = (
        "{} played {}{}, which the {} word list lacks, so its figures are not those of legal play."
    )
    return (Message(kind, player.name, join_words(words[:_MOST_NAMED]), more, lexicon.label),)


def _with_weighted_mean(result: Benchmark, lexicon: Lexicon) -> Benchmark:
    games = [game for game in result.outcomes if game.solved and lexicon.is_answer(game.answer)]
    if not games:
        return result
    weights = np.array([lexicon.weights[lexicon.index(game.answer)] for game in games])
    shares, lengths = weights / weights.sum(), np.array([game.turns for game in games])
    mean = float(shares @ lengths)
    # The heaviest few targets may carry the whole mean, and then their own spread says little.
    error = float(np.std(lengths) * np.sqrt(shares @ shares))
    whole = len(games) == len(lexicon.answers)
    return replace(result, weighted_mean=mean, weighted_error=None if whole else error)

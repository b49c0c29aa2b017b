"""Advice for a position: ranked guesses with their reasons, and what may have gone wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordsieve import notebook, strategies
from wordsieve.analysis.corrections import Correction, corrections
from wordsieve.errors import WordsieveError, counted, quoted
from wordsieve.game import (
    Game,
    after,
    by_preference,
    candidate_indices,
    candidate_weights,
    checked_guess,
    start_of,
    with_rules,
)
from wordsieve.rules.modes import Mode
from wordsieve.rules.spelling import tiles_of
from wordsieve.rules.tiles import Row, groups, yellows_first
from wordsieve.strategies import Opener, search
from wordsieve.strategies.protocol import Choice, Strategy, choices
from wordsieve.words.loading import load_lexicon

# A family of words is worth a warning if it holds this much of the probability.
_TRAP_CHANCE = 0.05
_TRAP_CANDIDATES = 2000


@dataclass(frozen=True)
class Suggestion:
    """A guess, and why it ranks where it does."""

    word: str
    score: float | None
    """The strategy's own score, if it gives one."""
    words_left: float
    """The expected size of the answer's group."""
    bits: float
    worst_group: int
    p: float
    """The chance of winning with this guess."""
    expected_guesses: float | None = None
    """From here, counting this guess. Only strategies that search ahead know it."""
    p_loss: float | None = None
    exact: bool = False
    """Whether a complete search has shown that no guess is better."""


@dataclass(frozen=True)
class Candidate:
    """A word that fits, and its chance of being the answer."""

    word: str
    p: float


@dataclass(frozen=True)
class Group:
    """The candidates that would give a guess the same tiles, likeliest first."""

    tiles: str
    p: float
    words: tuple[str, ...]


@dataclass(frozen=True)
class Advice:
    """What to play next."""

    strategy: str
    remaining: int
    suggestions: tuple[Suggestion, ...]
    """Best first. Empty if the game is solved or no word fits."""
    candidates: tuple[Candidate, ...]
    """Likeliest first."""
    corrections: tuple[Correction, ...]
    """Likely typing slips, if no word fits or only unlikely ones do."""
    notices: tuple[str, ...]

    def __repr__(self) -> str:
        words = ", ".join(suggestion.word for suggestion in self.suggestions) or "nothing"
        return f"<Advice for {counted(self.remaining, 'candidate')}: {words}>"

    def _repr_html_(self) -> str:
        rows = [
            (s.word, f"{s.words_left:.1f}", f"{s.bits:.2f}", s.worst_group, f"{s.p:.1%}")
            for s in self.suggestions
        ]
        remarks = (*self.notices, *(correction.message for correction in self.corrections))
        return "".join(
            map(notebook.paragraph, (counted(self.remaining, "candidate"), *remarks))
        ) + notebook.table(["guess", "words left", "bits", "worst group", "wins now"], rows)


def suggest(
    game: Game,
    strategy: str | Strategy = strategies.DEFAULT,
    *,
    top: int = 10,
    opener: Opener = None,
    seed: int = 0,
) -> Advice:
    """The best next guesses, each with its reasons."""
    if top < 1:
        raise WordsieveError("Ask for at least one suggestion.")
    play = strategies.resolve(strategy, opener, seed)
    playing = game.remaining and not game.solved
    ranking = list(islice(choices(play, game), top)) if playing else []
    return Advice(
        strategy=strategies.name_of(strategy),
        remaining=game.remaining,
        suggestions=explained(game, ranking),
        candidates=likeliest(game),
        corrections=() if game.solved and game.remaining else corrections(game),
        notices=(*unlisted(game), *_out_of_guesses(game), *_why_nothing_fits(game), *_traps(game)),
    )


def assess(game: Game, word: str) -> Suggestion:
    """How any legal word compares, in the terms of the `best` strategy."""
    word = checked_guess(game, word)
    if not game.remaining:
        raise WordsieveError("No word fits these rows, so there is nothing to compare.")
    return explained(game, [search.outlook(game, word)])[0]


def explained(game: Game, ranking: Sequence[Choice]) -> tuple[Suggestion, ...]:
    """Ranked guesses with the measures of how they split the candidates."""
    if not ranking:
        return ()
    from wordsieve.engine.measures import measure

    guesses = np.column_stack([game.lexicon.encode(choice.word) for choice in ranking])
    split = measure(guesses, game.lexicon.spell(candidate_indices(game)), candidate_weights(game))
    return tuple(
        Suggestion(
            word=choice.word,
            score=choice.score,
            words_left=float(split.words_left[at]),
            bits=max(0.0, float(split.bits[at])),
            worst_group=int(split.worst_group[at]),
            p=float(split.win[at]),
            expected_guesses=choice.expected_guesses,
            p_loss=choice.loss,
            exact=choice.exact,
        )
        for at, choice in enumerate(ranking)
    )


def likeliest(game: Game) -> tuple[Candidate, ...]:
    """The candidates, from the likeliest and most familiar down."""
    chances = dict(zip(game.candidates, game.probabilities, strict=True))
    words = [game.lexicon.guesses[at] for at in by_preference(game, candidate_indices(game))]
    return tuple(Candidate(word, chances[word]) for word in words)


def groups_of(game: Game, guess: str) -> tuple[Group, ...]:
    """How a guess splits the candidates, likeliest group first."""
    chances = {candidate.word: candidate.p for candidate in likeliest(game)}
    found = [
        Group(tiles, sum(map(chances.__getitem__, words)), tuple(words))
        for tiles, words in groups(guess, chances).items()
    ]
    return tuple(sorted(found, key=lambda group: -round(group.p, 12)))


def unlisted(game: Game) -> list[str]:
    """A notice for each guess that is not in the list."""
    return [
        f"{quoted(row.guess)} is not in the {game.lexicon.name} word list"
        f"{_meant(game, row.guess)}. Its tiles still count."
        for row in game.rows
        if row.guess not in game.lexicon
    ]


def _meant(game: Game, word: str) -> str:
    """An aside that offers the listed word with two neighbouring letters the other way round."""
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    return next((f" (did you mean {swap}?)" for swap in swaps if swap in game.lexicon), "")


def _out_of_guesses(game: Game) -> list[str]:
    if game.guesses_left == 0 and not game.solved and game.remaining:
        return ["No guesses are left. The advice goes on, to find the answer."]
    return []


def _why_nothing_fits(game: Game) -> list[str]:
    if game.remaining:
        return []
    lexicon, wider = game.lexicon, None
    if lexicon.name in ("classic", "wordlebot"):
        wider = with_rules(game, load_lexicon("nyt", history=False))
    if wider and wider.remaining:
        examples = ", ".join(candidate.word for candidate in likeliest(wider)[:3])
        return [
            f"No {lexicon.name} answer fits, but other words do, such as {examples}. "
            "Try --words nyt."
        ]
    reasons = ["No word fits these rows."]
    for number, row in enumerate(game.rows, 1):
        if (meant := yellows_first(row)) != row.tiles:
            reasons.append(
                f"Row {number} is impossible as typed: a letter's first copy takes the yellow, "
                f"as in {Row(row.guess, meant)}."
            )
        elif not after(start_of(wider or game), row).remaining:
            reasons.append(f"No answer can give row {number}, {row}.")
    return reasons


def _traps(game: Game) -> list[str]:
    """A warning of the likeliest family of words that hard mode could force a player through."""
    left = game.guesses_left
    if game.mode is Mode.NORMAL or not game.rows or not left or game.remaining > _TRAP_CANDIDATES:
        return []
    families: dict[str, list[Candidate]] = {}
    for candidate in likeliest(game):
        spelt = tiles_of(candidate.word)
        for at in range(len(spelt)):
            pattern = "".join((*spelt[:at], ".", *spelt[at + 1 :]))
            families.setdefault(pattern, []).append(candidate)
    traps = [
        (sum(candidate.p for candidate in family), pattern)
        for pattern, family in families.items()
        if len(family) > max(left, 2) and sum(c.p for c in family[left:]) >= _TRAP_CHANCE / 10
    ]
    if not traps or max(traps)[0] < _TRAP_CHANCE:
        return []
    pattern = max(traps)[1]
    examples = ", ".join(candidate.word for candidate in families[pattern][:4])
    return [
        f"Trap: {len(families[pattern])} words fit {pattern} ({examples}), with "
        f"{counted(left, 'guess', 'guesses')} left. Once those letters are green, "
        f"{game.mode} mode can try only one of them a turn."
    ]

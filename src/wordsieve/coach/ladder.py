"""A ladder of hints for a game whose answer nobody here knows. No rung gives away a higher one."""

from collections import defaultdict
from dataclasses import dataclass

from wordsieve import notebook
from wordsieve.coach.candidates import nameable
from wordsieve.coach.corrections import Correction, corrections
from wordsieve.coach.notices import unlisted
from wordsieve.coach.reasons import grade
from wordsieve.errors import WordsieveError, counted
from wordsieve.game.board import Board
from wordsieve.game.public import Game, board_of
from wordsieve.messages import quoted
from wordsieve.rules.spelling import letters
from wordsieve.strategies import lookahead

TOPICS = (
    "How many words are left",
    "Whether my word is wise",
    "Which letters to test",
    "A step closer",
    "The likeliest answer",
)

# With this chance one word stands out, and to praise a guess would be to name the answer.
_STANDS_OUT = 0.5
_LETTERS_NAMED = 3
# A letter is worth testing if it has this chance both of being there and of not being there.
_IN_DOUBT = 0.05
# A probe may cost this many guesses more than the best word, which could be the answer.
_FAIR_PROBE = 0.25


@dataclass(frozen=True)
class Hints:
    """The hints up to some level."""

    __json__ = ("hints", "levels", "topics", "corrections", "notices")

    hints: tuple[str, ...]
    """One text for each level. Empty if the game is solved or no word fits."""
    corrections: tuple[Correction, ...]
    notices: tuple[str, ...]
    levels: int = len(TOPICS)
    topics: tuple[str, ...] = TOPICS
    """What each level tells."""

    def _repr_html_(self) -> str:
        return "".join(map(notebook.paragraph, (*self.hints, *self.notices)))


def hint(game: Game, level: int = 1, *, word: str | None = None) -> Hints:
    """Hints from level 1, how many words are left, to level 5, the likeliest answer.

    Level 2 judges the `word` that you think of playing, or else the last one that you played.
    """
    return hints_for(board_of(game), level, word)


def hints_for(board: Board, level: int, word: str | None = None) -> Hints:
    """The hints up to a level, with only such notices as spoil nothing. See `hint`."""
    if not isinstance(level, int) or not 0 <= level <= len(TOPICS):
        raise WordsieveError(f"The hint levels go from 1 to {len(TOPICS)}, not {quoted(level)}.")
    guess = None if word is None else board.checked_guess(word)
    notices = unlisted(board)
    if not board.remaining:
        return Hints((), corrections(board), (*notices, "No word fits these rows."))
    if board.solved:
        return Hints((), (), (*notices, "The game is solved, so it needs no hint."))
    rungs = (_how_many, lambda b: wisdom(b, guess), _letters, _step_closer, _answer)
    return Hints(tuple(rung(board) for rung in rungs[:level]), corrections(board), tuple(notices))


def wisdom(board: Board, guess: str | None) -> str:
    """Whether a word is wise, or else whether the last one was. It names no word."""
    if guess is None:
        if not board.rows:
            return "A good opener has common letters, and none of them twice."
        return f"Your last word was {_graded(board.undo(), board.rows[-1].guess)}."
    if guess not in board.lexicon:
        return "Your word is not in the word list, so the game may refuse it."
    unmet = board.knowledge.unmet(guess)
    clues = f"It cannot be the answer, which {unmet[0]}." if unmet else "It fits all the clues."
    if _stands_out(board):
        return f"One word stands out, so it is time to go for it. As for yours: {_lower(clues)}"
    return f"Your word is {_graded(board, guess)}. {clues if board.rows else ''}".rstrip()


def _graded(board: Board, guess: str) -> str:
    return grade(lookahead.outlook(board, guess), lookahead.yardstick(board))


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _stands_out(board: Board) -> bool:
    return bool(board.candidate_weights.max() >= _STANDS_OUT)


def _how_many(board: Board) -> str:
    known = int(board.lexicon.familiar[board.candidate_indices].sum())
    fit = f"{counted(board.remaining, 'word')} {'fits' if board.remaining == 1 else 'fit'}"
    if known == board.remaining:
        return f"{fit}."
    if board.remaining == 1:
        return f"{fit}, and it is obscure."
    if known < 2:
        return f"{fit}; {'one' if known else 'none'} of them is familiar."
    return f"{fit}; {known:,} of them are familiar."


def _letters(board: Board) -> str:
    """Untried letters that divide the candidates, or one letter of a word that stands out."""
    chances: dict[str, float] = defaultdict(float)
    for word, chance in zip(board.candidates, board.candidate_weights.tolist(), strict=True):
        for letter in _untried(board, word):
            chances[letter] += chance
    doubtful = [c for c, chance in chances.items() if _IN_DOUBT <= chance <= 1 - _IN_DOUBT]
    chosen = sorted(doubtful, key=lambda c: (round(abs(chances[c] - 0.5), 9), c))[:_LETTERS_NAMED]
    own = _untried(board, nameable(board)[0].word)
    if len(chosen) > 1 and not _stands_out(board):
        return f"Letters to test: {', '.join(map(quoted, sorted(chosen)))}."
    if len(own) > 1:
        return f"A letter to test: {quoted(own[0])}."
    if own:
        return "The likeliest answer has just one letter that you have not tried."
    return "The likeliest answer has no letter that you have not tried."


def _untried(board: Board, word: str) -> list[str]:
    tried = {letter for row in board.rows for letter in letters(row.guess)}
    return sorted(set(letters(word)) - tried)


def _step_closer(board: Board) -> str:
    """A good guess that cannot be the answer, or else one letter's place if others stay open."""
    if not _stands_out(board):
        first, *_ = choices = list(lookahead.best(board))
        for choice in choices:
            near = lookahead.gap(choice, first) <= _FAIR_PROBE
            if near and board.is_familiar(choice.word) and not board.chance_of(choice.word):
                return f"{quoted(choice.word)} cannot be the answer, but it is a good one to play."
    spelt, green = letters(nameable(board)[0].word), {at for at, _ in board.knowledge.at}
    unknown = [at for at in range(len(spelt)) if at not in green]
    if not unknown:
        return "Each position has had a green tile, so put those letters together."
    if len(unknown) > 2:
        return f"The likeliest answer has {quoted(spelt[unknown[0]])} in position {unknown[0] + 1}."
    alphabet = board.lexicon.alphabet
    half = "earlier" if alphabet.index(spelt[unknown[0]]) < len(alphabet) / 2 else "later"
    return f"In position {unknown[0] + 1}, think of the {half} half of the alphabet."


def _answer(board: Board) -> str:
    first, *others = nameable(board)[:3]
    if board.remaining == 1:
        return f"The answer is {quoted(first.word)}."
    chances = [f"{quoted(c.word)} ({min(c.p, 0.99):.0%})" for c in others if c.p >= 0.01]
    chance = f"{min(first.p, 0.99):.0%}" if first.p >= 0.01 else "under 1%"
    then = f", then {' and '.join(chances)}" if chances else ""
    return f"The likeliest answer is {quoted(first.word)} ({chance}){then}."

"""The host's side of several boards: the answers, and the tiles."""

import random
import re
from collections.abc import Iterable, Sequence

from wordsieve.errors import IllegalGuessError, WordsieveError, counted
from wordsieve.game import hosts
from wordsieve.game.multiboard import Boards
from wordsieve.messages import quoted

_MOST_DRAWS = 1000


def secret_words(start: Boards, draws: random.Random) -> tuple[str, ...]:
    """A different random answer for each board, each drawn as for a game of one."""
    lexicon, count = start.lexicon, len(start.boards)
    words: dict[str, None] = {}
    for _ in range(0 if lexicon.uniform else _MOST_DRAWS):
        words[hosts.secret_word(lexicon, draws.getrandbits(48))] = None
        if len(words) == count:
            break
    words |= dict.fromkeys(draws.sample(lexicon.answers, count))
    return tuple(words)[:count]


def split_answers(texts: Iterable[str]) -> list[str]:
    """The words in some texts, each of which may hold several."""
    return re.findall(r"""[^\s,;|"'\[\]]+""", " ".join(texts))


def read_answers(start: Boards, texts: Iterable[str]) -> tuple[str, ...]:
    """Typed words as the boards' answers."""
    answers = tuple(map(start.lexicon.read_word, split_answers(texts)))
    if len(answers) != len(start.boards):
        raise WordsieveError(
            f"Expected {counted(len(start.boards), 'answer')}, one for each board, "
            f"not {len(answers)}."
        )
    for answer in answers:
        if answers.count(answer) > 1:
            raise WordsieveError(f"Each board has its own answer, but {quoted(answer)} repeats.")
    return answers


def guessed(position: Boards, text: str, answers: Sequence[str]) -> Boards:
    """The position after a person's guess, which must be in the list."""
    if position.over:
        raise IllegalGuessError("The game is over.")
    at = position.open[0]
    word = hosts.guessed(position.boards[at], text, answers[at]).rows[-1].guess
    return position.with_guess(word).against(answers)

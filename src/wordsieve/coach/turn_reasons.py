"""What one guess teaches: the words that were left, why it was good or not, and the habit it shows.

The search says how much a guess cost. The sentence explains that by something a person can check,
which is how the guess and the better one split the words that they would think of.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordsieve.coach.habits import LEAST_FAULT, OTHER
from wordsieve.coach.moves import Move
from wordsieve.engine.feedback import WIN
from wordsieve.errors import count_of, noun_for
from wordsieve.game.candidates import likely_indices
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message, Word, join, join_words
from wordsieve.rules.spelling import letters, tiles_of
from wordsieve.rules.tiles import score
from wordsieve.words.lexicon import Indices, Lexicon

MOST_NAMED = 6
"""Up to this many words are few enough to name."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LIKELY_WIN = 0.25
# With this much more chance of losing, the guesses that were left are part of the story.
_TELLING_RISK = 0.01
_BLANK = "_"


class Lesson(NamedTuple):
    """Why a guess scored as it did."""

    reason: Message
    habit: str | None = None
    """One of the `habits.KINDS` or `OTHER`, or None if the guess cost next to nothing."""


class Split:
    """How a guess sorts some of a board's words by the tiles that they would give it."""

    def __init__(self, board: Game, guess: str, indices: Indices) -> None:
        codes = board.tiles_against(guess, indices)
        sizes = np.bincount(codes)
        self.guess, self.word, self.chance = guess, Word(guess), board.chance_of(guess)
        self.can_win, sizes[WIN] = bool(sizes[WIN]), 0
        self.largest = board.words_at(indices[codes == sizes.argmax()]) if sizes.any() else ()
        """The most words that it may leave."""
        self.mean_left = round(float(sizes @ sizes) / len(indices))
        self.singled_out = int((sizes == 1).sum()) + self.can_win

    @property
    def family(self) -> str | None:
        """The pattern of the look-alikes that it may leave, if it is one of three or more."""
        return pattern_of([self.guess, *self.largest]) if len(self.largest) > 1 else None


def pattern_of(words: Iterable[str]) -> str | None:
    """What some words share, as in _atch, if that is most of their letters."""
    shared = [
        a if {a} == {*rest} else _BLANK for a, *rest in zip(*map(tiles_of, words), strict=True)
    ]
    return "".join(shared) if 2 * shared.count(_BLANK) < len(shared) else None


def in_guesses(cost: float) -> str:
    """Some expected guesses as a person would put them."""
    if cost < 0.4:
        return f"about one guess in {_number(round(1 / max(cost, 0.001)))} games"
    return "a whole guess" if round(cost, 1) == 1 else f"{cost:.1f} guesses a game"


def in_capitals(sentence: Message, lexicon: Lexicon) -> Message:
    """A sentence with its words in capitals in a terminal too, where quotes would crowd it."""
    return Either(sentence.on_page(lexicon.spelling.capital), sentence)


def lesson(move: Move) -> Lesson:
    """What to tell the player who made a move."""
    reason, habit = _Turn(move).lesson() if move.position.has_one_answer else _bare_lesson(move)
    return Lesson(in_capitals(reason, move.position.lexicon), habit)


def _bare_lesson(move: Move) -> Lesson:
    """The grade and the cost alone, for games where no one count of words tells the story."""
    own, best = Word(move.own.word), Word(move.best.word)
    if move.shortfall < LEAST_FAULT:
        return Lesson(Message("{} was {}.", own, move.grade))
    gain = f"saves {in_guesses(move.cost)}" if move.cost > 0.01 else "is less likely to lose"
    link = ":" if move.is_poor else ", but"
    return Lesson(Message("{} was {}{} {} {}.", own, move.grade, link, best, gain), OTHER)


class _Turn:
    """A move on one board, seen through the words that its player would think of."""

    def __init__(self, move: Move) -> None:
        (board,) = move.position.boards
        indices = likely_indices(board)
        self.board, self.words, self.count = board, board.words_at(indices), len(indices)
        self.own, self.best = (Split(board, c.word, indices) for c in (move.own, move.best))
        self.move, self.is_fault = move, move.shortfall >= LEAST_FAULT
        self.pattern = pattern_of(self.words) if self.count > 3 else None
        self.noun = "word" if self.count == board.remaining else "likely word"
        if not (board.lexicon.uniform or board.is_familiar(self.words[0])):
            self.noun = "rare word"

    def lesson(self) -> Lesson:
        if not self.board.rows:
            return Lesson(self._opener(), "opener" if self.is_fault else None)
        if self.own.can_win and self.count == 1 and not self.is_fault:
            kind = "{} was the only {} left, and you played it."
            return Lesson(Message(kind, self.own.word, self.noun))
        why, habit = self._fault() if self.is_fault else (self._merit(), None)
        return Lesson(join([self._situation(), why]), habit)

    def _opener(self) -> Message:
        own, best = self.own, self.best
        left = f"about {count_of(max(own.mean_left, 1), self.noun)} on average"
        if not self.is_fault:
            return Message("{} is a strong opener: it leaves {}.", own.word, left)
        costs = [in_guesses(self.move.cost)] if self.move.cost > 0.01 else []
        risks = ["a greater chance of losing"] if self.move.risk > 0.001 else []
        cost = ", and ".join(costs + risks)
        if own.mean_left > best.mean_left > 0:
            kind = "{} leaves {}, where {} leaves {:,}. That costs {}."
            return Message(kind, own.word, left, best.word, best.mean_left, cost)
        return Message("Next to {}, opening with {} costs {}.", best.word, own.word, cost)

    def _situation(self) -> Message:
        count, noun, left = self.count, self.noun, self.board.guesses_left
        named = count <= MOST_NAMED and self.board.withheld.isdisjoint(self.words)
        names = join_words(sorted(self.words), " and ")
        if named and count == 1:
            return Message("{} was the only {} left.", names, noun)
        some = _count_in_words(count, noun).capitalize()
        guesses = ""
        if left and (self.pattern or self.move.risk >= _TELLING_RISK):
            guesses = f", and you had {_count_in_words(left, 'guess', 'guesses')}"
        aside = Message(" ({})", names) if named else ""
        if self.pattern:
            return Message("{} fit {}{}{}.", some, Word(self.pattern), aside, guesses)
        if guesses:
            return Message("{} {} left{}{}.", some, "was" if count == 1 else "were", aside, guesses)
        if named:
            return Message("{} were left: {}.", some, names)
        return Message("You had {} left.", _count_in_words(count, noun))

    def _merit(self) -> Message:
        """What a guess did well."""
        own = self.own
        if own.chance and self.board.guesses_left == 1:
            return Message("With one guess to go, you could only pick one.")
        if own.can_win and self.count == 2:
            return Message("{} was well worth a try.", own.word)
        if len(own.largest) == 1 < self.count:
            if own.can_win:
                return Message("{} could win, and if not it would tell the rest apart.", own.word)
            return Message("{} was a good test: it tells them all apart.", own.word)
        if own.chance > 0.5:
            return Message("{} was the likeliest, so you were right to go for it.", own.word)
        if self.pattern and own.singled_out > 1:
            return Message("{} tested {} of them at once.", own.word, _number(own.singled_out))
        if self.count <= MOST_NAMED or self.pattern:
            return Message("{} was about as good as any guess.", own.word)
        kind = "{} was {}: it leaves about {:,} on average."
        return Message(kind, own.word, self.move.grade, max(own.mean_left, 1))

    def _fault(self) -> tuple[Message, str]:
        """What went wrong, and which habit that is."""
        own, unmet = self.own, self.board.knowledge.unmet(self.own.guess)
        if unmet and (found := self._could_not_win(unmet)):
            return found
        if not unmet and not own.can_win:
            kind = "{} fits the clues, but it is {}; {}."
            what = "a rare word" if own.chance else "not among this game's answers"
            return Message(kind, own.word, what, self._edge(brief=True)), "rare"
        if own.can_win and own.family and len(self.best.largest) < len(own.largest):
            return self._in_a_family(own.family), "family"
        if self.count > MOST_NAMED and (letter := self._needless_double()):
            kind = "{} spends two tiles on {}; {}."
            return Message(kind, own.word, Word(letter), self._edge()), "double"
        # Words that share two greens are a loose family, which a test word sorts out sooner.
        is_loose = own.can_win and not self.best.chance and len(self.board.knowledge.at) >= 2
        habit = "family" if is_loose and self.best.mean_left < own.mean_left else OTHER
        if self.move.is_poor:
            return Message("{}.", self._edge()), habit
        return Message("{} was {}, but {}.", own.word, self.move.grade, self._edge()), habit

    def _could_not_win(self, unmet: Sequence[str]) -> tuple[Message, str] | None:
        """The fault of a word that breaks a clue, if that is one: good tests break clues too."""
        own, best, is_test = self.own, self.best, len(unmet) > 1 and self._looks_like_a_test()
        if is_test and best.chance >= _LIKELY_WIN:
            if self.count == 1 and best.can_win:
                return Message("It was time to play it, and {} could not win.", own.word), "probe"
            kind = "{} could not win, and {} had {}."
            return Message(kind, own.word, best.word, _chance(best.chance)), "probe"
        then = Message("; {}", self._edge(brief=True)) if self.count > 2 else ""
        if len(wasted := self._waste(own.guess)) > len(self._waste(best.guess)):
            letter, there = wasted[0]
            kind = "{} tries {}{} again, which you had ruled out{}."
            return Message(kind, own.word, Word(letter), there, then), "clue"
        if not is_test and (best.can_win or len(self.board.rows) > 1):
            kind = "{} could not win, since the answer {}{}."
            return Message(kind, own.word, unmet[0], then), "clue"
        return None

    def _looks_like_a_test(self) -> bool:
        """Whether the guess departs so far from the rows that nobody meant it as the answer."""
        board, guess = self.board, self.own.guess
        broken = sum(score(row.guess, guess) != row.tiles for row in board.rows)
        greens = board.knowledge.at
        return (
            board.guesses_left != 1
            and len(self.own.largest) < max(self.count, 2)
            and broken >= min(len(board.rows), 2)
            and not (greens and greens <= set(enumerate(letters(guess))))
        )

    def _waste(self, guess: str) -> list[tuple[str, str]]:
        """The letters of a guess that are known to be absent, or to be in some other position."""
        known, spelt = self.board.knowledge, list(enumerate(letters(guess)))
        absent = [(c, "") for _, c in spelt if (c, 0) in known.at_most]
        moved = [(at, c) for at, c in spelt if (at, c) in known.not_at and (c, "") not in absent]
        return absent + [(c, f" in position {at + 1}") for at, c in moved]

    def _needless_double(self) -> str | None:
        """A letter that the guess repeats with no clue that the answer does."""
        spelt, better = letters(self.own.guess), letters(self.best.guess)
        twice = {letter for letter, copies in self.board.knowledge.at_least if copies > 1}
        doubled = (c for c in spelt if spelt.count(c) == 2 and c not in twice)
        return next(doubled, None) if len(set(better)) > len(set(spelt)) else None

    def _in_a_family(self, pattern: str) -> Message:
        own, best = self.own, self.best
        if len(best.largest) == 1:
            return Message("{} would have told them all apart.", best.word)
        if self.pattern and best.singled_out > own.singled_out:
            kind = "{} would have tested {} of them at once."
            return Message(kind, best.word, _number(best.singled_out))
        kind = "{} might leave {} that fit {}, where {} leaves at most {}."
        most = _number(len(own.largest)), _number(len(best.largest))
        return Message(kind, own.word, most[0], Word(pattern), best.word, most[1])

    def _edge(self, *, brief: bool = False) -> Message:
        """A clause on what the better guess had over the player's."""
        own, best = self.own, self.best
        if best.chance >= max(_LIKELY_WIN, 1.5 * own.chance):
            if own.chance:
                return Message("{} was likelier", best.word)
            return Message("{} had {}", best.word, _chance(best.chance))
        if len(best.largest) == 1 < len(own.largest):
            return Message("{} would have told them all apart", best.word)
        fresh = [] if brief else self._fresh_letters()
        tested = Message(" tested {}, and", join_words(fresh, " and ")) if fresh else ""
        better = Message("{} would have{}", best.word, tested)
        if 0 < best.mean_left < own.mean_left:
            kind = "{} left about {:,} on average instead of {:,}"
            return Message(kind, better, best.mean_left, own.mean_left)
        if 0 < len(best.largest) < len(own.largest):
            kind = "{} left at most {:,} instead of {:,}"
            return Message(kind, better, len(best.largest), len(own.largest))
        if best.can_win and not own.chance:
            return Message("{} could have won at once", best.word)
        if self.move.cost > 0.01:
            return Message("{} saved {}", better, in_guesses(self.move.cost))
        return Message("{} was less likely to lose the game", best.word)

    def _fresh_letters(self) -> list[str]:
        """The untried letters of the better guess that the player's lacks, and some words have."""
        tried = set(letters("".join([self.own.guess, *self.board.guesses])))
        useful = set(letters("".join(self.words))) - tried
        return [letter for letter in dict.fromkeys(letters(self.best.guess)) if letter in useful]


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def _count_in_words(number: int, noun: str, plural: str = "") -> str:
    return f"{_number(number)} {noun_for(number, noun, plural)}"


def _chance(chance: float) -> str:
    if chance > 0.95:
        return "every chance"
    odds = round(1 / chance)
    if chance < 0.55 and abs(odds * chance - 1) < 0.1:
        return "an even chance" if odds == 2 else f"a one in {_number(odds)} chance"
    return f"a chance of {chance:.0%}"

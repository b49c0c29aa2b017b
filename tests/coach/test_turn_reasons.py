"""Every clause of a review's sentences is checked against the position, with the plain scorer."""

import random
import re

import pytest

from wordsieve import Game, load_lexicon, review, score
from wordsieve.coach.moves import judge_move
from wordsieve.coach.turn_reasons import lesson
from wordsieve.rules.tiles import Row, groups

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PARTS = {
    "W": r"([A-Z]{5})",
    "WS": r"([A-Z]{5}(?:(?:, | and )[A-Z]{5})*)",
    "L": r"([A-Z])\b",
    "LS": r"([A-Z](?:(?:, | and )[A-Z])*)\b",
    "N": rf"((?i:{'|'.join(NUMBERS)})|\d[\d,]*\d|\d)\b",
    "KIND": r"((?:likely |rare )?)words?",
    "PATTERN": r"([A-Z_]{5})",
    "COST": r"(about one guess in \w+ games|[\d.]+ guesses a game)",
}


def number(text):
    return NUMBERS.index(text) if text in NUMBERS else int(text.replace(",", ""))


def items(text):
    return sorted(re.split(", | and ", text))


class Facts:
    """A turn, worked out with no help from the code that words it."""

    def __init__(self, board, move):
        self.board, self.move, self.own, self.best = board, move, move.own.word, move.best.word
        familiar = [] if board.lexicon.uniform else [*filter(board.is_familiar, board.candidates)]
        self.words = sorted(familiar or board.candidates)
        self.kind = "likely " * (len(self.words) < board.remaining)
        self.kind = self.kind if familiar or board.lexicon.uniform else "rare "
        self.chance = move.position.chance_of

    def left(self, guess):
        return [words for words in groups(guess, self.words).values() if words != [guess]]

    def mean(self, guess):
        return round(sum(len(words) ** 2 for words in self.left(guess)) / len(self.words))

    def most(self, guess):
        return max(map(len, self.left(guess)), default=0)

    def singled(self, guess):
        return [*map(len, groups(guess, self.words).values())].count(1)

    def are(self, count, kind):
        return (number(count), kind) == (len(self.words), self.kind)

    def fit(self, pattern, words):
        return all(re.fullmatch(pattern.replace("_", "."), word) for word in words)

    def costs(self, text):
        size = text.split()[-2 if "games" in text else 0]
        if "games" in text:
            return number(size) == round(1 / self.move.cost)
        return abs(float(size) - self.move.cost) <= 0.05

    def odds(self, text):
        chance, said = self.chance(self.best), text.split()
        if text.startswith("a chance"):
            return abs(chance * 100 - int(said[-1][:-1])) <= 0.5
        times = 1 if "every" in said else 2 if "even" in said else number(said[3])
        return abs(chance * times - 1) < 0.1

    def breaks(self, clue):
        """Whether every candidate bears a clue out, and the guess does not."""
        place, letter = re.search(r"position (\d)", clue), re.search(r"\b[a-z]\b", clue)[0]
        copies = next((NUMBERS.index(word) for word in clue.split() if word in NUMBERS), 0)

        def holds(word):
            if place:
                return (word[int(place[1]) - 1] == letter) == clue.startswith("needs")
            return word.count(letter) >= copies if "needs" in clue else word.count(letter) <= copies

        return all(map(holds, self.board.candidates)) and not holds(self.own)


# fmt: off
CLAIMS = {
    "{W} was the only {KIND} left": lambda f, w, kind: f.words == [w] and kind == f.kind,
    "you played it": lambda f: f.words == [f.own],
    "{N} {KIND} were left: {WS}": lambda f, n, kind, ws: f.are(n, kind) and items(ws) == f.words,
    "{N} {KIND} (?:was|were) left": lambda f, n, kind: f.are(n, kind),
    "You had {N} {KIND} left": lambda f, n, kind: f.are(n, kind),
    "{N} {KIND} fit {PATTERN}": lambda f, n, kind, p: f.are(n, kind) and f.fit(p, f.words),
    r"\({WS}\)": lambda f, ws: items(ws) == f.words,
    "you had {N} guess(?:es)?": lambda f, n: number(n) == f.board.guesses_left,
    "{W} is a strong opener: it leaves about {N} {KIND} on average":
        lambda f, w, n, kind: f.move.shortfall < 0.05 and number(n) == f.mean(w) and kind == f.kind,
    "{W} leaves about {N} {KIND} on average, where {W} leaves {N}":
        lambda f, w, n, _, b, m: number(n) == f.mean(w) > f.mean(b) == number(m) and b == f.best,
    "Next to {W}, opening with {W} costs": lambda f, b, w: (b, w) == (f.best, f.own),
    "With one guess to go, you could only pick one": lambda f: f.board.guesses_left == 1,
    "{W} was well worth a try": lambda f, w: w in f.words and f.move.shortfall < 0.05,
    "{W} could win, and if not it would tell the rest apart":
        lambda f, w: w in f.words and f.most(w) == 1,
    "{W} was a good test: it tells them all apart": lambda f, w: f.most(w) == 1,
    "{W} would have told them all apart": lambda f, b: f.most(b) == 1 < f.most(f.own),
    "{W} was the likeliest, so you were right to go for it": lambda f, w: f.chance(w) > 0.5,
    "{W} (?:would have )?tested {N} of them at once": lambda f, w, n: number(n) == f.singled(w),
    "{W} was about as good as any guess": lambda f, w: w == f.own and f.move.shortfall < 0.05,
    r"{W} was (an? \w+ choice)": lambda f, w, grade: (w, grade) == (f.own, f.move.grade),
    "it leaves about {N} on average": lambda f, n: number(n) == max(f.mean(f.own), 1),
    "It was time to play it": lambda f: f.words == [f.best],
    "{W} could not win": lambda f, w: w not in f.board.candidates,
    "since the answer ([^;.]+)": lambda f, clue: f.breaks(clue),
    "{W} had ((?:every|an even|a one in \\w+) chance|a chance of \\d+%)":
        lambda f, b, odds: b == f.best and f.odds(odds),
    "{W} tries {L}((?: in position \\d)?) again, which you had ruled out":
        lambda f, w, letter, there: f.breaks(f"cannot have {letter}{there}"),
    "{W} fits the clues, but it is (a rare word|not among this game's answers)":
        lambda f, w, what: all(score(guess, w) == tiles for guess, tiles in f.board.rows)
        and (not f.board.is_familiar(w) if "rare" in what else w not in f.board.candidates),
    "{W} spends two tiles on {L}": lambda f, w, letter: w.count(letter) == 2,
    "{W} might leave {N} that fit {PATTERN}, where {W} leaves at most {N}":
        lambda f, w, n, p, b, m: number(n) > number(m) == f.most(b)
        and any(len(words) == number(n) and f.fit(p, words) for words in f.left(w)),
    "{W} was likelier": lambda f, b: f.chance(b) > f.chance(f.own) > 0,
    "{W} would have tested {LS}": lambda f, b, ls: all(
        c in b and c not in "".join((f.own, *f.board.guesses)) and c in "".join(f.words)
        for c in items(ls)
    ),
    "(?:{W} would have )?left about {N} on average instead of {N}":
        lambda f, _, n, m: number(n) == f.mean(f.best) < f.mean(f.own) == number(m),
    "(?:{W} would have )?left at most {N} instead of {N}":
        lambda f, _, n, m: number(n) == f.most(f.best) < f.most(f.own) == number(m),
    "{W} could have won at once": lambda f, b: b in f.words and not f.chance(f.own),
    "{W} was less likely to lose the game": lambda f, b: b == f.best and f.move.risk > 0,
    "(?:That costs |(?:{W} would have )?saved )?{COST}": lambda f, _, cost: f.costs(cost),
    "(?:That costs )?a greater chance of losing": lambda f: f.move.risk > 0,
}
# fmt: on


def checked(facts, reason):
    """The claims that a reason makes. It must say nothing else, and they must be true."""
    made, rest = set(), reason
    for claim, is_true in CLAIMS.items():
        if found := re.search(claim.format(**PARTS), rest):
            assert is_true(facts, *(part and part.lower() for part in found.groups())), reason
            rest = rest.replace(found[0], "")
            made.add(claim)
    assert re.fullmatch(r"(?:[ .,:;]|and|but)*", rest), (rest, reason)
    return made


def careless_turns(start, games, seed):
    """Mostly a familiar word that fits, but now and then any that fits, or any that is legal."""
    draws = random.Random(seed)
    for _ in range(games):
        board, guess = start, draws.choice(["adieu", "crane", "slate"])
        answer = draws.choice([*filter(start.is_familiar, start.candidates[::7])])
        while not board.over:
            yield board, guess
            board = board.after(Row(guess, score(guess, answer)))
            familiar = [*filter(board.is_familiar, board.candidates)]
            kinds = [familiar, board.candidates, board.words_at(board.legal_indices)]
            guess = draws.choice(draws.choices(kinds, [6, 1, 3])[0])


@pytest.mark.parametrize("games", [2, pytest.param(30, marks=pytest.mark.long)])
@pytest.mark.parametrize(("words", "hard"), [("nyt", False), ("nyt", True), ("classic", True)])
def test_every_sentence_is_true_of_its_position(words, hard, games):
    start, made = Game(load_lexicon(words, history=False), hard=hard), set()
    for board, guess in careless_turns(start, games, seed=games):
        if board.rows or (words == "nyt" and len(made) < 8):
            move = judge_move(board, guess)
            reason = lesson(move).reason
            made |= checked(Facts(board, move), reason)
            assert len(reason) < 220
    assert len(made) > min(games, 18)


def test_a_family_is_named_with_the_word_that_would_have_sorted_it():
    words = ["batch", "catch", "hatch", "latch", "match", "patch"]
    turn = review(
        "watch hatch", load_lexicon(words, guesses=["watch", "climb"]), answer="match"
    ).turns[1]
    assert turn.reason == (
        "Six words fit _ATCH (BATCH, CATCH, HATCH, LATCH, MATCH and PATCH), and you had five "
        "guesses. CLIMB would have tested four of them at once."
    )
    assert (turn.habit, sorted(turn.likeliest)) == ("family", words)

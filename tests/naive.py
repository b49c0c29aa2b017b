"""Slow, plain solvers that try every guess, and random small games to try them on."""

import math
import random
from functools import cache

from hypothesis import strategies as st

from wordsieve import Game, load_lexicon, score


def to_code(tiles):
    return sum("GYB".index(tile) * 3**place for place, tile in enumerate(tiles))


def is_legal(word, rows, mode):
    if mode == "strict":
        return all(score(guess, word) == tiles for guess, tiles in rows)
    return mode == "normal" or all(
        (tile != "G" or word[at] == guess[at])
        and word.count(guess[at]) >= sum(c == guess[at] and t != "B" for c, t in zip(guess, tiles))  # noqa: B905
        for guess, tiles in rows
        for at, tile in enumerate(tiles)
    )


def least_cost(game, weights, penalty, opener=None):
    """The least sum of weight * (guesses + penalty if lost). An infinite penalty forbids losing."""
    limit = game.max_guesses or math.inf

    def after(guess, answers, legal, turn):
        groups = {}
        for answer in answers:
            groups.setdefault(score(guess, answer), []).append(answer)
        total = sum(weights[answer] for answer in answers)
        for tiles, group in groups.items():
            if group == [guess]:
                total += weights[guess] * penalty if turn > limit else 0
            else:
                still = tuple(w for w in legal if is_legal(w, [(guess, tiles)], game.mode))
                total += best(
                    tuple(group), still, min(turn + 1, limit + 1) if game.max_guesses else 1
                )
        return total

    @cache
    def best(answers, legal, turn):
        if turn > limit and penalty == math.inf:
            return math.inf
        useful = [g for g in legal if g in answers or len({score(g, a) for a in answers}) > 1]
        return min(after(guess, answers, legal, turn) for guess in useful)

    legal = tuple(w for w in game.lexicon.guesses if is_legal(w, game.rows, game.mode))
    if opener:
        return after(opener, game.candidates, legal, len(game.rows) + 1)
    return best(game.candidates, legal, len(game.rows) + 1)


def least_unfound(game, weights, opener=None):
    """The least weight that is not found within the limit."""
    # A penalty above any weighted total makes the unfound weight the cost's leading part.
    penalty = 1000 * sum(weights.values())
    return least_cost(game, weights, penalty, opener) // penalty


def least_total(game, opener=None):
    """The least total of guesses, or None if no tree fits the limit."""
    total = least_cost(game, dict.fromkeys(game.candidates, 1), math.inf, opener)
    return None if total == math.inf else total


def random_words(draws, count, length, alphabet="acdefhij"):
    """Words that differ in few places, so that there are traps and repeated letters."""
    words = ["".join(draws.choices(alphabet, k=length))]
    while len(words) < count:
        word = list(draws.choice(words))
        for place in draws.choices([0, 0, *range(length)], k=draws.choice([1, 1, 2])):
            word[place] = draws.choice(alphabet)
        if "".join(word) not in words:
            words.append("".join(word))
    draws.shuffle(words)
    return words


@st.composite
def small_games(draw, weighted=False):
    draws = random.Random(draw(st.integers(0, 10**9)))
    count = draws.randint(1, 13)
    words = random_words(draws, count + draws.randint(1, 8), draws.choice([3, 4, 5, 5, 6]))
    answers = {word: 10 ** draws.uniform(-4, 0) if weighted else 1 for word in words[:count]}
    mode = draws.choice(["normal", "hard", "strict"])
    return Game(
        load_lexicon(answers, guesses=words),
        hard=mode == "hard",
        strict=mode == "strict",
        max_guesses=draws.choice([0, 1, 2, 3, 3, 4, 4, 5, 6]),
    )


def check_verdict(tree, verdict):
    """Assert that a verdict's figures are those of playing the tree against each candidate."""
    game, lengths = tree.game, []
    for answer in game.candidates:
        node, length = tree.root, 1
        while node and node.guess != answer and len(node.guess) == len(answer):
            node, length = node.after.get(score(node.guess, answer)), length + 1
        if node and node.guess == answer:
            lengths.append(length)
    assert (verdict.total, verdict.max_depth) == (sum(lengths), max(lengths, default=0))
    if verdict.valid:
        assert len(lengths) == game.remaining > 0
        assert not 0 < game.max_guesses < len(game.rows) + max(lengths)

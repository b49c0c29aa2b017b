"""The slowest replies, in CPU seconds, over positions from games that people would play.

python benchmarks/tail.py [POSITIONS]

The positions are shared evenly between the bundled word sets and the modes. A player opens with a
usual word or any familiar one, and then mostly plays a word that fits. Every verb meets each
position afresh. A sample also goes through the command and the routes.
"""

import contextlib
import random
import statistics
import sys
import time
from functools import partial
from itertools import cycle, product
from typing import NamedTuple

from timing import once, row, table, wordsieve

import wordsieve as library
from wordsieve.web.api import handle
from wordsieve.words import bundled

USUAL = "adieu audio stare raise crane slate arise irate house train".split()  # noqa: SIM905
MODES = [{}, {"hard": True}, {"strict": True}]
FEW, PROOF_SECONDS, SAMPLE = 100, 5, 20


class Position(NamedTuple):
    """A game in progress, the player's next word, and the answer."""

    options: dict
    game: library.Game
    word: str
    answer: str

    @property
    def rows(self):
        return [str(played) for played in self.game.rows]

    def __str__(self):
        flags = [f"--{key}" if on is True else f"--{key} {on}" for key, on in self.options.items()]
        return " ".join([*self.rows, *flags])


def next_word(game, draws):
    """What a person might play: a usual opener, a word that fits, or now and then any other."""
    usual = [word for word in USUAL if word in game.lexicon.guesses]
    if usual and not game.rows and draws.random() < 0.7:
        return draws.choice(usual)
    if draws.random() < 0.15:
        legal = draws.sample(game.legal_guesses, min(200, len(game.legal_guesses)))
        return next(filter(game.is_familiar, legal), legal[0])
    return draws.choices(game.candidates, game.candidate_weights)[0]


def positions(count):
    """One unfinished position from each of some seeded games."""
    draws = random.Random(0)
    for words, mode in cycle(product(bundled.WORD_SETS, MODES)):
        options = {"words": words, **mode}
        game, met = library.Game(**options), []
        answer = draws.choices(game.candidates, game.candidate_weights)[0]
        while not game.solved and game.guesses_left:
            word = next_word(game, draws)
            if game.rows and game.remaining > 2:
                met.append(Position(options, game, word, answer))
            game = game.play(word, library.score(word, answer))
        if met:
            yield draws.choice(met)
            if not (count := count - 1):
                return


def guesses_of(at):
    """The whole game, if the player then finds the answer."""
    played = [played.guess for played in at.game.rows]
    return [*played, *dict.fromkeys([at.word, at.answer])][: at.game.max_guesses]


def prove(at):
    """Search over all openers, but give up where that takes too long."""
    deadline = time.process_time() + PROOF_SECONDS

    def watch(_):
        if time.process_time() > deadline:
            raise TimeoutError

    with contextlib.suppress(TimeoutError):
        library.optimize(at.game, jobs=1, progress=watch)


VERBS = {
    "suggest": lambda at: library.suggest(at.game),
    "hint": lambda at: library.hint(at.game, 5),
    "why": lambda at: library.why(at.game, at.word),
    "review": lambda at: library.review(guesses_of(at), answer=at.answer, **at.options),
    "optimize": prove,
}
BODIES = {
    "suggest": lambda at: {"rows": at.rows},
    "hint": lambda at: {"rows": at.rows, "level": 5},
    "why": lambda at: {"rows": at.rows, "guess": at.word},
}


def seconds(verb, argument):
    started = time.process_time()
    verb(argument)
    return time.process_time() - started


def report(name, times):
    """A row of the table, from each position's seconds."""
    ranked = sorted(times, key=lambda pair: pair[0])
    usual, rare = statistics.median(t for t, _ in ranked), ranked[len(ranked) * 99 // 100][0]
    few = [(t, at) for t, at in ranked if at.game.remaining < FEW]
    figures = [f"{t:.3f}" for t in (usual, rare, ranked[-1][0], few[-1][0])]
    row(name, len(ranked), *figures, sum(t >= 1 for t, _ in few), f"`{few[-1][1]}`")


def main():
    """Time every verb, and then a sample of commands and routes."""
    played = list(positions(int(sys.argv[1]) if sys.argv[1:] else 1000))
    few = [at for at in played if at.game.remaining < FEW]
    firsts = {str(at.options): at for at in few}.values()
    for verb, at in product(VERBS.values(), firsts):  # compile, and load each set of words
        verb(at)
    for at in firsts:  # a large position needs other kernels, and is not one of those timed
        library.suggest(at.game.start)
    worst = f"worst under {FEW} words"
    table("", "positions", "median", "99%", "worst", worst, "of those, a second", "that worst")
    for name, verb in VERBS.items():
        report(name, [(seconds(verb, at), at) for at in (few if verb is prove else played)])
    time_interfaces(random.Random(0).sample(few, SAMPLE))


def time_interfaces(sample):
    """Add the rows of some routes and commands."""
    for name, body in BODIES.items():
        times = [(seconds(partial(handle, name), body(at) | at.options), at) for at in sample]
        report(f"the {name} route", times)
    for name in ("suggest", "hint", "optimize"):
        lines = [(["sh", "-c", '"$@"; :', "sh", *wordsieve(f"{name} {at}")], at) for at in sample]
        report(f"`wordsieve {name}`", [(once(line).cpu, at) for line, at in lines])


if __name__ == "__main__":
    main()

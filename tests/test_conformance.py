"""Every game in the table, played to its end through the library, the command and the routes.

Each player follows the advice that it is shown, against a referee that is written here.
"""

import json
import pickle
import random
import re
import shlex
from typing import NamedTuple

import pytest

from wordsieve import (
    Absurdle,
    Game,
    Journal,
    MultiGame,
    WordsieveError,
    autoplay,
    build_tree,
    hint,
    optimize,
    review,
    score,
    suggest,
    why,
)
from wordsieve.cli import assistant
from wordsieve.game.options import GameOptions
from wordsieve.game.position import Position
from wordsieve.game.variants import game_class
from wordsieve.results import payload
from wordsieve.rules.tiles import groups
from wordsieve.web.api import handle
from wordsieve.words import bundled

SMALL = "nerdle-mini"
"""Few enough words that every combination of options is quick."""
GAMES = [
    {},
    {"hard": True},
    {"strict": True},
    {"boards": 1},
    {"boards": 3},
    {"boards": 3, "sequence": True},
    {"absurdle": True},
    {"absurdle": True, "hard": True},
    {"absurdle": True, "strict": True},
]
EXTRAS = [{"max_guesses": 0}, {"max_guesses": 12, "ban": ["1+9=10"]}]
QUICK = [{"words": SMALL} | game for game in GAMES]
ENGLISH = [
    *({"words": words} | game for game in GAMES for words in ("classic", "nyt")),
    {"words": "classic", "boards": 8, "sequence": True},
    {"words": "classic", "boards": 32},
]


def cases(settings, *marks):
    return [pytest.param(each, id=" ".join(flags(each)), marks=marks) for each in settings]


def flags(settings):
    for name, value in settings.items():
        yield f"--{name.replace('_', '-')}"
        yield from [] if value is True else value if isinstance(value, list) else [str(value)]


every_game = pytest.mark.parametrize(
    "settings",
    cases(QUICK)
    + cases([game | extra for game in QUICK for extra in EXTRAS], pytest.mark.long)
    + cases([g for g in ENGLISH if g["words"] != "nyt" or "absurdle" not in g], pytest.mark.long),
)


class Referee(NamedTuple):
    """Gives the rows of some guesses, as a player would read them off the game."""

    settings: dict
    seed: int = 0

    @property
    def words(self):
        name = self.settings["words"].replace("nyt", "classic")
        return [w for w in bundled.answers_of(name) if w not in self.settings.get("ban", ())]

    @property
    def answers(self):
        count = 0 if "absurdle" in self.settings else self.settings.get("boards", 1)
        return random.Random(self.seed).sample(self.words, count)

    def columns(self, guesses):
        """The tiles on each board that is shown, down to its win."""
        if not self.answers:
            left, column = self.words, []
            for guess in guesses:
                tiles, left = min(groups(guess, left).items(), key=self.generosity)
                column.append(tiles)
            return [column]
        columns = []
        for answer in self.answers:
            played = guesses[: guesses.index(answer) + 1] if answer in guesses else guesses
            columns.append([score(guess, answer) for guess in played])
            if "sequence" in self.settings and answer not in guesses:
                break
        return columns

    @staticmethod
    def generosity(group):
        tiles, words = group
        return -len(words), tiles.count("G"), tiles.count("Y"), [*map("BYG".index, tiles)]

    def rows(self, guesses):
        columns = self.columns(guesses)
        return [
            f"{guess}:" + "/".join(column[turn] if column[turn:] else "-" for column in columns)
            for turn, guess in enumerate(guesses)
        ]

    def follow(self, advice_after):
        """The guesses of a game in which each is the first suggestion."""
        guesses = []
        while advice := advice_after(self.rows(guesses)):
            guesses.append(advice[0])
            assert len(guesses) < len(self.answers) + 9
        assert all(set(column[-1]) == {"G"} for column in self.columns(guesses))
        assert set(self.answers) <= set(guesses)
        return guesses


def words_in(advice):
    return [suggestion["word"] for suggestion in advice["suggestions"]]


def descendants(kind):
    for child in kind.__subclasses__():
        yield from (child, *descendants(child))


def test_every_game_in_the_table_is_played_here():
    assert {game_class(GameOptions(**game)) for game in GAMES} == set(descendants(Position))


@every_game
def test_the_command_and_the_routes_give_the_same_game(run, settings):
    referee, options = Referee(settings), list(flags(settings))

    def by_route(rows):
        body = settings | {"rows": rows}
        if advice := words_in(handle("suggest", body)):
            assert len(handle("hint", body | {"level": 5})["hints"]) == 5
            assert handle("why", body | {"guess": advice[0]})["groups"]
        return advice

    def by_command(rows):
        assert run("suggest", *rows, *options).code == 0
        return words_in(run("suggest --json", *rows, *options).json)

    guesses = referee.follow(by_route)
    assert referee.follow(by_command) == guesses
    rows = referee.rows(guesses)
    found = run("review --json", *rows, *options).json
    assert (found["won"], found["answers"]) == (True, referee.answers or guesses[-1:])
    assert handle("review", settings | {"rows": rows})["turns"] == found["turns"]
    assert run("auto --json", *referee.answers, *options).json["guesses"] == guesses


@pytest.mark.parametrize("settings", cases([{"words": SMALL} | game for game in GAMES]))
def test_the_library_gives_the_same_game(settings):
    referee, rules = Referee(settings), dict(settings)
    kind = Absurdle if rules.pop("absurdle", False) else MultiGame if "boards" in rules else Game
    start = kind(**rules)
    end = autoplay(start, referee.answers)

    def by_library(rows):
        game, body = start.play(" ".join(rows)), settings | {"rows": rows}
        advice = [suggestion.word for suggestion in suggest(game).suggestions]
        assert game.suggest() == suggest(game)
        if advice:
            assert [*hint(game, 5).hints] == handle("hint", body | {"level": 5})["hints"]
            assert (
                why(game, advice[-1]).reason
                == handle("why", body | {"guess": advice[-1]})["reason"]
            )
        return advice

    guesses = referee.follow(by_library)
    assert guesses == referee.follow(
        lambda rows: words_in(handle("suggest", settings | {"rows": rows}))
    )
    assert (type(end), list(end.guesses)) == (kind, guesses)
    assert payload(review(end)) == handle("review", settings | {"rows": referee.rows(guesses)})
    assert pickle.loads(pickle.dumps(end)) == end != end.undo()


def test_a_game_that_is_not_solved_is_reviewed_with_its_answers():
    game = Game("classic").play("salet:BYBBY")
    assert review(game, answer="tonga") == review("salet", "classic", answer="tonga")
    for answer, cause in [(None, "needs its answer"), ("whiff", "not those of whiff")]:
        with pytest.raises(WordsieveError, match=cause):
            review(game, answer=answer)
    with pytest.raises(WordsieveError, match="its own words and rules"):
        review(game, answer="tonga", hard=True)


def test_the_board_of_absurdle_is_a_plain_game():
    game, seen = Absurdle().play("salet groin"), []
    assert game.board == Game("classic", max_guesses=0).play(map(str, game.rows)) != game
    game.suggest(lambda board: seen.append(board) or board.candidates)
    assert seen == [game.board]


@pytest.mark.parametrize(
    ("game", "answer", "cause"),
    [
        (Game(SMALL), None, "Expected a word"),
        (Game(SMALL), (), "Expected 1 answer"),
        (Absurdle(SMALL), "1+9=10", "An answer does not apply"),
    ],
)
def test_autoplay_needs_an_answer_for_each_board_that_has_one(game, answer, cause):
    with pytest.raises(WordsieveError, match=cause):
        autoplay(game, answer)


@pytest.mark.parametrize("verb", [optimize, build_tree, Journal().add])
@pytest.mark.parametrize("game", [Absurdle(SMALL), MultiGame(2, SMALL), None], ids=repr)
def test_what_needs_one_answer_refuses_the_other_games(verb, game):
    with pytest.raises(WordsieveError, match="Expected a"):
        verb(game)


@every_game
def test_the_assistant_leads_to_the_win_and_its_review(run, monkeypatch, settings):
    referee, guesses = Referee(settings, seed=1), []
    commands = iter(["hint", "why", "list", "ban", "spoilers", "spoilers", "help"] * 2)
    rows_asked = {}

    def player(prompt):
        if offer := re.search(r"Guess \d+ \[(\S+)\]", prompt):
            if len(guesses) == 1 and (command := next(commands, None)):
                if command != "ban":
                    return f"/{command}"
                return f"/try {offer[1]}"
            guesses.append(offer[1])
            return ""
        if "Guess" in prompt:
            return f"/{next(commands)}"
        board, word = re.match(r"(?:Board (\d+), t|T)iles for (\S+)", prompt).groups()
        rows_asked[board, word] = rows_asked.get((board, word), 0) + 1
        assert rows_asked[board, word] == 1
        return score(word, referee.answers[int(board or 1) - 1])

    monkeypatch.setattr(assistant, "ask", player)
    ran = run("", *flags(settings))
    assert f"Solved in {len(guesses)}." in ran.out
    assert set(referee.answers) <= set(guesses)
    _, *line = shlex.split(re.search("wordsieve review .*", ran.out)[0])
    found = run("", *line, "--json").json
    assert (found["won"], [turn["guess"] for turn in found["turns"]]) == (True, guesses)


@pytest.mark.parametrize("settings", cases([{"words": SMALL} | game for game in GAMES]))
def test_the_hints_lead_a_person_to_the_win(run, settings):
    game, guesses = settings | {"seed": 5, "hints": 5}, []
    while not (reply := handle("play", game | {"guesses": guesses}))["sheet"]["over"]:
        assert len(reply["hints"]) == 5
        guesses.append(re.search(r"is '(.*)'\.$", reply["hints"][-1])[1])
    assert reply["sheet"]["won"]
    lines = [line for guess in guesses for line in ("?", guess)]
    ran = run("play --seed 5", *flags(settings), stdin="\n".join(lines))
    assert f"You won in {len(guesses)}." in ran.out
    assert ran.out.count("Hint 1 of 5") == len(guesses)


@pytest.mark.parametrize("settings", cases([{"words": "classic"} | game for game in GAMES[3:7]]))
def test_every_command_of_the_assistant_works_or_says_why_not(run, settings):
    rows = Referee(settings).rows(["salet", "corni"])
    lines = ["ban", "unban crane", "edit 2 corny", "undo", "save", "update", "new"]
    ran = run("", *flags(settings), stdin="\n".join([" ".join(rows), *lines]))
    assert "Banned: " in ran.out
    assert "corny" in ran.out
    assert "is not banned" in ran.err
    assert "The journal keeps games of Wordle" in ran.err
    assert "does not use the past answers" in ran.err


def test_absurdle_is_reviewed_with_the_tiles_that_were_typed(run):
    ran = run("--absurdle", stdin="salet BYBBY\ntonga GGGGG\n")
    _, *line = shlex.split(re.search("wordsieve review .*", ran.out)[0])
    found = json.loads(run("", *line, "--json").out)
    assert (found["won"], found["turns"][0]["tiles"]) == (True, "BYBBY")
    assert "the host would answer row 1" in found["notices"][0]


def test_the_advice_in_a_sequence_goes_on_when_one_word_is_left(run):
    rows = "carte:BBBBB pligs:GGBBB bound:YBGBB"
    assert words_in(run(f"suggest --boards 4 --sequence {rows} --json").json)[0] == "plumb"


def test_a_mistyped_strategy_is_matched_with_those_of_its_own_game(run):
    assert "Did you mean one-step" in run("suggest --boards 2 --strategy onestep").err


def test_the_page_is_not_told_to_type_tiles():
    with pytest.raises(WordsieveError, match=r"2 open boards, or the word alone\.$"):
        handle("suggest", {"boards": 2, "rows": ["salet:BYBBY"], "page": True})


@pytest.mark.parametrize("guess", [None, 5, ["salet:BYBBY"]])
def test_tiles_need_one_word_to_go_with_them(guess):
    with pytest.raises(WordsieveError, match="Expected a word"):
        Game(SMALL).play(guess, "BYBBY")

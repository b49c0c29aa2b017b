"""Taking changes back, and the journal beside a plain model of it."""

import contextlib
import json
import random
from typing import NamedTuple

import pytest

from wordsieve import FileError, Journal, WordsieveError
from wordsieve.journal.store import save_game

NAMES = ["Ann", "Bob", "Cy", "Di"]


def winner(stored, new, replace=False):
    """The real game always wins over a replay. Between two of a kind, the first does by default."""
    if stored and stored[1] != new[1]:
        return stored if new[1] else new
    return new if replace else stored or new


class Model(NamedTuple):
    """Each (player, puzzle) with its score and whether it is a replay, and the names."""

    games: dict
    owner: str
    renames: dict

    def name(self, player):
        return self.owner if player == "me" else self.renames.get(player, player)

    def save(self, player, puzzle, result, replace):
        slot = self.name(player), puzzle
        return self._replace(
            games=self.games | {slot: winner(self.games.get(slot), result, replace)}
        )

    def join(self, player, puzzle, score):
        """An import leaves a game that clashes under its former name."""
        result, slot = (score, False), (player, puzzle)
        model = self.save(player, puzzle, result, False)
        if model.games[self.name(player), puzzle] == result:
            return model
        return self._replace(games=self.games | {slot: winner(self.games.get(slot), result)})

    def rename(self, old, new):
        if old != self.owner and not any(player == old for player, _ in self.games):
            return self
        new = new if self.name(new) == old else self.name(new)
        games = {slot: score for slot, score in self.games.items() if slot[0] != old}
        for (player, puzzle), result in self.games.items():
            if player == old:
                theirs = games.get((new, puzzle), result)
                if theirs[0] == result[0]:
                    games[new, puzzle] = winner(theirs, result)
                else:  # a merge loses no game, not even a replay
                    games[old, puzzle] = result
        renames = {was: new if now == old else now for was, now in self.renames.items()}
        renames = {
            was: now for was, now in (renames | {old: new}).items() if was not in (new, "me")
        }
        return Model(games, new if old == self.owner else self.owner, renames)

    def remove(self, puzzles):
        games = {slot: score for slot, score in self.games.items() if slot[1] not in puzzles}
        return EMPTY if self.games and not games else self._replace(games=games)


EMPTY = Model({}, "me", {})


def model_of(journal):
    stored = json.loads(journal.path.read_text()) if journal.path.exists() else EMPTY._asdict()
    games = {(game.player, game.puzzle): (game.score, game.archive) for game in journal.games()}
    assert len(games) == len(stored["games"])
    return Model(games, stored["owner"], stored["renames"])


@pytest.mark.parametrize("seed", range(12))
def test_random_changes_agree_with_a_plain_model(tmp_path, seed):
    draw, journal, history = random.Random(seed), Journal(), [EMPTY]
    for turn in range(60):
        model = history[-1]
        player, puzzle, score = draw.choice(NAMES), draw.randint(1, 4), draw.randint(3, 4)
        share = f"Wordle {puzzle} {score}/6"
        action = draw.choice(["save"] * 3 + ["import", "rename", "undo"] * 2 + ["remove", "export"])
        with contextlib.suppress(WordsieveError):  # the model says whether a refusal was right
            if action == "save":
                player, replace = draw.choice([player, "me"]), draw.random() < 0.3
                archive = draw.random() < 0.3
                model = model.save(player, puzzle, (score, archive), replace)
                saved = save_game(journal, share, player, replace=replace, archive=archive)
                assert saved.message.startswith("Saved" if model != history[-1] else "Nothing")
            elif action == "import":
                model = model.join(player, puzzle, score).join(player, puzzle + 1, score)
                rows = (f"{player},{number},{score}" for number in (puzzle, puzzle + 1))
                journal.import_text("\n".join(["player,puzzle,score", *rows]))
            elif action == "rename":
                old = draw.choice(
                    sorted({name for name, _ in model.games} - {"me"} | {model.owner})
                )
                if old != player:
                    model = model.rename(old, player)
                    journal.rename(old, player)
            elif action == "remove":
                model = model.remove(range(puzzle, 6))
                journal.remove(f"{puzzle}-5", everyone=True)
            elif action == "undo":
                history = history[:-1] or [EMPTY]
                model = history[-1]
                journal.undo()
        if action == "export" and model.games:
            file, copy = tmp_path / draw.choice(["a.json", "a.csv"]), Journal(tmp_path / str(turn))
            journal.export(file)
            copy.import_file(file)
            assert model_of(copy) == model
        assert model_of(journal) == model
        if model != history[-1]:
            history.append(model)
    for model in reversed(history[:-1]):
        journal.undo()
        assert model_of(journal) == model


def test_the_last_fifty_changes_can_be_taken_back(run):
    journal = Journal()
    for puzzle in range(1, 53):
        journal.add(f"Wordle {puzzle} 4/6")
        journal.add(f"Wordle {puzzle} 4/6")
    undone = "Took back the save of Wordle 52 (2021-08-10) for me."
    assert run("journal undo --json").json == {"undone": undone}
    for _ in range(49):
        journal.undo()
    assert "no change to take back" in run("journal undo").err
    assert [game.puzzle for game in journal.games()] == [1, 2]


def test_a_save_that_changes_nothing_says_so(run):
    said = [run("journal add", f"Wordle {puzzle} 4/6").out for puzzle in (500, 501, 500)]
    assert said[2].startswith("Nothing changed, since Wordle 500 (2022-11-01) for me is already")
    review = "review crane moist fight --date 1000 --save"
    assert "Saved" in run(review).err
    assert "Nothing changed" in run(review).err


def test_a_days_practice_comes_back_in_its_order():
    journal = Journal()
    for misses in (2, 0, 1):
        journal.add("⬛⬛⬛⬛⬛\n" * misses + "🟩🟩🟩🟩🟩", practice=True)
    before = journal.games()
    journal.remove(before[0].id)
    journal.undo()
    assert journal.games() == before


def test_a_damaged_step_costs_no_game():
    journal = Journal()
    journal.add("Wordle 5 4/6")
    journal.path.write_text(journal.path.read_text().replace('"reverse":"', '"reverse":"AAAA'))
    with pytest.raises(FileError, match="damaged"):
        journal.undo()
    assert len(journal.games()) == 1

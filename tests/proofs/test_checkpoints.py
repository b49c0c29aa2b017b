"""Searches that are stopped, and go on from their checkpoints."""

import json
import signal

import pytest
from waiting import tries

from wordsieve import FileError, Game, optimize
from wordsieve.proofs.search import jobs
from wordsieve.proofs.search.checkpoints import Checkpoint
from wordsieve.proofs.search.units import Finding


def test_a_time_limit_on_a_large_list_raises_the_bound_and_resumes(classic, tmp_path, monkeypatch):
    game, path = classic.play("salet:BBBBB"), tmp_path / "checkpoint.json"
    whole, first = optimize(game, top=3), optimize(game, time_limit=0).lower_bound
    monkeypatch.setattr(jobs, "_LARGE_LIST", 0)
    with monkeypatch.context() as patch:
        patch.setattr(jobs.RankOpeners, "units", lambda _: ())
        bounded = optimize(game, top=3, time_limit=1e6, checkpoint=path)
    assert first < bounded.lower_bound <= whole.total
    assert optimize(game, top=3, time_limit=0, checkpoint=path).lower_bound == bounded.lower_bound
    assert optimize(game, top=3, checkpoint=path) == whole


@pytest.mark.long
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_an_interrupted_search_resumes(spawn, classic, tmp_path, ending):
    path = tmp_path / "checkpoint.json"

    def finished():
        return json.loads(path.read_text())["findings"].get("6", {}) if path.exists() else {}

    process = spawn("optimize --words classic --jobs 1 --checkpoint", path)
    for _ in tries():
        assert process.poll() is None
        if finished():
            break
    process.send_signal(ending)
    assert "Traceback" not in process.communicate()[1]
    before = finished()
    resumed = optimize(classic, time_limit=0, checkpoint=path)
    assert not resumed.proven
    assert resumed.total == min(total for total, exact, _ in before.values() if exact)
    assert finished() == before


def interrupt(share):
    if share > 0.01:
        raise KeyboardInterrupt


def test_a_resumed_search_equals_an_unbroken_one(classic, tmp_path):
    game, path = classic.play("salet:BBBBB"), tmp_path / "checkpoint.json"
    whole = optimize(game, top=5, jobs=1)

    with pytest.raises(KeyboardInterrupt):
        optimize(game, top=5, checkpoint=path, progress=interrupt)
    resumed = optimize(game, top=5, jobs=1, checkpoint=path)
    assert resumed == whole
    assert 0 < resumed.nodes < whole.nodes


def test_a_resume_survives_a_new_order_among_tied_openers(tmp_path):
    for counts in ([9, 5, 2, 1], [5, 9, 2, 1]):
        words = dict(zip(["batch", "catch", "hatch", "latch"], counts, strict=True))
        assert optimize(Game(words), top=3, checkpoint=tmp_path / "checkpoint.json").total == 10


def test_a_named_checkpoint_says_whether_it_is_new(run, tmp_path):
    command = "optimize salet:BYBBY --words classic --checkpoint", tmp_path / "checkpoint.json"
    assert "Starting a new checkpoint" in run(*command).err
    assert "Resuming" in run(*command).err


def test_a_checkpoint_of_another_search_is_refused_and_kept(classic, tmp_path):
    path = tmp_path / "checkpoint.json"
    optimize(classic.play("salet:BYBBY"), checkpoint=path)
    content = path.read_text()
    for game, what in [(Game("wordlebot"), "words"), (Game("classic", hard=True), "mode")]:
        with pytest.raises(FileError, match=f"differs in its {what}"):
            optimize(game.play("salet:BYBBY"), checkpoint=path)
    assert path.read_text() == content
    path.write_text(content.replace("[46,", "[45,"))
    with pytest.raises(FileError, match="damaged"):
        optimize(classic.play("salet:BYBBY"), checkpoint=path)


def test_the_command_keeps_its_own_checkpoint_only_until_it_finishes(run, classic, home):
    with pytest.raises(KeyboardInterrupt):
        optimize(classic.play("salet:BBBBB"), top=5, checkpoint=True, progress=interrupt)
    assert len(list((home / "checkpoints").iterdir())) == 1
    assert "Resuming" in run("optimize salet:BBBBB --words classic --top 5").err
    assert not list((home / "checkpoints").iterdir())


def test_a_checkpoint_survives_a_new_option_until_it_is_set(classic, home):
    def opened(where, **options):
        return Checkpoint(where, classic, opener=[], top=1, worst_case=False, **options)

    for where in (True, home / "named.json"):
        old = opened(where)
        old.ledger(6)["salet"] = Finding(7920, exact=False)
        old.save()
        assert opened(where, newer=None).ledger(6) == old.ledger(6)
    assert not opened(True, newer=4).ledger(6)
    with pytest.raises(FileError, match="differs in its newer"):
        opened(home / "named.json", newer=4)

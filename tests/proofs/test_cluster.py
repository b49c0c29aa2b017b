"""Searches on a Dask cluster of this machine, and what is said when it fails."""

import json
import subprocess
import sys

import pytest
from waiting import tries

from wordsieve import Game, WordsieveError, optimize
from wordsieve.proofs.search import workers

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.long

LOCAL = {"host": "127.0.0.1", "threads_per_worker": 1, "dashboard_address": None}


@pytest.fixture(scope="module")
def position():
    return Game("classic").play("salet:BBBBB")


@pytest.fixture
def in_process():
    options = {"n_workers": 1, "processes": False, "protocol": "tcp://"}
    with distributed.LocalCluster(**options, **LOCAL) as cluster:
        yield cluster


@pytest.mark.parametrize("goal", [{"weighted": True}, {"within": 3}])
def test_every_objective_runs_on_a_cluster(in_process, goal):
    game = Game(hard=True).play("salet:BYBBY")
    found = optimize(game, top=3, scheduler=in_process.scheduler_address, **goal)
    assert found == optimize(game, top=3, **goal)


def test_with_every_worker_gone_it_waits_and_then_says_so(
    in_process, position, monkeypatch, caplog
):
    monkeypatch.setattr(workers, "_WORKER_SECONDS", 0.1)
    in_process.scale(0)  # it may still be closing when the search starts
    with pytest.raises(WordsieveError, match="has no workers"):
        optimize(position, top=30, scheduler=in_process.scheduler_address)
    assert "Waiting" in caplog.text


def test_a_worker_s_error_is_a_message_but_the_caller_s_own_is_not(
    in_process, position, monkeypatch
):
    def fail(*_):
        raise OSError("The disk is full.")

    with pytest.raises(OSError, match="disk is full"):
        optimize(position, scheduler=in_process.scheduler_address, progress=fail)
    monkeypatch.setattr(workers, "run_on_worker", fail)
    with pytest.raises(WordsieveError, match=r"The cluster failed.*disk is full"):
        optimize(position, scheduler=in_process.scheduler_address)


def test_a_worker_is_replaced_but_one_with_another_version_is_refused(position):
    def change_version():
        from wordsieve.proofs.search import workers

        workers.__version__ = "0.0.1"

    expected = optimize(position, top=30)
    with distributed.LocalCluster(n_workers=1, **LOCAL) as cluster:
        victims, address = [cluster.workers[0].process.process], cluster.scheduler_address

        def kill_it(share):
            if share > 0.005 and victims:
                victims.pop().kill()

        assert optimize(position, top=30, scheduler=address, progress=kill_it) == expected
        assert not victims
        with cluster.get_client() as client:
            client.run(change_version)
        with pytest.raises(WordsieveError, match=r"another wordsieve: version 0\.0\.1"):
            optimize(position, scheduler=address)


def test_a_dead_scheduler_gives_a_message_and_no_traceback(spawn, tmp_path):
    def listening():
        path = tmp_path / "scheduler.json"
        return path.exists() and path.read_text().endswith("}") and json.loads(path.read_text())

    options = ["--host=127.0.0.1", "--port=0", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *options]
    with subprocess.Popen(
        [*command, f"--scheduler-file={tmp_path / 'scheduler.json'}"]
    ) as scheduler:
        try:
            address = next(found["address"] for _ in tries() if (found := listening()))
            process = spawn("optimize salet:BYBBY --words classic --scheduler", address)
            assert any("no workers" in notice for notice in process.stderr)
        finally:
            scheduler.kill()
    errors = process.stderr.read()
    assert process.wait() == 2
    assert "is gone. Start it again." in errors
    assert "Traceback" not in errors

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordsieve
from wordsieve.engine import threads
from wordsieve.engine.builds import source_digest

PROBE = """
from wordsieve.engine.jit import kernel

@kernel
def answer(number):
    return number + {}
"""
RUN = "from wordsieve.engine.more.probe import answer as a; print(a(1), len(a.stats.cache_hits))"


@pytest.fixture
def install(tmp_path):
    """Makes copies of the package that share a cache, each with a tiny kernel in a subfolder."""

    def make(name, added):
        folder = tmp_path / name
        if not folder.exists():
            skipped = shutil.ignore_patterns("data", "static", "__pycache__")
            shutil.copytree(Path(wordsieve.__file__).parent, folder / "wordsieve", ignore=skipped)
            (folder / "wordsieve/engine/more").mkdir()
        (folder / "wordsieve/engine/more/probe.py").write_text(PROBE.format(added))

        def run(first=""):
            places = {"PYTHONPATH": str(folder), "WORDSIEVE_HOME": str(tmp_path)}
            command = [sys.executable, "-B", "-c", first + RUN]
            return subprocess.check_output(command, env=os.environ | places, text=True).split()

        return run

    return make


def test_the_key_covers_subfolders(tmp_path):
    (tmp_path / "inner").mkdir()
    digests = set()
    for text in ("a", "b"):
        (tmp_path / "inner" / "part.py").write_text(text)
        digests.add(source_digest.__wrapped__(tmp_path))
    assert len(digests) == 2


def test_only_the_builds_that_some_install_uses_are_kept(install, tmp_path):
    kernels = tmp_path / "cache" / "kernels"
    kernels.mkdir(parents=True)
    (kernels / "solve-of-an-earlier-release").touch()
    other = install("other", 5)
    assert other() == ["6", "0"]
    assert install("ours", 1)() == ["2", "0"]
    assert install("ours", 2)() == ["3", "0"]
    assert len(list(kernels.glob("*/answer-*"))) == len(list(kernels.iterdir())) - 1 == 2
    assert other() == ["6", "1"]


def test_numba_s_own_cache_serves_where_its_internals_differ(install, tmp_path):
    run = install("ours", 1)
    differ = "import wordsieve.engine.builds as b; b._internals_are_known = lambda _: False; "
    assert [run(differ), run(differ)] == [["2", "0"], ["2", "1"]]
    assert list((tmp_path / "cache" / "kernels").rglob("*.nbi"))


def test_no_wait_for_a_thread_lacks_a_time_limit(monkeypatch):
    """Windows cannot interrupt such a wait."""
    import threading

    limits, wait = [], threading.Condition.wait
    main, waited = threading.current_thread(), threading.Event()

    def watched(condition, timeout=None):
        if threading.current_thread() is main and sys._getframe(2).f_code.co_name != "start":
            limits.append(timeout)
            waited.set()
        return wait(condition, timeout)

    def work(item=1):
        return item and waited.wait() and item

    monkeypatch.setattr(threading.Condition, "wait", watched)
    assert threads.interruptibly(work, stop=None) == 1
    waited.clear()
    assert threads.on_all_cores(work, [0, 1, 2]) == [0, 1, 2]
    assert limits
    assert None not in limits

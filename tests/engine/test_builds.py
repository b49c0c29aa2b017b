"""Compiling kernels, keeping their code, and calling it."""

import ast
import math
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from inspect import ismodule
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from waiting import tries

import wordsieve
from wordsieve.engine import threads
from wordsieve.engine.compile import builds, jit
from wordsieve.engine.compile.builds import source_digest

PACKAGE = Path(wordsieve.__file__).parent
PROBE = """
from wordsieve.engine.compile.jit import kernel
from wordsieve.engine.{}.amount import AMOUNT

@kernel
def answer(number):
    return number + AMOUNT
"""
RUN = """
import sys
from wordsieve.engine.more.probe import answer as more
print(more(1), "numba" in sys.modules)
from wordsieve.engine.less.probe import answer as less
print(less(1))
"""


@pytest.fixture
def kernel(monkeypatch, tmp_path):
    """Makes kernels with a cache of their own, and keeps them out of any site."""
    monkeypatch.setenv("WORDSIEVE_HOME", str(tmp_path))
    monkeypatch.setattr(jit, "KERNELS", {})
    return jit.kernel


def double(number):
    return 2 * number


def test_the_key_covers_subfolders(tmp_path):
    digests = set()
    for text in ("a", "b"):
        (tmp_path / text / "inner").mkdir(parents=True)
        (tmp_path / text / "inner" / "part.py").write_text(text)
        digests.add(source_digest(tmp_path / text))
    assert len(digests) == 2


@pytest.mark.long
def test_a_kernel_loads_without_numba_until_code_that_it_may_use_changes(tmp_path):
    skipped = shutil.ignore_patterns("data", "static", "__pycache__")
    engine = shutil.copytree(PACKAGE, tmp_path / "wordsieve", ignore=skipped) / "engine"
    for part, amount in [("more", 1), ("less", -1)]:
        (engine / part).mkdir()
        (engine / part / "probe.py").write_text(PROBE.format(part))
        (engine / part / "amount.py").write_text(f"AMOUNT = {amount}")

    def run():
        places = {"PYTHONPATH": str(tmp_path), "WORDSIEVE_HOME": str(tmp_path)}
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, env=os.environ | places, text=True).split()

    assert run() == ["2", "True", "0"]
    (engine / "less" / "amount.py").write_text("AMOUNT = -2")
    assert run() == ["2", "False", "-1"]
    with (engine / "compile" / "compiler.py").open("a") as file:
        file.write("# Every kernel depends on this.")
    assert run() == ["2", "True", "-1"]


def test_a_kernel_compiles_where_numba_is_switched_off(tmp_path):
    script = (
        "import numpy, wordsieve.engine.feedback as feedback\n"
        "word = numpy.arange(3, dtype='u1')\n"
        "print(*feedback.tiles_against(word, word[::-1, None]))\n"
        "import numba; print(numba.config.DISABLE_JIT)"
    )
    settings = {"NUMBA_DISABLE_JIT": "1", "WORDSIEVE_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | settings)
    assert printed.split() == [b"10", b"1"]  # yellow, green, yellow; and the setting is kept


def test_a_key_covers_every_module_that_is_imported():
    for path in set((PACKAGE / "engine").rglob("*.py")) - {Path(builds.__file__)}:
        covered, tree = builds.files_used_by(path), ast.parse(path.read_text())
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
            assert not node.level, path
            if node.module.startswith("wordsieve"):
                module = import_module(node.module)
                values = [module, *(getattr(module, name.name, None) for name in node.names)]
                files = {Path(value.__file__) for value in values if ismodule(value)}
                assert {file for file in files if file.stem != "__init__"} <= covered, path


def test_code_that_is_long_unused_is_removed(kernel, tmp_path):
    assert (kernel(double)(1), kernel(double)(1.5)) == (2, 3.0)
    earlier = set((tmp_path / "cache" / "compiled").iterdir())
    for path in earlier:
        os.utime(path, (0, 0))
    assert (kernel(double)(2), kernel(double)(True)) == (4, 2)
    assert (len(earlier), sum(path.exists() for path in earlier)) == (2, 1)


class Held(NamedTuple):
    table: np.ndarray
    scale: float
    spare: None


def test_every_kind_of_argument_arrives(kernel):
    @kernel
    def corner(held, nothing, flag, small, large):
        table = held.table
        return table[-1, 1] * held.scale, table.size, not flag, small, large, math.log2(8.0)

    table = np.arange(12, dtype=np.uint16).reshape(3, 4)
    for view in (table, table.T, table[::-1, ::2]):
        found = corner(Held(view, 0.5, None), None, True, np.int8(-3), np.uint64(2**63))
        assert found == (view[-1, 1] / 2, view.size, False, -3, 2**63, 3.0)
    with pytest.raises(TypeError, match="cannot take a str"):
        corner("crane")


def halvings(number, is_first) -> int:
    return 0 if number < 2 else halvings(number // 2, False) + (10 if is_first else 1)


def test_a_kernel_may_call_itself_with_constants(kernel, monkeypatch):
    monkeypatch.setitem(globals(), "halvings", kernel(halvings))
    assert halvings(8, True) == 12


def test_what_a_kernel_cannot_do_is_an_error(kernel):
    @kernel
    def fails(number):
        if number:
            raise ValueError

    @kernel
    def prints(number):
        print(number)

    assert fails(0) is None
    with pytest.raises(RuntimeError, match="raised"):
        fails(1)
    with pytest.raises(TypeError, match="runtime"):
        prints(1)


def test_threads_that_first_call_a_kernel_together_compile_it_once(kernel, monkeypatch):
    compiled, compile_it = [], builds._compile
    monkeypatch.setattr(builds, "_compile", lambda *a: compiled.append(a) or compile_it(*a))
    doubled, together = kernel(double), threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: doubled(together.wait(60)), range(4))
    assert (sorted(results), len(compiled)) == ([0, 2, 4, 6], 1)


def test_python_runs_while_a_kernel_does(kernel):
    @kernel
    def waits(flags, scratch):
        for _ in range(10**10):
            scratch[scratch[1]] = 1  # for all the compiler knows, this changes the flag
            if flags[0]:
                return True
        return False

    flags, scratch = np.zeros(1, np.int64), np.zeros(2, np.int64)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(waits, flags, scratch)
        for _ in tries():
            if scratch[0]:
                break
        flags[0] = 1
    assert waiting.result()


def test_a_thread_that_cannot_start_is_a_lack_of_memory(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(MemoryError):
        threads.on_all_cores(double, [1, 2])


def test_no_wait_for_a_thread_lacks_a_time_limit(monkeypatch):
    """Windows cannot interrupt such a wait."""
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

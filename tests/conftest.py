import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from clock import sitecustomize
from hypothesis import HealthCheck, settings

from wordsieve import Game
from wordsieve.cli import main
from wordsieve.words.nyt.importing import read_history

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def new_home(request, tmp_path_factory):
    """Makes empty homes that share one cache, so that kernels compile once."""
    cache = request.config.cache.mkdir("wordsieve")

    def make():
        home = tmp_path_factory.mktemp("home")
        (home / "cache").write_bytes(bytes(cache))  # clock/sitecustomize.py follows it
        return home

    return make


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(new_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDSIEVE_HOME", str(new_home()))
        patch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
        # No test may reach the real service, even by mistake.
        patch.setenv("WORDSIEVE_HISTORY_URL", "not an address")
        for name in ("NO_COLOR", "FORCE_COLOR", "WORDSIEVE_COLOUR_BLIND"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(new_home, monkeypatch):
    path = new_home()
    monkeypatch.setenv("WORDSIEVE_HOME", str(path))
    return path


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("WORDSIEVE_CORPORA", ROOT.parent / "shared" / "corpora"))
    if not folder.is_dir():
        pytest.skip("the reference lists are missing; set WORDSIEVE_CORPORA")
    return folder


@pytest.fixture(scope="session")
def nyt_history(corpora):
    return read_history((corpora / "nyt-history.csv").read_text("utf-8"), "history").days


@pytest.fixture(scope="session")
def classic():
    return Game("classic")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process. The first argument is split on spaces."""

    def run(line="", *more, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with pytest.raises(SystemExit) as leaving:
            main([*line.split(), *map(str, more)])
        out, err = capsys.readouterr()
        # With an empty cache, whichever test is the first to need a kernel gets this notice.
        return Ran(leaving.value.code or 0, out, re.sub(r"Compiling for this .*\n", "", err))

    return run


@pytest.fixture
def spawn():
    """Starts the command in a process of its own, which ends with the test."""
    started = []

    def spawn(line, *more, env=None, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "wordsieve", *line.split(), *map(str, more)]
        environment = os.environ | (env or {})
        options = pipes | {"encoding": "utf-8"} | options
        started.append(subprocess.Popen(command, env=environment, **options))
        return started[-1]

    yield spawn
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def write(tmp_path):
    def write(content, name="words.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write

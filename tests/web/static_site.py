"""The static site: built once for a run, and served as plain files at a sub-path."""

import contextlib
import functools
import http.server
import os
import random
import shutil
import threading
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import Error

from wordsieve import Game, score
from wordsieve.web.site import runtime
from wordsieve.web.site.building import build_site
from wordsieve.words.nyt.history import store_days

BAKED_HISTORY = {0: "cigar"}
SUB_PATH = "some/sub%20path"
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}


def calendar_at(day):
    """A script that moves its page's or worker's clock to noon of some day."""
    return f"""{{
      const [Real, shift] = [Date, new Date("{day}T12:00") - Date.now()];
      globalThis.Date = class extends Real {{
        constructor(...given) {{ super(...(given.length ? given : [Date.now()])); }}
        static now = () => Real.now() + shift;
      }};
    }}"""


def set_calendar(context, day):
    """Playwright's own clock does not reach workers, where Python reads the date."""

    def set_worker(worker):
        with contextlib.suppress(Error):  # a worker that failed has gone
            worker.evaluate(calendar_at(day))

    context.add_init_script(calendar_at(day))
    context.on("page", lambda page: page.on("worker", set_worker))


def positions():
    """Fifty seeded requests for advice, after one row or two, and half of them in hard mode."""
    draws, start = random.Random(14), Game("classic")
    for number in range(50):
        answer, opener = draws.sample(start.candidates, 2)
        game = start.play(opener, score(opener, answer))
        others = [word for word in game.candidates if word != answer]
        if number % 5 < 2 and others:
            game = game.play(guess := draws.choice(others), score(guess, answer))
        words = ("nyt", "nyt", "classic", "nyt", "wordlebot")[number // 3 % 5]
        yield {"rows": list(map(str, game.rows)), "hard": number % 2 == 1, "words": words}


class _Files(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        kinds = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": self.server.wasm}
        return kinds.get(Path(path).suffix) or super().guess_type(path)

    def translate_path(self, path):
        self.server.asked.append(path)
        inside = path.removeprefix(f"/{SUB_PATH}")
        return super().translate_path("/missing" if inside == path else inside)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(folder, wasm="application/wasm"):
    """A file server, with the site's `url` and the paths that it was `asked` for."""
    handler = functools.partial(_Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.asked, host.url = [], f"http://127.0.0.1:{host.server_port}/{SUB_PATH}/"
        host.wasm = wasm
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@pytest.fixture(scope="session")
def static_folder(request, new_home, tmp_path_factory):
    """A built site. WORDSIEVE_TEST_SITE may name a folder that keeps it from run to run."""
    kept = Path(os.environ.get("WORDSIEVE_RUNTIME", "unset"))
    if not all((kept / package.file).exists() for package in runtime.PACKAGES):
        pytest.skip("set WORDSIEVE_RUNTIME, and run: python -m wordsieve.web.site.runtime")
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    run = tmp_path_factory.getbasetemp()
    shared = run.parent if hasattr(request.config, "workerinput") else run
    folder = Path(os.environ.get("WORDSIEVE_TEST_SITE") or shared / "site")
    with FileLock(shared / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not (folder / "service-worker.js").exists():
            patch.setenv("WORDSIEVE_HOME", str(new_home()))
            store_days(BAKED_HISTORY)
            build_site(folder, with_history=True)
    return folder


@pytest.fixture(scope="session")
def static_url(static_folder):
    """The site, on a host that does not even know WebAssembly's type."""
    with hosted(static_folder, wasm="application/octet-stream") as host:
        yield host.url

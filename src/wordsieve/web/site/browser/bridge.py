"""What worker.js calls: the API, answering as the server would."""

import contextlib
import hashlib
import json
import os
import shutil
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordsieve import storage
from wordsieve.errors import FileError, WordsieveError
from wordsieve.storage import cache_folder, read_cache, write_cache
from wordsieve.web.api import handle, own_words
from wordsieve.web.api.routing import MalformedRequestError, all_routes
from wordsieve.web.site.browser.kernels import stand_in_for_numba
from wordsieve.words.nyt.history import history_file, store_days

PACKAGES = Path(__file__).parents[4]

_BAKED = PACKAGES / "baked"
MERGED = "baked-history"
_CACHE_SECONDS = 7 * 24 * 3600


def connect(runner: Callable[[int], Any]) -> None:
    """Make the kernels callable, and withdraw the routes that need a process of their own."""
    index = json.loads((PACKAGES / "kernels" / "index.json").read_bytes())
    stand_in_for_numba(index["kernels"], runner)
    os.environ[own_words.FOLDER] = str(_BAKED / "own-words")
    routes = all_routes()
    for name in [name for name, route in routes.items() if route.slow]:
        del routes[name]


def prepare_data() -> None:
    """Add what the build baked in to the browser's own data, and clear out old caches."""
    for path in cache_folder().rglob("*"):
        if path.is_file() and path.stat().st_mtime < time.time() - _CACHE_SECONDS:
            path.unlink()
    if (_BAKED / "cache").exists():
        shutil.copytree(_BAKED / "cache", cache_folder(), dirs_exist_ok=True)
    if (_BAKED / "history.json").exists():
        # A damaged history is the player's to mend, and advice will say so.
        with contextlib.suppress(FileError):
            _add_days((_BAKED / "history.json").read_bytes())


def _add_days(baked: bytes) -> None:
    """Merge the baked history, unless this very one has been merged. Stored days stay."""
    digest = hashlib.sha256(baked).digest()
    if read_cache(MERGED) == digest:
        return
    if history_file().exists():
        from wordsieve.words.nyt.history_files import read_history

        store_days(read_history(baked.decode(), "The site's history").days)
    else:
        storage.write_atomically(history_file(), baked)
    write_cache(MERGED, digest)


def reply(route: str, body: str) -> str:
    """A request's status and value, as JSON."""
    status, value = _answer(route, body)
    return json.dumps({"status": status, "value": value})


def _answer(route: str, body: str) -> tuple[int, Any]:
    found = all_routes().get(route)
    if found and len(body.encode(errors="replace")) > found.max_bytes:
        return 413, {"error": f"A request may have at most {found.max_bytes:,} bytes."}
    try:
        return 200, handle(route, json.loads(body))
    except WordsieveError as error:
        return 422 if isinstance(error, MalformedRequestError) else 400, {"error": str(error)}
    except MemoryError:
        return 500, {"error": "This device has too little memory for that."}
    except Exception:
        traceback.print_exc()
        return 500, None

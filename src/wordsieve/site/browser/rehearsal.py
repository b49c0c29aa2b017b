"""The build's last step, run in Pyodide itself: prove that the engine works, and save it effort.

What is cached here has the very keys that a browser will look for, and compiled modules need the
browser's own version of Python. Compiling is most of what starting Python and NumPy costs.
"""

import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from wordsieve.files.cache import cache_folder
from wordsieve.site.browser import bridge, tour

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc's flags, and a hash that nobody reads


def rehearse(parts: str) -> None:
    """Take the tour, and leave in `parts` the cache that it filled and the modules that it used."""
    bridge.settle_in()
    tour.take()
    tour.open_coming_days()
    cache_folder().mkdir(exist_ok=True)
    (cache_folder() / bridge.MERGED).unlink(missing_ok=True)
    shutil.copytree(cache_folder(), Path(parts, "cache"), copy_function=shutil.copyfile)
    loaded = {str(getattr(module, "__file__", None)) for module in list(sys.modules.values())}
    for source in bridge.PACKAGES.rglob("*.py"):
        name = source.relative_to(bridge.PACKAGES)
        if str(source) in loaded or name.parts[0] == "wordsieve":
            _compile(source.read_bytes(), str(source), Path(parts, "packages.pyc", name))
    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        for member in archive.namelist():
            if (path := f"{library}/{member}") in loaded:
                _compile(archive.read(member), path, Path(parts, "library.pyc", member))


def _compile(source: bytes, path: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    # The standard library can do without its docstrings, but NumPy reads its own.
    code = compile(source, path, "exec", dont_inherit=True, optimize=2 if ".zip/" in path else 0)
    target.write_bytes(MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))

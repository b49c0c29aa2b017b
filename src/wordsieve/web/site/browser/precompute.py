"""The build's last step, run in Pyodide itself: prove that the engine works, and save it effort.

What is cached here has the very keys that a browser will look for, and compiled modules need the
browser's own version of Python. Compiling is most of what starting Python and NumPy costs.
"""

import json
import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import chardet
import dateutil.parser
import numpy as np

from wordsieve.storage import cache_folder
from wordsieve.web.api import handle
from wordsieve.web.site.browser import bridge, samples

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc's flags, and a hash that nobody reads


def precompute(parts: str) -> None:
    """Run the sample requests, and leave in `parts` the options, the cache and the modules used."""
    bridge.prepare_data()
    samples.run()
    # Only the reading of a file needs these, and no sample request reads one.
    chardet.detect("señor niños".encode("cp1252"))
    dateutil.parser.parse("19 June 2021")
    np.median([0.5])
    # Play and every review start from the weights of no day, and `why` from the day's own.
    for game in ({"history": False}, {"history": False, "hard": True}, {}):
        handle("suggest", game)
    Path(parts, "replies").mkdir()
    Path(parts, "replies", "options").write_text(json.dumps(handle("options")))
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
    # Docstrings are left out, but for those that NumPy copies onto its compiled functions.
    optimize = 0 if path.endswith("numpy/_core/multiarray.py") else 2
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    target.write_bytes(MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))

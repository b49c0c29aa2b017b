"""The engine's files: Pyodide, NumPy, this package with its kernels, and what is precomputed.

They change at different rates, so each is an archive of its own, and an update fetches little.
"""

import hashlib
import json
import logging
import re
import subprocess
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from wordsieve.engine.builds import source_digest
from wordsieve.errors import WordsieveError
from wordsieve.files.cache import read_cache, write_cache
from wordsieve.nyt import puzzles
from wordsieve.site import runtime
from wordsieve.site.archives import Files, as_tar, as_zip, files_in, from_tar, from_zip, under
from wordsieve.site.browser import tour
from wordsieve.site.kernels import compiled_kernels

_PACKAGE = Path(__file__).parent.parent
_SCRIPTS = Path(__file__).parent / "static"

_NOT_IN_BROWSER = re.compile(r"(cli|web)/|site/(?!browser/|__init__)")
_NUMPY_CODE = re.compile(r"numpy/(?!.*(tests|f2py|testing|_examples|_pyinstaller)).*\.(py|so)$")
# Parts of NumPy and Python that nothing else in them needs: a sixth of the download.
_OPTIONAL = """numpy/fft numpy/polynomial numpy/random _pyrepl bdb doctest email ftplib http
    imaplib mailbox multiprocessing optparse pdb pickletools pydoc smtplib unittest wsgiref xml
    xmlrpc"""
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


class Bundle(NamedTuple):
    """The engine's files, what worker.js must know of them, and NumPy's licences."""

    files: Files
    description: dict[str, Any]
    licences: Files


def bundle(history: bytes | None) -> Bundle:
    """The engine, with the content of a history file if it is to start with one."""
    runtime.program("node")
    pyodide = {Path(p).name: c for p, c in from_tar(runtime.fetched(runtime.PYODIDE)).items()}
    wheel = from_zip(runtime.fetched(runtime.NUMPY))
    own = under("wordsieve", _own_files())
    numpy = _trimmed({p: c for p, c in wheel.items() if _NUMPY_CODE.match(p)}, own)
    library = _trimmed(from_zip(pyodide["python_stdlib.zip"]), own)
    pyodide["python_stdlib.zip"] = as_zip(library)
    kernels = under("kernels", _kernel_files())
    baked = {} if history is None else {"baked/history.json": history}
    # A second build on one day starts with the openings that the first worked out.
    kept = f"site/openings-{_digest(repr((puzzles.today(), source_digest(), history)).encode())}"
    earlier = under("baked/cache", from_tar(read_cache(kept) or as_tar({})))
    made = _rehearsed(pyodide, numpy | own | kernels | baked | earlier)
    write_cache(kept, as_tar(made["cache"]))

    compiled = made["packages.pyc"]
    archives = [
        _named("numpy", as_tar(_precompiled(numpy, compiled))),
        _named("wordsieve", as_tar(own | _cached_modules(own, compiled) | kernels)),
        _named("baked", as_tar(baked | under("baked/cache", made["cache"]))),
    ]
    zipped = _named("python", as_zip(_precompiled(library, made["library.pyc"])))
    folder = f"engine/pyodide-{runtime.PYODIDE.version}"
    # Not every host knows that .mjs is JavaScript.
    scripts = {name.replace(".mjs", ".js"): pyodide[name] for name in _PYODIDE_FILES}
    files = dict([*archives, zipped]) | under(folder, scripts)
    description = {
        "runtime": folder,
        "library": zipped[0],
        "archives": [path for path, _ in archives],
        "sizes": {path: len(data) for path, data in files.items() if not path.endswith(".js")},
        "lockInfo": json.loads(pyodide["pyodide-lock.json"])["info"],
    }
    return Bundle(files, description, {p: c for p, c in wheel.items() if "/licenses/" in p})


def _named(name: str, content: bytes) -> tuple[str, bytes]:
    """A path that changes with the content. Hosts treat .gz and .zip in ways of their own."""
    return f"engine/{name}-{_digest(content)}.bin", content


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _own_files() -> Files:
    """This package. Kernels keep the 64-bit `intp` of this machine, so the engine's arrays must."""
    return {
        path: re.sub(rb"\b(np\.u?int)p\b", rb"\g<1>64", code)
        if path.startswith("engine/")
        else code
        for path, code in files_in(_PACKAGE).items()
        if not _NOT_IN_BROWSER.match(path)
    }


def _trimmed(files: Files, own: Files) -> Files:
    """A library's files, less the optional parts that this package's code does not name."""
    code = b"".join(content for path, content in own.items() if path.endswith(".py")).decode()
    named = re.findall(r"(?m)^ *(?:import|from) (\w+)", code)
    named += [f"numpy/{part}" for part in re.findall(r"\b(?:np|numpy)\.(\w+)", code)]
    unused = "|".join(sorted(set(_OPTIONAL.split()) - set(named)))
    return {p: c for p, c in files.items() if not re.match(rf"({unused})(/|\.py)", p)}


def _kernel_files() -> Files:
    tour.take()
    kernels = compiled_kernels()
    index = [{"name": k.name, "parameters": k.parameters, "result": k.result} for k in kernels]
    files = {"index.json": json.dumps({"kernels": index}).encode()}
    for number, kernel in enumerate(kernels):
        files |= {f"{number}.wasm": kernel.module, f"{number}.data": kernel.constants}
    return files


def _rehearsed(pyodide: Files, packages: Files) -> dict[str, Files]:
    """What browser/rehearsal.py leaves, folder by folder."""
    logging.getLogger("wordsieve").info("Trying the engine in Node.js, and precomputing openings.")
    parts = pyodide | {
        "engine.mjs": (_SCRIPTS / "engine.js").read_bytes(),
        "packages": as_tar(packages, level=0),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, content in parts.items():
            Path(folder, name).write_bytes(content)
        command = [runtime.program("node"), str(_SCRIPTS.parent / "rehearse.mjs"), folder]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()[-1500:]
            raise WordsieveError(f"The engine did not run. It needs Node.js 20 or later.\n{said}")
        return {n: files_in(Path(folder, n)) for n in ("cache", "packages.pyc", "library.pyc")}


def _precompiled(sources: Files, compiled: Files) -> Files:
    """Some modules, each replaced by its compiled form if it has one."""
    return {
        f"{path}c" if path in compiled else path: compiled.get(path, source)
        for path, source in sources.items()
    }


def _cached_modules(sources: Files, compiled: Files) -> Files:
    """Compiled forms to stand beside their sources, which the keys of caches are made from."""
    tag = f"cpython-{runtime.PYTHON.replace('.', '')}"
    paths = (PurePosixPath(path) for path in sources if path in compiled)
    return {f"{p.parent}/__pycache__/{p.stem}.{tag}.pyc": compiled[str(p)] for p in paths}

"""The Python that runs in the browser: pinned packages, fetched once by the user's npm and pip."""

import hashlib
import importlib.util
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wordsieve import storage
from wordsieve.errors import WordsieveError
from wordsieve.storage import cache_folder

PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"


class Package(NamedTuple):
    """One file of a registry, and the command that puts it in the current folder."""

    name: str
    version: str
    file: str
    sha256: str
    command: Callable[["Package"], list[str]]

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


def program(name: str) -> str:
    """Where Node.js or its npm is."""
    if found := shutil.which(name):
        return found
    raise WordsieveError(f"Building a site needs {name}, which comes with Node.js 20 or later.")


def _npm(package: Package) -> list[str]:
    return [program("npm"), "pack", "--ignore-scripts", f"{package.name}@{package.version}"]


def _pip(package: Package) -> list[str]:
    pip = [sys.executable, "-m", "pip"]
    if not importlib.util.find_spec("pip"):
        if not (found := shutil.which("pip") or shutil.which("pip3")):
            raise WordsieveError("Building a site needs pip. Run: python -m ensurepip")
        pip = [found]
    target = ["--python-version", PYTHON, "--platform", _PLATFORM, "--only-binary", ":all:"]
    return [*pip, "download", "--no-deps", *target, f"{package.name}=={package.version}"]


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    _npm,
)
NUMPY = Package(
    "numpy",
    "2.6.0",
    f"numpy-2.6.0-cp314-cp314-{_PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    _pip,
)
MSGSPEC = Package(
    "msgspec",
    "0.23.0",
    f"msgspec-0.23.0-cp314-cp314-{_PLATFORM}.whl",
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    _pip,
)
WHEELS = (NUMPY, MSGSPEC)
PACKAGES = (PYODIDE, *WHEELS)


def runtime_folder() -> Path:
    """Where the packages are kept."""
    if folder := os.environ.get("WORDSIEVE_RUNTIME"):
        return Path(folder).expanduser()
    return cache_folder() / "runtime"


def fetch(package: Package) -> bytes:
    """A package's file, which is downloaded unless a sound copy is kept."""
    copy = runtime_folder() / package.file
    if copy.is_file() and _is_sound(package, content := storage.read_bytes(copy)):
        return content
    content = _download(package)
    if not _is_sound(package, content):
        raise WordsieveError(f"The registry's {package.file} does not have the pinned checksum.")
    storage.write_atomically(copy, content)
    return content


def _is_sound(package: Package, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == package.sha256


def _download(package: Package) -> bytes:
    command = package.command(package)
    logging.getLogger("wordsieve").info(f"Fetching {package}. It is fetched only once.")
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if (file := Path(folder, package.file)).is_file():
            return file.read_bytes()
    said = done.stderr.decode(errors="replace").strip().splitlines()
    raise WordsieveError(
        "\n".join(
            [
                f"Cannot fetch {package}. Check the network and your registry settings, "
                f"or put {package.file} in {storage.path_text(runtime_folder())}.",
                *[line for line in said if "error" in line.lower()][:3],
            ]
        )
    )


if __name__ == "__main__":
    for _package in PACKAGES:
        fetch(_package)

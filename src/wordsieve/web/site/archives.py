"""Archives as mappings from path to content. The same files always give the same bytes."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def files_in(folder: Path) -> Files:
    """The files under a folder, less Python's caches and hidden files."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def under(folder: str, files: Files) -> Files:
    """Some files, moved into a folder."""
    return {f"{folder}/{path}": content for path, content in files.items()}


def from_zip(content: bytes) -> Files:
    """The files of a zip archive, such as a wheel."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def from_tar(content: bytes) -> Files:
    """The files of a tar archive, such as npm's."""
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in opened if file}


def as_zip(files: Files) -> bytes:
    """A zip archive, from which Python can import. It is not compressed: gzip does that better."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()


def compress(content: bytes, level: int = 9) -> bytes:
    """Some bytes, compressed."""
    return gzip.compress(content, level, mtime=0)


def as_tar(files: Files, level: int = 9) -> bytes:
    """A gzipped tar archive of the plain kind that engine.js reads."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, content in sorted(files.items()):
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return compress(buffer.getvalue(), level)

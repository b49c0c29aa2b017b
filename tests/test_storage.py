import os
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wordsieve import FileError
from wordsieve.storage import path_text, write_atomically

needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def mode_of(file):
    return stat.S_IMODE(os.stat(file).st_mode)  # noqa: PTH116 (it may be a descriptor)


def test_a_message_shows_a_path_as_it_is_typed_but_for_control_characters():
    assert path_text(r"\\server\games\journal.json") == r"'\\server\games\journal.json'"
    assert path_text("a\x1b[2J") == r"'a\x1b[2J'"


def test_a_killed_write_leaves_the_old_content_and_stops_no_later_write(write):
    path = write("old")
    script = (
        "import os, sys; from wordsieve.storage import write_atomically\n"
        "os.fsync = lambda _: os._exit(9); write_atomically(sys.argv[1], 'half')"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert path.read_text() == "old"
    write_atomically(path, "whole")
    assert path.read_text() == "whole"


@needs_modes
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o400], ids=oct)
def test_a_file_keeps_its_mode_and_its_draft_is_never_more_readable(write, monkeypatch, mode):
    path, drafts = write("old"), []
    path.chmod(mode)
    monkeypatch.setattr(os, "fsync", lambda draft: drafts.append(mode_of(draft)))
    write_atomically(path, "new")
    assert (path.read_text(), mode_of(path)) == ("new", mode)
    assert [draft & ~mode & 0o444 for draft in drafts] == [0]


def test_a_new_file_has_the_usual_mode(write, tmp_path):
    write_atomically(tmp_path / "new", "")
    assert mode_of(tmp_path / "new") == mode_of(write(""))


@pytest.fixture
def hold_open(monkeypatch):
    """Makes replacing a file fail for some seconds, as on Windows while a program has it open."""

    def hold_open(seconds):
        pauses, replace = [], Path.replace

        def replace_unless_held(draft, target):
            if sum(pauses) < seconds:
                raise PermissionError(13, "Access is denied")
            return replace(draft, target)

        monkeypatch.setattr(time, "sleep", pauses.append)
        monkeypatch.setattr(Path, "replace", replace_unless_held)

    return hold_open


def test_a_file_that_is_open_for_a_moment_is_written(write, hold_open):
    path = write("old")
    hold_open(1.5)
    write_atomically(path, "new")
    assert path.read_text() == "new"


def test_a_file_that_stays_open_is_refused_and_left_whole(write, hold_open, tmp_path):
    path = write("old")
    hold_open(3)
    with pytest.raises(FileError, match="access is denied"):
        write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_writes_at_the_same_moment_leave_one_of_them_whole(tmp_path):
    contents = [str(digit) * 1000 for digit in range(10)] * 5
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda content: write_atomically(tmp_path / "notes", content), contents))
    (path,) = tmp_path.iterdir()
    assert path.read_text() in contents

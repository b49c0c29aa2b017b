import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from wordsieve.files.storage import write_atomically


def test_the_next_write_removes_the_draft_of_a_killed_one(tmp_path):
    script = (
        "import os, sys; from wordsieve.files.storage import write_atomically\n"
        "os.fsync = lambda _: os._exit(9); write_atomically(sys.argv[1], 'half')"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "notes"], check=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["half"]
    write_atomically(tmp_path / "notes", "whole")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_old_drafts_of_other_files_are_removed_only_from_the_data_folder(home, tmp_path):
    for folder in (home, tmp_path):
        for name in (".old.json.12-34", ".new.json.12-34"):
            (folder / name).touch()
        os.utime(folder / ".old.json.12-34", (0, 0))
        write_atomically(folder / "notes", "")
    assert [path.name for path in home.glob(".*")] == [".new.json.12-34"]
    assert len(list(tmp_path.glob(".*"))) == 2


def test_writes_at_the_same_moment_leave_one_of_them_whole(tmp_path):
    contents = [str(digit) * 1000 for digit in range(10)] * 5
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda content: write_atomically(tmp_path / "notes", content), contents))
    (path,) = tmp_path.iterdir()
    assert path.read_text() in contents

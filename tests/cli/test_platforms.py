"""What differs on Windows, by simulation, and leaving cleanly at any moment."""

import subprocess
import sys

import pytest

RUSSIAN = "слово\nкнига\n"


@pytest.mark.parametrize(
    "environment",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_redirected_output_keeps_every_letter(spawn, write, environment):
    process = spawn("filter --words", write(RUSSIAN), env=environment, encoding="utf-8")
    assert process.communicate()[0] == RUSSIAN


@pytest.mark.parametrize("command", ["filter --exact crane", "letters"])
def test_a_command_with_something_to_go_on_leaves_an_open_pipe_alone(spawn, command):
    process = spawn(f"{command} --words classic", stdin=subprocess.PIPE)
    assert process.wait(60) == 0


def test_a_slow_pipe_is_read_to_its_end(spawn):
    process = spawn("filter --words classic", stdin=subprocess.PIPE)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(3)
    out, notices = process.communicate("salet:BYBBY\n")
    assert (len(out.split()), notices) == (21, "")


def test_piped_rows_are_read_whole(spawn, write):
    with write("salet:BYBBY\n".encode("utf-16")).open("rb") as rows:
        out, notices = spawn("filter --words classic", stdin=rows).communicate()
    assert (len(out.split()), notices) == (21, "")


@pytest.mark.parametrize("module", ["logging", "typer", "numpy", "llvmlite", "rich"])
def test_ctrl_c_during_start_up_prints_no_traceback(module):
    script = f"""
import signal, sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupt())
from wordsieve.cli import main
main(["suggest", "salet:BYBBY", "--words", "classic"])
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "")


def test_advice_does_not_import_numba_once_it_is_compiled(run, spawn):
    advice = run("suggest salet:BYBBY").out
    out, imports = spawn("suggest salet:BYBBY", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    assert out == advice
    assert "numba" not in imports.split()

"""The scripts and benchmarks, which no other test runs, still import."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# A process of its own, since importing the benchmarks changes the environment.
IMPORT_EACH = """
import runpy, sys
from pathlib import Path

sys.path.insert(0, sys.argv[1])
for path in Path(sys.argv[1]).glob("*.py"):
    try:
        runpy.run_path(str(path))
    except ModuleNotFoundError as error:
        if error.name.partition(".")[0] not in ("playwright", "psutil"):  # both optional
            raise
    print(path.name)
"""


@pytest.mark.parametrize("folder", ["scripts", "benchmarks"])
def test_each_one_imports_and_starts_no_work(folder):
    command = [sys.executable, "-c", IMPORT_EACH, str(ROOT / folder)]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert set(ran.stdout.splitlines()) == {path.name for path in (ROOT / folder).glob("*.py")}

"""The project as a whole: its layers and its wheel."""

import ast
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import wordsieve

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "wordsieve"
LAYERS = [
    "version",
    "messages",
    "errors",
    "rules",
    "notebook",
    "payloads",
    "files",
    "words",
    "nyt",
    "engine",
    "game",
    "trees",
    "search",
    "strategies",
    "coach",
    "experiments",
    "service",
    "site",
    "web",
    "cli",
    "__init__",
    "__main__",
]
NARROWER = {"rules": {"messages", "errors"}, "engine": {"files"}}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            for alias in node.names:
                yield f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")


def test_each_layer_imports_only_from_those_above_it():
    for path in SOURCE.rglob("*.py"):
        layer = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        allowed = NARROWER.get(layer, set(LAYERS[: LAYERS.index(layer)])) | {layer, "__init__"}
        assert {[*p, "__init__"][1] for p in imports_of(path) if p[0] == "wordsieve"} <= allowed, (
            path
        )


def test_only_the_server_imports_a_web_framework():
    for path in set(SOURCE.rglob("*.py")) - set((SOURCE / "web").glob("*.py")):
        assert not {p[0] for p in imports_of(path)} & {"fastapi", "pydantic", "starlette"}, path


def test_the_calendar_is_read_in_one_place_and_stands_still_in_tests(spawn):
    readers = [
        p.name
        for p in SOURCE.rglob("*.py")
        if re.search(r"date(time)?\.(today|now)\(", p.read_text())
    ]
    assert readers == ["puzzles.py"]
    assert "(2026-12-31)" in spawn("--no-spoilers").communicate()[0]


def test_no_package_has_the_name_of_a_public_function():
    assert not set(LAYERS) & set(wordsieve.__all__)


@pytest.mark.long
def test_the_wheel_gives_advice_from_a_read_only_folder(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    before = set(site.rglob("*"))
    for path in before:
        path.chmod(0o555)
    script = "import wordsieve.cli as c; print(c.__file__); c.main(['suggest', 'salet:BYBBY'])"
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    ran = subprocess.run(
        [sys.executable, "-c", script],
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert str(site) in ran.stdout
    assert "154 left" in ran.stdout
    assert set(site.rglob("*")) == before
    assert (site / "wordsieve" / "web" / "static" / "index.html").exists()
    for path in before:
        path.chmod(0o755)

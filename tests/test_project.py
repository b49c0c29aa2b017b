"""The project as a whole: its layers and its wheel."""

import ast
import graphlib
import os
import re
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest

import wordsieve

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "wordsieve"
LAYERS = [
    *("version", "messages", "errors", "storage", "results", "rules", "notebook"),
    *("words", "engine", "game", "proofs", "strategies", "coach", "journal", "screenshots"),
    *("web", "cli", "__main__"),
]
NARROWER = {"rules": {"messages", "errors"}, "engine": {"errors", "storage"}}
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


@cache
def imports_of(module):
    """Every module that one imports, inside functions and for type checkers too."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in names}
    return found - {module}


def test_each_layer_imports_only_from_those_above_it():
    for module in MODULES.keys() - {"wordsieve"}:
        layer = module.split(".")[1]
        allowed = NARROWER.get(layer, set(LAYERS[: LAYERS.index(layer)])) | {layer}
        used = {name.split(".")[1] for name in imports_of(module) if name.startswith("wordsieve.")}
        assert used <= allowed, module


def test_no_files_import_each_other_in_a_circle():
    order = graphlib.TopologicalSorter({module: imports_of(module) for module in MODULES})
    assert set(order.static_order()) >= MODULES.keys()


def test_only_the_games_reach_up_through_the_public_names():
    users = {module for module in MODULES if "wordsieve" in imports_of(module)}
    assert users == {f"wordsieve.game.{name}" for name in ("position", "multiboard", "absurdle")}


def test_only_the_server_imports_a_web_framework():
    users = {m for m in MODULES if any(name.startswith("starlette") for name in imports_of(m))}
    assert {module.rpartition(".")[0] for module in users} == {"wordsieve.web.server"}


def test_the_calendar_is_read_in_one_place_and_stands_still_in_tests(spawn):
    readers = [
        p.name
        for p in SOURCE.rglob("*.py")
        if re.search(r"date(time)?\.(today|now)\(", p.read_text("utf-8"))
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
    assert (site / "wordsieve" / "web" / "page" / "index.html").exists()
    for path in before:
        path.chmod(0o755)

"""The install: what each system is given, and the README's lines."""

import ast
import importlib.metadata
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from wordsieve.web.site import runtime

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
README = (ROOT / "README.md").read_text("utf-8")
INSTALL_LINES = "".join(re.findall(r"```(?:sh|powershell)\n(.*?)```", README, re.S)).splitlines()


def allowed(name, versions, system, machine, python):
    """Those of a library's versions that pip may choose on some system."""
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    (requirement,) = [
        each
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == name and (not each.marker or each.marker.evaluate(where))
    ]
    return list(requirement.specifier.filter(versions))


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_an_intel_mac_gets_the_last_compiler_with_wheels_for_it(python):
    mac = "darwin", "x86_64", python
    assert allowed("numba", ["0.62.1", "0.63.0", "0.68.0"], *mac) == ["0.62.1"]
    assert allowed("llvmlite", ["0.45.1", "0.46.0", "0.50.0"], *mac) == ["0.45.1"]


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("system", [("darwin", "arm64"), ("linux", "x86_64"), ("win32", "AMD64")])
def test_other_systems_get_any_numba_but_the_one_that_miscompiles(system, python):
    versions = ["0.65.0", "0.66.0", "0.66.1", "0.68.0"]
    assert allowed("numba", versions, *system, python) == ["0.65.0", "0.68.0"]
    assert allowed("llvmlite", ["0.50.0"], *system, python) == ["0.50.0"]


def imported_packages():
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_imported_library_is_declared_and_every_required_one_is_imported():
    providers = importlib.metadata.packages_distributions()
    packages = set(imported_packages()) - sys.stdlib_module_names
    imported = {canonicalize_name(name) for each in packages for name in providers.get(each, [])}
    required = {Requirement(line).name for line in PROJECT["dependencies"]}
    extras = PROJECT["optional-dependencies"].values()
    optional = {Requirement(line).name for extra in extras for line in extra}
    assert imported - optional == required


def test_the_readme_uses_nothing_that_one_of_the_shells_lacks():
    # PowerShell 5.1 has no &&, cmd has no single quotes, and neither cmd nor zsh takes a comment.
    lines = INSTALL_LINES + re.findall(r"`((?:wordsieve|python) .*?)`", README)
    assert len(lines) > 20
    assert [line for line in lines if re.search(r"[&'#;|<>$]", line)] == []


def test_the_workflow_installs_with_the_lines_of_the_readme():
    workflow = (ROOT / ".github" / "workflows" / "tests.yml").read_text("utf-8")
    assert set(INSTALL_LINES) <= set(map(str.strip, workflow.splitlines()))


@pytest.mark.skipif(not shutil.which("git"), reason="Git is not installed")
def test_a_checkout_with_the_settings_of_windows_has_the_same_bytes(tmp_path):
    files = {"kernel.py": b"one\ntwo\n", "tests/fixtures/journal.csv": b"one\r\ntwo\r\n"}
    (tmp_path / "tests" / "fixtures").mkdir(parents=True)
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for command in ("init", "add .", "checkout-index --all --prefix=clone/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, check=True, capture_output=True)
    assert {name: (tmp_path / "clone" / name).read_bytes() for name in files} == files


def test_no_test_needs_a_symbolic_link():
    """Windows lets few users make one."""
    tests = set((ROOT / "tests").rglob("*.py")) - {Path(__file__)}
    assert [path.name for path in tests if "symlink" in path.read_text("utf-8")] == []


def test_the_site_ships_no_prerelease():
    assert [wheel.version for wheel in runtime.WHEELS if Version(wheel.version).is_prerelease] == []


def test_no_workflow_keeps_itself_enabled():
    workflows = [path.read_text("utf-8") for path in (ROOT / ".github" / "workflows").iterdir()]
    assert workflows
    assert not any("actions: write" in text or "/enable" in text for text in workflows)

"""The docs: their examples run, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from wordsieve.cli.commands import declared

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "name", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples(name):
    failed, tried = doctest.testfile(str(name), module_relative=False, encoding="utf-8")
    assert (failed, tried > 1) == (0, True)


def commands(command):
    yield command
    for child in getattr(command, "commands", {}).values():
        yield from commands(child)


def examples():
    """The commands in the docs and in the help, less those that are slow or need the outside."""
    blocks = [
        b for page in PAGES for b in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    texts = [*blocks, *(command.epilog for command in commands(typer.main.get_command(declared())))]
    lines = re.findall(r"(?m)^\| `wordsieve\b(.*?)`", PAGES[0].read_text("utf-8"))
    lines += [
        line for text in texts for line in re.findall(r"(?m)(?:^ *|&& )wordsieve\b(.*)", text)
    ]
    skipped = (
        r"serve|\bsite\b|update|import|--puzzles|reproduce|--time-limit|salet.txt|--strategy all"
    )
    return [line for line in dict.fromkeys(lines) if not re.search(skipped, line)]


@pytest.mark.long
def test_command_examples(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/coach/screenshots/pictures/light-contrast.png", "screenshot.png")
    results = {line: run("", *shlex.split(line, comments=True)) for line in examples()}
    assert len(results) > 30
    assert {line: ran.err for line, ran in results.items() if ran.code or not ran.out} == {}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            assert anchor.replace("-", " ") in re.findall(
                r"(?m)^#+ (.*)", linked.read_text("utf-8").lower()
            )

"""Describes the public surface. `python tests/surface.py` pins what has been added to it."""

import contextlib
import dataclasses
import inspect
import io
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import typer

import wordsieve
from wordsieve.cli import main
from wordsieve.cli.commands import declared
from wordsieve.coach.candidates import Candidate
from wordsieve.coach.turns import Turn
from wordsieve.experiments.benchmarks import Outcome
from wordsieve.strategies.catalogue import STRATEGIES
from wordsieve.web.openapi import schema

TESTS = Path(__file__).parent
PINNED = TESTS / "fixtures" / "surface.json"
CORPORA = Path(os.environ.get("WORDSIEVE_CORPORA", TESTS.parents[1] / "shared" / "corpora"))
LEXICON = "name answers guesses weights length date notices"
# Objects whose keys are data.
MAPPINGS = ("histogram", "overall", "by_position", "failed")
# Between them, these give every key of every command. They run in this order, in one folder.
LINES = {
    "suggest": [
        "salet:BYBBY --words classic",
        "speed:BBBYB --words classic",
        "--words words.txt --boards 2",
        "--words words.txt --absurdle",
    ],
    "filter": ["salet:BYBBY"],
    "auto": [
        "train --words classic",
        "batch catch --words words.txt",
        "--absurdle --words words.txt",
    ],
    "review": [
        "salet train --words classic",
        "batch catch --answer batch,catch --boards 2 --words words.txt",
    ],
    "read": ["screenshot.png"],
    "letters": [""],
    "strategies": [""],
    "bench": ["--words classic --strategy blend --sample 2 --detail"],
    "optimize": ["salet:BYBBY --words classic --output tree.json"],
    "openers": ["--words words.txt --top 2", "chomp --words words.txt --card 1"],
    "verify": ["tree.json"],
    "reproduce": ["corpora"],
    "history import": ["days.csv", "other.csv"],
    "history status": [""],
    "history export": ["saved.csv"],
    "history remove": ["1700"],
    "hint": ["salet:BYBBY --words classic", "speed:BBBYB --words classic"],
    "why": ["tonic salet:BYBBY --words classic"],
    "journal add": ["salet train --words classic"],
    "journal import": ["chat.txt"],
    "journal list": [""],
    "journal export": ["journal.csv"],
    "stats": [""],
    "journal remove": ["all"],
    "journal rename": ["me Sarah"],
    "history update": ["--limit 1 --pause 0 --url http://127.0.0.1:0"],
}
FILES = {
    "words.txt": "batch catch hatch match chomp",
    "days.csv": "number,word\n1700,crane\n",
    "other.csv": "number,word\n1700,slate\n",
    "chat.txt": "Wordle 900 3/6",
}


def commands(command=None, name="wordsieve"):
    command = command or typer.main.get_command(declared())
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {word}")


def names():
    """Every public name, with its arguments, attributes, flags or keys."""

    def parts(value):
        own = [name for name in dir(value) if name[0] != "_"]
        if value is wordsieve.Lexicon:
            return [name for name in LEXICON.split() if hasattr(wordsieve.load_lexicon(), name)]
        if dataclasses.is_dataclass(value):
            fields = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
            return list(dict.fromkeys([*fields, *own]))
        if inspect.isfunction(value):
            return list(inspect.signature(value).parameters)
        if issubclass(value, tuple):
            return [name for name in own if not hasattr(tuple, name)]
        return [] if issubclass(value, Exception) else [*inspect.signature(value).parameters, *own]

    public = [*(getattr(wordsieve, name) for name in wordsieve.__all__), Candidate, Outcome, Turn]
    return {
        **{value.__name__: parts(value) for value in public},
        **{
            name: [flag for p in command.params for flag in p.opts if flag[0] == "-"]
            for name, command in commands()
        },
        **dict(route_keys()),
        "routes": list(schema()["paths"]),
        "strategies": list(STRATEGIES),
    }


def route_keys():
    """The keys of each route's request and reply, as paths such as turns.skill."""
    models = schema()["components"]["schemas"]

    def paths(shape, above=""):
        shape = models[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
        for inner in filter(None, [*shape.get("anyOf", ()), shape.get("items")]):
            yield from paths(inner, above)
        for key, inner in shape.get("properties", {}).items():
            yield above + key
            yield from paths(inner, f"{above}{key}.")

    for route, methods in schema()["paths"].items():
        (call,) = methods.values()
        for side, body in {
            "request": call.get("requestBody"),
            "reply": call["responses"]["200"],
        }.items():
            if body:
                yield f"{route} {side}", list(paths(body["content"]["application/json"]["schema"]))


def json_keys():
    """The keys that each command really prints, as paths such as turns.skill."""

    def paths(value, above=""):
        for item in value if isinstance(value, list) else ():
            yield from paths(item, above)
        for key, item in value.items() if isinstance(value, dict) else ():
            yield above + key
            yield from () if key in MAPPINGS else paths(item, f"{above}{key}.")

    def printed(line):
        out = io.TextIOWrapper(io.BytesIO(), "utf-8")
        with (
            mock.patch("sys.stdin", None),
            contextlib.redirect_stdout(out),
            contextlib.suppress(SystemExit),
        ):
            main([*line.split(), "--json"])
        out.seek(0)
        return json.load(out)

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("corpora").symlink_to(CORPORA)
        shutil.copy(TESTS / "coach/screenshots/pictures/light-contrast.png", "screenshot.png")
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        return {
            f"json {command}": list(paths([printed(f"{command} {line}") for line in lines]))
            for command, lines in LINES.items()
        }


def as_sets(surface):
    return {name: set(p.split() if isinstance(p, str) else p) for name, p in surface.items()}


def pinned():
    return as_sets(json.loads(PINNED.read_text()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDSIEVE_HOME"] = home
        now = as_sets(names() | json_keys())
    lost = {name: parts - now.get(name, set()) for name, parts in pinned().items()}
    if lost := {name: parts for name, parts in lost.items() if parts or name not in now}:
        sys.exit(f"A release has promised these, so they must stay: {lost}")
    text = json.dumps({name: " ".join(sorted(now[name])) for name in sorted(now)}, indent=1)
    PINNED.write_text(text + "\n")

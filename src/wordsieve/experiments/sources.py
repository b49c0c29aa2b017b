"""Strategies from outside the package: a tree file, or a function in a module."""

import importlib
import re
import runpy
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.game.public import Game
from wordsieve.messages import quoted
from wordsieve.strategies.catalogue import STRATEGIES
from wordsieve.strategies.protocol import Strategy
from wordsieve.trees.files import load_tree

_FUNCTION = re.compile(r"(?P<module>[\w.]+|.+\.py):(?P<name>\w+)")


def is_tree_file(name: str) -> bool:
    """Whether a strategy's name is a file's. A built-in name never is."""
    return (
        name not in STRATEGIES
        and not _FUNCTION.fullmatch(name)
        and bool(re.search(r"[./\\]", name))
    )


def strategy_named(name: str, game: Game) -> str | Strategy:
    """The strategy that a tree file's path or `module:function` stands for, or else the name."""
    if is_tree_file(name):
        return load_tree(name, game)
    match = _FUNCTION.fullmatch(name)
    return _guarded(_function(match["module"], match["name"]), name) if match else name


def _function(module: str, name: str) -> Any:
    sys.path.insert(0, str(Path(module).parent if module.endswith(".py") else Path.cwd()))
    try:
        found = (
            runpy.run_path(module)
            if module.endswith(".py")
            else vars(importlib.import_module(module))
        )
    except Exception as error:
        raise WordsieveError(f"Cannot load {quoted(module, 200)}: {_described(error)}") from error
    if not callable(found.get(name)):
        raise WordsieveError(f"{quoted(module, 200)} has no function {quoted(name)}.")
    return found[name]


def _guarded(function: Strategy, name: str) -> Strategy:
    """The function, with any error in it turned into a message that gives the place."""

    def strategy(game: Game) -> Iterable[Any]:
        try:
            ranking = function(game)
            several = isinstance(ranking, Iterable) and not isinstance(ranking, str)
            yield from ranking if several else [ranking]
        except Exception as error:
            raise WordsieveError(f"{quoted(name, 200)} failed: {_described(error)}") from error

    return strategy


def _described(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f for f in frames if f.filename != __file__ and not re.search("^<|importlib", f.filename)
    ]
    place = f" ({own[0].filename}, line {own[0].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"

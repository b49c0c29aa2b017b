"""Trees on disk: versioned JSON, Alex Selby's text layout, and Graphviz."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordsieve.errors import FileError, WordsieveError, quoted
from wordsieve.files import storage
from wordsieve.files.formats import Format
from wordsieve.files.text import read_text
from wordsieve.game.board import Board
from wordsieve.game.options import load_lexicon
from wordsieve.game.public import Game, game_of
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_rows
from wordsieve.rules.spelling import Spelling, is_word, letters
from wordsieve.rules.tiles import is_win
from wordsieve.trees.tree import Node, Tree, paths
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon

FORMAT = Format("tree")

_DEEPEST = 250
_TILES = re.compile("[BGY]+")
_NUMBERED_TILES = re.compile(r"([BGY]{3,10})(\d{1,3})", re.IGNORECASE)


def save_tree(tree: Tree, path: storage.StrPath) -> None:
    """Write a tree: for Graphviz as .dot or .gv, in Selby's layout as .txt or .tree, else JSON."""
    writers: dict[str, Callable[[Tree], str]] = {
        ".dot": to_graphviz,
        ".gv": to_graphviz,
        ".txt": to_selby,
        ".tree": to_selby,
    }
    storage.write_atomically(path, writers.get(Path(path).suffix.lower(), to_json)(tree))


def load_tree(path: storage.StrPath, game: Game | None = None) -> Tree:
    """Read a tree in JSON or in Selby's layout.

    JSON names its own words and rules, which `game` overrides. Selby's layout names none, so
    without a `game` it is taken to be for the bundled word set with as many answers.
    """
    return parse_tree(read_text(path), storage.named(path), game)


def parse_tree(text: str, source: str, game: Game | None = None) -> Tree:
    """The tree in a file's text. See `load_tree`."""
    if text.lstrip()[:1] not in ("{", "["):
        root, wins = _from_selby(text, source)
        wordlebot = wins > len(bundled.answers_of("classic"))
        return Tree(game or Game("wordlebot" if wordlebot else "classic"), root)
    document = FORMAT.parse(text, source)
    try:
        return Tree(game or _game_from(document), node_from_json(document["tree"]))
    except (KeyError, TypeError, AttributeError, IndexError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise FileError(f"{source} is a damaged tree file: {cause}.") from error


def to_json(tree: Tree) -> str:
    """A tree with its words and rules. Any words but the bundled ones are written out."""
    game, lexicon = tree.game, tree.game.lexicon
    lists = {}
    if not lexicon.word_set or _bundled(lexicon.name).guesses != lexicon.guesses:
        lists = {"answers": lexicon.answers, "guesses": lexicon.guesses[len(lexicon.answers) :]}
    return FORMAT.text(
        words=lexicon.name,
        fingerprint=lexicon.fingerprint,
        mode=game.mode,
        max_guesses=game.max_guesses,
        rows=list(map(str, game.rows)),
        tree=node_to_json(tree.root),
        **lists,
    )


def node_to_json(node: Node) -> dict[str, Any]:
    """A node as JSON values."""
    after = {tiles: node_to_json(child) for tiles, child in sorted(node.after.items())}
    return {"guess": node.guess, "after": after} if after else {"guess": node.guess}


def node_from_json(value: Any, depth: int = 0) -> Node:
    """The reverse of `node_to_json`. Values of the wrong shape raise built-in errors."""
    after = value.get("after", {})
    if not is_word(value["guess"]) or not all(map(_TILES.fullmatch, after)) or depth > _DEEPEST:
        raise ValueError(f"the node for {quoted(value['guess'])} is malformed")
    return Node(value["guess"], {t: node_from_json(child, depth + 1) for t, child in after.items()})


def _bundled(name: str) -> Lexicon:
    return load_lexicon(name, history=False)


def _game_from(document: dict[str, Any]) -> Game:
    name, mode, limit = document["words"], Mode(document["mode"]), document["max_guesses"]
    if "answers" in document:
        words = [*document["answers"], *document["guesses"]]
        if not all(map(is_word, words)) or len({len(letters(word)) for word in words}) != 1:
            raise ValueError("its word lists are malformed")
        lexicon = Lexicon(str(name), document["answers"], document["guesses"])
    elif name in bundled.WORD_SETS:
        lexicon = _bundled(name)
    else:
        raise WordsieveError(f"the word set {quoted(name)} is unknown")
    if lexicon.fingerprint != document["fingerprint"]:
        raise WordsieveError("its words do not match their fingerprint")
    if not isinstance(limit, int):
        raise TypeError("its guess limit is not a whole number")
    return game_of(Board(lexicon, mode, limit).replayed(read_rows(document["rows"])))


def to_selby(tree: Tree) -> str:
    """One line an answer, with whatever repeats the line above left blank."""
    lines: list[str] = []
    above: list[str] = []
    for rows in paths(tree.root, tree.game.candidates):
        parts = [p for n, row in enumerate(rows, 1) for p in (row.guess, f"{row.tiles}{n}")]
        same = next((at for at, part in enumerate(above) if parts[at] != part), 0)
        lines.append(" ".join([*(" " * len(part) for part in parts[:same]), *parts[same:]]))
        above = parts
    return "\n".join(lines) + "\n"


def _from_selby(text: str, source: str) -> tuple[Node, int]:
    """The tree and its number of wins. Tiles carry their depth, so indentation is not needed."""
    trail: list[tuple[str, dict[str, Node]]] = []
    root, wins = None, 0
    branch: tuple[dict[str, Node], str] | None = None
    for number, line in enumerate(text.splitlines(), 1):
        for token in line.partition("#")[0].split():
            problem = f"{source} is not a tree: line {number} has {quoted(token)} out of place."
            if match := _NUMBERED_TILES.fullmatch(token):
                tiles, depth = match[1].upper(), int(match[2])
                if branch or not 1 <= depth <= min(len(trail), _DEEPEST):
                    raise FileError(problem)
                del trail[depth:]
                wins += is_win(tiles)
                branch = None if is_win(tiles) else (trail[-1][1], tiles)
                continue
            word = Spelling().normal(token)
            # A file with nothing left blank starts each line with the opener again.
            if root and not branch and word == root.guess:
                continue
            if not is_word(word) or (root and not branch):
                raise FileError(problem)
            node = Node(word, {})
            node = branch[0].setdefault(branch[1], node) if branch else node
            if node.guess != word:
                raise FileError(f"{source}, line {number}: one position has two guesses.")
            root, branch = root or node, None
            trail.append((word, node.after))  # type: ignore[arg-type]
    if root is None or branch or not wins:
        raise FileError(f"{source} is not a tree, or is cut short: its last line has no win.")
    return root, wins


def to_graphviz(tree: Tree) -> str:
    """A directed graph with a box for each guess and the tiles on its edges."""
    lines = ["digraph tree {", "  rankdir=LR;", '  node [shape=box, fontname="sans-serif"];']
    nodes = [tree.root]
    for number, node in enumerate(nodes):  # grows as children are met
        lines.append(f"  n{number} [label={json.dumps(node.guess, ensure_ascii=False)}];")
        for tiles, child in sorted(node.after.items()):
            lines.append(f'  n{number} -> n{len(nodes)} [label="{tiles}"];')
            nodes.append(child)
    return "\n".join([*lines, "}"]) + "\n"

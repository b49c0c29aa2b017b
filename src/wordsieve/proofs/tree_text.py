"""Trees as text, which names no words or rules: Alex Selby's layout, and the leaderboard's."""

import re

from wordsieve.errors import FileError, count_of
from wordsieve.messages import quote
from wordsieve.proofs.tree import Node, Tree, paths
from wordsieve.rules.spelling import Spelling, is_playable, letters
from wordsieve.rules.tiles import is_win, score
from wordsieve.words import bundled
from wordsieve.words.tables import MAX_ENTRIES, Table, check_entries, text_table
from wordsieve.words.text import Line, numbered_lines

DEEPEST = 250

_NUMBERED_TILES = re.compile(r"([BGY]{3,10})(\d{1,3})", re.IGNORECASE)
_SELBY = re.compile(r"\s[BGY]{3,10}\d", re.IGNORECASE)
_AS_SPACES = str.maketrans(",;", "  ")
_HEADING_LINES = 4
_LONGEST_LINE = 1_000_000


def from_text(text: str, source: str) -> tuple[Node, set[str]]:
    """The tree in either layout, and the answers that it says it finds."""
    check_entries(len(text.translate(_AS_SPACES).split(maxsplit=MAX_ENTRIES)), source)
    lines = list(numbered_lines(text))
    if too_long := next((at for at, line in lines if len(line) > _LONGEST_LINE), None):
        raise FileError(f"{source} is not a tree: line {too_long} is too long for one game.")
    if any(_SELBY.search(" " + line) for _, line in lines):
        return _from_selby(lines, source)
    return _from_leaderboard(text_table(lines, source))


def likeliest_word_set(answers: set[str]) -> str:
    """The bundled word set whose answers are most nearly these."""

    def distance(name: str) -> tuple[bool, int]:
        own = bundled.answers_of(name)
        return answers.isdisjoint(own), len(answers.symmetric_difference(own))

    return min(bundled.WORD_SETS, key=distance)


def other_lists(tree: Tree, answers: set[str]) -> str | None:
    """How a text tree's answers or guesses show that it was made for other lists, if they do."""
    lexicon, candidates = tree.game.lexicon, set(tree.game.candidates)
    nodes = [tree.root]
    for node in nodes:  # grows as children are met
        nodes.extend(node.after.values())
    unknown = {node.guess for node in nodes if node.guess not in lexicon}
    differences = [
        wording.format(count_of(len(words), "word"), f"such as {min(words)}")
        for wording, words in [
            ("finds {} that cannot be the answer, {}", answers - candidates),
            ("leaves {} never found, {}", candidates - answers),
            ("plays {} not allowed, {}", unknown - answers),
        ]
        if words
    ]
    if not differences:
        return None
    return (
        f"The tree seems made for other lists than {lexicon.name}, or another position: "
        f"it {'; it '.join(differences)}. Give its lists with --words and --guesses, "
        "and any rows before it."
    )


def to_leaderboard(tree: Tree) -> str:
    """A line for each answer, in alphabetical order, with the guesses that lead to it."""
    games = [[row.guess for row in rows] for rows in paths(tree.root, tree.game.candidates)]
    return "".join(",".join(guesses) + "\n" for guesses in sorted(games, key=lambda g: g[-1]))


def _from_leaderboard(table: Table) -> tuple[Node, set[str]]:
    """Each line ends with its answer, so scoring gives the tiles."""
    start: dict[str, Node] = {}
    answers: set[str] = set()
    source, games = table.source, [list(map(Spelling().normal, row)) for row in table.rows]
    for at, (number, words) in enumerate(zip(table.places, games, strict=True)):
        is_game = all(map(is_playable, words)) and len({len(letters(w)) for w in words}) == 1
        is_heading = words[:1] != games[-1][:1] and not (is_game and len(set(words)) > 1)
        if is_heading and not answers and at < _HEADING_LINES:
            continue
        if not is_game or len(words) > DEEPEST or words[-1] in words[:-1]:
            raise FileError(
                f"{source} is not a tree: line {number} should list the guesses of one game, in "
                f"order, with no gap and ending with its answer, but is {quote(','.join(words))}."
            )
        after, tiles = start, ""
        for word in words:
            node = after.setdefault(tiles, Node(word, {}))
            if node.guess != word:
                raise FileError(
                    f"{source} is not a tree: line {number} plays {quote(word)} where an earlier "
                    f"line, having seen the same tiles, plays {quote(node.guess)}. "
                    "Each line must give its guesses in the order of play."
                )
            after, tiles = node.after, score(word, words[-1])  # type: ignore[assignment]
        answers.add(words[-1])
    if not answers:
        raise FileError(f"{source} is not a tree: no line lists the guesses of a game.")
    return start[""], answers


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


def _from_selby(lines: list[Line], source: str) -> tuple[Node, set[str]]:
    """Tiles carry their depth, so indentation is not needed."""
    trail: list[tuple[str, dict[str, Node]]] = []
    root, wins = None, set()
    branch: tuple[dict[str, Node], str] | None = None
    for number, line in lines:
        for token in line.partition("#")[0].split():
            if match := _NUMBERED_TILES.fullmatch(token):
                tiles, depth = match[1].upper(), int(match[2])
                if branch or not 1 <= depth <= min(len(trail), DEEPEST):
                    raise _out_of_place(token, number, source)
                del trail[depth:]
                wins |= {trail[-1][0]} if is_win(tiles) else set()
                branch = None if is_win(tiles) else (trail[-1][1], tiles)
                continue
            word = Spelling().normal(token)
            # A file with nothing left blank starts each line with the opener again.
            if root and not branch and word == root.guess:
                continue
            if not is_playable(word) or (root and not branch):
                raise _out_of_place(token, number, source)
            node = Node(word, {})
            node = branch[0].setdefault(branch[1], node) if branch else node
            if node.guess != word:
                raise FileError(f"{source}, line {number}: one position has two guesses.")
            root, branch = root or node, None
            trail.append((word, node.after))  # type: ignore[arg-type]
    if root is None or branch or not wins:
        raise FileError(f"{source} is not a tree, or is cut short: its last line has no win.")
    return root, wins


def _out_of_place(token: str, line: int, source: str) -> FileError:
    return FileError(f"{source} is not a tree: line {line} has {quote(token)} out of place.")

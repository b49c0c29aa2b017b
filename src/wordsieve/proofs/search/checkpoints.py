"""Saves the finished units of an exact search, so that it can resume after any interruption."""

import contextlib
import logging
import time
from pathlib import Path
from typing import Any

from wordsieve import storage
from wordsieve.errors import FileError, count_of
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.units import Finding
from wordsieve.proofs.tree_files import checksum, node_from_json, node_to_json
from wordsieve.storage import Format
from wordsieve.words.text import read_text

FORMAT = Format("checkpoint")

# Saves are two seconds apart, or as much more as keeps them to a hundredth of the time.
_SECONDS_BETWEEN_SAVES, _SAVING_SHARE = 2.0, 0.01
_ALWAYS_NAMED = ("opener", "top", "worst_case")


class Checkpoint:
    """The ledgers of one search, one for each guess limit that it tries.

    `where` is a file, True for one of the search's own in the data folder, or None for none.
    A file of its own is a convenience: it never stops the search, and is removed at the end of a
    `with` block, unless that fails or sets `unfinished`.
    Most `options` are named only when they are set, so a new one leaves old checkpoints valid.
    """

    def __init__(self, where: storage.StrPath | bool | None, board: Game, **options: Any) -> None:
        self._search = {
            "words": board.lexicon.fingerprint,
            "mode": board.mode.value,
            "max_guesses": board.max_guesses,
            "rows": list(map(str, board.rows)),
            **{name: value for name, value in options.items() if value or name in _ALWAYS_NAMED},
        }
        self._own, self.unfinished = where is True, False
        self._path: Path | None = None
        self._ledgers: dict[str, dict[str, Finding]] = {}
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if self._own:
            self._path = storage.data_folder() / "checkpoints" / f"{checksum(self._search)}.json"
            with contextlib.suppress(FileError, OSError):
                self._load(self._path)
        elif not isinstance(where, bool | None):
            self._path = Path(where).expanduser()
            self._load(self._path)
            self.save()  # find out now if it cannot be written
            if not self._ledgers:
                source = storage.path_text(self._path)
                logging.getLogger("wordsieve").info("Starting a new checkpoint, %s.", source)

    def ledger(self, limit: int) -> dict[str, Finding]:
        """The findings under one guess limit. Whatever is added to it is saved."""
        return self._ledgers.setdefault(str(limit), {})

    def save_if_due(self) -> None:
        """Save, unless the last save was just now."""
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        """Write all findings."""
        if self._path is None or (self._own and not any(self._ledgers.values())):
            return
        started = time.thread_time()
        findings = {
            limit: {
                k: [f.cost, f.exact, f.tree and node_to_json(f.tree)] for k, f in ledger.items()
            }
            for limit, ledger in self._ledgers.items()
        }
        fields = {"search": self._search, "findings": findings, "checksum": checksum(findings)}
        try:
            storage.write_atomically(self._path, FORMAT.text(**fields))
        except FileError as error:
            if not self._own:
                raise
            logging.getLogger("wordsieve").warning("%s Going on without a checkpoint.", error)
            self._path = None
        spent = time.thread_time() - started
        self._due = time.monotonic() + max(_SECONDS_BETWEEN_SAVES, spent / _SAVING_SHARE)

    def __enter__(self) -> "Checkpoint":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is KeyboardInterrupt and self._path:
            logging.getLogger("wordsieve").info("Stopped. The same command goes on from here.")
        if kind or self.unfinished or not self._own:
            self.save()
        elif self._path:
            with contextlib.suppress(OSError):
                self._path.unlink()

    def _load(self, path: Path) -> None:
        try:
            if not path.exists() or path.stat().st_size == 0:
                return
        except OSError:
            pass  # reading it will name the cause
        source = storage.path_text(path)
        document = FORMAT.parse(read_text(path), source)
        try:
            theirs = document["search"]
            other = [k for k in self._search | theirs if theirs.get(k) != self._search.get(k)]
            if checksum(document["findings"]) != document["checksum"]:
                raise ValueError
            ledgers = {
                limit: {
                    key: Finding(int(cost), bool(exact), tree and node_from_json(tree))
                    for key, (cost, exact, tree) in ledger.items()
                }
                for limit, ledger in document["findings"].items()
            }
        except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise FileError(
                f"{source} is a damaged checkpoint. Remove it to start again."
            ) from error
        if other:
            options = " and ".join(other).replace("_", " ")
            raise FileError(
                f"{source} is the checkpoint of a search that differs in its {options}. "
                "Run it with the same options, or name another file."
            )
        self._ledgers = ledgers
        saved = count_of(sum(map(len, ledgers.values())), "result")
        logging.getLogger("wordsieve").info("Resuming from %s: %s saved.", source, saved)

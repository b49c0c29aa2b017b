"""The list that `serve --words` and `site --words` offer beside the bundled ones.

It is read once, and kept clean in a folder that the environment names. So worker processes find it
too, and the page learns nothing of the file but its words and its name.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wordsieve.errors import WordsieveError
from wordsieve.storage import cache_folder, write_atomically
from wordsieve.words.reading import Reader, Words

NAME = "own"
FOLDER = "WORDSIEVE_OWN_WORDS"


def offered_files() -> dict[str, Path]:
    """The files for the options `words` and `guesses`, if a list is on offer."""
    folder = os.environ.get(FOLDER)
    return {path.parent.name: path for path in Path(folder).glob("*/*")} if folder else {}


@contextlib.contextmanager
def offering(words: Words | None, guesses: Words | None = None) -> Iterator[tuple[str, ...]]:
    """Offer some words, if there are any, for a while. Gives the notices from reading them."""
    if words is None:
        if guesses is not None:
            raise WordsieveError("--guesses adds to a list of your own. Name one with --words.")
        yield ()
        return
    reader = Reader()
    answers, lexicon = reader.read(words), reader.lexicon(words)
    counted = [{"word": word, "count": count} for word, count in (answers.counts or {}).items()]
    files = {f"words/{Path(lexicon.name).stem}": counted or answers.words}
    notices = answers.notices
    if guesses is not None:
        more = replace(reader, length=lexicon.length).read(guesses, as_guesses=True)
        files["guesses/guesses"] = lexicon.with_guesses(more.words).guesses
        notices += more.notices
    folder = cache_folder() / "own-words" / hashlib.sha256(repr(files).encode()).hexdigest()[:24]
    for name, content in files.items():
        write_atomically(folder / name, json.dumps(content))
    os.environ[FOLDER] = str(folder)
    try:
        yield notices
    finally:
        del os.environ[FOLDER]

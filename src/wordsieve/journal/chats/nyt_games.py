"""The games that the New York Times saves for a player, in the browser and in their account."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from wordsieve.journal.chats.exports import Record, part, records
from wordsieve.rules.sharing import Share
from wordsieve.rules.tiles import score
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history import stored_history

_UNFINISHED = "left unfinished"
_DAMAGED = "saved with no print date, or with no five-letter guesses"
_WORDS = re.compile(r"[a-z]{5}(?: [a-z]{5}){0,5}")


def saved_states(document: Any) -> list[Record]:
    """The saved games in some JSON: an object with `states`, or a list of those or of states."""
    wholes = records(document if isinstance(document, list) else [document])
    states = (state for whole in wholes for state in records(whole.get("states", [whole])))
    return [state for state in states if "boardState" in _board(state)]


def saved_games(states: Sequence[Record], skipped: Counter[str]) -> Iterator[Share]:
    """The finished games. A state has no tiles, so a loss needs its answer from the history."""
    answers = stored_history() if any(_board(s).get("status") == "FAIL" for s in states) else {}
    for state in states:
        board, puzzle = _board(state), _puzzle(state)
        rows = board["boardState"] if isinstance(board["boardState"], list) else []
        words = tuple(str(row).lower() for row in rows if row)
        if board.get("status") not in ("WIN", "FAIL"):
            skipped[_UNFINISHED] += 1
        elif puzzle is None or not _WORDS.fullmatch(" ".join(words)):
            skipped[_DAMAGED] += 1
        else:
            lost = board["status"] == "FAIL"
            answer = answers.get(puzzle) if lost else words[-1]
            yield Share(
                grid=tuple(score(word, answer) for word in words) if answer else (),
                puzzle=puzzle,
                guesses=None if lost else len(words),
                lost=lost,
                hard=board.get("hardMode") is True,
                archive=board.get("isPlayingArchive") is True,
                words=words,
                answer=answer,
            )


def _board(state: Record) -> Record:
    return part(state, "data") or part(state, "game_data")


def _puzzle(state: Record) -> int | None:
    """The print date gives the puzzle. The state's own id is no puzzle's number."""
    try:
        day = datetime.date.fromisoformat(str(state.get("printDate") or state.get("print_date")))
    except ValueError:
        return None
    return puzzles.number_of(day)

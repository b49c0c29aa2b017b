import base64

import pytest

from wordsieve.errors import WordsieveError
from wordsieve.web.api import handle
from wordsieve.words.nyt.history import stored_history


def imported(content, **fields):
    return handle("history-import", {"base64": base64.b64encode(content).decode(), **fields})


def test_a_history_moves_between_the_page_and_the_command(run, write, tmp_path):
    assert imported("number,word\n0,cigar\n1,rebut\n".encode("utf-16"))["added"] == 2
    exported = handle("history-export", {})
    assert exported["days"] == 2
    assert run("history import --json", write(exported["text"])).json["already_known"] == 2
    run("history export", tmp_path / "out.csv")
    assert imported((tmp_path / "out.csv").read_bytes())["already_known"] == 2


def test_a_stored_day_is_overruled_only_on_request():
    imported(b"number,word\n1,rebut")
    conflict = {"puzzle": 1, "stored": "rebut", "offered": "sissy"}
    assert imported(b"number,word\n1,sissy")["conflicts"] == [conflict]
    assert stored_history() == {1: "rebut"}
    imported(b"number,word\n1,sissy", replace=True)
    assert stored_history() == {1: "sissy"}


def test_a_file_that_is_refused_for_its_conflicts_names_them():
    imported(b"number,word\n1,rebut\n2,sissy\n3,humph")
    reply = imported(b"number,word\n1,awake\n2,blush\n3,focal\n4,evade")
    assert (reply["added"], len(reply["conflicts"])) == (0, 3)
    assert "Nothing was stored" in reply["notices"][0]
    assert stored_history() == {1: "rebut", 2: "sissy", 3: "humph"}


def test_a_bad_file_is_refused_by_name():
    with pytest.raises(WordsieveError, match=r"notes\.txt"):
        imported(b"nothing here", name="notes.txt")
    with pytest.raises(WordsieveError, match="base64"):
        handle("history-import", {"base64": "é"})
    assert stored_history() == {}

import pytest

from wordsieve import FileError
from wordsieve.storage import Format

FIRST = Format("note")
SECOND = Format("note", (lambda old: {"lines": old["text"].splitlines()},))
THIRD = Format("note", (*SECOND.migrations, lambda old: {"lines": old["lines"], "tags": []}))


@pytest.mark.parametrize(
    "text",
    [FIRST.text(text="a\nb"), SECOND.text(lines=["a", "b"]), THIRD.text(lines=["a", "b"], tags=[])],
)
def test_every_earlier_version_opens_through_the_migrations(text):
    document = THIRD.parse(text, "file")
    assert (document["version"], document["lines"], document["tags"]) == (3, ["a", "b"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THIRD.text(), "version 3, and this wordsieve reads up to version 2"),
        (FIRST.text(text=5), "damaged note file"),
        (FIRST.text().replace(":1", ":0"), "damaged note file"),
        (Format("other").text(), "not a wordsieve note file"),
    ],
)
def test_other_documents_are_refused_by_name(text, message):
    with pytest.raises(FileError, match=message):
        SECOND.parse(text, "file")

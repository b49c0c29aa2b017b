from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

from wordsieve.service.fields import Limit, MalformedRequestError, Note, read_request

Short = Annotated[str, Limit(0, 5)]


@dataclass(frozen=True, kw_only=True)
class Part:
    name: Annotated[str, Limit(1, 5)]


@dataclass(frozen=True, kw_only=True)
class Sample:
    seed: Annotated[int, Limit(0, 2**53)]
    row: Annotated[int | None, Limit(1, 12), Note("A row.")] = None
    hard: bool = False
    words: Literal["nyt", "classic"] | None = None
    rows: Annotated[tuple[Short, ...], Limit(0, 2)] = ()
    parts: Annotated[tuple[Part, ...], Limit(0, 2)] = ()


@pytest.mark.parametrize(
    ("name", "spellings", "value"),
    [
        ("hard", [True, 1, "true", "1"], True),
        ("hard", [False, 0, "false", "0"], False),
        ("row", [1, 1.0, "1"], 1),
        ("row", [None], None),
        ("seed", [2**53, str(2**53)], 2**53),
        ("rows", [["a", "\ud800"], ("a", "\ud800")], ("a", "\ud800")),
        ("parts", [[{"name": "a"}]], (Part(name="a"),)),
    ],
)
def test_every_spelling_of_a_value_is_read(name, spellings, value):
    for spelling in spellings:
        read = getattr(read_request(Sample, {"seed": 0, name: spelling}), name)
        assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "values", "wanted"),
    [
        ("hard", [2, "maybe", None, []], "true or false"),
        ("row", [0, 13, 1.5, "nan", "inf", "\ud800", 10**400, [1]], "a whole number from 1 to 12"),
        ("words", ["README.md", "\ud800", 1, {}], "classic or nyt"),
        ("rows", ["a", ["a"] * 3, ["abcdef"], [1]], "at most 2 items, each text of at most 5"),
        ("parts", [[{}], [{"name": ""}], [{"name": "a", "b": 1}]], r"name \(text of 1 to 5"),
        ("sede", [1], "not permitted"),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(name, values, wanted):
    for value in values:
        with pytest.raises(MalformedRequestError, match=f"The field '{name}' .*{wanted}"):
            read_request(Sample, {"seed": 0, name: value})


def test_a_request_is_an_object_with_the_fields_that_have_no_default():
    for body, message in [({}, "'seed' is missing"), ([], "JSON object"), (None, "JSON object")]:
        with pytest.raises(MalformedRequestError, match=message):
            read_request(Sample, body)

import pytest
from msgspec import inspect

from wordsieve.web.api import handle
from wordsieve.web.api.routing import MalformedRequestError, all_routes


@pytest.mark.parametrize(
    ("route", "name", "values"),
    [
        ("suggest", "hard", [2, "maybe", None, []]),
        ("suggest", "boards", [0, 1000, 1.5, "nan", "inf", 10**400, [1]]),
        ("suggest", "rows", ["a", ["a"] * 65, ["a" * 421], [1]]),
        ("suggest", "rosw", [[]]),
        ("tree", "words", ["README.md", 1, {}]),
        ("journal-import", "files", [[{}], [{"name": "a", "base64": "", "path": "b"}]]),
    ],
)
def test_a_refusal_names_the_field(route, name, values):
    for value in values:
        with pytest.raises(MalformedRequestError, match=name):
            handle(route, {name: value})


@pytest.mark.parametrize("body", [[], None, {"\ud800": 1}, {"words": "\ud800"}, {"hard": "\ud800"}])
def test_a_request_is_an_object_with_readable_fields(body):
    with pytest.raises(MalformedRequestError):
        handle("tree", body)


def test_a_field_with_no_default_is_required():
    with pytest.raises(MalformedRequestError, match="missing required field `guess`"):
        handle("why", {})


def is_limited(kind):
    match kind:
        case inspect.Metadata():
            return is_limited(kind.type)
        case inspect.UnionType():
            return all(map(is_limited, kind.types))
        case inspect.StructType():
            return kind.forbid_unknown_fields and all(is_limited(f.type) for f in kind.fields)
        case inspect.VarTupleType():
            return kind.max_length and is_limited(kind.item_type)
        case inspect.StrType() | inspect.BytesType():
            return kind.max_length
        case inspect.IntType():
            return None not in (kind.ge, kind.le)
    return isinstance(kind, inspect.BoolType | inspect.NoneType | inspect.LiteralType)


def test_every_field_of_every_request_has_a_limit():
    for name, route in all_routes().items():
        assert is_limited(inspect.type_info(route.request_type)), name

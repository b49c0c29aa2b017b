"""Reads the plain values of a command line without Pydantic, whose import is a quarter of the wait.

Typer still converts any other value, and so words every refusal. If it no longer asks for a
`get_runtime_param`, it converts them all.
"""

import re
from types import SimpleNamespace
from typing import Any

from typer.core import TyperArgument, TyperOption


def read_plain_values() -> None:
    """Put this module's conversion before Typer's own."""
    for parameter in list[Any]([TyperArgument, TyperOption]):
        parameter.get_runtime_param = lambda _: SimpleNamespace(coerce=_converted)


def _converted(value: Any, param: Any, ctx: Any) -> Any:
    kind, limits = param.type_descriptor.annotation, param.type_descriptor.parameter_info
    if value is None:
        return () if param.multiple or param.nargs == -1 else None
    if kind is str and isinstance(value, str) and value.isprintable():
        return value
    if kind == list[str] and isinstance(value, tuple | list) and "".join(value).isprintable():
        return list(value)
    if kind is int and re.fullmatch("[0-9]{1,9}", str(value)):
        number = int(value)
        if number >= (limits.min or 0) and (limits.max is None or number <= limits.max):
            return number
    return super(type(param), param).get_runtime_param().coerce(value, param=param, ctx=ctx)

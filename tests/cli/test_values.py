"""The quick reading of plain values, against Typer's own."""

import pytest
import typer

from wordsieve.cli.commands import declared
from wordsieve.cli.values import _converted

TEXTS = [
    "crane",
    "",
    "0",
    "1",
    "007",
    "33",
    "101",
    "70000",
    "-1",
    "1.5",
    " 2",
    "٣",
    "9" * 30,
    "\udcff",
]


def parameters(command):
    yield from command.params
    for inner in getattr(command, "commands", {}).values():
        yield from parameters(inner)


def outcome(convert, value, parameter):
    try:
        return repr(convert(value, param=parameter, ctx=None))
    except typer.BadParameter as error:
        return error.message


def test_every_parameter_reads_as_it_does_in_typer():
    every = list(parameters(typer.main.get_command(declared())))
    assert len(every) > 100
    for parameter in every:
        usual = super(type(parameter), parameter).get_runtime_param().coerce
        is_list = parameter.multiple or parameter.nargs == -1
        values = [(), *((text, "b") for text in TEXTS)] if is_list else TEXTS
        for value in [None, parameter.default, *values]:
            assert outcome(_converted, value, parameter) == outcome(usual, value, parameter)


@pytest.mark.parametrize("more", ["", "--top 3 --hard --json"])
def test_advice_imports_neither_numba_nor_pydantic(run, spawn, more):
    line = f"suggest salet:BYBBY {more}"
    advice = run(line).out
    out, imports = spawn(line, env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    assert out == advice
    assert not {"numba", "pydantic"} & set(imports.split())

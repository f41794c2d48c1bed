"""Check the signatures, docstrings and documentation of the public Python API."""

import inspect
import re

import pytest

import paragone
from paragone import public
from tests.doc_examples import read_page

METHODS = {
    name: method
    for name, method in inspect.getmembers(paragone.Collection, inspect.isfunction)
    if not name.startswith("_")
}


@pytest.mark.parametrize("function", [paragone.open, *METHODS.values()], ids=["open", *METHODS])
def test_docstring_describes_each_parameter_and_the_result(function):
    signature, docstring = inspect.signature(function), inspect.getdoc(function)
    parameters = [value for name, value in signature.parameters.items() if name != "self"]
    assert not {parameter.kind for parameter in parameters} & {
        inspect.Parameter.VAR_POSITIONAL,
        inspect.Parameter.VAR_KEYWORD,
    }
    documented_names = re.findall(r"^    ([a-z_]+): ", docstring, re.MULTILINE)
    assert documented_names == [parameter.name for parameter in parameters]
    assert ("Returns:" in docstring) == (signature.return_annotation not in (None, "None"))


def test_every_method_is_in_the_python_guide():
    page = read_page("python.md")
    assert [name for name in METHODS if not re.search(rf"collection\.{name}\(", page)] == []


def test_dir_lists_only_the_public_names():
    assert set(dir(paragone)) == {"open", *public.__all__}
    assert all(getattr(paragone, name) for name in dir(paragone))

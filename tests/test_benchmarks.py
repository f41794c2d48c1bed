from importlib import import_module

import pytest

from benchmarks.__main__ import PARTS


@pytest.mark.parametrize("part", PARTS)
def test_each_benchmark_module_is_importable(part):
    assert callable(import_module(f"benchmarks.{part}").run_benchmark)

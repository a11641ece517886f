from importlib import import_module
from pathlib import Path

import pytest

SCRIPTS = sorted(path.stem for path in (Path(__file__).parents[1] / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_benchmark_still_finds_what_it_imports(name):
    assert callable(import_module(f"benchmarks.{name}").main)

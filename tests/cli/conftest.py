"""Running the command in this process, with the shipped model already loaded."""

import io
from pathlib import Path

import pytest

from spacy_sadp.cli.main import main

TINY_MODEL = Path(__file__).parents[1] / "fixtures" / "format-1" / "weights"
DEFAULTS = {"lang": None, "beam": 1, "encoder": None, "int8": True}


@pytest.fixture
def cli(capsys, monkeypatch, bundled):
    """Returns the status, standard output and standard error."""
    from spacy_sadp.pipeline import loading

    load = loading.load

    def load_once(name, parser, **options):
        if name in (None, "en_small") and options == DEFAULTS:
            return bundled[parser]
        return load(name, parser, **options)

    monkeypatch.setattr(loading, "load", load_once)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run

"""Running the command in this process, with the shipped model already loaded."""

import io
from pathlib import Path

import pytest

from spacy_sadp.cli.main import main

TINY_MODEL = Path(__file__).parents[1] / "fixtures" / "format-1" / "weights"


@pytest.fixture
def cli(capsys, monkeypatch, bundled):
    """Returns the status, standard output and standard error."""
    from spacy_sadp.pipeline import loading

    load = loading.load

    def load_once(name, parser, **options):
        if name == "en_small" and not options:
            return bundled[parser]
        return load(name, parser, **options)

    monkeypatch.setattr(loading, "load", load_once)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run

"""Running the command in this process, with the shipped model already loaded."""

import io

import pytest

from spacy_sadp.cli.main import main


@pytest.fixture
def cli(capsys, monkeypatch, bundled):
    """Returns the status, standard output and standard error."""
    from spacy_sadp.pipeline import loading

    load = loading.load
    monkeypatch.setattr(
        loading, "load", lambda name, parser: bundled[parser] if name == "en_small" else load(name, parser)
    )

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run

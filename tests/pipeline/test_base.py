"""`en_base`, whose encoder comes from the Hugging Face hub."""

import os

import pytest

import spacy_sadp
from spacy_sadp.models.finding import find_model

from ..tiny import run_python
from .test_bundled import TEXT, named


def test_the_package_holds_only_the_adapter_and_the_heads():
    assert sum(path.stat().st_size for path in find_model("en_base").iterdir()) <= 12_000_000


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_it_parses(parser):
    try:
        nlp = spacy_sadp.load("en_base", parser)
    except ValueError as error:
        if "Cannot load the encoder" not in str(error):
            raise
        pytest.skip("roberta-base cannot be fetched")
    assert named(nlp(TEXT)) >= {("buy", "nsubj:xsubj", "mary"), ("wrote", "obj", "book")}


def test_offline_it_says_what_is_missing_and_the_way_out(tmp_path):
    program = """
import spacy_sadp
try:
    spacy_sadp.load("en_base")
except ValueError as error:
    print(error)
"""
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    output = run_python(program, cwd=tmp_path, env=environment)
    assert "FacebookAI/roberta-base" in output
    assert "give a folder" in output

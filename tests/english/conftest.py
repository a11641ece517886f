import lzma
from pathlib import Path
from typing import NamedTuple

import pytest
import spacy

import spacy_sadp.english.tokenizer  # noqa: F401

DEV = Path(__file__).parents[3] / "shared/data/ud/en_ewt/en_ewt-ud-dev.conllu.xz"


class Sentence(NamedTuple):
    words: list[str]
    spaces: list[bool]
    ranges: list[tuple[int, int]]
    starts_paragraph: bool


@pytest.fixture(scope="session")
def make_blank():
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy-sadp.EnglishTokenizer.v1"}}}
    return lambda: spacy.blank("en", config=config)


@pytest.fixture(scope="session")
def blank(make_blank):
    return make_blank()


@pytest.fixture(scope="session")
def ewt_dev():
    if not DEV.exists():
        pytest.skip("The EWT dev set is not in ../shared/data.")
    return [
        read_sentence(block) for block in lzma.decompress(DEV.read_bytes()).decode().strip().split("\n\n")
    ]


def read_sentence(block):
    rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
    words = [row[1] for row in rows if row[0].isdigit()]
    spaces = ["SpaceAfter=No" not in row[9] for row in rows if row[0].isdigit()]
    ranges = []
    for row in rows:
        if "-" in row[0]:
            first, end = map(int, row[0].split("-"))
            ranges.append((first - 1, end))
            spaces[first - 1 : end] = [False] * (end - first) + ["SpaceAfter=No" not in row[9]]
    spaces[-1] = True
    return Sentence(words, spaces, ranges, "# newpar" in block or "# newdoc" in block)

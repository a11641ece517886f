"""The UD treebanks in assets/ or ../shared/data. CONTRIBUTING.md says how to get them. Tests skip without."""

import lzma
from functools import lru_cache
from pathlib import Path

import pytest

from spacy_sadp.enhancer.recipes import find_split
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
FOLDERS = (DATA / "ud", Path(__file__).resolve().parents[1] / "assets")

WITH_TRAIN = ("en_ewt", "et_ewt", "cs_cltt", "ta_ttb", "fr_sequoia", "th_tud")
WITHOUT_TRAIN = ("lt_alksnis", "sk_snk", "sv_talbanken", "it_isdt", "nl_alpino", "fi_tdt")
SPLITS = [(name, "train") for name in WITH_TRAIN] + [
    (name, split) for name in WITH_TRAIN + WITHOUT_TRAIN for split in ("dev", "test")
]


def treebank_path(name: str, split: str) -> Path:
    """The CoNLL-U file of a split, such as ("en_ewt", "dev"). It may be compressed."""
    for folder in FOLDERS:
        if path := find_split(folder, name, split):
            return path
    pytest.skip(f"{name}-ud-{split}.conllu is not in assets/")


def treebank_bytes(name: str, split: str) -> bytes:
    content = (path := treebank_path(name, split)).read_bytes()
    return lzma.decompress(content) if path.suffix == ".xz" else content


@lru_cache(maxsize=2)
def treebank(name: str, split: str) -> tuple[Sentence, ...]:
    """The sentences of a split. Tests share them, so change only copies."""
    return tuple(read_conllu(treebank_path(name, split)))

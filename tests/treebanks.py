"""The UD treebanks in ../shared/data, which are not part of the repository. Tests skip without them."""

from functools import lru_cache
from pathlib import Path

import pytest

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

WITH_TRAIN = ("en_ewt", "et_ewt", "cs_cltt", "ta_ttb", "fr_sequoia", "th_tud")
WITHOUT_TRAIN = ("lt_alksnis", "sk_snk", "sv_talbanken", "it_isdt", "nl_alpino", "fi_tdt")
SPLITS = [(name, "train") for name in WITH_TRAIN] + [
    (name, split) for name in WITH_TRAIN + WITHOUT_TRAIN for split in ("dev", "test")
]


def treebank_path(name: str, split: str) -> Path:
    """The xz-compressed CoNLL-U file of a split, such as ("en_ewt", "dev")."""
    path = DATA / "ud" / name / f"{name}-ud-{split}.conllu.xz"
    if not path.is_file():
        pytest.skip(f"{path} is not here")
    return path


@lru_cache(maxsize=2)
def treebank(name: str, split: str) -> tuple[Sentence, ...]:
    """The sentences of a split. Tests share them, so change only copies."""
    return tuple(read_conllu(treebank_path(name, split)))

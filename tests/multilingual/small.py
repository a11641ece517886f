"""A model of English and German that is small enough to train in seconds."""

import re
from functools import partial
from unittest.mock import patch

from spacy_sadp.multilingual import __main__ as steps
from spacy_sadp.multilingual import learning

from ..tiny import TREEBANK, make_encoder

GERMAN = TREEBANK.with_name("tiny-de.conllu")


def make_small_encoder(folder):
    words = sorted(set(re.findall(r"\t(\w+)\t", GERMAN.read_text(encoding="utf-8").lower())))
    return make_encoder(folder, positions=136, more_words=words)


def write_data(folder):
    """Returns the table of languages."""
    for name, path, times in [
        ("de-ud-dev", GERMAN, 8),
        ("de-ud-test", GERMAN, 1),
        ("en-ud-dev", TREEBANK, 8),
    ]:
        (folder / f"{name}.conllu").write_bytes(path.read_bytes() * times)
    (table := folder / "table.tsv").write_text("language test training\nde de-test de-dev\nen - en-dev\n")
    return table


def narrow():
    """A context in which the heads and the batches are small."""
    heads = {name: partial(getattr(learning, name), width=32) for name in ("SADPSettings", "DynGLSettings")}
    return patch.multiple(learning, **heads, _PIECES={"cpu": 150, "cuda": 150}, _DROPOUT=0.0)


def make_model(folder, encoder, weights):
    rows = {"table": write_data(folder), "languages": "", "prepared": folder / "prepared"}
    steps.prepare(**rows, data=folder, encoder=encoder)
    recipe = {"encoder": encoder, "layers": 2, "frozen": 1, "adapter": 16, "start": ""}
    with narrow():
        steps.learn(**rows, **recipe, weights=weights, minutes=0, steps=150, passes=1)
    steps.calibrate(str(weights), **rows)

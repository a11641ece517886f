"""Floors for each shipped model, on every tenth sentence of EWT dev."""

import pytest

import spacy_sadp
from spacy_sadp.extensions.conversion import doc_to_sentences
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.models.finding import shipped_models
from spacy_sadp.training.inputs import gold_word_docs

from ..formats.official import invalid_sentences, verb_lemmas
from ..treebanks import treebank

ELAS = {"en_fast": 87.0, "en_small": 90.0, "en_base": 91.0}


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
@pytest.mark.parametrize("model", shipped_models())
def test_floors(model, parser):
    gold = treebank("en_ewt", "dev")[::10]
    try:
        nlp = spacy_sadp.load(model, parser)
    except ValueError as error:
        if "Cannot load the encoder" not in str(error):
            raise
        pytest.skip("its encoder cannot be fetched")
    parsed = [sentence for doc in nlp.pipe(gold_word_docs(nlp, gold)) for sentence in doc_to_sentences(doc)]
    assert evaluate(gold, parsed)["elas"] >= ELAS[model]
    assert verb_lemmas(gold, parsed) >= 96


def test_nearly_all_output_is_valid_english(nlp, tmp_path):
    texts = [sentence.text() for sentence in treebank("en_ewt", "dev")[::10]]
    (tmp_path / "out.conllu").write_text(spacy_sadp.to_conllu(nlp.pipe(texts)), encoding="utf-8")
    assert len(invalid_sentences(tmp_path / "out.conllu")) <= 0.02 * len(texts)

import random

import pytest
import spacy

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.training.batching import create_batcher
from spacy_sadp.training.corpus import create_run_reader
from spacy_sadp.training.treebank import read_treebank
from spacy_sadp.training.variation import vary

from ..tiny import TREEBANK


def test_runs_hold_every_sentence_once_with_its_graph():
    nlp, reader = spacy.blank("en"), create_run_reader(TREEBANK, max_words=30)
    expected = sorted([arc.label for arc in sentence.graph()] for sentence in read_conllu(TREEBANK))
    random.seed(0)
    sizes = set()
    for _ in range(20):
        batches = create_batcher(size=40)(reader(nlp))
        graphs = [example.reference._.enhanced_deps for batch in batches for example in batch]
        assert (
            sorted([e.label for e in span._.enhanced_deps] for graph in graphs for span in graph.sentences)
            == expected
        )
        sizes |= {len(graph.sentences) for graph in graphs}
    assert sizes >= {1, 2}


def test_variation_covers_case_quotes_dashes_and_line_breaks():
    words = [
        Word(form)
        for form in ["Ann", "said", "--", '"', "go", '"', "to", "a", "very", "remarkable", "neighbourhood"]
    ]
    words[3].misc = words[4].misc = "SpaceAfter=No"
    sentence, chance = Sentence(words), random.Random(0)
    texts = set()
    for _ in range(500):
        (varied,), gaps = vary([sentence], chance)
        texts.add("".join(word.form + gap for word, gap in zip(varied.words, gaps, strict=True)))
    for wanted in ("ANN SAID", "ann said", "“go”", "'go'", "said—", "said – ", "remarkable\n"):
        assert any(wanted in text for text in texts), wanted
    assert sentence.text().startswith('Ann said -- "go"')


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("PROPN", "NAME", r':1: word 1 has the UPOS "NAME"'),
        ("\t4:punct\t", "\t_\t", ":1: DEPS does not join every word to the root"),
        ("\t2:ref\t", "\t0:ref\t", ':12: word 3 has "ref" with head 0'),
        ("Polarity=Neg", "Neg", "not Name=Value pairs"),
    ],
)
def test_a_sentence_that_cannot_be_learned_from_is_named(tmp_path, old, new, message):
    (tmp_path / "train.conllu").write_text(TREEBANK.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message):
        read_treebank(tmp_path / "train.conllu")


def test_a_treebank_without_deps_is_refused(tmp_path):
    (tmp_path / "trees.conllu").write_text("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n")
    with pytest.raises(
        InputError, match=r"trees.conllu:1: .* DEPS column is blank. Give a treebank that has DEPS"
    ):
        read_treebank(tmp_path / "trees.conllu")

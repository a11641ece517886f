import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc

from .samples import CONTROL, ENGLISH, GAPPED, GERMAN, RELATIVE
from .test_storage import STORED


def pipeline(language="en", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("graph_enhancer", config=config)
    return nlp


def parsed(nlp, *sentences):
    """A Doc as a spaCy parser would leave it."""
    docs = [
        Doc(
            nlp.vocab,
            words=[word.form for word in words],
            lemmas=[word.lemma for word in words],
            pos=[word.upos for word in words],
            tags=[word.xpos for word in words],
            morphs=[word.feats for word in words],
            heads=[word.head - 1 if word.head else i for i, word in enumerate(words)],
            deps=[word.deprel if word.head else "ROOT" for word in words],
        )
        for words in (sentence.words for sentence in sentences)
    ]
    return Doc.from_docs(docs)


def named(edges):
    return {(edge.head.text if edge.head else None, edge.label, edge.dependent.text) for edge in edges}


def named_gold(*sentences):
    return {
        (s.words[arc.head - 1].form if arc.head else None, arc.label, s.words[arc.dependent - 1].form)
        for s in sentences
        for arc in s.graph()
    }


def test_it_adds_a_scored_graph_and_changes_nothing_else():
    nlp = pipeline()
    doc = parsed(nlp, CONTROL, RELATIVE)
    before = doc.to_json()
    graph = nlp(doc)._.enhanced_deps
    assert named(graph) == named_gold(CONTROL, RELATIVE)
    assert all(0.5 < edge.score <= 1 for edge in graph)
    assert [len(sentence) for sentence in graph.sentences] == [8, 6]
    assert [edge.label for edge in graph.tree] == [word.deprel for word in CONTROL.words + RELATIVE.words]
    assert doc.to_json() == before


def test_an_elided_word_is_a_path_label():
    nlp = pipeline()
    assert ("likes", "conj:and>nsubj", "Bob") in named(nlp(parsed(nlp, GAPPED))._.enhanced_deps)


def test_the_language_picks_the_model_and_the_key_the_place():
    nlp = pipeline("de", graph_key="mine")
    doc = nlp(parsed(nlp, GERMAN))
    assert named(doc._.graphs["mine"]) == named_gold(GERMAN)
    assert doc._.enhanced_deps is None


def test_whitespace_is_no_node():
    nlp = pipeline()
    doc = Doc(
        nlp.vocab,
        words=["\n", "Birds", " ", "sing"],
        heads=[0, 2, 3, 3],
        deps=["ROOT", "nsubj", "dep", "ROOT"],
    )
    assert named(nlp(doc)._.enhanced_deps) == {("sing", "nsubj", "Birds"), (None, "root", "sing")}
    assert len(nlp("")._.enhanced_deps) == len(nlp(" \n")._.enhanced_deps) == 0


def test_a_doc_without_a_ud_tree_is_refused():
    nlp = pipeline()
    with pytest.raises(ValueError, match="graph_enhancer needs a dependency tree"):
        nlp("Birds sing")
    with pytest.raises(ValueError, match=r"'dobj', which UD lacks.*sadp_parser"):
        nlp(Doc(nlp.vocab, words=["Eat", "it"], heads=[0, 0], deps=["ROOT", "dobj"]))


def test_a_saved_pipeline_holds_its_weights(tmp_path):
    nlp = pipeline(pretrained=str(shutil.copytree(STORED[0], tmp_path / "model")))
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    expected = nlp(parsed(nlp, *ENGLISH))._.enhanced_deps.to_json()
    copies = (
        spacy.load(tmp_path / "pipeline"),
        pipeline().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    )
    for copy in copies:
        assert copy(parsed(copy, *ENGLISH))._.enhanced_deps.to_json() == expected


def test_other_pipelines_do_not_pay_for_it():
    program = (
        "import spacy, sys; spacy.blank('en'); print(*(m for m in sys.modules if 'sadp.enhancer.' in m))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["spacy_sadp.enhancer.factory"]


def test_a_saved_pipeline_still_omits_what_its_language_omits(tmp_path):
    (nlp := pipeline("fi")).to_disk(tmp_path)
    for one in (nlp, spacy.load(tmp_path), pipeline("fi").from_bytes(nlp.to_bytes())):
        edges = named(one(parsed(one, CONTROL))._.enhanced_deps)
        assert edges >= {("live", "nsubj", "Mary"), ("live", "obl", "Rome")}

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc

from ...treebanks import treebank
from ..notation import doc_of, graph_of

DEAL = (
    "Ann/NNP<sign:nsubj Lee/NNP<Ann:flat did/VBD<sign:aux not/RB<sign:advmod sign/VB the/DT<deal:det "
    "deal/NN<sign:obj in/IN<Rome:case Rome/NNP<sign:obl:in"
)


def test_no_graph_is_not_no_triples():
    doc = Doc(Vocab(), words=["Hello"])
    assert doc._.triples is None and doc[:]._.triples is None
    doc._.enhanced_deps = [(None, 0, "root")]
    assert doc._.triples == []


def test_a_span_has_the_triples_of_its_verbs():
    doc = Doc.from_docs([doc_of(DEAL), doc_of("Tom/NNP<left:nsubj left/VBD")])
    assert [[t.subject.text for t in span._.triples] for span in (doc[:9], doc[9:], doc[:2], doc[4:])] == [
        ["Ann Lee"],
        ["Tom"],
        [],
        ["Ann Lee", "Tom"],
    ]
    assert doc._.triples[1].sentence == doc[9:]


def test_json_offsets_point_into_the_text():
    doc = Doc.from_docs([doc_of("Hello/NN"), doc_of(DEAL)])
    doc.set_ents([Span(doc, 1, 3, "PERSON")])
    (data,) = json.loads(json.dumps(doc._.triples.to_json()))
    parts = [data["subject"], data["predicate"], data["object"], *data["obliques"]]
    assert [doc.text[part["start"] : part["end"]] for part in parts] == [
        "Ann Lee",
        "did not sign",
        "the deal",
        "Rome",
    ]
    assert [doc.text[part["root"]["start"] : part["root"]["end"]] for part in parts] == [
        "Ann",
        "sign",
        "deal",
        "Rome",
    ]
    assert (data["relation"], data["negated"], data["is_fact"]) == ("not sign", True, False)
    assert (data["subject"]["entity"], data["obliques"][0]["marker"]) == ("PERSON", "in")


def test_records_are_flat_and_alike():
    doc = Doc.from_docs([doc_of(DEAL), doc_of("Tom/NNP<left:nsubj left/VBD")])
    first, second = doc._.triples.to_records()
    assert list(first) == list(second)
    assert list(first.values())[:5] == ["Ann Lee", "not sign", "the deal", "in Rome", True]
    assert doc.text[first["object_start"] : first["object_end"]] == "the deal"
    assert second["object"] is None and second["object_start"] is None


def test_the_score_multiplies_the_edges_to_subject_and_object():
    doc = doc_of(DEAL)
    assert doc._.triples[0].score is None
    data = doc._.enhanced_deps.to_json()
    for edge in data["edges"]:
        edge["score"] = {"nsubj": 0.9, "obj": 0.5}.get(edge["label"], 0.1)
    doc._.enhanced_deps = data
    assert doc._.triples[0].score == pytest.approx(0.45)


def test_roots_follow_the_graph_where_the_doc_has_another_tree():
    forms, _, edges = graph_of("Ann/NNP<fired:nsubj Lee/NNP<Ann:flat was/VBD<fired:aux:pass fired/VBN")
    doc = Doc(Vocab(), words=forms, heads=[1, 2, 2, 2], deps=["compound", "nsubj", "ROOT", "acomp"])
    doc._.enhanced_deps = edges
    (triple,) = doc._.triples
    assert (doc[:2].root.text, doc[2:].root.text) == ("Lee", "was")
    assert (triple.subject, triple.predicate) == (doc[:2], doc[2:])
    assert (triple.subject.root.text, triple.predicate.root.text) == ("Ann", "fired")


LABELS = (
    "nsubj nsubj:pass nsubj:outer csubj obj iobj obl:in obl:agent cop aux advmod conj:or conj:and>nsubj "
    "cc xcomp "
    "ccomp acl acl:relcl advcl:if mark case punct ref appos parataxis"
)
FORMS = ["Ann", "not", "or", "if", "is", "?", "nobody", '"', "("]


@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(FORMS), min_size=5, max_size=5),
    st.lists(
        st.tuples(st.none() | st.integers(0, 4), st.integers(0, 4), st.sampled_from(LABELS.split())),
        min_size=5,
    ),
)
def test_any_graph_gives_spans_that_hold_their_roots(forms, edges):
    doc = Doc(Vocab(), words=forms)
    doc._.enhanced_deps = edges
    for triple in doc._.triples:
        for span in filter(None, (triple.subject, triple.predicate, triple.object)):
            assert span.start <= span.root.i < span.end


def test_on_a_treebank_no_span_swallows_a_conjunct_and_no_negated_verb_is_a_fact():
    vocab, count = Vocab(), 0
    for sentence in treebank("en_ewt", "dev")[:600]:
        doc = words_to_doc(vocab, [word.form for word in sentence.words], gaps_of(sentence))
        annotate_as_gold(doc, [sentence])
        for triple in doc._.triples:
            count += 1
            for span in filter(None, (triple.subject, triple.object) if triple.kind == "clause" else ()):
                assert not any(child.dep_ == "conj" and child in span for child in span.root.children)
            for child in triple.predicate.root.children:
                if child.dep_ == "advmod" and child.lemma_ in ("not", "never"):
                    assert triple.negated or child.nbor().text in ("only", "just"), sentence.text()
    assert count > 600

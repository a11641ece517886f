import json
from dataclasses import FrozenInstanceError

import pytest
from spacy.tokens import Doc

from spacy_sadp import Edge

from ..tiny import triples

CONTROL, RELATIVE, ELLIPSIS, SYMBOLS, CONJUNCTS = range(5)


def named(edges):
    return [(edge.head and edge.head.text, edge.label, edge.dependent.text) for edge in edges]


def test_a_doc_without_a_graph_has_none(blank):
    doc = blank("No graph")
    assert (
        doc._.enhanced_deps
        is doc[0]._.enhanced_heads
        is doc[:]._.enhanced_deps
        is doc[:]._.enhanced_root
        is None
    )
    assert dict(doc._.graphs) == {}


def test_assigned_edges_are_sorted_unique_and_without_score(blank):
    doc = blank("Ann wants to go")
    doc._.enhanced_deps = [(3, 0, "nsubj:xsubj"), (doc[1], doc[0], "nsubj"), Edge(None, doc[1], "root", 0.5)]
    assert triples(doc._.enhanced_deps) == [(1, 0, "nsubj"), (3, 0, "nsubj:xsubj"), (None, 1, "root")]
    assert {edge.score for edge in doc._.enhanced_deps} == {None}
    doc._.enhanced_deps = [(0, 1, "b"), (0, 1, "a"), (None, 1, "root"), (0, 1, "a")]
    assert triples(doc._.enhanced_deps) == [(None, 1, "root"), (0, 1, "a"), (0, 1, "b")]
    doc._.enhanced_deps = []
    assert doc._.enhanced_deps == []
    doc._.enhanced_deps = None
    assert doc._.enhanced_deps is None


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([(0, 9, "dep")], "names token 9, but the Doc has 3"),
        ([(-1, 0, "dep")], "names token -1"),
        ([(0, 1, "dep")], "is whitespace"),
        ([(0, None, "dep")], "Give a token or its index"),
        ([(0, 2, "")], "needs a label"),
        ([(0, 2)], "is not an Edge"),
        ("nsubj", "not str"),
        ({"format": 1}, "lacks the field"),
        ({"format": 99}, "Upgrade spacy-sadp"),
    ],
)
def test_a_bad_assignment_is_refused_and_keeps_the_old_graph(blank, value, message):
    doc = blank("Go\nnow")
    doc._.enhanced_deps = [(None, 0, "root")]
    with pytest.raises((TypeError, ValueError), match=message):
        doc._.enhanced_deps = value
    assert triples(doc._.enhanced_deps) == [(None, 0, "root")]


def test_an_edge_knows_its_relation_marker_and_whether_it_is_basic(make_doc):
    edges = {edge.label: edge for edge in make_doc(CONTROL, ELLIPSIS, CONJUNCTS)._.enhanced_deps}
    facts = {label: (edge.relation, edge.marker, edge.is_basic) for label, edge in edges.items()}
    assert facts["obl:in"] == ("obl", "in", True)
    assert facts["nsubj:xsubj"] == ("nsubj", None, False)
    assert facts["conj:and>obj"] == ("obj", None, False)
    with pytest.raises(FrozenInstanceError):
        edges["root"].label = "dep"


def test_token_and_span_views(make_doc):
    doc = make_doc(RELATIVE, CONJUNCTS)
    assert named(doc[1]._.enhanced_heads) == [("liked", "obj", "café"), ("closed", "nsubj", "café")]
    assert named(doc[4]._.enhanced_children) == [("liked", "obj", "café"), ("liked", "nsubj", "we")]
    assert named(doc[:2]._.enhanced_deps) == [("café", "det", "The")]
    graph = doc._.enhanced_deps
    assert [edge for sentence in graph.sentences for edge in sentence._.enhanced_deps] == list(graph)
    assert [span._.enhanced_root.text for span in (doc[:5], doc[2:5], doc[:7], doc[9:11])] == [
        "café",
        "liked",
        "closed",
        "spring",
    ]


def test_json_can_be_assigned_back(make_doc):
    doc = make_doc(RELATIVE, ELLIPSIS)
    data = json.loads(json.dumps(doc._.enhanced_deps.to_json()))
    data["edges"][0]["score"] = 0.25
    assert data["edges"][0]["head"] == {"i": 1, "start": 4, "end": 8, "text": "café"}
    other = Doc(
        doc.vocab, words=[token.text for token in doc], spaces=[bool(token.whitespace_) for token in doc]
    )
    other._.enhanced_deps = data
    assert other._.enhanced_deps.to_json() == data
    with pytest.raises(ValueError, match="no such token"):
        make_doc(CONTROL)._.enhanced_deps = data


def test_filtering_edges_keeps_the_tree_and_sentences(make_doc):
    doc = make_doc(CONTROL, CONJUNCTS)
    before = doc._.enhanced_deps.to_json()
    doc._.enhanced_deps = [edge for edge in doc._.enhanced_deps if edge.relation == "nsubj"]
    after = doc._.enhanced_deps.to_json()
    assert (len(after["edges"]), after["tree"], after["sentences"]) == (
        4,
        before["tree"],
        before["sentences"],
    )


def test_an_edge_between_sentences_joins_them(make_doc):
    doc = make_doc(CONTROL, SYMBOLS, CONJUNCTS)
    doc._.enhanced_deps = [(3, 7, "parataxis")]
    assert [len(sentence) for sentence in doc._.enhanced_deps.sentences] == [13, 9]


def test_graphs_under_several_keys(make_doc):
    doc = make_doc(CONTROL)
    doc._.graphs["a:b"] = [(None, 0, "root")]
    assert list(doc._.graphs) == ["enhanced", "a:b"]
    assert doc._.graphs["enhanced"] == doc._.enhanced_deps != doc._.graphs["a:b"]
    del doc._.graphs["enhanced"]
    assert (doc._.enhanced_deps, len(doc._.graphs["a:b"])) == (None, 1)

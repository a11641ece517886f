import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_sadp.search.paths import shortest_path

from .notation import doc_of

BOUGHT = (
    "Ann/NNP<wants:nsubj<buy:nsubj:xsubj Lee/NNP<Ann:flat wants/VBZ to/TO<buy:mark buy/VB<wants:xcomp "
    "Acme/NNP<Corp:compound Corp/NNP<buy:obj"
)
SIZE = 6


def test_entities_are_joined_at_their_head_words_by_an_added_edge():
    doc = doc_of(BOUGHT)
    path = shortest_path(Span(doc, 0, 2, "PERSON"), Span(doc, 5, 7, "ORG"))
    assert [(edge.head.text, edge.label, edge.dependent.text) for edge in path] == [
        ("buy", "nsubj:xsubj", "Ann"),
        ("buy", "obj", "Corp"),
    ]


def test_no_path_leaves_its_sentence():
    doc = Doc.from_docs([doc_of(BOUGHT), doc_of(BOUGHT)])
    assert shortest_path(doc[0], doc[7]) is None
    assert shortest_path(doc[7], doc[7:9]) == ()
    assert [edge.dependent.i for edge in shortest_path(doc[8], doc[9])] == [8, 7]


@pytest.mark.parametrize("surer", ["left", "right"])
def test_scores_break_ties(surer):
    doc = doc_of("top/NN left/NN<top:left right/NN<top:right end/NN<left:left<right:right")
    data = doc._.enhanced_deps.to_json()
    for edge in data["edges"]:
        edge["score"] = 0.9 if edge["label"] == surer else 0.6
    doc._.enhanced_deps = data
    assert [edge.label for edge in shortest_path(doc[0], doc[3])] == [surer, surer]


@settings(max_examples=60, deadline=None)
@given(st.sets(st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1)), max_size=9), st.booleans())
def test_paths_are_connected_and_as_short_as_any(pairs, directed):
    doc = Doc(Vocab(), words=list("abcdef"))
    doc._.enhanced_deps = [(head, dependent, "dep") for head, dependent in pairs]
    steps = pairs if directed else pairs | {(b, a) for a, b in pairs}
    distances = {0: 0}
    for distance in range(1, SIZE):
        distances = {b: distance for a, b in steps if a in distances} | distances
    for target in doc:
        path = shortest_path(doc[0], target, directed=directed)
        assert (None if path is None else len(path)) == distances.get(target.i)
        at = 0
        for edge in path or ():
            assert at == edge.head.i or (at == edge.dependent.i and not directed)
            at = edge.head.i + edge.dependent.i - at
        assert path is None or at == target.i


def test_bad_ends_are_explained():
    doc, bare = doc_of(BOUGHT), Doc(Vocab(), words=["a", "\n"])
    with pytest.raises(TypeError, match="tokens or spans, not int"):
        shortest_path(0, doc[1])
    with pytest.raises(ValueError, match="different Docs"):
        shortest_path(doc[0], bare[0])
    with pytest.raises(ValueError, match="has no graph"):
        shortest_path(bare[0], bare[0])
    bare._.enhanced_deps = [(None, 0, "root")]
    with pytest.raises(ValueError, match="holds no word"):
        shortest_path(bare[0], bare[1])

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from ..tiny import triples

COPIES = {
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "docbin": lambda doc: next(
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(doc.vocab)
    ),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
    "from_docs": lambda doc: Doc.from_docs([doc]),
    "as_doc": lambda doc: doc[:].as_doc(copy_user_data=True),
    "sentences rejoined": lambda doc: Doc.from_docs([span.as_doc(copy_user_data=True) for span in doc.sents]),
}


@pytest.mark.parametrize("way", COPIES)
def test_a_graph_survives(make_doc, way):
    doc = make_doc(0, 1, 2, 1)
    assert COPIES[way](doc)._.enhanced_deps.to_json() == doc._.enhanced_deps.to_json()


def test_sentences_joined_in_another_order_keep_their_own_edges(make_doc):
    sentences = [span.as_doc(copy_user_data=True) for span in make_doc(0, 1, 2).sents]
    assert (
        Doc.from_docs(sentences[::-1])._.enhanced_deps.to_json()
        == make_doc(2, 1, 0)._.enhanced_deps.to_json()
    )


def test_a_merged_token_takes_over_its_words_edges(make_doc):
    doc = make_doc(1)
    held = doc._.enhanced_deps
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert triples(doc[0]._.enhanced_heads) == [(3, 0, "obj"), (4, 0, "nsubj")]
    assert triples(doc._.enhanced_deps.tree) == [
        (None if token.head == token else token.head.i, token.i, token.dep_.lower()) for token in doc
    ]
    with pytest.raises(ValueError, match="retokenized"):
        list(held)


def test_a_graph_that_no_longer_fits_says_why(make_doc, blank):
    doc = make_doc(1)
    with pytest.raises(ValueError, match="only part of a parsed sentence"):
        _ = doc[2:5].as_doc(copy_user_data=True)._.enhanced_deps
    with pytest.raises(ValueError, match=r"character 31 \('More'\) has no graph"):
        _ = Doc.from_docs([doc, blank("More")])._.enhanced_deps
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["ca", "fé"], heads=[(doc[1], 1), doc[5]])
    with pytest.raises(ValueError, match="split after parsing"):
        _ = doc._.enhanced_deps
    doc._.enhanced_deps = [(None, 6, "root")]
    assert triples(doc._.enhanced_deps) == [(None, 6, "root")]


def test_a_graph_from_a_newer_version_is_refused(make_doc):
    doc = make_doc(0)
    doc.user_data = {key: (99, *value[1:]) for key, value in doc.user_data.items()}
    with pytest.raises(ValueError, match=r"format 99.*Upgrade spacy-sadp"):
        _ = doc._.enhanced_deps


def marked(doc, serial):
    """Give every word a name of its own in its lemma, which spaCy carries through slices and joins."""
    for token in doc:
        token.lemma_ = f"{serial}.{token.i}"
    return {
        (edge.head and edge.head.lemma_, edge.dependent.lemma_, edge.label) for edge in doc._.enhanced_deps
    }


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_slices_joins_and_merges_never_give_a_wrong_edge(make_doc, data):
    docs = [make_doc(*data.draw(st.permutations(range(5)))[:size]) for size in (2, 3)]
    true_edges = set().union(*(marked(doc, serial) for serial, doc in enumerate(docs)))
    whole = data.draw(st.booleans())
    slices = []
    for doc in data.draw(st.lists(st.sampled_from(docs), min_size=1, max_size=3)):
        cuts = [span.start for span in doc.sents] if whole else list(range(len(doc)))
        start, end = sorted(data.draw(st.sets(st.sampled_from([*cuts, len(doc)]), min_size=2, max_size=2)))
        slices.append(doc[start:end].as_doc(copy_user_data=True))
    doc = Doc.from_docs(slices)
    start = data.draw(st.integers(0, len(doc) - 1))
    span = doc[start : start + data.draw(st.integers(1, 3))]
    one_sentence = len(list(span.sents)) == 1
    with doc.retokenize() as retokenizer:
        retokenizer.merge(span, attrs={"LEMMA": " ".join(token.lemma_ for token in span)})
    try:
        graph = doc._.enhanced_deps
    except ValueError:
        assert not (whole and one_sentence)
        return
    for edge in graph:
        heads = [None] if edge.head is None else edge.head.lemma_.split()
        assert any(
            (head, word, edge.label) in true_edges for head in heads for word in edge.dependent.lemma_.split()
        )

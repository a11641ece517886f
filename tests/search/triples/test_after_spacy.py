import pytest

from ..notation import graph_of


def test_roots_are_those_of_ud_though_the_doc_has_spacys_tree():
    nlp = pytest.importorskip("en_core_web_sm").load()
    forms, _, edges = graph_of(
        "Ann/NNP<sign:nsubj Lee/NNP<Ann:flat wo/MD<sign:aux n't/RB<sign:advmod sign/VB the/DT<deal:det "
        "deal/NN<sign:obj with/IN<Tom:case Tom/NNP<sign:obl:with Smith/NNP<Tom:flat"
    )
    doc = nlp("Ann Lee won't sign the deal with Tom Smith")
    assert [token.text for token in doc] == forms
    doc._.enhanced_deps = edges
    (triple,) = doc._.triples
    assert repr(triple) == "(Ann Lee; [will] not sign; the deal; with Tom Smith)"
    assert (doc[:2].root.text, triple.subject.root.text) == ("Lee", "Ann")
    assert triple.obliques[0].span.root.text == "Tom"
    assert doc._.triples.to_records()[0]["subject_entity"] == "PERSON"

import json
import pickle

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_sadp.search.triples.pairing import MOST_TRIPLES

from ..notation import doc_of

SAID = (
    "Tom/NNP<said:nsubj said/VBD Ann/NNP<signed:nsubj signed/VBD<said:ccomp deals/NNS<signed:obj "
    "in/IN<Rome:case Rome/NNP<signed:obl:in"
)
SOLD = (
    "Ann/NNP<sell:nsubj may/MD<sell:aux not/RB<sell:advmod sell/VB it/PRP<sell:obj to/IN<Tom:case "
    "Tom/NNP<sell:obl:to in/IN<Rome:case Rome/NNP<sell:obl:in"
)


def test_triples_are_pickled_with_their_spans():
    triples = doc_of(SAID)._.triples
    copy = pickle.loads(pickle.dumps(triples))
    assert copy.to_json() == triples.to_json()
    assert copy.to_tuples() == triples.to_tuples()
    assert (copy[1].speaker.text, copy[1].speaker.doc) == ("Tom", copy[0].subject.doc)


def test_triples_go_through_the_json_of_a_doc():
    doc = doc_of(SAID)
    data = json.loads(json.dumps(doc.to_json(underscore=["triples"])))
    assert data["_"]["triples"] == doc._.triples.to_json()
    assert data["_"]["triples"][1]["speaker"]["text"] == "Tom"


def test_a_notebook_shows_a_table_in_which_text_stays_text():
    doc = Doc(Vocab(), words=["<script>", "costs", "$5"])
    doc._.enhanced_deps = [(1, 0, "nsubj"), (None, 1, "root"), (1, 2, "obj")]
    page = doc._.triples._repr_html_()
    assert page.count("<tr>") == 2
    assert "&lt;script&gt;" in page and "<script>" not in page


def test_tuples_keep_the_words_of_the_text():
    triples = doc_of(SOLD)._.triples
    assert [one[:3] for one in triples.to_tuples()] == [
        ("Ann", "may not sell", "it"),
        ("Ann", "may not sell it to", "Tom"),
        ("Ann", "may not sell it in", "Rome"),
    ]
    assert triples.to_tuples(compact=False) == [("Ann", "may not sell", "it to Tom in Rome", None)]


@pytest.mark.parametrize(("size", "count"), [(30, 900), (400, 1)])
def test_lists_multiply_only_up_to_a_limit(size, count):
    doc = Doc(Vocab(), words=[*(f"S{n}" for n in range(size)), "met", *(f"O{n}" for n in range(size))])
    edges = [(None, size, "root")]
    for first, role in ((0, "nsubj"), (size + 1, "obj")):
        edges += [(size, first + n, role) for n in range(size)]
        edges += [(first, first + n, "conj:and") for n in range(1, size)]
    doc._.enhanced_deps = edges
    triples = doc._.triples
    assert len(triples) == len(triples.to_tuples()) == count <= MOST_TRIPLES
    assert triples[-1].object.text.endswith(f"O{size - 1}")

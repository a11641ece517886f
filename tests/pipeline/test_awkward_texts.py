import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.hierarchy import hierarchies

from ..tiny import triples

LINES = (Path(__file__).parents[1] / "fixtures" / "texts.jsonl").read_text(encoding="utf-8").splitlines()
# The million-character text is left to benchmarks/memory.py.
TEXTS = {
    item["id"]: item["text"] * min(item.get("repeat", 1), 250 if " " in item["text"] else 5000)
    for item in map(json.loads, LINES)
}


def assert_whole_graph(doc, text):
    assert doc.text == text
    assert all(chunk.text.strip() for chunk in doc.noun_chunks)
    graph = doc._.enhanced_deps
    words = [token.i for token in doc if not token.text.isspace()]
    assert [edge.dependent.i for edge in graph.tree] == words
    assert (
        sum(edge.head is None for edge in graph.tree)
        == len(graph.sentences)
        == len(list(doc.sents)) * bool(words)
    )
    number = {None: 0, **{token: i for i, token in enumerate(words, 1)}}
    hierarchies(
        len(words), [Arc(number[head], number[dependent], label) for head, dependent, label in triples(graph)]
    )
    assert sum(len(span._.enhanced_deps) for span in graph.sentences) == len(graph)
    assert all(0 <= edge.score <= 1 for edge in graph)


@pytest.mark.parametrize("name", TEXTS)
def test_every_word_is_attached_within_its_sentence(nlp, name):
    assert_whole_graph(nlp(TEXTS[name]), TEXTS[name])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=30), st.sampled_from(["sadp", "dyngl"]))
def test_any_text_gives_a_whole_graph(bundled, text, parser):
    assert_whole_graph(bundled[parser](text), text)


def test_a_doc_gets_the_same_edges_in_any_batch(nlp):
    texts = [text for text in TEXTS.values() if len(text) < 200]
    alone = [triples(nlp(text)._.enhanced_deps) for text in texts]
    beside_long = list(nlp.pipe([TEXTS["long-sentence"][:1500], *reversed(texts)]))[:0:-1]
    for docs in (nlp.pipe(texts, batch_size=3), beside_long):
        assert [triples(doc._.enhanced_deps) for doc in docs] == alone


@pytest.mark.parametrize("space", ["\n", "\r\n", "\t", "  ", "\u00a0", "\u2009", "\u2028", "\x85", "\x0c"])
def test_the_kind_of_space_inside_a_sentence_changes_no_edge(nlp, space):
    def edges(text):
        return [(str(edge.head), edge.label, edge.dependent.text) for edge in nlp(text)._.enhanced_deps]

    text = "The baker opened the_shop and sold all_the bread."
    assert edges(text.replace("_", space)) == edges(text.replace("_", " "))


def test_an_overlong_sentence_is_parsed_in_parts_under_one_root(nlp):
    doc = nlp.make_doc("the dog barked and the cat ran and " * 70)
    for token in doc[1:]:
        token.is_sent_start = False
    graph = nlp(doc)._.enhanced_deps
    assert_whole_graph(doc, doc.text)
    joins = [edge for edge in graph.tree if edge.score == 0]
    assert [(edge.head.dep_, edge.label) for edge in joins] == [("ROOT", "dep")] * 2

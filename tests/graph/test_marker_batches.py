import numpy as np
import pytest

from spacy_sadp.english.markers import MARKERS
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.marker_batches import BatchMarkers
from spacy_sadp.graph.markers import MarkerTable
from spacy_sadp.graph.packed import PackedArcs, WordArcs

from ..treebanks import treebank


def arrays(arcs, names):
    table = np.array([(arc.dependent - 1, arc.head - 1, names.index(arc.label)) for arc in arcs])
    return WordArcs(*table.T, np.ones(len(arcs)))


@pytest.mark.parametrize("name", ["en_ewt", "cs_cltt"])
def test_the_arrays_give_the_markers_that_a_search_of_the_sentence_does(name):
    parses = [([word.form for word in s.words], s.tree(), s.graph()) for s in treebank(name, "dev")[:600]]
    table = MarkerTable.learn(parses)
    parses = [(forms, tree, table.remove(forms, tree, graph)) for forms, tree, graph in parses]
    names = sorted({arc.label for _, tree, graph in parses for arc in (*tree, *graph)})
    batch, same, marked = BatchMarkers(table, names, names), [], 0
    for forms, tree, graph in parses:
        labels, left = batch.labels(forms, arrays(tree, names), arrays(graph, names))
        expected = {arc[:3] for arc in table.restore(forms, tree, graph)}
        places = [i for i, arc in enumerate(graph) if "@" in arc.label]
        same += [(*graph[i][:2], labels[i]) in expected for i in places if i not in left]
        marked += len(places)
    assert len(same) > marked / 2
    # The search also weighs rivals that the tree does not attach, as in "on or about".
    assert sum(same) >= 0.995 * len(same)


def test_english_takes_only_its_own_markers_and_its_treebanks():
    table = MarkerTable(attested=frozenset({"obl:abaft"})).limited(MARKERS)
    found = [table.named("obl:@", form) for form in ("Beside", "abaft", "whoosh")]
    assert found == ["obl:beside", "obl:abaft", "obl"]


def test_packing_keeps_edges_and_missing_scores():
    arcs = [Arc(0, 1, "root", 0.1234), Arc(1, 70_000, "obl:в"), Arc(1, 3, "dep", 0.0)]
    assert PackedArcs.of(arcs).arcs() == arcs

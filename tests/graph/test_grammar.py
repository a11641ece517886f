"""The rules against trees that are written out, and the search against the rules."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.graph.grammar.search import Options, make_valid
from spacy_sadp.graph.grammar.trees import Trees
from spacy_sadp.graph.grammar.validity import _crossed
from spacy_sadp.models.finding import open_model

INVENTORY = open_model("en_small").inventory()
GRAMMAR = INVENTORY.grammar
XPOS = {tag.xpos: i for i, tag in reversed(list(enumerate(GRAMMAR.tags.all))) if "Ext" not in tag.feats}
XPOS |= {
    xpos: next(i for i, tag in enumerate(GRAMMAR.tags.all) if (tag.upos, tag.xpos) == (upos, xpos))
    for upos, xpos in (("VERB", "VBD"), ("PROPN", "NNP"))
}


def trees(text):
    """From words written as form/XPOS/head/label."""
    rows = [(0, -1, 0, 0)]
    for form, xpos, head, label in (word.split("/") for word in text.split()):
        rows.append((int(head), INVENTORY.tree_ids[label], XPOS[xpos], GRAMMAR.traits_of(form)))
    return Trees(*np.array(rows).T.copy())


def broken(found):
    return {fault.rule for fault in GRAMMAR.validity.faults(found) if fault.broken[1:].any()}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("dogs/NNS/2/nsubj bark/NN/0/root ././2/punct", set()),
        ("dogs/NNS/3/nsubj cats/NNS/3/nsubj bark/NN/0/root", {"one subject"}),
        ("dogs/NNS/2/punct bark/NN/0/root", {"tag"}),
        ("dogs/NNS/2/conj cats/NNS/0/root", {"direction"}),
        ("dare/MD/2/aux bark/NN/0/root", {"auxiliary"}),
        ("dogs/NNS/3/nsubj ,/,/4/punct bark/NN/0/root cats/NNS/3/conj", {"punctuation"}),
        ("went/VBD/0/root Rome/NNP/1/obl Ida/NNP/1/conj Paris/NNP/1/obl", {"remnant"}),
        ("went/VBD/0/root Rome/NNP/1/obl Ida/NNP/1/conj Paris/NNP/3/orphan", set()),
    ],
)
def test_rules(text, rules):
    assert broken(trees(text)) == rules


@settings(derandomize=True, deadline=None)
@given(st.permutations(range(1, 8)), st.randoms())
def test_crossing_is_what_a_look_at_all_pairs_of_edges_finds(order, random):
    parent = np.zeros(8, dtype=np.int64)
    for place, word in enumerate(order[1:], 1):
        parent[word] = random.choice(order[:place])
    spans = [sorted(pair) for pair in enumerate(parent.tolist())]
    expected = [any(a < c < b < d or c < a < d < b for c, d in spans) for a, b in spans]
    assert _crossed(parent, np.ones(8, dtype=bool)).tolist() == expected


def test_the_search_gives_up_the_less_certain_of_two_subjects():
    found, ids = trees("today/NN/3/nsubj dogs/NNS/3/nsubj bark/NN/0/root"), INVENTORY.tree_ids

    def options(now, words):
        edges = np.full((len(words), 1, len(ids)), -20.0)
        edges[:, 0, ids["nsubj"]], edges[:, 0, ids["obl:unmarked"]] = 0, -1.0 * words
        tags = np.where(np.arange(len(GRAMMAR.tags.all)) == now.tag[words, None], 0.0, -20.0)
        return Options(now.parent[words, None], edges, tags)

    make_valid(found, GRAMMAR.validity, GRAMMAR.tags, options)
    assert [INVENTORY.tree_labels[label] for label in found.label[1:]] == ["obl:unmarked", "nsubj", "root"]


def test_a_conjunct_with_no_subject_of_its_own_shares_the_firsts():
    def likely(text):
        edges = GRAMMAR.edges.candidates(trees(text))
        return set(
            zip(edges.head[edges.odds > 0].tolist(), edges.dependent[edges.odds > 0].tolist(), strict=True)
        )

    assert (4, 1) in likely("dogs/NNS/2/nsubj ran/VBD/0/root and/CC/4/cc barked/VBD/2/conj")
    assert (5, 1) not in likely("dogs/NNS/2/nsubj ran/VBD/0/root and/CC/5/cc cats/NNS/5/nsubj hid/VBD/2/conj")

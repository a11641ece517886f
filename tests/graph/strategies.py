"""Random graphs for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from spacy_sadp.graph.arcs import Arc

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=150)

STEPS = ("nsubj", "obj", "conj:and", "obl:in", "cc")


@st.composite
def trees(draw, size):
    order = draw(st.permutations(range(1, size + 1)))
    heads = {word: draw(st.sampled_from(order[:index] or [0])) for index, word in enumerate(order)}
    return [Arc(heads[word], word, "dep" if heads[word] else "root") for word in range(1, size + 1)]


@st.composite
def parses(draw, max_words=6):
    """A tree and a valid graph, with cycles, several roots, path labels and collapsed self-loops."""
    size = draw(st.integers(1, max_words))
    words = st.integers(1, size)
    pairs = [arc[:2] for arc in draw(trees(size))]
    pairs += draw(st.lists(st.tuples(st.integers(0, size), words), max_size=8))
    graph = set()
    for head, dependent in pairs:
        path = draw(st.lists(st.sampled_from(STEPS), min_size=2 if head == dependent else 1, max_size=3))
        graph.add(Arc(head, dependent, ">".join(path if head else ["root", *path[1:]])))
    return draw(trees(size)), sorted(graph, key=lambda arc: (arc.dependent, arc.head, arc.label))

import pytest
from hypothesis import given

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.hierarchy import hierarchies

from .strategies import parses, repeatable


def recursive_back_edges(pairs):
    seen, back = set(), set()

    def visit(path):
        seen.add(path[-1])
        for head, child in sorted(pairs):
            if head == path[-1] and child in path:
                back.add((head, child))
            elif head == path[-1] and child not in seen:
                visit([*path, child])

    visit([0])
    return back


def all_paths(pairs, path=(0,)):
    yield path
    for head, child in pairs:
        if head == path[-1]:
            yield from all_paths(pairs, (*path, child))


@repeatable
@given(parses(max_words=7))
def test_levels_are_the_longest_paths_once_back_edges_are_cut(parse):
    tree, graph = parse
    pairs = {arc[:2] for arc in graph}
    back = recursive_back_edges(pairs)
    paths = list(all_paths(pairs - back))
    longest = [max(len(path) - 1 for path in paths if path[-1] == node) for node in range(len(tree) + 1)]
    assert hierarchies(len(tree), graph) == (longest, [arc for arc in graph if arc[:2] in back])


def test_a_relative_clause_is_cut_at_the_edge_back_to_its_noun():
    back = Arc(4, 1, "obj")
    graph = [Arc(0, 1, "root"), back, Arc(1, 2, "ref"), Arc(4, 3, "nsubj"), Arc(1, 4, "acl:relcl")]
    assert hierarchies(4, graph) == ([0, 1, 2, 3, 2], [back])


def test_an_unreachable_word_is_named():
    with pytest.raises(ValueError, match="word 2"):
        hierarchies(3, [Arc(0, 1, "root"), Arc(3, 2, "dep"), Arc(2, 3, "dep")])


@pytest.mark.parametrize("arc", [Arc(2, 1, "dep"), Arc(1, 0, "dep"), Arc(-1, 1, "dep")])
def test_an_edge_outside_the_sentence_is_refused(arc):
    with pytest.raises(ValueError, match="does not fit"):
        hierarchies(1, [Arc(0, 1, "root"), arc])


def test_depth_is_not_limited_by_the_call_stack():
    size = 20_000
    assert hierarchies(size, [Arc(word, word + 1, "dep") for word in range(size)]) == ([*range(size + 1)], [])

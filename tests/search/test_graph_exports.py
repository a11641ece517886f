import networkx as nx

from .notation import doc_of

CYCLE = "books/NNS<<wrote:obj<wrote:obl:on Tom/NNP<wrote:nsubj wrote/VBD<books:acl:relcl"


def test_networkx_keeps_cycles_and_parallel_edges():
    graph = doc_of(CYCLE)._.enhanced_deps.to_networkx()
    assert set(graph.edges) == {(2, 0, "obj"), (2, 0, "obl:on"), (2, 1, "nsubj"), (0, 2, "acl:relcl")}
    assert dict(graph.nodes(data="is_root")) == {0: True, 1: False, 2: False}
    assert [graph.nodes[2][name] for name in ("text", "lemma", "start", "end")] == ["wrote", "write", 10, 15]


def test_networkx_can_write_the_graph(tmp_path):
    nx.write_graphml(doc_of(CYCLE)._.enhanced_deps.to_networkx(), tmp_path / "graph.xml")
    assert nx.read_graphml(tmp_path / "graph.xml").number_of_edges() == 4


def test_records_have_a_row_for_each_edge():
    doc = doc_of(CYCLE)
    rows = doc._.enhanced_deps.to_records()
    assert [(row["head"], row["label"], row["dependent"], row["marker"]) for row in rows[:3]] == [
        (None, "root", "books", None),
        ("wrote", "obj", "books", None),
        ("wrote", "obl:on", "books", "on"),
    ]
    assert len(rows) == 5 and len({tuple(row) for row in rows}) == 1
    assert all(doc.text[row["dependent_start"] : row["dependent_end"]] == row["dependent"] for row in rows)

import pytest

from spacy_sadp.graph.labels import is_root_label, is_valid_marker, marker_of, relation_of


@pytest.mark.parametrize(
    ("label", "relation", "marker"),
    [
        ("obj", "obj", None),
        ("obl:in", "obl", "in"),
        ("obl:because_of", "obl", "because_of"),
        ("obl:v:loc", "obl", "v"),
        ("obl:arg:s:ins", "obl", "s"),
        ("obl:arg:dat", "obl", None),
        ("obl:agent:da", "obl", "da"),
        ("obl:per", "obl", "per"),
        ("obl:per:acc", "obl", "per"),
        ("obl:மீது:nom", "obl", "மீது"),
        ("acl:dat", "acl", "dat"),
        ("acl:relcl:to", "acl", "to"),
        ("conj:and>nsubj:pass", "nsubj", None),
        ("conj:and>obl:in", "obl", "in"),
        ("nsubj:xsubj", "nsubj", None),
        ("compound:prt", "compound", None),
        ("nmod:poss", "nmod", None),
        ("nmod:desc", "nmod", None),
        ("nmod:gen", "nmod", None),
        ("acl:relcl", "acl", None),
        ("obl:agent", "obl", None),
        ("obl:unmarked", "obl", None),
    ],
)
def test_parts_of_a_label(label, relation, marker):
    assert (relation_of(label), marker_of(label)) == (relation, marker)


def test_only_the_first_step_makes_a_root_label():
    labels = ["root", "root>obj", "root:x>obj", "obj>root", "rooted", "obj"]
    assert [label for label in labels if is_root_label(label)] == labels[:3]


def test_markers_are_lower_case_or_caseless_words():
    texts = ["in", "so_that", "při", "மீது", "", "In", "b/c", "'s", "_", "a__b", "a:b", "4", "e\u0301"]
    assert [text for text in texts if is_valid_marker(text)] == texts[:4]

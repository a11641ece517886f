import pytest
from spacy.tokens import Doc

from spacy_sadp.english.noun_chunks import noun_chunks


def parsed(nlp, tree):
    """Each word is form/POS/head/label, with one-based heads, 0 for the root and _ for a line break."""
    rows = [item.split("/") for item in tree.split()]
    return Doc(
        nlp.vocab,
        words=[row[0].replace("_", "\n") for row in rows],
        pos=[row[1] for row in rows],
        heads=[int(row[2]) - 1 if row[2] != "0" else index for index, row in enumerate(rows)],
        deps=[row[3] for row in rows],
    )


PREDICATE = (
    "She/PRON/7/nsubj is/AUX/7/cop not/PART/7/advmod a/DET/7/det very/ADV/6/advmod good/ADJ/7/amod"
    " cook/NOUN/0/ROOT in/ADP/9/case winter/NOUN/7/obl"
)
TREES = [
    (PREDICATE, ["She", "a very good cook", "winter"]),
    (
        "Dr./PROPN/2/nmod:desc Ann/PROPN/0/ROOT _/SPACE/2/dep Lee/PROPN/2/flat and/CCONJ/9/cc"
        " Tom/PROPN/9/nmod:poss 's/PART/6/case pastry/NOUN/9/compound chef/NOUN/2/conj",
        ["Dr. Ann \n Lee", "Tom 's pastry chef"],
    ),
    (
        "There/PRON/2/expl is/VERB/0/ROOT _/SPACE/4/dep a/DET/5/det map/NOUN/2/nsubj of/ADP/7/case"
        " room/NOUN/5/nmod 12/NUM/7/flat that/PRON/10/nsubj helps/VERB/5/acl:relcl",
        ["a map", "room 12", "that"],
    ),
    (
        "with/ADP/5/case black/ADJ/5/amod and/CCONJ/4/cc white/ADJ/2/conj photos/NOUN/0/ROOT",
        ["black and white photos"],
    ),
    ("“/PUNCT/2/punct fresh/ADJ/4/amod ”/PUNCT/2/punct fish/NOUN/0/ROOT", ["“ fresh ” fish"]),
    ("We/PRON/2/nsubj help/VERB/0/ROOT each/DET/2/obj other/ADJ/3/fixed", ["We", "each other"]),
    (
        "We/PRON/2/nsubj sat/VERB/0/ROOT on/ADP/2/prep the/DET/5/det bench/NOUN/3/pobj",
        ["We", "the bench"],
    ),
]


@pytest.mark.parametrize(("tree", "expected"), TREES)
def test_chunks(blank, tree, expected):
    chunks = list(parsed(blank, tree).noun_chunks)
    assert [chunk.text for chunk in chunks] == expected
    assert {chunk.label_ for chunk in chunks} == {"NP"}


def test_a_span_gives_the_chunks_inside_it(blank):
    span = parsed(blank, PREDICATE)[4:]
    assert [chunk.text for chunk in span.noun_chunks] == ["winter"]
    assert [chunk[:2] for chunk in noun_chunks(span)] == [(8, 9)]


def test_a_parse_is_required(blank):
    with pytest.raises(ValueError, match="E029"):
        list(blank("No parse yet").noun_chunks)

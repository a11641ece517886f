from copy import deepcopy
from pathlib import Path

import pytest

from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.graph.arcs import Arc

FIXTURES = Path(__file__).parent / "fixtures"
CONTRACTION, RELATIVE, GAPPING, SYMBOLS = read_conllu(FIXTURES / "clean.conllu")


@pytest.mark.parametrize("sentence", [CONTRACTION, RELATIVE, GAPPING, SYMBOLS])
def test_tokens_spell_the_text_comment(sentence):
    assert sentence.text() == sentence.comment("text")


def test_no_space_stands_inside_a_multiword_token():
    assert CONTRACTION.spaces() == [True, False, True, True, True, False, True]


def test_the_graph_has_paths_in_place_of_empty_nodes():
    assert GAPPING.graph()[3:6] == [
        Arc(2, 4, "conj:and>cc"),
        Arc(2, 5, "conj:and>nsubj"),
        Arc(2, 6, "conj:and>obj"),
    ]


def test_an_elided_verb_returns_to_its_place():
    (node,) = GAPPING.with_parse(GAPPING.tree(), GAPPING.graph()).empty_nodes
    assert (node.id, node.word.deps) == ((5, 1), "2:conj:and")


def test_with_parse_leaves_the_original_alone():
    before = deepcopy(GAPPING)
    blank = GAPPING.with_parse([], [])
    blank.comments.clear()
    blank.words[0].upos = "X"
    assert blank.tree() == blank.graph() == blank.empty_nodes == []
    assert before == GAPPING


def test_with_parse_sorts_heads_as_numbers_and_merges_duplicates():
    graph = [Arc(10, 1, "obj", 0.5), Arc(2, 1, "obj"), Arc(2, 1, "iobj"), Arc(10, 1, "obj", 0.9)]
    assert Sentence([Word("w")] * 10).with_parse([], graph).words[0].deps == "2:iobj|2:obj|10:obj"


def test_a_parse_is_written_as_plain_conllu_whatever_header_its_source_had():
    sentence = next(read_conllu(FIXTURES / "ok-plus-header.conllu"))
    parsed = sentence.with_parse(sentence.tree(), sentence.graph())
    assert format_sentence(parsed) == format_sentence(CONTRACTION)


def test_with_parse_refuses_an_edge_to_a_missing_word():
    with pytest.raises(ValueError, match="does not fit"):
        Sentence([Word("w")]).with_parse([], [Arc(1, 2, "obj")])


def test_bad_deps_are_reported_at_the_sentence():
    with pytest.raises(InputError, match=r"^f:7: DEPS holds"):
        Sentence([Word("w", deps="?")], source="f", line=7).graph()


@pytest.mark.parametrize(
    ("comment", "paragraph", "document"),
    [
        ("# newpar", True, False),
        ("#newpar id=p1", True, False),
        ("# newdoc", True, True),
        ("# newdoc id = d1", True, True),
        ("# text = newpar", False, False),
    ],
)
def test_paragraphs_and_documents(comment, paragraph, document):
    sentence = Sentence([Word("w")], [comment])
    assert (sentence.starts_paragraph, sentence.starts_document) == (paragraph, document)


def test_a_comment_keeps_its_equals_signs():
    sentence = Sentence([Word("w")], ["# text_en = no", "# text = a = b"])
    assert (sentence.comment("text"), sentence.comment("sent_id")) == ("a = b", None)

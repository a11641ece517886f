"""The shipped model through the public interface."""

import pytest
import spacy
from spacy.tokens import Doc

import spacy_sadp

from ..tiny import triples

TEXT = "Mary wants to buy the book that Tom wrote."


def named(doc):
    return {
        (edge.head and edge.head.lower_, edge.label, edge.dependent.lower_) for edge in doc._.enhanced_deps
    }


def sentences(doc):
    return [span.text for span in doc._.enhanced_deps.sentences]


def with_parser(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sadp_parser", config=config)
    return nlp


@pytest.mark.parametrize("text", [TEXT, TEXT.lower(), TEXT.upper(), TEXT.replace(" the ", "\nthe ")])
def test_control_and_relative_clauses_however_they_are_written(nlp, text):
    assert named(nlp(text)) >= {
        ("buy", "nsubj:xsubj", "mary"),
        ("wrote", "obj", "book"),
        ("book", "ref", "that"),
    }


def test_conjuncts_share_a_subject_and_labels_get_their_markers(nlp):
    doc = nlp("The children didn’t sleep in the tent but played until dawn.")
    assert named(doc) >= {
        ("played", "nsubj", "children"),
        ("sleep", "obl:in", "tent"),
        ("sleep", "conj:but", "played"),
    }
    assert all(0 <= edge.score <= 1 for edge in doc._.enhanced_deps)


def test_every_token_attribute_is_filled(nlp):
    doc = nlp("Tom wrote books.\nWe read them.")
    wrote = doc[1]
    assert (wrote.lemma_, wrote.pos_, wrote.tag_, wrote.dep_) == ("write", "VERB", "VBD", "ROOT")
    assert wrote.morph.get("Tense") == ["Past"]
    assert (
        [span.text.strip() for span in doc.sents] == sentences(doc) == ["Tom wrote books.", "We read them."]
    )
    assert [chunk.text for chunk in doc.noun_chunks] == ["Tom", "books", "We", "them"]
    assert (doc[4].pos_, doc[4]._.enhanced_heads) == ("SPACE", ())


def test_set_sentence_starts_are_kept_but_a_blank_line_always_splits(bundled):
    nlp = bundled["sadp"]
    words = ["It", "rained", ".", "We", "left", "\r\n \r\n", "early", "."]
    doc = nlp(Doc(nlp.vocab, words=words, sent_starts=[True] + [False] * 7))
    assert sentences(doc) == ["It rained . We left", "early ."]


def test_annotation_is_kept_unless_told_otherwise():
    nlp = with_parser()

    def given():
        words, heads = ["It", "rained", ".", "We", "left", "."], [1, 1, 1, 1, 1, 1]
        return Doc(nlp.vocab, words=words, heads=heads, deps=["x", "ROOT", *"xxxx"], tags=["?", *[""] * 5])

    doc = nlp(given())
    assert ([token.dep_ for token in doc], doc[0].tag_, doc[1].tag_) == (["x", "ROOT", *"xxxx"], "?", "VBD")
    assert len(sentences(doc)) == 1
    doc = with_parser(overwrite=True, predict_sentences=True, graph_key="mine")(given())
    assert (doc[0].dep_, doc[0].tag_, len(list(doc.sents))) == ("nsubj", "PRP", 2)
    assert (doc._.enhanced_deps, list(doc._.graphs)) == (None, ["mine"])


def test_a_long_paragraph_is_parsed_like_its_sentences(nlp):
    one = triples(nlp(TEXT)._.enhanced_deps)
    doc = nlp(" ".join([TEXT] * 40))
    assert sentences(doc) == [TEXT] * 40
    for span in doc._.enhanced_deps.sentences:
        assert triples(span.as_doc(copy_user_data=True)._.enhanced_deps) == one


def test_the_blend_can_be_turned_off():
    nlp = with_parser(model={"blend": False})
    assert ("buy", "nsubj:xsubj", "mary") in named(nlp(TEXT))
    assert nlp.get_pipe("sadp_parser").network.dyngl is None


def test_unknown_names_are_refused():
    with pytest.raises(
        ValueError, match=r"Unknown model 'en_huge'.*Give a shipped model \(en_base, en_fast, en_small\)"
    ):
        spacy_sadp.load("en_huge")
    with pytest.raises(ValueError, match="Unknown model 'en_huge'"):
        with_parser(pretrained="en_huge")(TEXT)
    with pytest.raises(ValueError, match="Unknown parser 'biaffine'"):
        spacy_sadp.load(parser="biaffine")
    with pytest.raises(ValueError, match="sadp_parser has no weights"):
        with_parser(pretrained=None)(TEXT)

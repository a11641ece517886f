import gzip

import pytest
from spacy.tokens import Doc, DocBin, Span
from spacy.training.converters import conllu_to_docs

from spacy_sadp import read_conllu, split_sentences, to_conllu
from spacy_sadp.formats import conllu

from ..formats.official import assert_valid
from ..tiny import TREEBANK, triples
from ..treebanks import treebank

TEXT = TREEBANK.read_text("utf-8")


@pytest.fixture
def docs(blank):
    return list(read_conllu(TREEBANK, blank.vocab))


def test_a_doc_has_its_sentences_annotation_and_comments(docs):
    doc = docs[0]
    assert (len(docs), doc.text, doc._.conllu_comments["sent_id"]) == (5, "Nora doesn't want to leave.", "s1")
    assert (doc[1].lemma_, doc[1].pos_, doc[1].tag_, doc[1].head.text) == ("do", "AUX", "VBZ", "want")
    assert triples(doc[0]._.enhanced_heads) == [(3, 0, "nsubj"), (5, 0, "nsubj:xsubj")]


def test_a_treebank_is_written_back_as_it_was_also_from_a_docbin(docs, blank):
    assert to_conllu(docs) == TEXT
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert to_conllu(DocBin().from_bytes(stored).get_docs(blank.vocab)) == TEXT


@pytest.mark.parametrize("name", ["en_ewt", "ta_ttb"])
def test_real_treebanks_are_written_back_as_they_were(blank, tmp_path, name):
    sentences = [each for n, each in enumerate(treebank(name, "dev")) if n < 60 or each.empty_nodes]
    text = "".join(map(conllu.format_sentence, sentences))
    (tmp_path / "dev.gz").write_bytes(gzip.compress(text.encode()))
    assert to_conllu(read_conllu(tmp_path / "dev.gz", blank.vocab)).split("\n") == text.split("\n")


def test_changes_to_a_doc_are_written(docs):
    doc = docs[2]
    doc[0].lemma_ = "Benjamin"
    doc._.enhanced_deps = [edge for edge in doc._.enhanced_deps if ">" not in edge.label]
    text = to_conllu(doc)
    assert text.startswith("# sent_id = s3\n") and "\tBen\tBenjamin\t" in text and "5.1" not in text


def test_other_docs_start_documents_and_are_numbered_throughout(make_doc, docs, tmp_path):
    text = to_conllu([(make_doc(0, 1), "a\n# b"), make_doc(2), Doc.from_docs(docs[3:])])
    comments = [line for line in text.split("\n") if line.startswith(("# new", "# sent", "# b"))]
    assert comments == [
        *(r"# newdoc id = a\n# b", "# sent_id = 1", "# sent_id = 2", "# newdoc", "# sent_id = 3"),
        *("# newdoc", "# sent_id = 4", "# sent_id = 5"),
    ]
    (tmp_path / "out.conllu").write_text(text, "utf-8")
    assert_valid(tmp_path / "out.conllu")


@pytest.mark.parametrize(
    ("key", "tags"),
    [("NER", "B-X I-X B-X"), ("NE", "B-X I-X B-X"), ("ner", "B-X E-X S-X O O O O")],
)
def test_entities_are_written_and_read_under_each_key(docs, blank, tmp_path, key, tags):
    doc = docs[1]
    doc.set_ents([Span(doc, 0, 2, "X"), Span(doc, 2, 3, "X")])
    text = to_conllu(doc, entity_key=key)
    assert [line.split(f"{key}=")[1] for line in text.split("\n") if f"{key}=" in line] == tags.split()
    (tmp_path / "out.conllu").write_text(text, "utf-8")
    (again,) = read_conllu(tmp_path / "out.conllu", blank.vocab)
    assert [entity.text for entity in again.ents] == ["The café", "that"]
    assert to_conllu(again) == text
    again.set_ents([Span(again, 3, 4, "Y")])
    assert ("-X" in to_conllu(again), "NER=B-Y" in to_conllu(again)) == (False, True)


def test_spacy_convert_reads_its_key(docs):
    docs[1].set_ents([Span(docs[1], 0, 2, "ORG")])
    (converted,) = conllu_to_docs(to_conllu(docs[1], entity_key="NE"), no_print=True)
    assert [(entity.text, entity.label_) for entity in converted.ents] == [("The café", "ORG")]


def test_words_without_a_parse_stay_one_sentence(blank, tmp_path):
    (tmp_path / "words.conllu").write_text("".join(f"{n}\t." + "\t_" * 8 + "\n" for n in (1, 2)))
    (doc,) = read_conllu(tmp_path / "words.conllu", blank.vocab)
    assert ([token.is_sent_start for token in doc], list(doc._.enhanced_deps)) == ([True, False], [])


def test_mistakes_are_named(docs, blank):
    with pytest.raises(ValueError, match="Parse it first"):
        to_conllu(blank("Hi"))
    with pytest.raises(ValueError, match=r"one of \['enhanced'\]"):
        to_conllu(docs, graph_key="other")
    with pytest.raises(ValueError, match="NER, ner, NE"):
        to_conllu(docs, entity_key="ENT")
    with pytest.raises(TypeError, match="not str"):
        to_conllu("Hi")
    with pytest.raises(TypeError, match="split_sentences"):
        to_conllu(docs[0].sents)
    with pytest.raises(TypeError, match="vocab after the path"):
        read_conllu(TREEBANK, blank)


def test_docs_that_were_joined_and_split_again_have_their_comments(docs):
    assert to_conllu(split_sentences(Doc.from_docs(docs))) == TEXT

import pytest
from spacy.tokens import Doc, DocBin, Span, Token

from spacy_sadp import split_sentences
from spacy_sadp.extensions import storage

from ..tiny import triples


def test_each_sentence_has_its_graph_and_the_parts_join_again(make_doc):
    doc = make_doc(0, 2, 4)
    parts = split_sentences(doc)
    for part, number in zip(parts, (0, 2, 4), strict=True):
        alone = make_doc(number)
        assert part._.enhanced_deps.to_json() == alone._.enhanced_deps.to_json()
        assert part.to_json() == alone.to_json()
    joined = Doc.from_docs(parts, ensure_whitespace=False)
    assert (joined.text, triples(joined._.enhanced_deps)) == (doc.text, triples(doc._.enhanced_deps))


def test_a_docbin_of_sentences_grows_as_the_text_does(make_doc):
    def stored_bytes(count):
        stored = DocBin(docs=split_sentences(make_doc(*[0] * count)), store_user_data=True)
        return sum(map(len, stored.user_data))

    assert stored_bytes(40) == 10 * stored_bytes(4)


def test_extensions_of_tokens_and_spans_follow_their_words(make_doc):
    doc = make_doc(0, 1)
    for owner in (Token, Span):
        owner.set_extension("split_note", default=None, force=True)
    doc[8]._.split_note, doc[7:9]._.split_note, doc[5:9]._.split_note = "word", "phrase", "across"
    first, second = split_sentences(doc)
    assert (second[1]._.split_note, second[0:2]._.split_note) == ("word", "phrase")
    assert not {"word", "phrase", "across"} & {v for v in first.user_data.values() if isinstance(v, str)}


def test_a_doc_is_cut_only_where_all_its_graphs_end_a_sentence(make_doc):
    doc = make_doc(0, 1, 2)
    doc._.graphs["other"] = [(0, 8, "dep")]
    first, second = split_sentences(doc)
    assert (len(first._.enhanced_deps.sentences), triples(first._.graphs["other"])) == (2, [(0, 8, "dep")])
    assert second.text.startswith("Ben")


def test_an_empty_doc_stays_one_and_an_unparsed_one_is_refused(make_doc, blank):
    assert [list(part._.enhanced_deps) for part in split_sentences(make_doc())] == [[]]
    with pytest.raises(ValueError, match="Parse it first"):
        split_sentences(blank("Hi"))


def test_a_missing_graph_is_looked_for_once_and_found_when_it_comes(make_doc, monkeypatch):
    doc = make_doc(0, 1, 2)
    parsed = dict(doc.user_data)
    doc._.graphs["other"] = doc._.graphs.pop("enhanced")
    scans, entries_of = [], storage.entries_of
    monkeypatch.setattr(storage, "entries_of", lambda *given: scans.append(1) or entries_of(*given))
    for token in doc:
        doc.user_data[token.i] = token._.enhanced_heads
    assert (len(scans), doc.user_data[3]) == (1, None)
    doc.user_data.update(parsed)
    assert triples(doc[3]._.enhanced_heads) == [(None, 3, "root")]

"""`spacy_sadp.read_conllu` and `spacy_sadp.to_conllu`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..formats import conllu
from ..formats.entities import ENTITY_KEYS, drop_entities, read_entities
from ..formats.errors import printable
from ..formats.sentence import Sentence
from .conllu_text import Origin, conllu_sentences, conllu_text
from .conversion import annotate_as_gold, sentence_to_doc
from .entities import entities_of
from .located import locate
from .source import keep_source, source_of
from .storage import DEFAULT_KEY, stored_keys


def read_conllu(path: str | Path, vocab: Vocab) -> Iterator[Doc]:
    """A Doc for each sentence of a CoNLL-U file, with its graph, tree, tags, lemmas and entities."""
    if not isinstance(vocab, Vocab):
        raise TypeError(f"read_conllu takes nlp.vocab after the path, not {type(vocab).__name__}.")
    return (_gold_doc(vocab, sentence) for sentence in conllu.read_conllu(path))


def to_conllu(
    docs: Doc | Iterable[Doc | tuple[Doc, str | int]],
    *,
    entity_key: str | None = None,
    graph_key: str = DEFAULT_KEY,
) -> str:
    """The Docs as the text of one CoNLL-U file.

    docs: Each starts a `# newdoc`, except one from `read_conllu`, which keeps its own comments.
        A pair of a Doc and its id, as from `nlp.pipe(..., as_tuples=True)`, gives `# newdoc id`.
    entity_key: The key of entities in MISC: "NER" (the default), "ner" for Stanza, "NE" for `spacy convert`.
    graph_key: Which of `doc._.graphs` to write.
    """
    if entity_key not in (None, *ENTITY_KEYS):
        raise ValueError(f"There is no entity key {entity_key!r}. Choose one of {', '.join(ENTITY_KEYS)}.")
    sent_ids = map(str, count(1))
    items = docs if isinstance(docs, Iterable) and not isinstance(docs, Doc | str) else [docs]
    texts = []
    for item in items:
        doc, name = item if isinstance(item, tuple) and len(item) == 2 else (item, None)
        if not isinstance(doc, Doc):
            remedy = "Give nlp(text), or for single sentences spacy_sadp.split_sentences(doc)"
            raise TypeError(f"to_conllu writes Docs, not {type(doc).__name__}. {remedy}.")
        texts.append(_text_of(doc, name, sent_ids, entity_key, graph_key))
    return "".join(texts)


def _gold_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    doc = sentence_to_doc(vocab, sentence)
    annotate_as_gold(doc, [sentence])
    if not sentence.tree():
        for token in doc[1:]:
            token.is_sent_start = False
    keep_source(doc, sentence)
    return doc


def _text_of(doc: Doc, name: object, sent_ids: Iterator[str], entity_key: str | None, key: str) -> str:
    if (graph := locate(doc, key)) is None:
        others = stored_keys(doc)
        remedy = f"Set graph_key to one of {others}" if others else "Parse it first"
        raise ValueError(f"The Doc {doc[:8].text[:40]!r} has no graph {key!r} to write. {remedy}.")
    opening = ["# newdoc" if name is None else f"# newdoc id = {printable(str(name))}"]
    source = source_of(doc)
    if source is None or len(graph.sentences) != 1:
        return conllu_text(doc, sent_ids, Origin(opening), entity_key, key)
    given = _without_annotation(source, doc)
    origin = Origin([] if name is None or source.starts_document else opening, given=given)
    (sentence,) = conllu_sentences(doc, sent_ids, origin, entity_key, key)
    # A Doc has only the paths through empty nodes, so the nodes themselves last while the graph does.
    if source.empty_nodes and sentence.graph() == source.graph():
        sentence.empty_nodes = source.empty_nodes
        for word, old in zip(sentence.words, source.words, strict=True):
            word.deps = old.deps
    return conllu.format_sentence(sentence)


def _without_annotation(source: Sentence, doc: Doc) -> Sentence:
    """Without what the Doc holds too, so that a change to the Doc is written."""
    given = replace(source, words=[replace(word, lemma="_", xpos="_") for word in source.words])
    if next(entities_of(doc, [given])) != (read_entities(given) or []):
        drop_entities(given)
    return given

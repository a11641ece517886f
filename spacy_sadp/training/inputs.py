"""A treebank's sentences as a parser's input: gold words, or raw text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..extensions.conversion import annotate_as_gold
from ..formats.sentence import Sentence
from ..models.calibration import FOUND, GIVEN
from ..networks.settings import BiLSTMSettings

# A treebank that marks no paragraphs would otherwise be one text, and longer than spaCy allows.
_MAX_PARAGRAPH = 200


class Inputs(NamedTuple):
    sentences: str  # GIVEN for gold words, FOUND for raw text
    gold: Sequence[Sentence]
    texts: Iterator[Doc] | Iterator[str]


def inputs_of(nlp: Language, sentences: Sequence[Sentence]) -> Iterator[Inputs]:
    """Gold words, and raw text if the treebank has it and the pipeline needs no tags."""
    as_words = [replace(sentence, multiword_tokens=[]) for sentence in sentences]
    yield Inputs(GIVEN, as_words, gold_word_docs(nlp, sentences))
    if not reads_tags(nlp) and sentences[0].tree():
        yield Inputs(FOUND, sentences, raw_paragraphs(sentences))


def reads_tags(nlp: Language) -> bool:
    models = (pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model"))
    found = (
        node.attrs.get("settings") for model in models if isinstance(model, Model) for node in model.walk()
    )
    return any(
        isinstance(settings, BiLSTMSettings) and (settings.tags or settings.lemmas) for settings in found
    )


def with_gold_tags(doc: Doc, reference: Doc) -> Doc:
    columns = ["TAG", "POS", "LEMMA"]
    return doc.from_array(columns, reference.to_array(columns))  # type: ignore[arg-type]


def gold_word_docs(nlp: Language, sentences: Iterable[Sentence]) -> Iterator[Doc]:
    """Words and sentences, without even their spacing. Only an encoder that reads tags gets those too."""
    needs_tags = reads_tags(nlp)
    for sentence in sentences:
        forms = [word.form for word in sentence.words]
        doc = Doc(nlp.vocab, words=forms, sent_starts=[i == 0 for i in range(len(forms))])
        if needs_tags:
            annotate_as_gold(reference := Doc(nlp.vocab, words=forms), [sentence])
            with_gold_tags(doc, reference)
        yield doc


def raw_paragraphs(sentences: Iterable[Sentence]) -> Iterator[str]:
    texts: list[str] = []
    for sentence in sentences:
        if texts and (sentence.starts_paragraph or len(texts) == _MAX_PARAGRAPH):
            yield " ".join(texts)
            texts = []
        texts.append(sentence.text())
    yield " ".join(texts)

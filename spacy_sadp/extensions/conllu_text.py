"""A Doc as CoNLL-U that the UD validator accepts. Every writer of parsed text goes through `conllu_text`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.tokens import Doc

from ..english.contractions import multiword_finder
from ..formats.conllu import format_sentence
from ..formats.entities import add_misc, read_entities, write_entities
from ..formats.sentence import Sentence
from .conversion import doc_to_sentences
from .entities import entities_of
from .quick_conllu import sentence_rows, valid
from .storage import DEFAULT_KEY

_PLAIN_OPENING = re.compile(r"(# (newdoc|newpar|source)[^\r\n]*\n)*")


class Origin(NamedTuple):
    """What the input says of a Doc's text that the Doc does not hold."""

    opening: Sequence[str] = ()  # comments for the first sentence, such as `# newpar`
    space_after: bool = True  # False if the text was cut inside a word
    given: Sentence | None = None  # the treebank sentence that the Doc was made from
    features_given: bool = False  # whether a blank FEATS in `given` means that the word has none


def conllu_text(
    doc: Doc, sent_ids: Iterator[str], origin: Origin, entity_key: str | None = None, key: str = DEFAULT_KEY
) -> str:
    """sent_ids: one is taken for every sentence, and used unless it has its own.
    entity_key: by default NER, and none at all for a given sentence that has its entities.
    """
    opening = "".join(f"{valid(comment)}\n" for comment in origin.opening)
    is_plain = origin.given is None and origin.space_after and _PLAIN_OPENING.fullmatch(opening)
    if is_plain and not doc.has_annotation("ENT_IOB") and (sentences := sentence_rows(doc, key)):
        named = zip(sentences, sent_ids, strict=False)
        return opening + "".join(
            f"# sent_id = {name}\n# text = {text}\n{rows}\n" for (text, rows), name in named
        )
    return "".join(map(format_sentence, conllu_sentences(doc, sent_ids, origin, entity_key, key)))


def conllu_sentences(
    doc: Doc, sent_ids: Iterator[str], origin: Origin, entity_key: str | None = None, key: str = DEFAULT_KEY
) -> list[Sentence]:
    sentences = doc_to_sentences(doc, key, multiword_finder(doc.lang_))
    if not sentences:
        return []
    if origin.given is not None:
        sentences = [_filled(origin.given, sentences[0], origin.features_given)]
    else:
        for sentence in sentences:
            _respell(sentence)
    sentences[0].comments[:0] = map(valid, origin.opening)
    if not origin.space_after:
        add_misc(sentences[-1].words[-1], "SpaceAfter=No")
    if doc.has_annotation("ENT_IOB") and (entity_key or not (origin.given and read_entities(origin.given))):
        for sentence, entities in zip(sentences, entities_of(doc, sentences), strict=True):
            write_entities(sentence, entities, entity_key or "NER")
    for sentence, sent_id in zip(sentences, sent_ids, strict=False):
        if sentence.comment("sent_id") is None:
            sentence.comments.append(f"# sent_id = {sent_id}")
        if sentence.comment("text") is None:
            sentence.comments.append(f"# text = {sentence.text()}")
    return sentences


def _filled(given: Sentence, parsed: Sentence, features_given: bool) -> Sentence:
    """The given sentence with the new parse, and with predictions only where it has blanks."""
    words = [
        replace(
            new,
            form=old.form,
            lemma=new.lemma if old.lemma == "_" else old.lemma,
            xpos=new.xpos if old.xpos == "_" else old.xpos,
            feats=old.feats if features_given else new.feats,
            misc=old.misc,
        )
        for old, new in zip(given.words, parsed.words, strict=True)
    ]
    return replace(
        given,
        words=words,
        comments=list(given.comments),
        multiword_tokens=[replace(token) for token in given.multiword_tokens],
        empty_nodes=parsed.empty_nodes,
    )


def _respell(sentence: Sentence) -> None:
    for word in sentence.words:
        word.form, word.lemma = valid(word.form), valid(word.lemma)
    for token in sentence.multiword_tokens:
        token.form = valid(token.form)

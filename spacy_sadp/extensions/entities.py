"""Named entities between a Doc and its treebank sentences."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span

from ..formats.entities import Entity, read_entities
from ..formats.sentence import Sentence


def set_entities(doc: Doc, sentence: Sentence) -> None:
    """Give a Doc of the sentence's words the entities in MISC, if that names any."""
    if (entities := read_entities(sentence)) is not None:
        doc.set_ents([Span(doc, *entity) for entity in entities])


def entities_of(doc: Doc, sentences: Sequence[Sentence]) -> Iterator[list[Entity]]:
    """For each sentence of the Doc. An entity that runs on into the next one starts again there."""
    tokens = (token for token in doc if not token.text.isspace())
    for sentence in sentences:
        entities: list[Entity] = []
        for index, token in zip(range(len(sentence.words)), tokens, strict=False):
            if token.ent_iob_ == "I" and entities and entities[-1][1:] == (index, token.ent_type_):
                entities[-1] = entities[-1]._replace(end=index + 1)
            elif token.ent_type:
                entities.append(Entity(index, index + 1, token.ent_type_))
        yield entities

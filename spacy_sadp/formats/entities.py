"""Named entities in CoNLL-U's MISC column, where each tool has a key and a tag scheme of its own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .sentence import MultiwordToken, Sentence, Word

# Ours, Stanza's, and that of `spacy convert`.
ENTITY_KEYS = ("NER", "ner", "NE")

_TAG = re.compile(rf"(?:^|\|)(?:{'|'.join(ENTITY_KEYS)})=(?:([BIESLU])-)?([^|]+)")


class Entity(NamedTuple):
    start: int  # the words `start:end` of a sentence, from 0
    end: int
    label: str


def read_entities(sentence: Sentence) -> list[Entity] | None:
    """None if no word has a tag, not even `O`. Stanza tags a multi-word token in place of its words."""
    tags = [_TAG.search(word.misc) for word in sentence.words]
    continued: set[int] = set()
    for token in sentence.multiword_tokens:
        words = range(token.first - 1, token.last)
        if (tag := _TAG.search(token.misc)) and not any(tags[index] for index in words):
            tags[words.start : words.stop] = [tag] * len(words)
            continued.update(words[1:])
    if not any(tags):
        return None
    entities: list[Entity] = []
    open_label = None
    for index, tag in enumerate(tags):
        prefix, label = tag.groups() if tag else (None, "O")
        if label != "O":
            if index in continued or (label == open_label and prefix not in ("B", "S", "U")):
                entities[-1] = entities[-1]._replace(end=index + 1)
            else:
                entities.append(Entity(index, index + 1, label))
        open_label = None if prefix in ("E", "L", "S", "U") else label
    return entities


def write_entities(sentence: Sentence, entities: Sequence[Entity], key: str) -> None:
    """Words keep the tags that they have under `key`."""
    at = {index: entity for entity in entities for index in range(entity.start, entity.end)}
    rows: list[tuple[Word | MultiwordToken, range]] = [
        (word, range(index, index + 1)) for index, word in enumerate(sentence.words)
    ]
    if key == "ner":
        rows += [(token, range(token.first - 1, token.last)) for token in sentence.multiword_tokens]
    for row, words in rows:
        entity = next((at[index] for index in words if index in at), None)
        if any(part.startswith(f"{key}=") for part in row.misc.split("|")):
            continue
        if entity:
            starts, ends = entity.start in words, entity.end - 1 in words
            # Stanza's tags also mark the last word, and one that stands alone.
            prefix = ("S" if starts else "E") if ends and key == "ner" else ("B" if starts else "I")
            add_misc(row, f"{key}={prefix}-{entity.label}")
        elif key == "ner":
            add_misc(row, "ner=O")


def drop_entities(sentence: Sentence) -> None:
    rows: list[Word | MultiwordToken] = [*sentence.words, *sentence.multiword_tokens]
    for row in rows:
        row.misc = _TAG.sub("", row.misc).lstrip("|") or "_"


def add_misc(row: Word | MultiwordToken, attribute: str) -> None:
    row.misc = attribute if row.misc == "_" else f"{row.misc}|{attribute}"

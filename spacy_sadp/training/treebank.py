"""Reading a treebank to train on, and refusing one that cannot be learned from."""

from pathlib import Path

from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS

from ..formats.conllu import read_conllu
from ..formats.errors import InputError
from ..formats.sentence import Sentence
from ..graph.hierarchy import hierarchies
from ..graph.labels import is_root_label


def read_treebank(path: str | Path) -> list[Sentence]:
    sentences = list(read_conllu(path))
    if not sentences:
        raise InputError.at(str(path), 1, "the file has no sentences", "Give a CoNLL-U treebank")
    if all(word.deps == "_" for sentence in sentences for word in sentence.words):
        cause = "the treebank has no enhanced graphs: its DEPS column is blank"
        raise InputError.at(str(path), sentences[0].line, cause, "Give a treebank that has DEPS")
    for sentence in sentences:
        if cause := _fault(sentence):
            raise InputError.at(sentence.source, sentence.line, cause, "Correct the sentence or remove it")
    return sentences


def _fault(sentence: Sentence) -> str | None:
    for number, word in enumerate(sentence.words, 1):
        if word.upos != "_" and word.upos not in UNIVERSAL_TAGS:
            return f"word {number} has the UPOS {word.upos!r}, which is no universal tag"
        if word.form.isspace():
            return f"word {number} is whitespace"
        if word.feats != "_" and any(feature.count("=") != 1 for feature in word.feats.split("|")):
            return f"word {number} has the FEATS {word.feats!r}, which are not Name=Value pairs"
    for column, arcs in (("HEAD", sentence.tree()), ("DEPS", sentence.graph())):
        if not arcs:
            return f"{column} is blank in this sentence"
        try:
            hierarchies(len(sentence.words), arcs)
        except ValueError as error:
            return f"in {column}, {str(error).rstrip('.')}"
        for arc in arcs:
            if is_root_label(arc.label) != (arc.head == 0):
                return f"word {arc.dependent} has {arc.label!r} with head {arc.head}, but `root` goes with 0"
    return None

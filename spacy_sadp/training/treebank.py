"""Reading a treebank to train on, and refusing one that cannot be learned from."""

from pathlib import Path

from ..formats.conllu import read_conllu
from ..formats.faults import find_fault, has_graph, no_graphs, no_sentences
from ..formats.sentence import Sentence


def read_treebank(path: str | Path) -> list[Sentence]:
    sentences = list(read_conllu(path))
    if not sentences:
        raise no_sentences(str(path))
    if not any(map(has_graph, sentences)):
        raise no_graphs(str(path))
    for sentence in sentences:
        if fault := find_fault(sentence):
            raise fault
    return sentences

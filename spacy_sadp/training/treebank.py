"""Reading a treebank to train on, and refusing one that cannot be learned from."""

from pathlib import Path, PurePath

from ..formats.conllu import read_conllu
from ..formats.conllx import read_conllx
from ..formats.faults import find_fault, has_graph, no_graphs, no_sentences
from ..formats.sdp import read_sdp
from ..formats.sentence import Sentence
from ..graph.tasks import ENHANCED, SEMANTIC, TASKS, TREE


def file_kind(path: str | Path) -> str:
    """The suffix, under any compression."""
    return PurePath(str(path).lower().removesuffix(".gz").removesuffix(".xz")).suffix


def read_treebank(path: str | Path, task: str = ENHANCED) -> list[Sentence]:
    """Whatever the task, its target is each sentence's `graph()`."""
    if task not in TASKS:
        raise ValueError(f"Unknown task {task!r}. Choose one of {', '.join(TASKS)}.")
    if task == SEMANTIC:
        sentences = [sentence.to_conllu(with_graph=True) for sentence in read_sdp(path)]
    elif file_kind(path) == ".sdp":
        raise ValueError(f"{path} holds semantic graphs, but the task is {task}. Set `task` to semantic.")
    else:
        sentences = list(read_conllx(path) if file_kind(path) == ".conllx" else read_conllu(path))
    if not sentences:
        raise no_sentences(str(path))
    if task == TREE:
        sentences = [sentence.with_parse(sentence.tree(), sentence.tree()) for sentence in sentences]
    elif not any(map(has_graph, sentences)):
        if task == SEMANTIC:
            raise ValueError(f"{path}: no sentence has an edge or a top. Give a file that has graphs.")
        raise no_graphs(str(path))
    for sentence in sentences if task != SEMANTIC else ():
        if fault := find_fault(sentence):
            raise fault
    return sentences

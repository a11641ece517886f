"""What keeps a well-formed CoNLL-U sentence from being learned from."""

from ..graph.hierarchy import hierarchies
from ..graph.labels import is_root_label
from .errors import InputError, quote
from .sentence import Sentence

UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)


def has_graph(sentence: Sentence) -> bool:
    return any(word.deps != "_" for word in sentence.words)


def no_sentences(source: str) -> InputError:
    return InputError.at(source, 1, "the file has no sentences", "Give a CoNLL-U treebank")


def no_graphs(source: str) -> InputError:
    cause = "the treebank has no enhanced graphs: its DEPS column is blank"
    return InputError.at(source, 1, cause, "Give a treebank that has DEPS")


def find_fault(sentence: Sentence) -> InputError | None:
    cause = _word_fault(sentence) or _edge_fault(sentence)
    return (
        InputError.at(sentence.source, sentence.line, cause, "Correct the sentence or remove it")
        if cause
        else None
    )


def has_wellformed_features(feats: str) -> bool:
    return feats == "_" or all(feature.count("=") == 1 for feature in feats.split("|"))


def _word_fault(sentence: Sentence) -> str | None:
    for number, word in enumerate(sentence.words, 1):
        if word.upos != "_" and word.upos not in UNIVERSAL_TAGS:
            return f"word {number} has the UPOS {quote(word.upos)}, which is no universal tag"
        if not has_wellformed_features(word.feats):
            return f"word {number} has the FEATS {quote(word.feats)}, which are not Name=Value pairs"
    return None


def _edge_fault(sentence: Sentence) -> str | None:
    tree = sentence.tree()
    for column, arcs in (("HEAD", tree), ("DEPS", sentence.graph())):
        if not arcs:
            return f"{column} is blank in this sentence"
        try:
            hierarchies(len(sentence.words), arcs)
        except ValueError as error:
            return (
                f"{column} does not join every word to the root ({str(error).partition('. ')[0].rstrip('.')})"
            )
        for arc in arcs:
            if is_root_label(arc.label) != (arc.head == 0):
                return f"word {arc.dependent} has {quote(arc.label)} with head {arc.head}, but root means 0"
    return None

"""Scoring a model on a treebank, from gold words and from raw text."""

from collections.abc import Mapping, Sequence

from spacy.tokens import Doc

from ..extensions.conversion import doc_to_sentences
from ..formats.sentence import Sentence
from ..metrics.scores import evaluate
from ..models.calibration import FOUND, GIVEN
from ..models.stored import StoredModel
from ..pipeline.parser import graph_parsers
from .inputs import inputs_of

Row = dict[str, str | float]

_SHOWN = ("elas", "eulas", "gms", "las", "uas", "upos", "xpos", "feats", "lemmas", "words", "sentences")
INPUT_NAMES = {GIVEN: "gold words", FOUND: "raw text"}


def assess(model: StoredModel, treebanks: Mapping[str, Sequence[Sentence]]) -> list[Row]:
    """One row of percentages for each split, kind of input and parser."""
    rows: list[Row] = []
    for nlp in model.pipelines():
        keys = {pipe.kind: pipe.graph_key for pipe in graph_parsers(nlp).values()}
        for split, sentences in treebanks.items():
            for kind, gold, inputs in inputs_of(nlp, sentences):
                docs = list(map(_without_vectors, nlp.pipe(inputs)))
                for parser, key in keys.items():
                    system = (sentence for doc in docs for sentence in doc_to_sentences(doc, key))
                    rows.append(
                        {
                            "split": split,
                            "input": INPUT_NAMES[kind],
                            "parser": parser,
                            **evaluate(gold, system),
                        }
                    )
    return rows


def format_scores(rows: Sequence[Row]) -> str:
    lines = [f"{'':24}" + "".join(f"{metric[:6].upper():>7}" for metric in _SHOWN)]
    for row in rows:
        figures = "".join(f"{row[metric]:7.2f}" for metric in _SHOWN)
        lines.append(f"{row['split']:6}{row['input']:12}{row['parser']:6}{figures}")
    return "\n".join(lines)


def _without_vectors(doc: Doc) -> Doc:
    """They would fill the GPU."""
    if Doc.has_extension("trf_data"):
        doc._.trf_data = None
    return doc

"""Scoring a model on a treebank, from gold words and from raw text."""

from collections.abc import Iterator, Mapping, Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..extensions.conversion import doc_to_sentences
from ..extensions.storage import DEFAULT_KEY
from ..formats.sentence import Sentence
from ..metrics.scores import evaluate
from ..models.bundle import read_description
from ..models.calibration import FOUND, GIVEN
from ..models.finding import find_model, is_pipeline
from ..pipeline.loading import PARSERS, load, pipeline_parsers
from .inputs import inputs_of

Row = dict[str, str | float]

_SHOWN = ("elas", "eulas", "gms", "las", "uas", "upos", "xpos", "feats", "lemmas", "words", "sentences")
INPUT_NAMES = {GIVEN: "gold words", FOUND: "raw text"}


def assess(model: str, treebanks: Mapping[str, Sequence[Sentence]]) -> list[Row]:
    """One row of percentages for each split, kind of input and parser."""
    rows: list[Row] = []
    for nlp, keys in _pipelines(model):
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


def _pipelines(model: str) -> Iterator[tuple[Language, dict[str, str]]]:
    """Pipelines that cover the model's parsers, each with the key of every parser's graph."""
    folder = find_model(model)
    if is_pipeline(folder):
        nlp = spacy.load(folder)
        parsers = pipeline_parsers(folder).items()
        yield nlp, {parser: nlp.get_pipe_config(name)["graph_key"] for name, parser in parsers}
    else:
        settings = read_description(folder)["network"]["settings"]
        for parser in filter(settings.get, PARSERS):
            yield load(folder, parser), {parser: DEFAULT_KEY}


def _without_vectors(doc: Doc) -> Doc:
    """They would fill the GPU."""
    if Doc.has_extension("trf_data"):
        doc._.trf_data = None
    return doc

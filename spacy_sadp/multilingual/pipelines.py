"""A pipeline for each of a model's languages, all on one encoder, which is read once."""

from collections.abc import Iterable, Iterator

from spacy.language import Language

from ..layers.shim import shims_of
from ..models.stored import StoredModel
from ..networks.encoders.transformer import WordEncoder
from ..pipeline.parser import graph_parsers


def pipelines(
    model: StoredModel, languages: Iterable[str], parser: str = "sadp", int8: bool = True
) -> Iterator[Language]:
    shared = model.bundle(parser)
    for lang in languages:
        if lang not in model.languages:
            raise ValueError(f"{model.name} has not learned {lang!r}. Name its languages, or another model.")
        nlp, own = model.blank(lang), shared.for_language(model.inventory(lang))
        nlp.add_pipe(f"{parser}_parser", config={"pretrained": None, "model": {"tok2vec": {"int8": int8}}})
        (pipe,) = graph_parsers(nlp).values()
        next(shims_of(pipe.model, WordEncoder)).module = own.encoder
        pipe.set_network(own.network, own.inventory)
        yield nlp

"""A parser run by halves, so that one pass of the encoder serves several ways of decoding."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import xp2torch

from ..extensions.conversion import doc_to_sentences
from ..extensions.located import store
from ..extensions.words import DocWords
from ..formats.sentence import Sentence
from ..layers.parser import on_device
from ..models.inventory import Inventory
from ..networks.parser import ParserNetwork
from ..networks.words import Analysis, Words
from ..pipeline.batches import doc_batches
from ..pipeline.parser import graph_parsers
from ..pipeline.results import DocResult, doc_results

_BATCH_DOCS = 1000
_KEY = "probe"


class Encoded(NamedTuple):
    docs: list[Doc]
    doc_words: list[DocWords]
    tokens: torch.Tensor
    words: Words

    @torch.no_grad()
    def analysis(self, network: ParserNetwork, beam: int = 1) -> Analysis:
        return network.eval()(self.tokens, self.words, None, beam)

    def results(self, analysis: Analysis, network: ParserNetwork, inventory: Inventory) -> list[DocResult]:
        return doc_results(analysis, self.words, self.doc_words, network, inventory)

    def sentences(self, results: Iterable[DocResult]) -> Iterator[Sentence]:
        for doc, result in zip(self.docs, results, strict=True):
            store(doc, _KEY, result.sentences)
            yield from doc_to_sentences(doc, _KEY)


def encode(nlp: Language, name: str, inputs: Iterable[str | Doc]) -> Iterator[Encoded]:
    """Run the components before the parser `name`, and then its encoder."""
    parser = graph_parsers(nlp)[name]
    docs = nlp.pipe(inputs, disable=nlp.pipe_names[nlp.pipe_names.index(name) :])
    for batch in doc_batches(docs, _BATCH_DOCS):
        doc_words = [DocWords(doc) for doc in batch]
        words = parser.input_for(batch, doc_words, keep_starts=True).words
        vectors = parser.model.get_ref("tok2vec").predict(batch)
        tokens = torch.cat([xp2torch(doc_vectors) for doc_vectors in vectors if len(doc_vectors)])
        yield Encoded(batch, doc_words, tokens, on_device(words, tokens.device))

"""The trainable component behind `sadp_parser` and `dyngl_parser`."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import DependencyParser, TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..extensions.located import store_packed
from ..extensions.words import DocBatch, DocWords
from ..languages import ANY_LANGUAGE, language_code
from ..layers.parser import ParserInput, sample_doc
from ..layers.shim import shims_of
from ..models.choosing import model_for_component
from ..models.inventory import PARALLEL, GoldSentence, Inventory
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.retrying import in_halves
from ..networks.words import Gold
from ..versions import reading_weights
from . import listeners
from .annotation import Annotator
from .batches import doc_batches, first_parse, fitting_edits, gold_targets, word_tensors
from .gold import gold_sentences
from .neighbours import components_after
from .results import DocResult, doc_results
from .scorer import score_graphs

# One for all components, since a lock of their own would keep them from being pickled.
_loading = threading.RLock()


class GraphParser(TrainablePipe):
    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        pretrained: str | None,
        graph_key: str,
        overwrite: bool,
        predict_sentences: bool,
        beam: int,
        encoder: str | None,
    ) -> None:
        if beam < 1 or (beam > 1 and model.attrs["settings"].sadp is None):
            raise ValueError(
                f"{name}: beam is {beam}, but it must be 1, or more for SADP. DynGL has no search."
            )
        super().__init__(nlp.vocab, model, name)
        self._host = nlp
        self.graph_key = graph_key
        self.overwrite = overwrite
        self.predict_sentences = predict_sentences
        self.beam = beam
        self._encoder = encoder
        # Loaded on first use, so that training and spacy.load never read weights only to replace them.
        self._pending = pretrained
        self._inventory: Inventory | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the tree and the graph, with `@` where a marker goes. Empty without weights."""
        if self._inventory is None:
            return ()
        classes = (*self._inventory.tree_labels, *self._inventory.graph_labels)
        return tuple(sorted({label for name in classes for label in name.split(PARALLEL)}))

    @property
    def kind(self) -> str:
        """Which parser it is: "sadp" or "dyngl"."""
        return "sadp" if self.model.attrs["settings"].sadp else "dyngl"

    @property
    def inventory(self) -> Inventory:
        self.load_pretrained()
        if self._inventory is None:
            raise ValueError(
                f"{self.name} has no weights. Train it, starting with nlp.initialize(), "
                'or add it with config={"pretrained": "en_small"}.'
            )
        return self._inventory

    @property
    def network(self) -> ParserNetwork:
        self.load_pretrained()
        return next(shims_of(self.model, ParserNetwork)).module

    def set_network(self, network: ParserNetwork, inventory: Inventory) -> None:
        next(shims_of(self.model, ParserNetwork)).module = network
        self._adopt(inventory)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            yield from super().pipe(docs, batch_size=len(docs))

    def predict(self, docs: Iterable[Doc]) -> list[DocResult]:
        docs = list(docs)
        listeners.check_fed(self.model, docs, self.name)
        return [result for results in in_halves(self._predict, docs) for result in results]

    def _predict(self, docs: Sequence[Doc]) -> list[DocResult]:
        inventory = self.inventory
        docs = DocBatch(docs)
        if not any(doc_words := docs.words):
            return [DocResult([], {}) for _ in docs]
        batch = self.input_for(docs, doc_words, keep_starts=not self.predict_sentences)
        return doc_results(self.model.predict(batch), batch.words, doc_words, self.network, inventory)

    def input_for(
        self, docs: Sequence[Doc], doc_words: Sequence[DocWords], *, keep_starts: bool
    ) -> ParserInput:
        words = word_tensors(docs, doc_words, self.inventory, keep_starts=keep_starts)
        if self.network.settings.reads_graph:
            words = words._replace(first_parse=first_parse(docs, doc_words, self.graph_key, self.name))
        return ParserInput(docs, words, beam=self.beam)

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[DocResult]) -> None:
        # spaCy's parser would take our tree as given and mix its own labels in, so it gets only sentences.
        with_tree = not any(isinstance(pipe, DependencyParser) for pipe in components_after(self, self._host))
        annotator = cache(partial(Annotator, overwrite=self.overwrite, with_tree=with_tree))
        for doc, result in zip(docs, scores, strict=True):
            store_packed(doc, self.graph_key, result.packed)
            annotator(doc.vocab)(doc, result)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
        grammar: bool = True,
    ) -> None:
        """Learn the labels and tags, and start a new network.

        corpus: where to learn them instead. `spacy train` shows only 100 examples of a streamed corpus.
        grammar: whether to learn what the treebank allows, and parse under that.
        """
        listeners.check_linked(self.model, self.name)
        validate_get_examples(get_examples, "GraphParser.initialize")
        examples = corpus(nlp) if corpus is not None and nlp is not None else get_examples()
        settings = self.model.attrs["settings"]
        task, grammar = settings.task, grammar and settings.takes_grammar
        inventory = Inventory.learn(self._gold(examples, task), task, self.vocab.lang, grammar)
        self.model.initialize(X=[sample_doc(self.vocab)], Y=inventory.network_sizes())
        self._adopt(inventory)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
        targets: Gold | None = None,
    ) -> dict[str, float]:
        """targets: those of the examples, if they were made beforehand."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "GraphParser.update")
        docs = DocBatch(example.predicted for example in examples)
        if not any(doc_words := docs.words):
            return losses
        targets = (targets or self.targets(examples))._replace(
            fitting_edits=fitting_edits(doc_words, self.inventory)
        )
        batch = self.input_for(docs, doc_words, keep_starts=False)
        set_dropout_rate(self.model, drop)
        loss, backprop = self.model.begin_update(batch._replace(gold=targets))
        backprop(1.0)
        if not math.isfinite(value := loss.item()):
            raise FloatingPointError(f"the loss of {self.name} is {value}. Lower the learning rates")
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += value
        return losses

    def targets(self, examples: Iterable[Example]) -> Gold:
        return gold_targets(self._gold(examples, self.inventory.task), self.inventory)

    def _gold(self, examples: Iterable[Example], task: str) -> list[GoldSentence]:
        return [
            sentence for eg in examples for sentence in gold_sentences(eg, self.graph_key, self.name, task)
        ]

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
        return score_graphs(examples, self.graph_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self.load_pretrained()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.load_pretrained()
        super().to_disk(path, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with self._restoring(self.name):
            return super().from_bytes(bytes_data, exclude=exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        with self._restoring(path):
            return super().from_disk(path, exclude=exclude)

    @contextmanager
    def _restoring(self, place: str | Path) -> Iterator[None]:
        with reading_weights(place):
            yield
            self._pending = None
            if "inventory" in self.cfg:
                self._adopt(Inventory.from_json(self.cfg["inventory"], self.vocab.lang))

    def _adopt(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.cfg["inventory"] = inventory.to_json()
        self._pending = None

    def load_pretrained(self) -> None:
        if self._pending is None:
            return
        with _loading:
            if self._pending is None:
                return
            encoder = next(shims_of(self.model, WordEncoder), None)
            if encoder is None:
                raise ValueError(
                    f"{self.name}: the weights {self._pending!r} need their own encoder, but the model has "
                    "another tok2vec layer. Leave `model` at its default, or train the component."
                )
            wanted = self.model.attrs["settings"]
            lang = language_code(self._host.lang or ANY_LANGUAGE)
            model = model_for_component(self._pending, lang)
            bundle = model.bundle(self.kind, self._encoder, lang)
            encoder.module = bundle.encoder
            self.set_network(
                bundle.network if wanted.dyngl else bundle.network.without("dyngl"), bundle.inventory
            )


def graph_parsers(nlp: Language) -> dict[str, GraphParser]:
    """A pipeline's, by their names."""
    return {name: pipe for name, pipe in nlp.components if isinstance(pipe, GraphParser)}

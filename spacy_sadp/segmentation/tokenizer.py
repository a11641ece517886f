"""A spaCy tokenizer whose tokens are the syntactic words of the treebank that it has learned from."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Self

import spacy
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..extensions.multiwords import write_multiword
from ..formats.conllu import read_conllu
from ..formats.faults import no_sentences
from ..versions import reading_weights
from .segmenter import Segmenter

_NAME = "spacy-sadp.TreebankTokenizer.v1"


@spacy.registry.tokenizers(_NAME)
def create_tokenizer() -> Callable[[Language], "TreebankTokenizer"]:
    def make_tokenizer(nlp: Language) -> TreebankTokenizer:
        return TreebankTokenizer(nlp.vocab)

    return make_tokenizer


class TreebankTokenizer:
    def __init__(self, vocab: Vocab, segmenter: Segmenter | None = None) -> None:
        self.vocab = vocab
        self._segmenter = segmenter or Segmenter()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        path: str | Path | None = None,
        pkuseg_model: object = None,
        pkuseg_user_dict: object = None,
    ) -> None:
        """Learn from a CoNLL-U file, because examples have lost the text of multi-word tokens.

        With no `path`, the tokenizer stays as it is. spaCy adds the two `pkuseg` settings, which are unused,
        to every Chinese config.
        """
        if path is not None:
            sentences = read_conllu(path, annotations=False)
            if (first := next(sentences, None)) is None:
                raise no_sentences(str(path))
            self._segmenter = Segmenter.learn(chain([first], sentences))

    def __call__(self, text: str) -> Doc:
        if not isinstance(text, str):
            raise TypeError(f"The tokenizer takes a str, but got {type(text).__name__}.")
        words, spaces, multiwords = self._segmenter.split(text)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        for first, forms in multiwords.items():
            write_multiword(doc, first, forms)
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """`batch_size` is accepted and unused, as in spaCy's tokenizer."""
        for text in texts:
            yield self(text)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps({"tokenizer": _NAME, **self._segmenter.to_json()}, ensure_ascii=False).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(bytes_data, "Tokenizer data")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(Path(path).read_bytes(), path)

    def _load(self, stored: bytes, place: object) -> Self:
        with reading_weights(place):
            data = json.loads(stored)
            if data["tokenizer"] != _NAME:
                raise ValueError(f"it was not saved by {_NAME}")
            self._segmenter = Segmenter.from_json(data)
        return self

"""A spaCy tokenizer whose tokens are the syntactic words of UD English-EWT."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import spacy
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from . import TOKENIZER
from .noun_chunks import noun_chunks
from .special_cases import SpecialCases, checked_pieces
from .words import split_text


@spacy.registry.tokenizers(TOKENIZER)
def create_tokenizer() -> Callable[[Language], "EnglishTokenizer"]:
    def make_tokenizer(nlp: Language) -> EnglishTokenizer:
        # spaCy does not save a vocab's syntax iterator, but it runs this factory on every load.
        nlp.vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]
        return EnglishTokenizer(nlp.vocab)

    return make_tokenizer


class EnglishTokenizer:
    """The rules are code, so only the user's special cases are saved."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self._special_cases = SpecialCases()

    def __call__(self, text: str) -> Doc:
        if not isinstance(text, str):
            raise TypeError(f"The tokenizer takes a str, but got {type(text).__name__}.")
        words, spaces = split_text(text)
        norms: dict[int, str] = {}
        if self._special_cases.pieces:
            words, spaces, norms = self._special_cases.apply(text, words, spaces)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        for index, norm in norms.items():
            doc[index].norm_ = norm
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """`batch_size` is accepted and unused, as in spaCy's tokenizer."""
        for text in texts:
            yield self(text)

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, Any]]) -> None:
        """Cut `string` into the given tokens, each a dict with ORTH and optionally NORM."""
        self._special_cases.add(string, checked_pieces(string, substrings))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps({"tokenizer": TOKENIZER, "special_cases": self._special_cases.pieces}).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        special_cases = SpecialCases()
        try:
            for string, pieces in json.loads(bytes_data)["special_cases"].items():
                substrings = [{"ORTH": word, "NORM": norm} for word, norm in pieces]
                special_cases.add(string, checked_pieces(string, substrings))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ValueError(
                f"The tokenizer data is damaged or was not saved by {TOKENIZER}. "
                'To load a pipeline without it, pass exclude=["tokenizer"].'
            ) from error
        self._special_cases = special_cases
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())

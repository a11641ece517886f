"""Scoring a tokenizer alone."""

from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Doc

from ..extensions.conversion import doc_to_sentences
from ..extensions.located import store
from ..extensions.storage import DEFAULT_KEY, ParsedSentence
from ..formats.sentence import Sentence
from ..metrics.scores import evaluate

_SENTENCES_IN_A_TEXT = 10


def texts_of(gold: Sequence[Sentence]) -> Iterator[str]:
    for start in range(0, len(gold), _SENTENCES_IN_A_TEXT):
        tokens = (
            token for sentence in gold[start : start + _SENTENCES_IN_A_TEXT] for token in sentence.tokens()
        )
        yield "".join(token.form + " " * token.space_after for token in tokens)


def word_scores(tokenizer: Callable[[str], Doc], gold: Sequence[Sentence]) -> dict[str, float]:
    """Only `words` and `tokens` mean anything."""
    docs = list(map(tokenizer, texts_of(gold)))
    for doc in docs:
        store(doc, DEFAULT_KEY, [ParsedSentence([token.i for token in doc if not token.is_space], [], [])])
    return evaluate(gold, (sentence for doc in docs for sentence in doc_to_sentences(doc)))

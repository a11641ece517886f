"""Each language's tokenizer: learned from its treebanks, or spaCy's own where that scores better."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..formats.files import read_lines
from ..formats.sentence import Sentence
from ..models.stored import SPACYS_TOKENIZER
from ..segmentation.atoms import kind_of
from ..segmentation.segmenter import Segmenter
from ..segmentation.tokenizer import TreebankTokenizer
from ..segmentation.vocabulary import WORD_START
from ..training.word_scores import word_scores

# A tokenizer that has seen more kinds of text is kept, unless another's F1 is higher by this much.
_CLEAR_LEAD = 0.3
# The encoder's pieces help where more than this share of the words follow a letter with no space between.
_JOINED = 0.15
# A script is the language's if it has this share of the letters.
_OWN_SCRIPT = 0.03
_RAREST_LISTED = 10


class Sources(NamedTuple):
    """Where a tokenizer finds words beside the treebanks."""

    wordpieces: str  # the encoder's tokenizer, as JSON
    word_list: Path | None  # a word on each line, perhaps with its count


def choose_tokenizer(lang: str, files: Sequence[Sequence[Sentence]], sources: Sources) -> bytes | None:
    """None for spaCy's. Treebanks differ in their words, so the first alone may be the better teacher.

    The choice is made on the last fifth of the first file.
    """
    first, others = files[0], list(chain(*files[1:]))
    cut = len(first) - max(1, len(first) // 5)
    pieces, words = _pieces(first, sources.wordpieces), [*_abbreviations(lang), *_listed(sources.word_list)]

    def learned(sentences: Sequence[Sentence]) -> TreebankTokenizer:
        return TreebankTokenizer(Vocab(), Segmenter.learn(sentences, pieces, words))

    def score(tokenizer: Callable[[str], Doc]) -> float:
        return word_scores(tokenizer, first[cut:])["words"]

    # A parallel treebank may hold the same sentences in another script.
    tried = {sentence.comment("sent_id") for sentence in first[cut:]}
    best = score(learned([*first[:cut], *(s for s in others if s.comment("sent_id") not in tried)]))
    if others and (alone := score(learned(first[:cut]))) > best + _CLEAR_LEAD:
        best, others = alone, []
    rules = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": SPACYS_TOKENIZER}}})
    return None if score(rules.make_doc) > best + _CLEAR_LEAD else learned([*first, *others]).to_bytes()


def _pieces(sentences: Sequence[Sentence], wordpieces: str) -> dict[str, float]:
    """Those in the language's scripts, if its words are hard to find and the encoder has a unigram model."""
    model = json.loads(wordpieces)["model"]
    words = [(word.form, space) for s in sentences for word, space in zip(s.words, s.spaces(), strict=True)]
    joined = sum(not space and after[0].isalpha() for (_, space), (after, _) in pairwise(words))
    if model["type"] != "Unigram" or joined < _JOINED * len(words):
        return {}
    letters = Counter(kind for form, _ in words for kind in map(kind_of, form) if kind.isupper())
    foreign = {kind for kind in letters if letters[kind] < _OWN_SCRIPT * letters.total()}
    return {
        piece: round(score, 1)
        for piece, score in model["vocab"]
        if (kinds := {kind for kind in map(kind_of, piece.lstrip(WORD_START)) if kind.isupper()})
        and kinds <= letters.keys() - foreign
    }


def _abbreviations(lang: str) -> list[str]:
    """spaCy lists more of them than a small treebank has."""
    cases = spacy.util.get_lang_class(lang).Defaults.tokenizer_exceptions or {}
    return [
        text for text, tokens in cases.items() if len(tokens) == 1 and text.endswith(".") and len(text) > 2
    ]


def _listed(path: Path | None) -> list[str]:
    rows = filter(None, map(str.split, read_lines(path) if path else ()))
    return [
        word for word, *rest in rows if not rest or (rest[0].isdecimal() and int(rest[0]) >= _RAREST_LISTED)
    ]

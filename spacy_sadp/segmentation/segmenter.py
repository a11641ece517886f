"""Text to words, as a treebank teaches it, with no spaCy objects."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..extensions.words import line_ends
from ..formats.sentence import Sentence, Token
from ..versions import check_format
from .affixes import AffixRule, AffixRules, Words
from .cuts import Cutter
from .expansions import Expander, spell_out
from .vocabulary import Vocabulary

TOKENIZER_FORMAT = 1

_CHUNKS = re.compile(r"(\S+)( ?)(\s*)")
_CLOSING, _OPENING = re.compile(r"[.,;:!?)\]]+"), re.compile(r"[(\[]|\w+['’]")
_MAX_WORDS = 1_000_000
_ENDS_PARAGRAPH, _STAYS_SPACED, _QUOTED = 0.3, 0.5, 0.01

# For each chunk between spaces, its tokens, each with its words if it has several.
_Paragraph = list[list[tuple[str, Words]]]


class Segmented(NamedTuple):
    words: list[str]  # with `spaces`, the arguments of a Doc
    spaces: list[bool]
    multiwords: dict[int, list[str]]  # the real forms, under the index of the first


@dataclass
class Segmenter:
    cutter: Cutter = field(default_factory=Cutter)
    expander: Expander = field(default_factory=lambda: Expander(frozenset(), {}, AffixRules(), {}))

    @classmethod
    def learn(
        cls,
        sentences: Iterable[Sentence],
        pieces: Mapping[str, float] | None = None,
        words: Iterable[str] = (),
    ) -> "Segmenter":
        """pieces: those of a `Vocabulary`. words: further tokens to know, such as abbreviations."""
        paragraphs, vocabulary = _sample(sentences), Vocabulary(pieces)
        chance = random.Random(0)
        texts = [
            [_quoted([token for token, _ in chunk], chance) for chunk in chunks] for chunks in paragraphs
        ]
        cutter = Cutter.learn(texts, vocabulary, words)
        tokens = [[token for chunk in chunks for token in chunk] for chunks in paragraphs]
        return cls(cutter, Expander.learn(tokens, cutter.known, vocabulary))

    def split(self, text: str) -> Segmented:
        """As in spaCy, whitespace other than one space after a word is a token."""
        lead = text[: len(text) - len(text.lstrip())]
        result = Segmented([lead], [False], {}) if lead else Segmented([], [], {})
        chunks = _CHUNKS.findall(text, len(lead))
        start = 0
        for end, (_, _, gap) in enumerate(chunks, 1):
            if end == len(chunks) or (gap and line_ends(gap) > 1):
                self._add_paragraph(result, chunks[start:end])
                start = end
        return result

    def _add_paragraph(self, result: Segmented, chunks: list[tuple[str, str, str]]) -> None:
        words, spaces, multiwords = result
        cut = self.cutter.cut([chunk for chunk, _, _ in chunks])
        expansions = self.expander.expand([token for tokens in cut for token in tokens])
        index = 0
        for tokens, (_, space, gap) in zip(cut, chunks, strict=True):
            for token in tokens:
                if index in expansions:
                    pieces, multiwords[len(words)] = spell_out(token, expansions[index])
                    words += pieces
                else:
                    words.append(token)
                index += 1
            spaces += [False] * (len(words) - len(spaces) - 1) + [space == " "]
            if gap:
                words.append(gap)
                spaces.append(False)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": TOKENIZER_FORMAT,
            "unspaced": sorted(self.cutter.unspaced),
            "known": sorted(self.cutter.known),
            "cut_weights": self.cutter.weights,
            "readings": self.expander.readings,
            "rules": self.expander.rules.rules,
            "expansion_weights": self.expander.weights,
            "pieces": self.cutter.vocabulary.pieces,
            "doubtful": None if self.cutter.doubtful is None else sorted(self.cutter.doubtful),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Segmenter":
        """Whatever would fail on some later text fails here."""
        check_format(data["format"], TOKENIZER_FORMAT, "The tokenizer")
        known = frozenset(_strings(data["known"]))
        readings = {token: list(map(_strings, found)) for token, found in data["readings"].items()}
        for token, found in readings.items():
            if not found or any(len(words) == 1 or len(words) > len(token) for words in found):
                raise ValueError(f"the words of {token!r} do not fit it")
        rules = []
        for prefix, suffix, before, lead, tail, after in data["rules"]:
            if not all(isinstance(part, str) for part in (prefix, suffix, lead, tail)) or not before + after:
                raise ValueError("an affix rule is malformed")
            rules.append(AffixRule(prefix, suffix, _strings(before), lead, tail, _strings(after)))
        vocabulary = Vocabulary({piece: float(score) for piece, score in data.get("pieces", {}).items()})
        unspaced = frozenset(_strings(data["unspaced"]))
        doubtful = None if data.get("doubtful") is None else frozenset(_strings(data["doubtful"]))
        return cls(
            Cutter(unspaced, known, _weights(data["cut_weights"]), vocabulary, doubtful),
            Expander(known, readings, AffixRules(rules), _weights(data["expansion_weights"]), vocabulary),
        )


def _strings(value: Any) -> Words:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) and item for item in value):
        raise ValueError("a list of strings holds something else")
    return tuple(value)


def _weights(value: Any) -> dict[str, int]:
    return {feature: int(weight) for feature, weight in value.items()}


def _sample(sentences: Iterable[Sentence]) -> list[_Paragraph]:
    """Paragraphs in random order, so that a cap on the data leaves out no part of the treebank."""
    chance = random.Random(0)
    paragraphs: list[_Paragraph] = []
    words = 0
    for seen, paragraph in enumerate(_paragraphs(sentences, chance)):
        if words < _MAX_WORDS:
            paragraphs.append(paragraph)
            words += sum(map(len, paragraph))
        elif (place := chance.randint(0, seen)) < len(paragraphs):
            paragraphs[place] = paragraph
    chance.shuffle(paragraphs)
    return paragraphs


def _paragraphs(sentences: Iterable[Sentence], chance: random.Random) -> Iterator[_Paragraph]:
    """Runs of sentences. Single ones would teach that only the end of the text ends a sentence."""
    chunks: _Paragraph = []
    spaced = True
    for sentence in sentences:
        for first, last, form, space_after in _as_written(list(sentence.tokens()), chance):
            parts = form.split()
            # Each word needs a character of its own to be a spaCy token.
            expands = len(parts) == 1 and 0 < last - first < len(parts[0])
            words = tuple(word.form for word in sentence.words[first - 1 : last]) if expands else ()
            for index, part in enumerate(parts):
                if spaced or index:
                    chunks.append([])
                chunks[-1].append((part, words))
            spaced = space_after or (spaced and not parts)
        if chance.random() < _ENDS_PARAGRAPH:
            yield chunks
            chunks, spaced = [], True
    if chunks:
        yield chunks


def _as_written(tokens: list[Token], chance: random.Random) -> list[Token]:
    """Some treebanks put a space after every token. That would teach that nothing is ever cut."""
    if not tokens or tokens[-1].form != "." or not all(token.space_after for token in tokens):
        return tokens
    if chance.random() < _STAYS_SPACED:
        return tokens
    return [
        token._replace(space_after=not (_OPENING.fullmatch(token.form) or _CLOSING.fullmatch(following)))
        for token, following in zip(tokens, [*(token.form for token in tokens[1:]), ""], strict=True)
    ]


def _quoted(chunk: list[str], chance: random.Random) -> list[str]:
    """Few treebanks have single quotes, and they would be taken for apostrophes."""
    if len(chunk[0]) > 3 and chunk[0].isalpha() and chance.random() < _QUOTED:
        return chance.choice([["'", *chunk], [chunk[0], "'", *chunk[1:]], ["'", chunk[0], "'", *chunk[1:]]])
    return chunk

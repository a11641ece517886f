"""Pairing the words of two tokenizations of one text, as the CoNLL 2018 and IWPT shared tasks do."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..formats.errors import InputError, place, quote
from ..formats.sentence import Sentence

Span = tuple[int, int]


class WordSpan(NamedTuple):
    """A word and the characters of its token, which it shares with other words if `in_multiword`."""

    start: int
    end: int
    form: str
    in_multiword: bool


@dataclass
class Stretch:
    """Consecutive sentences of one file. Offsets count the characters that are not spaces."""

    sentences: list[Sentence] = field(default_factory=list)
    sentence_spans: list[Span] = field(default_factory=list)
    token_spans: list[Span] = field(default_factory=list)
    words: list[WordSpan] = field(default_factory=list)
    length: int = 0

    def append(self, sentence: Sentence) -> str:
        """Add a sentence, and return its characters."""
        sentence_start = self.length
        forms = []
        for token in sentence.tokens():
            forms.append(_without_spaces(token.form))
            start, self.length = self.length, self.length + len(forms[-1])
            self.token_spans.append((start, self.length))
            for word in sentence.words[token.first - 1 : token.last]:
                form = word.form if token.last > token.first else forms[-1]
                self.words.append(WordSpan(start, self.length, form.lower(), token.last > token.first))
        self.sentences.append(sentence)
        self.sentence_spans.append((sentence_start, self.length))
        return "".join(forms)


def paired_passages(
    gold: Iterable[Sentence], system: Iterable[Sentence]
) -> Iterator[tuple[Stretch, Stretch]]:
    """Cut both files wherever both end a sentence. No word or edge can match across such a cut."""
    streams = iter(gold), iter(system)
    passages = Stretch(), Stretch()
    latest: list[Sentence | None] = [None, None]
    # The characters that one side has read and the other has not yet.
    unmatched = ["", ""]
    while True:
        side = 1 if unmatched[0] else 0
        sentence = next(streams[side], None)
        if sentence is None and not any(unmatched):
            side, sentence = 1, next(streams[1], None)
            if sentence is None:
                break
        if sentence is None:
            raise _ends_early(side, latest, unmatched[1 - side])
        latest[side] = sentence
        unmatched[side] = passages[side].append(sentence)
        shared = min(map(len, unmatched))
        if unmatched[0][:shared] != unmatched[1][:shared]:
            raise _texts_differ(latest, unmatched)
        unmatched = [text[shared:] for text in unmatched]
        if not any(unmatched) and passages[0].sentences and passages[1].sentences:
            yield passages
            passages = Stretch(), Stretch()
    if passages[0].sentences or passages[1].sentences:
        yield passages


def align_words(gold: list[WordSpan], system: list[WordSpan]) -> list[tuple[int, int]]:
    """The indices of the gold and system words that count as the same word.

    Ordinary words must cover the same characters. Around multi-word tokens, whose words have no
    characters of their own, the longest common subsequence of the lower-cased forms decides.
    """
    pairs = []
    g = s = 0
    while g < len(gold) and s < len(system):
        if gold[g].in_multiword or system[s].in_multiword:
            in_gold, in_system = _multiword_region(gold, system, g, s)
            common = _common_subsequence([gold[i].form for i in in_gold], [system[i].form for i in in_system])
            pairs += [(in_gold[i], in_system[j]) for i, j in common]
            g, s = in_gold.stop, in_system.stop
        elif gold[g][:2] == system[s][:2]:
            pairs.append((g, s))
            g, s = g + 1, s + 1
        elif gold[g].start <= system[s].start:
            g += 1
        else:
            s += 1
    return pairs


def _multiword_region(gold: list[WordSpan], system: list[WordSpan], g: int, s: int) -> tuple[range, range]:
    """The words of each side within the run of overlapping multi-word tokens that starts at `g` or `s`."""
    sides, cursors = (gold, system), [g, s]
    opener = 0 if gold[g].in_multiword else 1
    token, opposite = sides[opener][cursors[opener]], sides[1 - opener][cursors[1 - opener]]
    if not opposite.in_multiword and opposite.start < token.start:
        cursors[1 - opener] += 1
    starts, end = list(cursors), token.end
    if token.start == token.end:
        # A token of nothing but spaces lies within no span, not even its own.
        cursors[opener] += 1

    while True:
        waiting = [(sides[side][at], side) for side, at in enumerate(cursors) if at < len(sides[side])]
        if not any(word.start < end if word.in_multiword else word.end <= end for word, _ in waiting):
            return range(starts[0], cursors[0]), range(starts[1], cursors[1])
        word, side = min(waiting, key=lambda entry: entry[0].start)
        cursors[side] += 1
        if word.in_multiword:
            end = max(end, word.end)


def _common_subsequence(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    if first == second:
        return [(index, index) for index in range(len(first))]
    # longest[i][j] is the length for first[i:] and second[j:].
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            same = first[i] == second[j]
            longest[i][j] = longest[i + 1][j + 1] + 1 if same else max(longest[i + 1][j], longest[i][j + 1])
    pairs = []
    i = j = 0
    while longest[i][j]:
        if first[i] == second[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif longest[i + 1][j] == longest[i][j]:
            i += 1
        else:
            j += 1
    return pairs


def _without_spaces(form: str) -> str:
    if form.isascii():
        return form.replace(" ", "")
    return "".join(character for character in form if unicodedata.category(character) != "Zs")


_SAME_TEXT = "Both files must hold the same text, apart from spaces"


def _texts_differ(latest: list[Sentence | None], unmatched: list[str]) -> InputError:
    gold, system = latest
    assert gold is not None and system is not None
    same = next(index for index, (a, b) in enumerate(zip(*unmatched, strict=False)) if a != b)
    cause = (
        f"the text goes on {quote(unmatched[1][same:], 20)}, but the gold sentence at "
        f"{place(gold.source, gold.line)} goes on {quote(unmatched[0][same:], 20)}"
    )
    return InputError.at(system.source, system.line, cause, _SAME_TEXT)


def _ends_early(side: int, latest: list[Sentence | None], rest: str) -> InputError:
    last, longer = latest[side], latest[1 - side]
    assert longer is not None
    name = ("gold", "system")[side]
    ending = f"ends with the sentence at {place(last.source, last.line)}" if last else "has no sentences"
    cause = f"the text goes on {quote(rest, 20)}, but the {name} file {ending}"
    return InputError.at(longer.source, longer.line, cause, _SAME_TEXT)

"""CoNLL-U sentences to Docs, and back."""

from collections.abc import Callable, Mapping, Sequence

from spacy.tokens import Doc, MorphAnalysis, Token
from spacy.vocab import Vocab

from ..formats.faults import UNIVERSAL_TAGS, has_wellformed_features
from ..formats.sentence import MultiwordToken, Sentence, Word
from . import storage
from .entities import set_entities
from .located import store
from .multiwords import read_multiwords
from .quick_conllu import features
from .storage import DEFAULT_KEY, ParsedSentence
from .tree import set_tree

MultiwordFinder = Callable[[Sequence[str], Sequence[bool]], Sequence[tuple[int, int]]]


def words_to_doc(vocab: Vocab, forms: Sequence[str], gaps: Sequence[str]) -> Doc:
    """A Doc of the given words, each followed by its gap: nothing, a space, or other whitespace."""
    tokens, spaces = [], []
    for form, gap in zip(forms, gaps, strict=True):
        tokens.append(form)
        spaces.append(gap == " ")
        if gap not in ("", " "):
            tokens.append(gap)
            spaces.append(False)
    return Doc(vocab, words=tokens, spaces=spaces)


def gaps_of(sentence: Sentence) -> list[str]:
    return [" " if space else "" for space in sentence.spaces()]


def sentence_to_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    """A Doc of the sentence's words, with no annotation but its entities."""
    doc = words_to_doc(vocab, [word.form for word in sentence.words], [*gaps_of(sentence)[:-1], ""])
    set_entities(doc, sentence)
    return doc


def annotate_as_gold(doc: Doc, sentences: Sequence[Sentence]) -> None:
    """Put the sentences' tags, trees and graphs on a Doc of their words."""
    tokens = iter([token for token in doc if not token.text.isspace()])
    parsed = []
    for sentence in sentences:
        indices = []
        for word, token in zip(sentence.words, tokens, strict=False):
            indices.append(token.i)
            if has_wellformed_features(word.feats):
                token.morph = MorphAnalysis(doc.vocab, "" if word.feats == "_" else word.feats)
            if word.upos in UNIVERSAL_TAGS:
                token.pos_ = word.upos
            if word.xpos != "_":
                token.tag_ = word.xpos
            if word.lemma != "_" or word.form == "_":
                token.lemma_ = word.lemma
        parsed.append(ParsedSentence(indices, sentence.tree(), sentence.graph()))
    store(doc, DEFAULT_KEY, parsed)
    if parsed and all(sentence.tree for sentence in parsed):
        set_tree(doc, parsed)


def doc_to_sentences(
    doc: Doc, key: str = DEFAULT_KEY, find_multiwords: MultiwordFinder | None = None
) -> list[Sentence]:
    """The sentences of a Doc's graph, without comments.

    `find_multiwords` adds multi-word tokens to those that the tokenizer has recorded.
    """
    recorded = read_multiwords(doc)
    sentences = []
    for parsed in storage.read(doc, key) or ():
        tokens = [doc[i] for i in parsed.tokens]
        words = [_word(token) for token in tokens]
        spaces = [_space_follows(token) for token in tokens]
        ranges = find_multiwords([word.form for word in words], spaces) if find_multiwords else ()
        if recorded:
            ranges = _expand(words, parsed.tokens, recorded, ranges)
        inside = {i for start, end in ranges for i in range(start, end)}
        for i, word in enumerate(words):
            word.misc = "_" if spaces[i] or i in inside else "SpaceAfter=No"
        multiwords = [
            MultiwordToken(
                start + 1,
                end,
                "".join(token.text for token in tokens[start:end]),
                "_" if spaces[end - 1] else "SpaceAfter=No",
            )
            for start, end in ranges
        ]
        sentences.append(Sentence(words, multiword_tokens=multiwords).with_parse(parsed.tree, parsed.graph))
    return sentences


def _expand(
    words: Sequence[Word],
    tokens: Sequence[int],
    recorded: Mapping[int, Sequence[str]],
    found: Sequence[tuple[int, int]],
) -> list[tuple[int, int]]:
    """Give the words of recorded multi-word tokens their forms. Returns the ranges of all such tokens."""
    ranges = []
    for start, token in enumerate(tokens):
        forms = recorded.get(token, ())
        # CoNLL-U has no token across sentences, and there only the pieces keep the text as it is.
        if forms and start + len(forms) <= len(words):
            ranges.append((start, start + len(forms)))
            for index, form in enumerate(forms, start):
                words[index].form = form
    taken = {index for start, end in ranges for index in range(start, end)}
    return sorted(ranges + [span for span in found if taken.isdisjoint(range(*span))])


def _word(token: Token) -> Word:
    return Word(
        token.text, token.lemma_ or "_", token.pos_ or "_", token.tag_ or "_", features(str(token.morph))
    )


def _space_follows(token: Token) -> bool:
    return bool(token.whitespace_) or token.i + 1 == len(token.doc) or token.nbor().text.isspace()

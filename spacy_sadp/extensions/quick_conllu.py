"""CoNLL-U straight from a Doc's arrays, with no object for a word or an edge."""

from collections.abc import Sequence
from unicodedata import normalize

from spacy.parts_of_speech import NAMES
from spacy.tokens import Doc

from ..english.contractions import multiword_finder
from ..graph.labels import STEP_SEPARATOR
from ..graph.packed import PackedArcs
from . import storage
from .multiwords import read_multiwords

_ATTRIBUTES: list[int | str] = ["ORTH", "LEMMA", "POS", "TAG", "MORPH"]
_CACHED_WORDS = 50_000
_MISC = ("SpaceAfter=No", "_")
# A token's text and its five columns, by its attributes. Those are hashes, so every vocabulary agrees.
_known: dict[bytes, tuple[str, str]] = {}


def sentence_rows(doc: Doc, key: str) -> list[tuple[str, str]] | None:
    """Each sentence's text and rows. None if it takes more: empty nodes, respelt words, or no tree."""
    if not len(doc) or read_multiwords(doc):
        return None
    if len(_known) > _CACHED_WORDS:
        _known.clear()
    table, spaces = doc.to_array(_ATTRIBUTES), doc.to_array("SPACY").tolist()
    words = enumerate(table.view(f"V{table.strides[0]}").ravel().tolist())
    texts, columns = zip(
        *[_known.get(word) or _learn(doc, word, table[i].tolist()) for i, word in words], strict=True
    )
    sentences = storage.read_packed(doc, key, _joined(texts, spaces))
    if sentences is None or any(
        STEP_SEPARATOR in "".join(s.graph.labels) or not s.tree.labels for s in sentences
    ):
        return None
    spaces[-1] = 1
    if any(map(str.isspace, texts)):
        spaces = [
            space or following.isspace() for space, following in zip(spaces, [*texts[1:], ""], strict=True)
        ]
    find_multiwords, found = multiword_finder(doc.lang_), []
    for tokens, tree, graph in sentences:
        forms, spaced = [texts[i] for i in tokens], [spaces[i] for i in tokens]
        misc = [_MISC[space] for space in spaced]
        before = [""] * len(tokens)
        for start, end in find_multiwords(forms, spaced) if find_multiwords else ():
            token = valid("".join(forms[start:end]))
            before[start] = f"{start + 1}-{end}\t{token}\t_\t_\t_\t_\t_\t_\t_\t{misc[end - 1]}\n"
            misc[start:end] = ["_"] * (end - start)
        fields = zip(before, tokens, tree.pairs(), tree.labels, _deps(graph, len(tokens)), misc, strict=True)
        rows = "".join(
            [
                f"{a}{word}\t{columns[i]}\t{head}\t{label}\t{deps}\t{z}\n"
                for a, i, (head, word), label, deps, z in fields
            ]
        )
        lines = len(tokens) + len(before) - before.count("")
        if rows.count("\t") != 9 * lines or rows.count("\n") != lines or "\r" in rows:
            return None
        text = _joined(forms, spaced)
        found.append(
            ((text if text.isascii() else _joined([*map(valid, forms)], spaced)).removesuffix(" "), rows)
        )
    return found


def valid(text: str) -> str:
    """The validator wants Unicode's composed form, and takes U+FFFD for a fault in the file's encoding."""
    return normalize("NFC", text).replace("\ufffd", "\N{WHITE SQUARE}")


def features(morph: str) -> str:
    """spaCy sorts them by code point, and UD ignores case."""
    return "|".join(sorted(morph.split("|"), key=str.lower)) or "_"


def _learn(doc: Doc, word: bytes, keys: Sequence[int]) -> tuple[str, str]:
    text, lemma, _, tag, morph = map(doc.vocab.strings.__getitem__, keys)
    columns = valid(text), valid(lemma) or "_", NAMES[keys[2]] or "_", tag or "_", features(morph)
    return _known.setdefault(word, (text, "\t".join(columns)))


def _joined(texts: Sequence[str], spaces: Sequence[int]) -> str:
    return "".join([text + " " if space else text for text, space in zip(texts, spaces, strict=True)])


def _deps(graph: PackedArcs, words: int) -> list[str]:
    """UD cannot express a self-loop."""
    column = ["_"] * (words + 1)
    for (head, word), label in zip(graph.pairs(), graph.labels, strict=True):
        if head != word:
            column[word] = f"{head}:{label}" if column[word] == "_" else f"{column[word]}|{head}:{label}"
    return column[1:]

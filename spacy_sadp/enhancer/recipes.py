"""The data that the two shipped enhancers learn from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..formats.conllu import read_conllu
from ..formats.sentence import Sentence

ENGLISH_TREEBANK = "en_ewt"
# Treebanks with DEPS whose licence, CC BY-SA 4.0, allows commercial use.
OPEN_TREEBANKS = ("cs_cltt", "en_ewt", "fi_tdt", "lt_alksnis", "nl_alpino", "sk_snk", "sv_talbanken")
# So that one large treebank does not drown the others.
_MAX_WORDS = 50_000


def find_split(data: Path, treebank: str, split: str) -> Path | None:
    name = f"{treebank}-ud-{split}.conllu"
    return min([*data.rglob(name), *data.rglob(f"{name}.xz")], default=None)


def require_split(data: Path, treebank: str, split: str) -> Path:
    path = find_split(data, treebank, split)
    if path is None:
        raise ValueError(
            f"{data} holds no {treebank}-ud-{split}.conllu. Run `spacy project assets --extra`, "
            "or set `data` to a folder with the UD treebanks."
        )
    return path


def english_sentences(data: Path) -> list[Sentence]:
    return list(read_conllu(require_split(data, ENGLISH_TREEBANK, "train")))


def any_language_sentences(data: Path, treebanks: Sequence[str] = OPEN_TREEBANKS) -> list[Sentence]:
    return [sentence for treebank in treebanks for sentence in _sample(data, treebank)]


def _sample(data: Path, treebank: str) -> Iterator[Sentence]:
    """Dev, and then train if it is there."""
    words = 0
    for path in (require_split(data, treebank, "dev"), find_split(data, treebank, "train")):
        for sentence in read_conllu(path) if path else ():
            if words >= _MAX_WORDS:
                return
            words += len(sentence.words)
            yield sentence

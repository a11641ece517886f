"""CoNLL-U in and out, one sentence at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .conllu_rows import COLUMNS, SentenceBuilder
from .deps import format_id
from .files import read_lines, source_name
from .sentence import Sentence, Word


def read_conllu(path: str | Path, annotations: bool = True) -> Iterator[Sentence]:
    """The sentences of a file, or of standard input for "-". See `parse_conllu`."""
    return parse_conllu(read_lines(path), source_name(path), annotations)


def parse_conllu(lines: Iterable[str], source: str, annotations: bool = True) -> Iterator[Sentence]:
    """The sentences in `lines`, which may keep their line ends. `source` names them in errors.

    Without `annotations`, UPOS, HEAD, DEPREL, DEPS and empty nodes are neither checked nor kept.
    """
    builder = SentenceBuilder(source, annotations)
    for number, raw in enumerate(lines, 1):
        line = raw.lstrip("\ufeff").rstrip(" \t\r\n")
        if not line:
            # Comments with no word yet belong to the sentence after the blank line.
            if builder.has_rows:
                yield builder.finish()
                builder = SentenceBuilder(source, annotations)
        elif not line.startswith("#"):
            builder.add_row(line, number)
        else:
            builder.add_comment(line, number)
    if builder.has_rows or builder.has_comments:
        yield builder.finish()


def format_sentence(sentence: Sentence) -> str:
    """The lines of a sentence, and the blank line that ends it."""
    # An empty node 5.1 stands between word 5 and a token 6-7.
    before: dict[int, list[str]] = defaultdict(list)
    for node in sorted(sentence.empty_nodes, key=lambda node: node.id):
        before[node.id[0] + 1].append(_format_row(format_id(node.id), node.word))
    for token in sentence.multiword_tokens:
        row = Word(token.form, feats=token.feats, misc=token.misc)
        before[token.first].append(_format_row(f"{token.first}-{token.last}", row))

    lines = [sentence.header] if sentence.header else []
    lines += sentence.comments
    for number, word in enumerate(sentence.words, 1):
        lines += before.get(number, ())
        lines.append(_format_row(str(number), word))
    lines += before.get(len(sentence.words) + 1, ())
    for line in lines:
        if "\n" in line or "\r" in line or (line[0] != "#" and line.count("\t") != len(COLUMNS) - 1):
            raise ValueError(f"CoNLL-U cannot hold a line end, or a tab inside a column: {line[:80]!r}.")
    return "\n".join(lines) + "\n\n"


def _format_row(identifier: str, word: Word) -> str:
    head = "_" if word.head is None else str(word.head)
    columns = (
        word.form,
        word.lemma,
        word.upos,
        word.xpos,
        word.feats,
        head,
        word.deprel,
        word.deps,
        word.misc,
    )
    return "\t".join([identifier, *(column or "_" for column in columns)])

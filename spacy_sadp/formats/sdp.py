"""SemEval-2015 `.sdp` files in and out, one sentence at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..graph.arcs import Arc
from .conllu_rows import MAX_SENTENCE_CHARACTERS, MAX_SENTENCE_LINES
from .errors import InputError, quote
from .files import read_lines, source_name
from .sentence import Sentence, Word

HEADER = "#SDP 2015"
TOP = "root"
_COLUMNS = ("ID", "FORM", "LEMMA", "POS", "TOP", "PRED", "FRAME")
_FLAGS = {True: "+", False: "-"}


@dataclass(slots=True)
class SdpWord:
    form: str
    lemma: str = "_"
    pos: str = "_"
    is_predicate: bool = False  # a word with dependents is one in any case
    frame: str = "_"


@dataclass
class SdpSentence:
    """A top is an edge from 0. Words may have no edge at all."""

    words: list[SdpWord]
    graph: list[Arc]
    comments: list[str] = field(default_factory=list)
    source: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    @classmethod
    def from_conllu(cls, sentence: Sentence, comments: list[str]) -> "SdpSentence":
        return cls(
            [SdpWord(word.form, word.lemma, word.xpos) for word in sentence.words], sentence.graph(), comments
        )

    def to_conllu(self, *, with_graph: bool) -> Sentence:
        words = [Word(word.form, word.lemma, xpos=word.pos) for word in self.words]
        sentence = Sentence(words, list(self.comments), source=self.source, line=self.line)
        return sentence.with_parse([], self.graph) if with_graph else sentence


def read_sdp(path: str | Path) -> Iterator[SdpSentence]:
    return parse_sdp(read_lines(path), source_name(path))


def parse_sdp(lines: Iterable[str], source: str) -> Iterator[SdpSentence]:
    block: list[tuple[int, str]] = []
    characters = 0
    has_header = False
    for number, raw in enumerate(lines, 1):
        line = raw.lstrip("\ufeff").rstrip(" \t\r\n")
        # Files that were joined have further headers.
        has_header |= line == HEADER
        if line and line != HEADER:
            if not has_header:
                cause = f"the file does not start with {HEADER}"
                raise InputError.at(source, number, cause, "Give a file in the format of SemEval-2015")
            block.append((number, line))
            characters += len(line)
            if len(block) > MAX_SENTENCE_LINES or characters > MAX_SENTENCE_CHARACTERS:
                cause = f"the sentence that starts at line {block[0][0]} is too long"
                raise InputError.at(source, number, cause, "Put a blank line between sentences")
        elif block and not block[-1][1].startswith("#"):
            yield _sentence(block, source)
            block, characters = [], 0
    if block:
        yield _sentence(block, source)


def format_sdp(sentence: SdpSentence) -> str:
    """The lines of a sentence and the blank line after it. A cell holds parallel edges joined by `|`."""
    cells: dict[tuple[int, int], list[str]] = {}
    for arc in sentence.graph:
        cells.setdefault((arc.head, arc.dependent), []).append(arc.label)
    marked = {number for number, word in enumerate(sentence.words, 1) if word.is_predicate}
    predicates = marked | {head for head, _ in cells if head}
    lines = list(sentence.comments)
    for number, word in enumerate(sentence.words, 1):
        flags = _FLAGS[(0, number) in cells], _FLAGS[number in predicates]
        labels = ["|".join(cells.get((head, number), "_")) for head in sorted(predicates)]
        columns = [str(number), word.form, word.lemma, word.pos, *flags, word.frame, *labels]
        if any(character in column for column in columns[:7] for character in "\t\r\n"):
            raise ValueError(f"An .sdp file cannot hold a tab or a line end in the word {word.form[:80]!r}.")
        lines.append("\t".join(columns))
    return "\n".join(lines) + "\n\n"


def _sentence(block: list[tuple[int, str]], source: str) -> SdpSentence:
    sentence = SdpSentence([], [], source=source, line=block[0][0])
    rows: list[tuple[int, list[str]]] = []
    for number, line in block:
        if not line.startswith("#"):
            rows.append((number, _columns(line, len(rows) + 1, source, number)))
        elif rows:
            cause = "a comment stands inside a sentence"
            raise InputError.at(source, number, cause, "Put a blank line between sentences")
        else:
            sentence.comments.append(line)
    if not rows:
        raise InputError.at(
            source, sentence.line, "the sentence has no words", "Check whether the file is cut off"
        )
    predicates = [word for word, (_, columns) in enumerate(rows, 1) if columns[5] == "+"]
    for word, (number, (_, form, lemma, pos, top, predicate, frame, *cells)) in enumerate(rows, 1):
        if len(cells) != len(predicates):
            cause = f"the line has {len(cells)} argument columns for {len(predicates)} predicates"
            raise InputError.at(
                source, number, cause, "Give each + in PRED a column, and check for a cut-off file"
            )
        sentence.words.append(SdpWord(form, lemma, pos, predicate == "+", frame))
        if top == "+":
            sentence.graph.append(Arc(0, word, TOP))
        for head, cell in zip(predicates, cells, strict=True):
            if cell != "_":
                sentence.graph += [Arc(head, word, label) for label in cell.split("|")]
    return sentence


def _columns(line: str, word: int, source: str, number: int) -> list[str]:
    columns = [column.strip(" ") for column in line.split("\t")]
    if len(columns) < len(_COLUMNS):
        cause, remedy = (
            f"the line has {len(columns)} of {len(_COLUMNS)} fixed columns",
            "Separate them with tabs",
        )
    elif columns[0] != str(word):
        cause = f"{quote(columns[0])} stands where word {word} should"
        remedy = "Number the words from 1, and put a blank line between sentences"
    elif blank := next((place for place, column in enumerate(columns, 1) if not column.strip()), None):
        cause, remedy = f"column {blank} is empty", "Write _ for a blank column"
    elif not {columns[4], columns[5]} <= {"+", "-"}:
        cause, remedy = (
            f"TOP and PRED are {quote(columns[4])} and {quote(columns[5])}",
            "Write + or - in each",
        )
    else:
        return columns
    raise InputError.at(source, number, cause, remedy)

"""Checking the lines of one CoNLL-U sentence, and building it from them."""

import re

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value

from ..graph.empty_nodes import Link, NodeId
from .deps import format_deps, format_id, parse_deps
from .errors import InputError, quote
from .sentence import EmptyNode, MultiwordToken, Sentence, Word

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")

# These bound the memory that a file with no blank line can take.
MAX_SENTENCE_LINES = 100_000
MAX_SENTENCE_CHARACTERS = 1 << 24

_HEAD = re.compile("0|[1-9][0-9]{0,8}")
_MAX_ID_CHARACTERS = 20
_REPLACED_COLUMNS = tuple(map(COLUMNS.index, ("UPOS", "HEAD", "DEPREL", "DEPS")))
_SEPARATE = "Put a blank line between sentences"


class SentenceBuilder:
    """Takes the lines of a sentence in order, and raises `InputError` at the first that is wrong."""

    def __init__(self, source: str, annotations: bool) -> None:
        self._sentence = Sentence([], source=source)
        self._annotations = annotations
        self._row_lines: dict[NodeId, int] = {}
        self._token_line = 0
        self._links: list[Link] = []
        self._lines = 0
        self._characters = 0
        self.has_rows = False

    @property
    def has_comments(self) -> bool:
        return bool(self._sentence.comments)

    def add_comment(self, text: str, line: int) -> None:
        self._count(text, line)
        if self.has_rows:
            raise self._error(line, "a comment stands inside a sentence", _SEPARATE)
        key, _, value = text[1:].partition("=")
        if key.strip() != "global.columns":
            self._sentence.comments.append(text)
        elif tuple(value.split()) == COLUMNS:
            self._sentence.header = text
        else:
            cause = "this CoNLL-U Plus file has other columns than the ten standard ones"
            raise self._error(line, cause, f"Convert it to {' '.join(COLUMNS)}")

    def add_row(self, text: str, line: int) -> None:
        self._count(text, line)
        self.has_rows = True
        columns = self._split(text, line)
        expected = len(self._sentence.words) + 1
        if columns[0] == str(expected):
            self._sentence.words.append(self._word(columns, (expected, 0), line))
            return
        match _parse_id(columns[0]):
            case (int(first), "-", int(last)):
                self._add_token(MultiwordToken(first, last, columns[1], columns[9], columns[5]), line)
            case (int(after), ".", int(index)):
                if self._annotations:
                    self._add_empty_node(columns, (after, index), line)
            case int(number):
                remedy = _SEPARATE if number == 1 else "Number the words of a sentence 1, 2, 3 and so on"
                raise self._error(line, f"word {number} stands where word {expected} should", remedy)
            case _:
                cause = f"{quote(columns[0])} is not an ID"
                raise self._error(line, cause, "Use a number (3), a range (3-4) or a decimal (3.1)")

    def finish(self) -> Sentence:
        sentence = self._sentence
        size = len(sentence.words)
        if not size:
            raise self._error(sentence.line, "the sentence has no words", "Check whether the file is cut off")
        if sentence.multiword_tokens and (token := sentence.multiword_tokens[-1]).last > size:
            cause = f"token {token.first}-{token.last} runs past the last word, {size}"
            raise self._error(self._token_line, cause, "Correct the range or add the missing words")
        for number, word in enumerate(sentence.words, 1):
            if word.head is not None and word.head > size:
                cause = f"HEAD is {word.head}, but the sentence has {size} words"
                raise self._error(self._row_lines[number, 0], cause, "Use a word's ID, or 0 for the root")
        if looped := _word_on_cycle(sentence.words):
            cause = f"HEAD leads from word {looped} back to itself"
            raise self._error(self._row_lines[looped, 0], cause, "Correct it: only DEPS may hold a cycle")
        for link in self._links:
            if link.head not in self._row_lines and link.head != (0, 0):
                kind = "empty node" if link.head[1] else "word"
                name = sentence.comment("sent_id")
                owner = f"sentence {quote(name)}" if name else "the sentence"
                cause = f"DEPS names head {format_id(link.head)}, but {owner} has no such {kind}"
                raise self._error(
                    self._row_lines[link.dependent], cause, f"Correct the head or add the {kind}"
                )
        return sentence

    def _count(self, text: str, line: int) -> None:
        self._sentence.line = self._sentence.line or line
        self._lines += 1
        self._characters += len(text)
        if self._lines > MAX_SENTENCE_LINES or self._characters > MAX_SENTENCE_CHARACTERS:
            cause = (
                f"the sentence that starts at line {self._sentence.line} is longer than "
                f"{MAX_SENTENCE_LINES:,} lines or {MAX_SENTENCE_CHARACTERS:,} characters"
            )
            raise self._error(line, cause, _SEPARATE)

    def _split(self, text: str, line: int) -> list[str]:
        columns = text.split("\t")
        if len(columns) != len(COLUMNS):
            if "\0" in text:
                raise self._error(
                    line, "the line holds NUL bytes, so it is not UTF-8 text", "Save it as UTF-8"
                )
            if len(columns) == 1 and text[0].isdigit() and len(text.split()) >= len(COLUMNS):
                raise self._error(line, "the columns are separated by spaces", "Separate them with tabs")
            cause = f"the line has {len(columns)} column{'s' * (len(columns) > 1)} instead of {len(COLUMNS)}"
            remedy = "Check that the file is CoNLL-U and not cut off, and write _ for a blank column"
            raise self._error(line, cause, remedy)
        if not self._annotations:
            for index in _REPLACED_COLUMNS:
                columns[index] = "_"
        if " " in text:
            columns = [column.strip(" ") for column in columns]
        if "" in columns:
            raise self._error(line, f"{COLUMNS[columns.index('')]} is empty", "Write _ for a blank column")
        if columns[1].isspace():
            raise self._error(line, "FORM is only whitespace", "Remove the word, or write _ for it")
        return columns

    def _word(self, columns: list[str], node: NodeId, line: int) -> Word:
        _, form, lemma, upos, xpos, feats, head, deprel, deps, misc = columns
        if head != "_" and not _HEAD.fullmatch(head):
            cause = f"HEAD is {quote(head)}, which is not a word number"
            raise self._error(line, cause, "Use a word's ID, 0 for the root, or _ for a blank")
        try:
            links = parse_deps(deps, node)
        except ValueError as error:
            raise self._error(line, str(error), "Write edges as in 4:nsubj|6:obj, or _ for none") from None
        if len(links) > 1:
            deps = format_deps(links)
        self._links += links
        self._row_lines[node] = line
        return Word(form, lemma, upos, xpos, feats, None if head == "_" else int(head), deprel, deps, misc)

    def _add_token(self, token: MultiwordToken, line: int) -> None:
        tokens = self._sentence.multiword_tokens
        name, expected = f"token {token.first}-{token.last}", len(self._sentence.words) + 1
        if token.first != expected:
            remedy = _SEPARATE if token.first == 1 else "Put a range just before its first word"
            raise self._error(line, f"{name} stands where word {expected} should", remedy)
        if token.last <= token.first:
            raise self._error(line, f"{name} covers fewer than two words", "Correct the range or remove it")
        if tokens and tokens[-1].last >= token.first:
            raise self._error(line, f"{name} overlaps the token before it", "Correct one of the ranges")
        tokens.append(token)
        self._token_line = line

    def _add_empty_node(self, columns: list[str], node: NodeId, line: int) -> None:
        nodes, after = self._sentence.empty_nodes, len(self._sentence.words)
        expected = (after, nodes[-1].id[1] + 1 if nodes and nodes[-1].id[0] == after else 1)
        if node != expected:
            cause = f"empty node {format_id(node)} stands where only {format_id(expected)} can"
            raise self._error(line, cause, "Number the empty nodes after word N as N.1, N.2 and so on")
        if columns[6] != "_":
            raise self._error(line, f"empty node {format_id(node)} has a HEAD", "Give its heads in DEPS only")
        nodes.append(EmptyNode(node, self._word(columns, node, line)))

    def _error(self, line: int, cause: str, remedy: str) -> InputError:
        return InputError.at(self._sentence.source, line, cause, remedy)


def _word_on_cycle(words: list[Word]) -> int | None:
    first_walk = [0] * (len(words) + 1)
    for start in range(1, len(words) + 1):
        node: int | None = start
        while node and not first_walk[node]:
            first_walk[node] = start
            node = words[node - 1].head
        if node and first_walk[node] == start:
            return node
    return None


def _parse_id(column: str) -> object:
    try:
        return parse_id_value(column) if len(column) <= _MAX_ID_CHARACTERS else None
    except ParseException:
        return None

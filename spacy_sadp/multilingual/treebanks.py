"""Which sentences each language learns from, is tuned on and is tested on."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ..enhancer.recipes import find_split, require_split
from ..formats.conllu import read_conllu
from ..formats.files import read_lines
from ..formats.sentence import Sentence
from ..languages import language_code

HELD_OUT = 100
_NO_FILE = "-"


class Treebanks(NamedTuple):
    """One language's files."""

    lang: str
    training: list[Path]
    test: Path | None

    def held_out(self) -> tuple[list[Sentence], list[Sentence]]:
        """Dev, and for a language with no test file its test: the first training file's last sentences."""
        sentences = list(read_conllu(self.training[0]))
        size = min(HELD_OUT, len(sentences) // 4)
        if not size:
            raise ValueError(f"{self.training[0]} has too few sentences to hold some out. Give 4 or more.")
        return (sentences[-size:], []) if self.test else (sentences[-2 * size : -size], sentences[-size:])

    def test_sentences(self) -> list[Sentence]:
        return list(read_conllu(self.test)) if self.test else self.held_out()[1]

    def to_learn(self, others: Collection[str]) -> Iterator[list[Sentence]]:
        """Each file's sentences, less those held out. others: the IDs of those held out anywhere.

        Parallel treebanks give a sentence's translations the same ID.
        """
        for path in self.training:
            sentences = list(read_conllu(path))
            if path == self.training[0]:
                del sentences[-sum(map(len, self.held_out())) :]
            yield [s for s in sentences if not (is_parallel(path) and s.comment("sent_id") in others)]


def is_parallel(path: Path) -> bool:
    """PUD is one text in many languages, and Chinese GSD is one text in two scripts."""
    return "_pud-" in path.name or path.name.startswith("zh_gsd")


class Row(NamedTuple):
    """Each file is a treebank's code and a split."""

    lang: str
    test: tuple[str, str] | None
    training: list[tuple[str, str]]

    def files(self) -> list[tuple[str, str]]:
        return [*self.training, *filter(None, [self.test])]

    def found_in(self, data: Path) -> Treebanks:
        """Beside the files that it names, any training split of their treebanks that `data` has."""
        named = [require_split(data, *file) for file in self.training]
        whole = (find_split(data, code, "train") for code, _ in self.training)
        test = require_split(data, *self.test) if self.test else None
        return Treebanks(self.lang, list(dict.fromkeys([*named, *filter(None, whole)])), test)


def read_table(table: Path, languages: str = "") -> list[Row]:
    """languages: the codes of the rows to take, or none for all."""
    rows = []
    for number, line in enumerate(read_lines(table), 1):
        if number == 1 or not line.strip():
            continue
        lang, *names = line.split()
        test, *training = (
            (code, split) for code, _, split in (name.rpartition("-") for name in names or "-")
        )
        if not training or not all(map(all, training)) or not (all(test) or names[0] == _NO_FILE):
            raise ValueError(
                f"{table}, line {number}: give a language, its test file or -, and its training files, "
                "as in: de de_gsd-test de_gsd-dev de_pud-test"
            )
        rows.append(Row(language_code(lang), test if all(test) else None, training))
    wanted = set(map(language_code, languages.replace(",", " ").split()))
    if missing := sorted(wanted - {row.lang for row in rows}):
        raise ValueError(f"{table} has no row for {', '.join(missing)}. Add one, or name other languages.")
    if not rows:
        raise ValueError(f"{table} names no language. Add a row for each, under a line of headings.")
    return [row for row in rows if not wanted or row.lang in wanted]

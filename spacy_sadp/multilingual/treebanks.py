"""Which sentences each language learns from, is tuned on and is tested on."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ..enhancer.recipes import find_split, require_split
from ..formats.conllu import read_conllu
from ..formats.files import read_lines
from ..formats.sentence import Sentence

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


def read_table(table: Path, data: Path, only: Collection[str] = ()) -> list[Treebanks]:
    """Beside the files that a row names, it takes any training split of their treebanks that `data` has."""
    languages = []
    for number, line in enumerate(read_lines(table), 1):
        if number == 1 or not (fields := line.split()):
            continue
        if len(fields) < 3 or not all("-" in name for name in fields[1:]):
            raise ValueError(
                f"{table}, line {number}: give a language, its test file or -, and its training files, "
                "as in: de de_gsd-test de_gsd-dev de_pud-test"
            )
        lang, test, *names = fields
        if only and lang not in only:
            continue
        named = [require_split(data, *name.rsplit("-", 1)) for name in names]
        whole = (find_split(data, name.rsplit("-", 1)[0], "train") for name in names)
        files = list(dict.fromkeys([*named, *filter(None, whole)]))
        languages.append(
            Treebanks(lang, files, None if test == _NO_FILE else require_split(data, *test.rsplit("-", 1)))
        )
    if missing := sorted(set(only) - {language.lang for language in languages}):
        raise ValueError(f"{table} has no row for {', '.join(missing)}. Add one, or name other languages.")
    return languages

"""Finding the treebanks in a folder, and cutting them to a scale."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path

from ..formats.conllu import format_sentence, read_conllu
from ..formats.faults import find_fault, has_graph
from ..formats.sdp import HEADER, SdpSentence, format_sdp, read_sdp
from ..formats.sentence import Sentence
from ..graph.tasks import ENHANCED, SEMANTIC, TREE
from ..training.treebank import read_treebank
from ..writing import write_text
from .scales import Scale

_PACKED = r"(\.gz|\.xz)?"
_UD = re.compile(
    rf"(?P<lang>[a-z]+)_(?P<name>\w+)-ud-(?P<split>train|dev|test)(?P<part>-[\w-]+)?\.conllu{_PACKED}"
)
_CONLLX = re.compile(rf"(?P<lang>ptb|ctb)-(?P<split>train|dev|test)\.conllx{_PACKED}")
_SDP = re.compile(rf"((?P<lang>[a-z]+)\.)?((?P<split>id|ood)\.)?(?P<name>dm|pas|psd)\.sdp{_PACKED}")
# The SemEval release calls Chinese cz, and names no language in its English files.
_SEMEVAL_LANGUAGES = {None: "en", "cz": "zh"}
_ALIASES = {"ptb": "en", "ctb": "zh", "cz": "zh", "no": "nb"}
_WSJ_SECTION_20 = "#220"
# A sample keeps so many sentences together, since a parser learns boundaries from neighbours.
_RUN = 10

Sentences = Sequence[Sentence] | Sequence[SdpSentence]


@dataclass(frozen=True)
class Dataset:
    name: str
    lang: str
    task: str
    train: Path
    dev: Path
    tests: dict[str, Path]
    note: str

    @cached_property
    def digest(self) -> str:
        files = (self.train, self.dev, *self.tests.values())
        return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()

    def gold(self, test: str) -> list[Sentence]:
        return read_treebank(self.tests[test], self.task)


class Library:
    """The files under `folder`. What the runs read is written to `prepared`."""

    def __init__(self, folder: Path, prepared: Path, scale: Scale) -> None:
        if not folder.is_dir():
            raise ValueError(f"{folder} is not a folder. Give the one with your treebanks as --vars.data.")
        self._files = sorted(path for path in folder.rglob("*") if path.is_file())
        self._prepared, self._scale = prepared, scale

    def datasets(self, task: str, lang: str) -> list[Dataset]:
        return list({ENHANCED: self._enhanced, TREE: self._trees, SEMANTIC: self._semantic}[task](lang))

    def _find(self, pattern: re.Pattern[str], lang: str) -> dict[str, dict[str, list[Path]]]:
        """For each treebank of the language, its files for each split. UD cuts a large split into parts."""
        found: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
        seen: dict[tuple[str | None, ...], Path] = {}
        for path in self._files:
            parts = match.groupdict() if (match := pattern.fullmatch(path.name)) else None
            if parts and lang in (parts["lang"], _SEMEVAL_LANGUAGES.get(parts["lang"])):
                name, split = parts.get("name", ""), parts["split"] or "train"
                if (other := seen.setdefault((name, split, parts.get("part")), path)) != path:
                    raise ValueError(
                        f"{path} and {other} are the same split. Give a folder with one release."
                    )
                found[name][split].append(path)
        return found

    def _enhanced(self, lang: str) -> Iterator[Dataset]:
        """A language's treebanks are joined."""
        splits: dict[str, list[Sentence]] = defaultdict(list)
        for files in self._find(_UD, lang).values():
            for split, paths in files.items():
                if any(map(has_graph, islice(read_conllu(paths[0]), 100))):
                    splits[split] += (sentence for path in paths for sentence in read_conllu(path))
        faulty = sum(find_fault(s) is not None for sentences in splits.values() for s in sentences)
        usable = {
            split: [s for s in sentences if find_fault(s) is None] for split, sentences in splits.items()
        }
        notes = [f"{faulty} sentences without a valid graph were left out"] if faulty else []
        yield from self._dataset(lang, lang, ENHANCED, dict(usable), notes)

    def _trees(self, lang: str) -> Iterator[Dataset]:
        for name, files in self._find(_CONLLX if lang in ("ptb", "ctb") else _UD, lang).items():
            splits: dict[str, Sentences] = {
                split: [sentence for path in paths for sentence in read_treebank(path, TREE)]
                for split, paths in files.items()
            }
            yield from self._dataset(f"{lang}_{name}".rstrip("_"), lang, TREE, splits, [])

    def _semantic(self, lang: str) -> Iterator[Dataset]:
        for name, files in self._find(_SDP, lang).items():
            splits = {split: list(read_sdp(path)) for split, (path,) in files.items()}
            train, notes = splits.get("train", []), []
            if len(splits) == 1:
                splits["train"], splits["test"] = train[: len(train) * 4 // 5], train[len(train) * 4 // 5 :]
                notes.append("tested on the last fifth of its only file")
            elif dev := [s for s in train if _is_section_20(s)]:
                splits["train"], splits["dev"] = [s for s in train if not _is_section_20(s)], dev
            yield from self._dataset(f"{lang}_{name}", lang, SEMANTIC, dict(splits), notes)

    def _dataset(
        self, name: str, lang: str, task: str, splits: dict[str, Sentences], notes: list[str]
    ) -> Iterator[Dataset]:
        tests = [split for split in ("test", "id", "ood") if splits.get(split)]
        learned = [split for split in ("train", "dev") if splits.get(split)]
        if len(learned) == 1:
            whole = splits[learned[0]]
            splits["train"], splits["dev"] = whole[: len(whole) * 9 // 10], whole[len(whole) * 9 // 10 :]
            notes.append(f"trained on nine tenths of {learned[0]}")
        if tests and learned and splits["train"]:
            paths = {
                split: self._write(f"{task}-{name}-{split}", splits[split])
                for split in ("train", "dev", *tests)
            }
            train, dev = paths.pop("train"), paths.pop("dev")
            yield Dataset(name, _ALIASES.get(lang, lang), task, train, dev, paths, "; ".join(notes))

    def _write(self, stem: str, sentences: Sentences) -> Path:
        limit = self._scale.train_sentences if stem.endswith("train") else self._scale.test_sentences
        runs = [sentences[start : start + _RUN] for start in range(0, len(sentences), _RUN)]
        count = min(-(-limit // _RUN) or len(runs), len(runs))
        sample = [sentence for i in range(count) for sentence in runs[i * len(runs) // count]]
        return write_sentences(self._prepared / stem, sample[: limit or None])


def write_sentences(stem: Path, sentences: Iterable[Sentence | SdpSentence]) -> Path:
    blocks = [
        (format_sdp(s), ".sdp") if isinstance(s, SdpSentence) else (format_sentence(s), ".conllu")
        for s in sentences
    ]
    suffix = blocks[0][1]
    path = stem.with_name(stem.name + suffix)
    header = f"{HEADER}\n" if suffix == ".sdp" else ""
    write_text(path, header + "".join(text for text, _ in blocks))
    return path


def _is_section_20(sentence: SdpSentence) -> bool:
    return any(comment.startswith(_WSJ_SECTION_20) for comment in sentence.comments)

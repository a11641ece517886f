"""The teacher's part: plain text to CoNLL-U shards. A stopped run keeps those that it finished."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from ..extensions.conllu_text import Origin, conllu_text
from ..formats.inputs import files_at
from ..models.finding import open_model
from ..training.run import choose_device
from ..writing import write_text
from .sampling import sample

_SHARD_WORDS = 18_000
# A pipeline keeps every string that it has seen, so it is loaded anew after so many shards.
_SHARDS_FOR_A_PIPELINE = 200
_RECORD = "teaching.json"


def teach(text: str, teacher: str, words: int, folder: Path, report: Callable[[str], None]) -> None:
    """words: about how many to take from the text, or 0 for all."""
    if not text or words < 0:
        raise ValueError("Give a file or folder of plain text as `text`, and 0 or more as `words`.")
    files, model = [Path(name) for name in files_at(text, folder.resolve())], open_model(teacher)
    paragraphs = sample(files, words)
    _claim(folder, {"teacher": teacher, "words": words, "text": [[f.name, f.stat().st_size] for f in files]})
    choose_device(report, "Parsing")
    nlp, parsed = None, 0
    for number, shard in enumerate(_shards(paragraphs), 1):
        if (path := folder / f"{number:06}.conllu").exists():
            continue
        if nlp is None or parsed % _SHARDS_FOR_A_PIPELINE == 0:
            nlp = model.load(model.parsers[-1])
        names = (f"{number}-{sentence}" for sentence in count(1))
        write_text(path, "".join(conllu_text(doc, names, Origin(["# newpar"])) for doc in nlp.pipe(shard)))
        parsed += 1
        report(f"Parsed {path}.")
    report(f"{folder} has {len(shards_in(folder))} shards.")


def shards_in(folder: Path) -> list[Path]:
    if shards := sorted(folder.glob("*.conllu")):
        return shards
    raise ValueError(f"{folder} has no parsed text. Run `spacy project run teach` on some that has words.")


def _claim(folder: Path, settings: dict[str, object]) -> None:
    """Shards of two runs must never be mixed."""
    record = json.dumps(settings, indent=1)
    if not (folder.is_dir() and any(folder.iterdir())):
        write_text(folder / _RECORD, record)
    elif not (folder / _RECORD).is_file() or (folder / _RECORD).read_text(encoding="utf-8") != record:
        raise ValueError(
            f"{folder} holds other files, or the parses of another `text`, `teacher` or `words`. "
            "It is kept. Choose another folder as `taught`."
        )


def _shards(paragraphs: Iterable[str]) -> Iterator[list[str]]:
    shard: list[str] = []
    words = 0
    for paragraph in paragraphs:
        shard.append(paragraph)
        if (words := words + len(paragraph.split())) >= _SHARD_WORDS:
            yield shard
            shard, words = [], 0
    if shard:
        yield shard

"""A folder for each language: its sentences with graphs, and all that is learned without the network."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..enhancer.storage import load_enhancer, shipped_for
from ..formats.conllu import format_sentence, read_conllu
from ..formats.faults import find_fault, has_graph
from ..formats.sentence import Sentence
from ..graph.tasks import ENHANCED
from ..models.inventory import Inventory, graph_classes
from ..networks.settings import FEATS, LEMMA_EDIT
from ..writing import write_text
from .gold import gold_of
from .treebanks import Treebanks, is_parallel

GRAPH_LABELS = "graph_labels"
_RECORD = "record.json"


@dataclass
class Prepared:
    folder: Path

    @property
    def lang(self) -> str:
        return self.folder.name

    @property
    def record(self) -> dict[str, Any]:
        """Its `sources`, its number of `words`, whether it has `own_graphs`, and its classes' `counts`."""
        if not (self.folder / _RECORD).is_file():
            raise ValueError(f"{self.folder} is not prepared. Run `spacy project run prepare-languages`.")
        return json.loads((self.folder / _RECORD).read_bytes())

    def sentences(self, split: str) -> list[Sentence]:
        return list(read_conllu(self.folder / f"{split}.conllu"))

    def inventory(self) -> Inventory:
        return Inventory.from_json(json.loads((self.folder / "inventory.json").read_bytes()))


def prepare(languages: Sequence[Treebanks], work: Path, report: Callable[[str], None]) -> None:
    """A language that was prepared from the same files is left as it is."""
    held_out = {
        sentence.comment("sent_id") or ""
        for language in languages
        if is_parallel(language.training[0])
        for split in language.held_out()
        for sentence in split
    }
    for language in languages:
        prepared = Prepared(work / language.lang)
        sources = [[path.name, path.stat().st_size] for path in language.training]
        if not (prepared.folder / _RECORD).is_file() or prepared.record["sources"] != sources:
            record = {"sources": sources, **_prepare(language, prepared.folder, held_out)}
            write_text(prepared.folder / _RECORD, json.dumps(record, ensure_ascii=False))
        graphs = "its treebanks' graphs" if prepared.record["own_graphs"] else "graphs from the enhancer"
        report(f"{language.lang}: {prepared.record['words']:,} words, with {graphs}.")


def _prepare(language: Treebanks, folder: Path, held_out: Collection[str]) -> dict[str, Any]:
    files = list(language.to_learn(held_out))
    train = [sentence for file in files for sentence in _with_graphs(file, language.lang)]
    for split, sentences in {"train": train, "dev": _with_graphs(language.held_out()[0], language.lang)}.items():
        write_text(folder / f"{split}.conllu", "".join(map(format_sentence, sentences)))
    gold = list(map(gold_of, train))
    inventory = Inventory.learn(gold, ENHANCED, language.lang, grammar=True)
    write_text(folder / "inventory.json", json.dumps(inventory.to_json(), ensure_ascii=False))
    words = [word for sentence in gold for word in sentence.tags]
    arcs = (arc for sentence in gold for arc in graph_classes(sentence, inventory.markers, ENHANCED))
    counts = {
        GRAPH_LABELS: _counts((arc.label for arc in arcs), inventory.graph_labels),
        **{
            column: _counts((word.get(column) for word in words), inventory.tags.get(column, ()))
            for column in (FEATS, LEMMA_EDIT)
        },
    }
    own_graphs = all(any(map(has_graph, file)) for file in files if file)
    return {"words": len(words), "own_graphs": own_graphs, "counts": counts}


def _with_graphs(sentences: list[Sentence], lang: str) -> list[Sentence]:
    """Sentences that cannot be learned from are left out."""
    if not any(map(has_graph, sentences)):
        sentences = list(load_enhancer(shipped_for(lang)).enhance(sentences))
    return [sentence for sentence in sentences if not find_fault(sentence)]


def _counts(found: Iterable[object], classes: Sequence[object]) -> list[int]:
    return list(map(Counter(found).__getitem__, classes))

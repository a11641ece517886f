"""A folder for each language: its sentences with graphs, and all that is learned without the network."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..enhancer.storage import load_enhancer, shipped_for
from ..formats.conllu import format_sentence, read_conllu
from ..formats.faults import find_fault, has_graph
from ..formats.sentence import Sentence
from ..graph.tasks import ENHANCED
from ..languages import built_in
from ..models.files import LEARNED_TOKENIZER_FILE
from ..models.inventory import Inventory, graph_classes
from ..networks.settings import FEATS, LEMMA_EDIT
from ..writing import write_text
from .contractions import contracted
from .fetching import word_list_in
from .gold import gold_of
from .treebanks import Treebanks, is_parallel
from .words import Sources, choose_tokenizer

GRAPH_LABELS = "graph_labels"
_RECORD, _INVENTORY = "record.json", "inventory.json"


@dataclass
class Prepared:
    folder: Path

    @property
    def lang(self) -> str:
        return self.folder.name

    @property
    def record(self) -> dict[str, Any]:
        """Its `sources`, its number of `words`, whether it has `own_graphs`, and its classes' `counts`."""
        return self._read(_RECORD)

    def sentences(self, split: str) -> list[Sentence]:
        return list(read_conllu(self.folder / f"{split}.conllu"))

    def inventory(self) -> Inventory:
        return Inventory.from_json(self._read(_INVENTORY))

    def tokenizer(self) -> Path | None:
        return path if (path := self.folder / LEARNED_TOKENIZER_FILE).is_file() else None

    def _read(self, name: str) -> dict[str, Any]:
        if not (self.folder / name).is_file():
            raise ValueError(f"{self.folder} is not prepared. Run `spacy project run prepare-languages`.")
        return json.loads((self.folder / name).read_bytes())


def prepare(
    languages: Sequence[Treebanks], wordpieces: str, work: Path, report: Callable[[str], None]
) -> None:
    """A language that was prepared from the same files is left as it is."""
    held_out = {
        sentence.comment("sent_id") or ""
        for language in languages
        if is_parallel(language.training[0])
        for split in language.held_out()
        for sentence in split
    }
    for language in languages:
        prepared, word_list = Prepared(work / language.lang), word_list_in(work, language.lang)
        listed = [word_list] if word_list.is_file() else []
        sources = [[path.name, path.stat().st_size] for path in (*language.training, *listed)]
        if not (prepared.folder / _RECORD).is_file() or prepared.record["sources"] != sources:
            files = list(language.to_learn(held_out))
            record = {"sources": sources, **_learn_tables(language, files, prepared.folder)}
            _learn_words(language.lang, files, Sources(wordpieces, next(iter(listed), None)), prepared.folder)
            write_text(prepared.folder / _RECORD, json.dumps(record, ensure_ascii=False))
        graphs = "its treebanks' graphs" if prepared.record["own_graphs"] else "graphs from the enhancer"
        report(f"{language.lang}: {prepared.record['words']:,} words, with {graphs}.")


def _learn_tables(language: Treebanks, files: Sequence[list[Sentence]], folder: Path) -> dict[str, Any]:
    train = [sentence for file in files for sentence in _with_graphs(file, language.lang)]
    for split, sentences in {
        "train": train,
        "dev": _with_graphs(language.held_out()[0], language.lang),
    }.items():
        write_text(folder / f"{split}.conllu", "".join(map(format_sentence, sentences)))
    gold = list(map(gold_of, train))
    # So that the lexicon and the marker table know "zum" as well as "zu".
    also = [gold_of(other) for sentence in train if (other := contracted(sentence)) is not sentence]
    inventory = Inventory.learn(gold + also, ENHANCED, language.lang, grammar=True)
    write_text(folder / _INVENTORY, json.dumps(inventory.to_json(), ensure_ascii=False))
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


def _learn_words(lang: str, files: Sequence[list[Sentence]], sources: Sources, folder: Path) -> None:
    learned = None if built_in(lang).tokenizer else choose_tokenizer(lang, files, sources)
    if learned:
        write_text(folder / LEARNED_TOKENIZER_FILE, learned.decode())
    else:
        (folder / LEARNED_TOKENIZER_FILE).unlink(missing_ok=True)


def _with_graphs(sentences: list[Sentence], lang: str) -> list[Sentence]:
    """Sentences that cannot be learned from are left out."""
    if not any(map(has_graph, sentences)):
        sentences = list(load_enhancer(shipped_for(lang)).enhance(sentences))
    return [sentence for sentence in sentences if not find_fault(sentence)]


def _counts(found: Iterable[object], classes: Sequence[object]) -> list[int]:
    return list(map(Counter(found).__getitem__, classes))

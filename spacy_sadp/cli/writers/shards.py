"""What a worker of `corpus` does: parse the records of a shard, and write them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ...corpus.folder import ShardFolder
from ...corpus.records import BadRecord, Record
from ...corpus.shards import Shard, read_shard
from ...formats.errors import InputError
from ...formats.text import Passage, paragraphs
from ..escaping import json_line, visible
from ..output import Write
from ..sources import Piece, in_batches
from ..workers import use_one_thread

if TYPE_CHECKING:
    from ..commands.corpus import Options
    from ..documents import Document, DocumentReader
    from .treebanks import TreebankWriter

# Ray would try a shard for ever, even one that kills every worker that takes it.
_MAX_DEATHS = 5


class ShardWriter:
    def __init__(self, options: "Options", folder: ShardFolder) -> None:
        use_one_thread()
        self._options, self._folder = options, folder

    def __call__(self, shard: Shard) -> int:
        """Returns the number of words."""
        if self._folder.deaths(shard.number) >= _MAX_DEATHS:
            line = shard.part.start + 1 if isinstance(shard.part, range) else shard.part.line
            cause = f"{_MAX_DEATHS} workers died on the shard that starts here"
            remedy = "If memory ran out, run the command again with fewer --workers"
            raise InputError.at(shard.file.name, line, cause, remedy)
        with self._folder.writing(shard.number) as (write, bad):
            return self._write(shard, write, bad)

    def _write(self, shard: Shard, write: Write, bad: list[BadRecord]) -> int:
        from .treebanks import TreebankWriter

        options, reader = self._options, self._reader
        found = list(read_shard(shard, options.text_field, options.id_field))
        bad += [record for record in found if isinstance(record, BadRecord)]
        treebank = TreebankWriter(lambda number: f"{shard.number}-{number}")
        is_json, words = options.format == "jsonl", 0
        for batch in _record_batches(
            [record for record in found if isinstance(record, Record)], gpu=options.gpu
        ):
            for record, documents in _parsed(reader, batch, options.format, bad):
                words += sum(len(document.doc) for document in documents)
                write(_as_json(record, documents) if is_json else _as_conllu(record, documents, treebank))
        return words

    @cached_property
    def _reader(self) -> "DocumentReader":
        from ..documents import DocumentReader

        reader = DocumentReader(self._options)
        # So that a model which cannot run ends the job, and is not blamed on every record.
        reader.nlp("Ready.")
        return reader


def _record_batches(records: list[Record], *, gpu: bool) -> Iterator[list[Record]]:
    remaining = iter(records)
    for batch in in_batches(map(_whole, records), gpu=gpu):
        yield [next(remaining) for _ in batch]


def _whole(record: Record) -> Piece:
    return Piece(record.source, "text", Passage(record.text, record.line))


def _pieces(record: Record, format: str) -> list[Piece]:
    """JSON's offsets count in the record's own text, and CoNLL-U marks each paragraph."""
    if format == "jsonl":
        return [_whole(record)]
    return [Piece(record.source, "text", passage) for passage in paragraphs([record.text])]


def _parsed(
    reader: "DocumentReader", records: list[Record], format: str, bad: list[BadRecord]
) -> Iterable[tuple[Record, list["Document"]]]:
    """When the pipeline refuses a batch, its records are tried one by one."""
    pieces = [_pieces(record, format) for record in records]
    try:
        documents = reader.read(piece for own in pieces for piece in own)
        return [(record, [next(documents) for _ in own]) for record, own in zip(records, pieces, strict=True)]
    except ValueError as error:
        if len(records) > 1:
            return [result for record in records for result in _parsed(reader, [record], format, bad)]
        (record,) = records
        bad.append(
            BadRecord(record.source, record.line, record.id, f"the pipeline refused the text: {error}")
        )
        return []


def _as_json(record: Record, documents: list["Document"]) -> str:
    from .documents import json_record

    return json_line({"id": record.id, **json_record(documents[0])})


def _as_conllu(record: Record, documents: list["Document"], treebank: "TreebankWriter") -> str:
    text = "".join(map(treebank.as_conllu, documents))
    if not text or record.kind == "text":
        return text
    return ("# newdoc\n" if record.id is None else f"# newdoc id = {visible(str(record.id))}\n") + text

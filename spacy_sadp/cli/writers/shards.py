"""What a worker of `corpus` does: parse the records of a shard, and write them."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ...corpus.folder import ShardFolder
from ...corpus.shards import Shard, ShardReader
from ...formats.errors import InputError
from ...formats.kinds import RECORD_KINDS
from ...formats.records import BadRecord, Record
from ..output import Write
from ..sources import in_batches, pieces_of
from ..workers import use_one_thread

if TYPE_CHECKING:
    from ..commands.corpus import Options
    from ..documents import Document, DocumentReader

# Ray would try a shard for ever, even one that kills every worker that takes it.
_MAX_DEATHS = 5


class ShardWriter:
    def __init__(self, options: "Options", folder: ShardFolder) -> None:
        use_one_thread()
        self._options, self._folder = options, folder
        self._shards = ShardReader(options.reading)

    def __call__(self, shard: Shard) -> int:
        """Returns the number of words."""
        if self._folder.deaths(shard.number) >= _MAX_DEATHS:
            cause = f"{_MAX_DEATHS} workers died on the shard that starts here"
            remedy = "If memory ran out, run the command again with fewer --workers"
            raise InputError.at(shard.file.name, shard.line, cause, remedy)
        with self._folder.writing(shard.number) as (write, bad):
            return self._write(shard, write, bad)

    def _write(self, shard: Shard, write: Write, bad: list[BadRecord]) -> int:
        from .documents import as_json
        from .treebanks import TreebankWriter

        options, reader, format = self._options, self._reader, self._folder.format
        found = self._shards.read(shard)
        bad += [record for record in found if isinstance(record, BadRecord)]
        treebank = TreebankWriter(lambda number: f"{shard.number}-{number}", options.entity_key)
        written = as_json if format == "jsonl" else treebank.as_conllu
        words, starts_file = 0, shard.part.start == 0
        for batch in _record_batches([each for each in found if isinstance(each, Record)], gpu=options.gpu):
            for document in _parsed(reader, batch, format, bad):
                # In text and HTML a record is a paragraph, and the document is the file.
                if shard.file.kind not in RECORD_KINDS:
                    document = document._replace(piece=document.piece._replace(starts_document=starts_file))
                words, starts_file = words + document.size(), False
                write(written(document))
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
    for batch in in_batches((pieces_of(record, whole=True)[0] for record in records), gpu=gpu):
        yield [next(remaining) for _ in batch]


def _parsed(
    reader: "DocumentReader", records: list[Record], format: str, bad: list[BadRecord]
) -> list["Document"]:
    """When the pipeline refuses a batch, its records are tried one by one."""
    # JSON's offsets count in the record's own text, and CoNLL-U marks each paragraph.
    pieces = [piece for record in records for piece in pieces_of(record, whole=format == "jsonl")]
    try:
        return list(reader.read(pieces))
    except ValueError as error:
        if len(records) > 1:
            return [document for record in records for document in _parsed(reader, [record], format, bad)]
        bad.append(
            BadRecord(
                records[0].source, records[0].line, records[0].id, f"the pipeline refused the text: {error}"
            )
        )
        return []

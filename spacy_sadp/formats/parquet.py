"""The records of a Parquet file. Only the text and id columns are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

try:
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow.parquet import ParquetFile
except ImportError:
    raise ValueError("Reading Parquet needs pyarrow. Install it: pip install pyarrow") from None

from .errors import InputError, quote
from .records import DEFAULT_ID_FIELD, BadRecord, Fields, Record, decoded, listed, record_of

_BATCH_ROWS = 1024
_TEXT_TYPES = {"string", "large_string", "string_view", "binary", "large_binary", "binary_view"}


def row_ranges(path: Path, name: str, size: int, fields: Fields) -> Iterator[range]:
    """Ranges whose texts have a little over `size` bytes."""
    start = end = filled = 0
    with _opened(path, name, fields) as file:
        for batch in file.iter_batches(_BATCH_ROWS, columns=[fields.text]):
            for length in pc.binary_length(batch[fields.text].cast(pa.large_binary())).to_pylist():
                end, filled = end + 1, filled + (length or 0) + 1
                if filled >= size:
                    yield range(start, end)
                    start, filled = end, 0
    if start < end:
        yield range(start, end)


def parquet_records(
    path: str | Path, name: str, fields: Fields, rows: range | None = None
) -> Iterator[Record | BadRecord]:
    with _opened(path, name, fields) as file:
        names = list({fields.text, fields.id or DEFAULT_ID_FIELD} & set(file.schema_arrow.names))
        if not (rows := rows or range(file.metadata.num_rows)):
            return
        group = at = 0
        while at + (count := file.metadata.row_group(group).num_rows) <= rows.start:
            group, at = group + 1, at + count
        for batch in file.iter_batches(
            _BATCH_ROWS, range(group, file.num_row_groups), names, use_threads=False
        ):
            if at + len(batch) > rows.start:
                wanted = batch[max(rows.start - at, 0) : rows.stop - at]
                columns = zip(*(_values(wanted[column]) for column in names), strict=True)
                for row, values in enumerate(columns, max(rows.start, at) + 1):
                    yield record_of(dict(zip(names, values, strict=True)), "parquet", name, row, fields)
            at += len(batch)
            if at >= rows.stop:
                break


def _values(column: pa.Array) -> list[object]:
    """Text is decoded here, so that a bad byte spoils only its own row."""
    if _is_text(column.type):
        return [
            None if data is None else decoded(data) for data in column.cast(pa.large_binary()).to_pylist()
        ]
    return [str(value) if isinstance(value, UUID) else value for value in column.to_pylist()]


def _is_text(kind: pa.DataType) -> bool:
    return str(kind.value_type if pa.types.is_dictionary(kind) else kind) in _TEXT_TYPES


def _check_columns(schema: pa.Schema, name: str, fields: Fields) -> None:
    for option, column in (("--text-field", fields.text), ("--id-field", fields.id)):
        if column is not None and column not in schema.names:
            remedy = f"Set {option} to one of {listed(schema.names)}"
            raise InputError.at(name, 0, f"the file has no column {quote(column)}", remedy)
    if not _is_text(kind := schema.field(fields.text).type):
        cause = f"the column {quote(fields.text)} holds {kind}, not text"
        raise InputError.at(name, 0, cause, "Set --text-field to a column of strings")


@contextmanager
def _opened(path: str | Path, name: str, fields: Fields) -> Iterator[ParquetFile]:
    if path == "-":
        raise InputError.at(name, 0, "Parquet cannot be read as a stream", "Name its file")
    try:
        with open(path, "rb") as stream:
            file = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            _check_columns(file.schema_arrow, name, fields)
            yield file
    except (pa.ArrowException, OSError) as error:
        cause = f"the file cannot be read as Parquet ({str(error).strip()})"
        raise InputError.at(
            name, 0, cause, "Check that it is whole and, on a cluster, that every machine has it"
        ) from None

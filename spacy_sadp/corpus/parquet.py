"""Ranges of rows in a Parquet file. Only the text and id columns are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from ..formats.errors import InputError, quote
from .records import DEFAULT_ID_FIELD, decoded

_BATCH_ROWS = 1024
_TEXT_TYPES = {"string", "large_string", "string_view", "binary", "large_binary", "binary_view"}


def row_ranges(path: Path, name: str, size: int, text_field: str, id_field: str | None) -> Iterator[range]:
    """Ranges whose texts have a little over `size` bytes."""
    start = end = filled = 0
    with _opened(path, name) as file:
        _check_columns(file.schema_arrow, name, text_field, id_field)
        for batch in file.iter_batches(_BATCH_ROWS, columns=[text_field]):
            for length in pc.binary_length(batch[text_field].cast(pa.large_binary())).to_pylist():
                end, filled = end + 1, filled + (length or 0) + 1
                if filled >= size:
                    yield range(start, end)
                    start, filled = end, 0
    if start < end:
        yield range(start, end)


def read_rows(
    path: Path, name: str, rows: range, text_field: str, id_field: str | None
) -> Iterator[dict[str, object]]:
    with _opened(path, name) as file:
        names = list({text_field, id_field or DEFAULT_ID_FIELD} & set(file.schema_arrow.names))
        group = at = 0
        while at + (count := file.metadata.row_group(group).num_rows) <= rows.start:
            group, at = group + 1, at + count
        for batch in file.iter_batches(_BATCH_ROWS, range(group, file.num_row_groups), names):
            if at + len(batch) > rows.start:
                wanted = batch[max(rows.start - at, 0) : rows.stop - at]
                for values in zip(*(_values(wanted[column]) for column in names), strict=True):
                    yield dict(zip(names, values, strict=True))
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


def _check_columns(schema: pa.Schema, name: str, text_field: str, id_field: str | None) -> None:
    for option, column in (("--text-field", text_field), ("--id-field", id_field)):
        if column is not None and column not in schema.names:
            remedy = f"Set {option} to one of {', '.join(map(quote, schema.names))}"
            raise InputError.at(name, 0, f"the file has no column {quote(column)}", remedy)
    if not _is_text(kind := schema.field(text_field).type):
        cause = f"the column {quote(text_field)} holds {kind}, not text"
        raise InputError.at(name, 0, cause, "Set --text-field to a column of strings")


@contextmanager
def _opened(path: Path, name: str) -> Iterator[ParquetFile]:
    try:
        with path.open("rb") as stream:
            yield ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError) as error:
        cause = f"the file cannot be read as Parquet ({str(error).strip()})"
        raise InputError.at(name, 0, cause, "Check that it is whole, and that every machine has it") from None

"""Files that are not text, told by how they start, so that none is parsed as prose."""

import re

from .compression import suffixes_of
from .errors import InputError

_SAVE = "Save it as plain text or HTML"
_UNPACK = "Unpack it, and name its files or their folder"
_SAVE_TABLE = "Save it as CSV"
_LEAVE_OUT = "Leave it out of the input"

# Regular expressions. Each takes in enough that a text about the format does not match.
_SIGNATURES = {
    r"%PDF-\d\.\d\s*(%|$)": ("a PDF", "Take its text out first, for example with pdftotext"),
    r"\{\\rtf\d": ("an RTF document", _SAVE),
    "PK\x03\x04": ("a zip archive", _UNPACK),
    "\xd0\xcf\x11\xe0": ("an old Word or Excel file", f"{_SAVE}, or a table as CSV"),
    "7z\xbc\xaf": ("a 7z archive", _UNPACK),
    "Rar!\x1a": ("a RAR archive", _UNPACK),
    "\\(\xb5/\xfd": ("compressed with zstd", "Pipe it in through zstdcat"),
    "PAR1\x15": ("Parquet", "Give it as an uncompressed file, with --input parquet"),
    "SQLite format 3\x00": ("an SQLite database", "Export its texts as CSV or JSONL"),
    "\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,6}[\x00-\x08]": ("a picture", _LEAVE_OUT),
}
_ZIPPED = {
    **dict.fromkeys((".docx", ".odt", ".epub", ".pptx"), ("a {} document", _SAVE)),
    **dict.fromkeys((".xlsx", ".ods"), ("a {} workbook", _SAVE_TABLE)),
}
_TAR = re.compile("\0ustar[\0 ]")
# In UTF-16, every other byte of an alphabet's letters is one of these. Backspace is left out: it marks bold.
_CONTROL = re.compile("[\x00-\x07\x0e-\x1a\x1c-\x1f]")
_WIDE = re.compile(f"({_CONTROL.pattern})[^\0]\\1")
HEAD_BYTES = 512


def refuse_binary(head: bytes, source: str) -> None:
    """head: the lines from the file's start, since a byte's place tells the order of UTF-16."""
    whole = head[:HEAD_BYTES].decode("latin-1")
    start = whole.lstrip("\n")
    found = next((known for mark, known in _SIGNATURES.items() if re.match(mark, start)), None)
    if start.startswith("PK\x03\x04") and (suffix := suffixes_of(source)[0]) in _ZIPPED:
        found = _ZIPPED[suffix][0].format(suffix), _ZIPPED[suffix][1]
    elif _TAR.search(start):
        found = "a tar archive", _UNPACK
    elif not found:
        found = _by_control_characters(whole)
    if found:
        raise InputError.at(source, 0, f"the file is {found[0]}, which cannot be read as text", found[1])


def _by_control_characters(start: str) -> tuple[str, str] | None:
    """Prose may have a few, as news wires and chat logs do."""
    count = len(_CONTROL.findall(start))
    if count >= len(start) / 3 and _WIDE.search(start) and "\0\0\0" not in start:
        order = "be" if len(_CONTROL.findall(start[::2])) > count / 2 else "le"
        return "probably UTF-16 with no BOM", f"Name its encoding: --encoding utf-16-{order}"
    if count > max(1 if "\0" in start else 7, len(start) // 5):
        return "binary data, or UTF-32 with no BOM", f"{_LEAVE_OUT}, or name its --encoding"
    return None

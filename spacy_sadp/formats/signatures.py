"""Files that are not text, told by how they start, so that none is parsed as prose."""

import re

from .compression import suffixes_of
from .errors import InputError

_SAVE = "Save it as plain text or HTML"
_UNPACK = "Unpack it, and name its files or their folder"
_SAVE_TABLE = "Save it as CSV"
_LEAVE_OUT = "Leave it out of the input"

_SIGNATURES = {
    "%PDF-": ("a PDF", "Take its text out first, for example with pdftotext"),
    "{\\rtf": ("an RTF document", _SAVE),
    "PK\x03\x04": ("a zip archive", _UNPACK),
    "\xd0\xcf\x11\xe0": ("an old Word or Excel file", f"{_SAVE}, or a table as CSV"),
    "7z\xbc\xaf": ("a 7z archive", _UNPACK),
    "Rar!\x1a": ("a RAR archive", _UNPACK),
    "\x28\xb5\x2f\xfd": ("compressed with zstd", "Pipe it in through zstdcat"),
    "PAR1\x15": ("Parquet", "Give it as an uncompressed file, with --input parquet"),
    "SQLite format 3\x00": ("an SQLite database", "Export its texts as CSV or JSONL"),
    **dict.fromkeys(("\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a"), ("a picture", _LEAVE_OUT)),
}
_ZIPPED = {
    **dict.fromkeys((".docx", ".odt", ".epub", ".pptx"), ("a {} document", _SAVE)),
    **dict.fromkeys((".xlsx", ".ods"), ("a {} workbook", _SAVE_TABLE)),
}
_TAR = re.compile("\0ustar[\0 ]")
# In UTF-16, every other byte of an alphabet's letters is one of these.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_WIDE = re.compile(
    f"\n?(?:[^\0]{_CONTROL.pattern}){{2}}|\n?(?P<big>(?:{_CONTROL.pattern}[^\0]){{2}})", re.DOTALL
)
_HEAD = 512


def refuse_binary(head: bytes, source: str) -> None:
    """head: the first line that is not blank."""
    start = head[:_HEAD].decode("latin-1")
    found = next((known for mark, known in _SIGNATURES.items() if start.startswith(mark)), None)
    if start.startswith("PK\x03\x04") and (suffix := suffixes_of(source)[0]) in _ZIPPED:
        found = _ZIPPED[suffix][0].format(suffix), _ZIPPED[suffix][1]
    elif _TAR.search(start):
        found = "a tar archive", _UNPACK
    elif not found and len(_CONTROL.findall(start)) > max(1, len(start) // 5):
        if _WIDE.search(start):
            order = "be" if _CONTROL.match(start) else "le"
            found = "probably UTF-16 with no BOM", f"Name its encoding: --encoding utf-16-{order}"
        else:
            found = "binary data, or UTF-32 with no BOM", f"{_LEAVE_OUT}, or name its --encoding"
    if found:
        raise InputError.at(source, 0, f"the file is {found[0]}, which cannot be read as text", found[1])

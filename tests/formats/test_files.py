import gzip
import io
import lzma
import pickle
import sys
from types import SimpleNamespace

import pytest

from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.files import CHUNK_CHARACTERS, MAX_LINE_CHARACTERS, read_chunks, read_lines

LINES = ["café 😀\n", "\n", "not\u2028a\x85line\x0cend\x1c\n", "last"]
TEXT = "".join(LINES)
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
PACKINGS = {"plain": bytes, "gzip": gzip.compress, "xz": lzma.compress}


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "input").write_bytes(data)
        return tmp_path / "input"

    return save


class Trickle(io.RawIOBase):
    """A pipe that delivers one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_files_joined_with_cat_read_the_same_however_saved(saved, monkeypatch, pack, encoding, line_end):
    parts = LINES[0], "", "".join(LINES[1:])
    data = b"".join(pack(("\ufeff" + part.replace("\n", line_end)).encode(encoding)) for part in parts)
    assert list(read_lines(saved(data))) == LINES

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(Trickle(data))))
    assert list(read_lines("-")) == LINES
    assert not sys.stdin.buffer.closed


@pytest.mark.parametrize("text", ["", "a", "\x1f", "\n", TEXT])
def test_short_files_with_no_mark_are_utf8(saved, text):
    assert "".join(read_lines(saved(text.encode()))) == text


def test_a_line_from_a_pipe_comes_before_the_next_is_read(monkeypatch):
    pipe = Trickle(b"a\nb\n")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(pipe)))
    assert next(read_lines("-")) == "a\n"
    assert pipe.data.tell() == 2


@pytest.mark.parametrize("length", [CHUNK_CHARACTERS - 1, CHUNK_CHARACTERS, 5 * CHUNK_CHARACTERS + 1])
def test_chunks_are_bounded_and_add_up_to_the_lines(saved, length):
    path = saved(("é" * length + "\r\nend").encode())
    chunks = list(read_chunks(path))
    assert max(map(len, chunks)) <= CHUNK_CHARACTERS
    assert list(read_lines(path)) == "".join(chunks).splitlines(keepends=True) == ["é" * length + "\n", "end"]


def test_an_endless_line_is_refused(saved):
    path = saved(gzip.compress(b"ok\n" + b"x" * 2 * MAX_LINE_CHARACTERS, compresslevel=1))
    with pytest.raises(InputError, match=r"input:2: the line is longer than"):
        list(read_lines(path))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ok\n" * 9000 + b"caf\xe9\n", ":9001: byte 0xE9 is not UTF-8"),
        (b"ok\rcut \xe2\x82", ":2: byte 0xE2 is not UTF-8"),
        ("\ufeffok\n\ud800!\n".encode("utf-16-le", "surrogatepass"), ":2: the lone surrogate 0xD800"),
        ("\ufeffok\ncut".encode("utf-16-le")[:-1], ":2: the file is not valid UTF-16-LE"),
        (gzip.compress(b"a\nb\n")[:-4], ":3: the compressed file is cut off"),
        (lzma.compress(b"a\nb\n")[:20], ":1: the compressed file is cut off"),
        (b"\x1f\x8b" + b"junk" * 9, ":1: the compressed file is damaged"),
        (gzip.compress(b"")[:10] + b"\xff" * 9, ":1: the compressed file is damaged"),
        (b"\xfd7zXZ\x00" + b"junk" * 9, ":1: the compressed file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_bytes_are_refused_with_their_line(saved, data, message):
    path = saved(data)
    with pytest.raises(InputError) as caught:
        list(read_lines(path))
    assert str(caught.value).startswith(f"{path}{message}")


def test_paths_that_are_not_files(tmp_path, saved):
    with pytest.raises(InputError, match=r"absent\\x1b: no such file\. Check"):
        list(read_lines(tmp_path / "absent\x1b"))
    with pytest.raises(InputError, match="folder"):
        list(read_lines(tmp_path))
    with pytest.raises(InputError, match="cannot be read"):
        list(read_lines(saved(b"") / "below"))


def test_the_error_crosses_process_boundaries():
    error = pickle.loads(pickle.dumps(InputError.at("a.conllu", 3, "cause", "Way out")))
    assert isinstance(error, InputError) and str(error) == "a.conllu:3: cause. Way out."

import gzip

import pytest

from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.conllx import read_conllx
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import Word

TEXT = (
    "1\tDogs\tdog\tN\tNNS\tpl\t2\tnsubj\t2\tSBJ\n"
    "2\tbark\t_\tVBP\t_\t_\t0\tROOT\t0\tROOT\n"
    "3\t#\t_\t#\t#\t_\t2\tpunct\t_\t_\n"
    "\n"
    "1\t走\t_\tVV\tVV\t_\t0\tPred\t_\t_\n"
    "\n"
)
WORDS = [
    [
        Word("Dogs", "dog", xpos="NNS", head=2, deprel="nsubj"),
        Word("bark", xpos="VBP", head=0, deprel="root"),
        Word("#", xpos="#", head=2, deprel="punct"),
    ],
    [Word("走", xpos="VV", head=0, deprel="root")],
]


def read(tmp_path, content):
    path = tmp_path / "ptb.conllx"
    path.write_bytes(content)
    return list(read_conllx(path))


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode(), mtime=0),
        TEXT.replace("\t", " \t ").replace("\n\n", "\n \n\n").rstrip().encode(),
        TEXT.replace("\t_\t_\n", "\n").encode(),
    ],
    ids=["plain", "windows", "utf-16", "gzip", "spaces", "eight columns"],
)
def test_words_are_read(tmp_path, content):
    assert [sentence.words for sentence in read(tmp_path, content)] == WORDS


def test_sentences_can_be_written_as_conllu(tmp_path):
    sentences = read(tmp_path, TEXT.encode())
    path = tmp_path / "ptb.conllu"
    path.write_text("".join(map(format_sentence, sentences)), encoding="utf-8")
    assert list(read_conllu(path)) == sentences
    assert [sentence.line for sentence in sentences] == [1, 5]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2\tpunct", "2\tROOT", ':3: the label is "ROOT", but HEAD is "2"'),
        ("2\tpunct", "2\troot", ':3: the label is "root"'),
        ("2\tpunct", "9\tpunct", ":3: HEAD is 9"),
        ("0\tROOT\t0", "1\tdep\t0", ":1: HEAD leads from word 1 back"),
        ("\t0\tPred\t_\t_", "", ":5: the line has 6 columns"),
        ("\t", " ", ":1: the line has 1 column "),
        ("1\tDogs", "1-2\tDogs", ':1: "1-2" is not a word number'),
        ("\n\n1", "\n1", ":4: word 1 stands where word 4 should"),
    ],
)
def test_bad_lines_are_refused_with_their_place(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"ptb.conllx{message}"):
        read(tmp_path, TEXT.replace(old, new).encode())

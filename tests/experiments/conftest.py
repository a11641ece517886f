"""A folder of tiny treebanks in every format, all made from fixtures/tiny.conllu."""

import gzip

import pytest

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sdp import HEADER, SdpSentence, SdpWord, format_sdp

from ..tiny import TREEBANK


def as_sdp(ids):
    """The trees without their punctuation, which is left unattached."""
    sentences = (
        SdpSentence(
            [SdpWord(word.form, word.lemma, word.xpos) for word in sentence.words],
            [arc for arc in sentence.tree() if arc.label != "punct"],
            [f"#{number}"],
        )
        for number, sentence in zip(ids, read_conllu(TREEBANK), strict=False)
    )
    return HEADER + "\n" + "".join(map(format_sdp, sentences))


def as_conllx():
    return "".join(
        "".join(
            f"{i}\t{w.form}\t_\t{w.xpos}\t{w.xpos}\t_\t{w.head}\t{w.deprel if w.head else 'ROOT'}\t_\t_\n"
            for i, w in enumerate(sentence.words, 1)
        )
        + "\n"
        for sentence in read_conllu(TREEBANK)
    )


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "nested").mkdir()
    for split in ("train", "dev", "test"):
        (folder / f"en_one-ud-{split}.conllu").write_bytes(TREEBANK.read_bytes())
        (folder / "nested" / f"en_two-ud-{split}.conllu.gz").write_bytes(gzip.compress(TREEBANK.read_bytes()))
        (folder / f"ptb-{split}.conllx").write_text(as_conllx(), encoding="utf-8")
    for split in ("dev", "test"):
        (folder / f"it_one-ud-{split}.conllu").write_bytes(TREEBANK.read_bytes())
    (folder / "en.dm.sdp").write_text(
        as_sdp([20001001, 20001002, 21900001, 21900002, 22000001]), encoding="utf-8"
    )
    for split in ("id", "ood"):
        (folder / f"en.{split}.dm.sdp").write_text(as_sdp(range(1, 4)), encoding="utf-8")
    (folder / "cz.pas.sdp").write_text(as_sdp(range(1, 6)), encoding="utf-8")
    return folder

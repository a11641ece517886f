import gzip
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sdp import HEADER, SdpSentence, SdpWord, format_sdp, parse_sdp, read_sdp
from spacy_sadp.graph.arcs import Arc

from ..treebanks import DATA

CLEAN = """#SDP 2015
#1
1	Cats	cat	NNS	-	-	n:x	ARG1
2	nap	nap	VBP	+	+	v:e-i	_
3	#	#	SYM	-	-	_	_

#2
1	Café	café	NN	-	-	_

"""
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "blank lines": ("\n" + CLEAN.replace("\n\n", "\n\n\n")).encode(),
    "no final line end": CLEAN.rstrip().encode(),
    "padding": CLEAN.replace("\n", " \t\t\n").encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
}


def parsed(text):
    return list(parse_sdp(text.split("\n"), "a.sdp"))


def written(sentences):
    return f"{HEADER}\n" + "".join(map(format_sdp, sentences))


def test_tops_are_edges_and_a_sentence_with_no_edge_is_kept():
    assert [sentence.graph for sentence in parsed(CLEAN)] == [[Arc(2, 1, "ARG1"), Arc(0, 2, "root")], []]


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(tmp_path, name):
    (tmp_path / "a.sdp").write_bytes(SAVED[name])
    assert written(read_sdp(tmp_path / "a.sdp")) == CLEAN


def test_joined_files():
    assert parsed(CLEAN + "\ufeff" + CLEAN) == parsed(CLEAN.rstrip() + "\n" + CLEAN) == parsed(CLEAN) * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#SDP 2015\n", "", "a.sdp:1: the file does not start"),
        ("n:x\tARG1", "n:x", "a.sdp:3: the line has 0 argument columns"),
        ("2\tnap", "3\tnap", 'a.sdp:4: "3" stands where word 2'),
        ("VBP\t+", "VBP\tyes", "a.sdp:4: TOP and PRED"),
        ("\tSYM", "\t", "a.sdp:5: column 4 is empty"),
        ("\n\n#2", "\n#2", "a.sdp:6: a comment stands inside"),
        ("\tNN\t-\t-\t_\n\n", "", "a.sdp:8: the line has 3 of 7"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        parsed(CLEAN.replace(old, new))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["#", "_", "|", "1-2", "+", "é"]), min_size=1, max_size=6), st.data())
def test_any_graph_survives_writing_and_reading(forms, data):
    nodes = st.integers(1, len(forms))
    edges = data.draw(st.sets(st.builds(Arc, nodes, nodes, st.sampled_from(["ARG1", "conj:and"]), st.none())))
    tops = data.draw(st.sets(st.builds(Arc, st.just(0), nodes, st.just("root"), st.none())))
    (read,) = parsed(written([SdpSentence(list(map(SdpWord, forms)), sorted(edges | tops))]))
    assert [word.form for word in read.words] == forms
    assert set(read.graph) == edges | tops


@pytest.mark.parametrize("name", ["dm", "pas", "psd"])
def test_the_trial_data_is_written_back_byte_for_byte(name):
    path = DATA / "sdp" / f"{name}.sdp.xz"
    if not path.exists():
        pytest.skip(f"{path} is not here")
    assert written(read_sdp(path)).encode() == lzma.decompress(path.read_bytes())

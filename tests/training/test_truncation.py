import pytest

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.faults import find_fault
from spacy_sadp.training.truncation import truncated

from ..tiny import TREEBANK


@pytest.mark.parametrize("size", range(1, 10))
def test_a_cut_sentence_is_valid_and_keeps_the_edges_among_its_words(size):
    for sentence in read_conllu(TREEBANK):
        short = truncated(sentence, size)
        assert [word.form for word in short.words] == [word.form for word in sentence.words][:size]
        assert find_fault(short) is None
        inner = {arc for arc in sentence.graph() if max(arc.head, arc.dependent) <= size}
        assert inner <= set(short.graph())

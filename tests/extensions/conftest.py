import pytest
import spacy

from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import read_conllu

from ..tiny import TREEBANK


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def make_doc(blank):
    """A Doc of some of the tiny treebank's sentences, with their graphs."""
    treebank = list(read_conllu(TREEBANK))

    def make(*numbers):
        sentences = [treebank[number] for number in numbers]
        forms = [word.form for sentence in sentences for word in sentence.words]
        doc = words_to_doc(blank.vocab, forms, [gap for sentence in sentences for gap in gaps_of(sentence)])
        annotate_as_gold(doc, sentences)
        return doc

    return make

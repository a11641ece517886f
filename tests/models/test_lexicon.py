import numpy as np
import pytest

from spacy_sadp.english.word_list import possible_lemmas
from spacy_sadp.models.lemmas import Edit, find_edit
from spacy_sadp.models.lemmatizer import Lemmatizer
from spacy_sadp.models.lexicon import Lexicon, Reading

PAST, PLURAL = Reading("VERB", "VBD", ""), Reading("NOUN", "NNS", "")


@pytest.mark.parametrize(
    "line",
    [
        *("closed VERB VBD close", "fought VERB VBD fight", "hoped VERB VBD hope", "hopped VERB VBN hop"),
        *(
            "dying VERB VBG die",
            "put VERB VBD put",
            "saw VERB VB saw",
            "saw VERB VBD see",
            "tries VERB VBZ try",
        ),
        *("knives NOUN NNS knife", "buses NOUN NNS bus", "happier ADJ JJR happy", "news NOUN NN news"),
    ],
)
def test_the_word_list(line):
    *word, lemma = line.split()
    assert possible_lemmas(*word)[0] == lemma


def test_the_treebank_comes_before_the_word_list_and_its_slips_are_dropped():
    lexicon = Lexicon.learn([("Data", PLURAL, "data")] * 30 + [("data", PLURAL, "date")])
    assert lexicon.lemmas("DATA", PLURAL, possible_lemmas) == ["data"]
    assert lexicon.lemmas("swam", PAST, possible_lemmas) == ["swim"]
    assert lexicon.lemmas("swam", PAST) == []


def test_the_network_chooses_only_among_the_lexicons_lemmas_and_guesses_for_unknown_words():
    edits = [Edit(), find_edit("axes", "axis"), find_edit("axes", "axe"), find_edit("boxes", "box")]
    known = [("axes", PLURAL, "axis"), ("axes", PLURAL, "axe"), ("roses", PLURAL, "rose")]
    classes = {"upos": ["NOUN"], "xpos": ["NNS"], "lemma_edit": edits, "lemma_case": ["lower"]}
    lemmatizer, asked = Lemmatizer(classes, Lexicon.learn(known), None), []

    def scores(words):
        asked.extend(words.tolist())
        return np.tile([0.0, 0.0, 5.0, 9.0], (len(words), 1))

    assert lemmatizer(["roses", "axes", "foxes"], {}, np.zeros(3, bool), scores) == ["rose", "axe", "fox"]
    assert asked == [1, 2]

from itertools import pairwise, product
from math import exp, log

import pytest

from spacy_sadp.segmentation.segmenter import Segmenter
from spacy_sadp.segmentation.vocabulary import Vocabulary

from .conftest import sentence_of

PIECES = {"a": -3.0, "b": -2.0, "c": -4.0, "ab": -2.5, "bc": -3.0, "cab": -6.0}


def test_the_odds_of_a_gap_are_those_of_all_ways_to_cut():
    text, ways = "abcab", {}
    for cuts in product([False, True], repeat=len(text) - 1):
        ends = [0, *(i for i, is_cut in enumerate(cuts, 1) if is_cut), len(text)]
        ways[cuts] = exp(sum(PIECES.get(text[start:end], -999) for start, end in pairwise(ends)))
    for place, gap in enumerate(Vocabulary(PIECES).gaps(text)):
        cut, uncut = (sum(p for cuts, p in ways.items() if cuts[place] is side) for side in (True, False))
        assert gap.odds == pytest.approx(log(cut / uncut), abs=1e-4)


@pytest.mark.parametrize("source", ["pieces", "list"])
def test_words_that_the_treebank_lacks_are_found_and_stored(source):
    letters = iter(map(chr, range(0x4E00, 0x5E00)))
    words = ["".join(next(letters) for _ in range(2 + number % 3)) for number in range(300)]
    sentences = [sentence_of("~".join(words[start : start + 5])) for start in range(0, 280, 5)]
    known = (dict.fromkeys(words, -6.0), []) if source == "pieces" else ({}, words)
    segmenter = Segmenter.from_json(Segmenter.learn(sentences, *known).to_json())
    unseen = words[:279:-2]
    assert segmenter.split("".join(unseen))[0] == unseen

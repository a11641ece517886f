from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.metrics.attachment import attachment_scores
from spacy_sadp.metrics.scores import evaluate

PUNCTUATION = [("PUNCT", "NN"), *(("_", tag) for tag in ("``", "''", ":", ",", ".", "PU"))]
OTHER = [("SYM", ":"), ("NOUN", "_"), ("_", "NN"), ("_", "-LRB-"), ("_", "_")]


def random_sentence(chance, size):
    words = []
    for number in range(size):
        upos, xpos = chance.choice(PUNCTUATION + OTHER)
        head = chance.choice([None, 0, number, number, number])
        label = chance.choice(["obl", "obl:tmod", "obj"])
        words.append(Word(f"w{number}", upos=upos, xpos=xpos, head=head, deprel=label))
    return Sentence(words)


@pytest.mark.parametrize("seed", range(3))
def test_scores_agree_with_counting_and_with_the_main_scorer(seed):
    chance = Random(seed)
    gold, system = ([random_sentence(chance, size) for size in range(1, 20)] for _ in range(2))
    scores, main = attachment_scores(gold, system), evaluate(gold, system)
    pairs = [
        (word, guess)
        for expected, found in zip(gold, system, strict=True)
        for word, guess in zip(expected.words, found.words, strict=True)
        if (word.upos, word.xpos) in OTHER
    ]
    labels = [(a.deprel[:3], b.deprel[:3]) for a, b in pairs if a.head == b.head and a.head is not None]
    assert scores == approx(
        {
            "uas": main["uas"],
            "las": main["las"],
            "uas_nopunct": 100 * len(labels) / len(pairs),
            "las_nopunct": 100 * sum(a == b for a, b in labels) / len(pairs),
        }
    )


def test_nothing_to_count_scores_zero():
    only = [Sentence([Word(".", upos="PUNCT", head=0, deprel="root")])]
    assert attachment_scores(only, only) == {"uas": 100, "las": 100, "uas_nopunct": 0, "las_nopunct": 0}


def test_other_words_are_refused():
    gold = Sentence([Word("a")], source="gold", line=3)
    with pytest.raises(InputError, match="system:7: the words differ from those at gold:3"):
        attachment_scores([gold], [replace(gold, words=[Word("b")], source="system", line=7)])
    for sides in (([gold], []), ([], [gold])):
        with pytest.raises(InputError, match="gold:3: the other file ends"):
            attachment_scores(*sides)

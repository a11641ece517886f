import pytest

from spacy_sadp.english.contractions import multiword_ranges
from spacy_sadp.english.words import split_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I cannot find the plumber's van, so we’re gonna wait.", ["cannot", "plumber's", "we’re", "gonna"]),
        ("YOU SHOULDN'T'VE, i dunno, dont", ["SHOULDN'T'VE", "dunno", "dont"]),
        ("The cooks' knives", ["cooks'"]),
        ("He said 'no knives' to the cooks’ guild", ["cooks’"]),
        ("We can not pay 5m for a well-known 's", []),
        ("", []),
    ],
)
def test_ranges_spell_the_contractions(text, expected):
    words, spaces = split_text(text)
    assert ["".join(words[start:end]) for start, end in multiword_ranges(words, spaces)] == expected


def test_lengths_must_agree():
    with pytest.raises(ValueError, match="2 words but 1 spaces"):
        multiword_ranges(["do", "n't"], [False])


def test_f1_on_ewt_dev(ewt_dev):
    matched = total = 0
    for sentence in ewt_dev:
        found = multiword_ranges(sentence.words, sentence.spaces)
        matched += len(set(found) & set(sentence.ranges))
        total += len(found) + len(sentence.ranges)
    print(f"multi-word token F1: {200 * matched / total:.2f}")
    assert 200 * matched / total > 99

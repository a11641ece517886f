from itertools import repeat

import pytest

from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import MultiwordToken, Sentence, Word
from spacy_sadp.metrics.alignment import align_words, paired_passages


def sentences(source, *texts):
    """One sentence for each text, in which `al=a+il` is a multi-word token."""
    for line, text in enumerate(texts, 1):
        sentence = Sentence([], source=source, line=line)
        for token in text.split(" "):
            form, _, parts = token.partition("=")
            first = len(sentence.words) + 1
            sentence.words += [Word(part) for part in (parts or form).split("+")]
            if parts:
                sentence.multiword_tokens.append(MultiwordToken(first, len(sentence.words), form))
        yield sentence


@pytest.mark.parametrize(
    ("gold", "system", "pairs"),
    [
        ("a bc d", "a b c d", [(0, 0), (2, 3)]),
        ("10\u00a0000 m", "10000 m", [(0, 0), (1, 1)]),
        ("al=a+il mare", "al mare", [(2, 1)]),
        ("al=a+il mare", "a l mare", [(0, 0), (2, 2)]),
        ("Al=A+il mare", "Almare=a+lo+mare", [(0, 0), (2, 2)]),
        ("a \u00a0=x+y b", "a b", [(0, 0), (3, 1)]),
    ],
)
def test_words_align_by_characters_or_inside_multiword_tokens_by_form(gold, system, pairs):
    ((expected, found),) = paired_passages(sentences("gold", gold), sentences("system", system))
    assert align_words(expected.words, found.words) == pairs


def test_passages_end_where_both_sides_end_a_sentence():
    passages = paired_passages(sentences("gold", "a", "b c", "d", "e"), sentences("system", "a b", "cd", "e"))
    assert [(len(gold.sentences), len(system.sentences)) for gold, system in passages] == [(3, 2), (1, 1)]


def test_passages_are_paired_lazily():
    sentence = Sentence([Word("a")])
    gold, system = next(paired_passages(repeat(sentence), repeat(sentence)))
    assert gold.sentences == system.sentences == [sentence]


@pytest.mark.parametrize(
    ("gold", "system", "message"),
    [
        (["a", "b c"], ["a b \x1b"], r'system:1: the text goes on "\x1b", but the gold sentence at gold:2'),
        (
            ["a", "b"],
            ["a"],
            'gold:2: the text goes on "b", but the system file ends with the sentence at system:1',
        ),
        (
            ["a"],
            ["a b"],
            'system:1: the text goes on "b", but the gold file ends with the sentence at gold:1',
        ),
        (["a"], ["a", "b"], 'system:2: the text goes on "b", but the gold file ends'),
        (["a"], [], 'gold:1: the text goes on "a", but the system file has no sentences'),
    ],
)
def test_different_texts_are_refused_with_both_places(gold, system, message):
    with pytest.raises(InputError) as caught:
        list(paired_passages(sentences("gold", *gold), sentences("system", *system)))
    assert str(caught.value).startswith(message)

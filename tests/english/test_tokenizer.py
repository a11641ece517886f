import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.attrs import NORM, ORTH
from spacy.tokenizer import Tokenizer
from spacy.training import Example

from spacy_sadp.english.noun_chunks import noun_chunks

FRAGMENTS = [
    *" \n\t\u00a0\u2028\x85\x1c\x00.,'’\"-@:/()1a\u200b\u200d\u0301\ufe0f🇫👩İß",
    *("n't", "'s", "U.S.", "etc.", "No.", "cannot", "http://", ".com", "non-", "pm", "The", "\n\n"),
]
TEXTS = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)


def words(doc):
    return [token.text for token in doc]


@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(TEXTS)
def test_any_text_is_kept_and_whitespace_is_as_in_spacy(blank, text):
    doc = blank(text)
    assert doc.text == text
    assert all(word.isspace() or word.split() == [word] for word in words(doc))
    expected = [(token.idx, token.text) for token in Tokenizer(blank.vocab)(text) if token.is_space]
    assert [(token.idx, token.text) for token in doc if token.is_space] == expected


def test_special_cases_apply_at_word_edges(make_blank):
    nlp = make_blank()
    assert words(nlp("dontcha")) == ["dontcha"]
    nlp.tokenizer.add_special_case("dontcha", [{ORTH: "do"}, {ORTH: "nt", NORM: "not"}, {"ORTH": "cha"}])
    nlp.tokenizer.add_special_case("[MASK]", [{ORTH: "[MASK]"}])
    doc = nlp("(dontcha) dontchas [MASK]. ")
    assert words(doc) == ["(", "do", "nt", "cha", ")", "dontchas", "[MASK]", "."]
    assert doc.text == "(dontcha) dontchas [MASK]. "
    assert doc[2].norm_ == "not"


@pytest.mark.parametrize(
    ("substrings", "code"),
    [([{ORTH: "a"}], "E997"), ([{ORTH: "ab"}, {ORTH: ""}], "E997"), ([{ORTH: "ab", "LEMMA": "a"}], "E1005")],
)
def test_bad_special_cases_are_refused(blank, substrings, code):
    with pytest.raises(ValueError, match=code):
        blank.tokenizer.add_special_case("ab", substrings)


@pytest.mark.parametrize("route", ["disk", "bytes", "pickle"])
def test_a_saved_pipeline_keeps_rules_and_noun_chunks(make_blank, tmp_path, route):
    nlp = make_blank()
    nlp.tokenizer.add_special_case("x-ray", [{ORTH: "x-ray", NORM: "radiograph"}])
    if route == "disk":
        nlp.to_disk(tmp_path)
        loaded = spacy.load(tmp_path)
    elif route == "bytes":
        loaded = make_blank().from_bytes(nlp.to_bytes())
    else:
        loaded = pickle.loads(pickle.dumps(nlp))
    doc = loaded("its x-ray!!!")
    assert words(doc) == ["its", "x-ray", "!!!"]
    assert doc[1].norm_ == "radiograph"
    assert doc.vocab is loaded.vocab
    assert loaded.vocab.get_noun_chunks is noun_chunks


def test_data_of_another_tokenizer_is_refused(blank):
    with pytest.raises(ValueError, match="not saved by"):
        blank.tokenizer.from_bytes(Tokenizer(blank.vocab).to_bytes(exclude=["vocab"]))


def test_pipe_and_threads_agree_with_single_calls(make_blank, blank):
    texts = [
        f"Cook{number} didn't pay ${number}.50, etc. {'Then' * (number % 2)} left" for number in range(500)
    ]
    with ThreadPoolExecutor(4) as pool:
        threaded = [words(doc) for doc in pool.map(make_blank().tokenizer, texts)]
    assert threaded == [words(doc) for doc in blank.tokenizer.pipe(texts)] == [words(blank(t)) for t in texts]


def test_evaluate_scores_tokens(blank):
    example = Example.from_dict(
        blank("I can't"), {"words": ["I", "ca", "n't"], "spaces": [True, False, False]}
    )
    assert blank.evaluate([example])["token_f"] == 1


def word_f1(tokenizer, sentences):
    """Over character spans, with each paragraph as one text."""
    paragraphs = []
    for sentence in sentences:
        if sentence.starts_paragraph:
            paragraphs.append([])
        paragraphs[-1] += zip(sentence.words, sentence.spaces, strict=True)
    matched = total = 0
    for paragraph in paragraphs:
        text, gold = "", set()
        for word, space in paragraph:
            gold.add((len(text), word))
            text += word + " " * space
        found = {(token.idx, token.text) for token in tokenizer(text) if not token.is_space}
        matched += len(gold & found)
        total += len(gold) + len(found)
    return 200 * matched / total


def test_word_f1_on_ewt_dev(blank, ewt_dev):
    ours, spacys = word_f1(blank.tokenizer, ewt_dev), word_f1(spacy.blank("en").tokenizer, ewt_dev)
    print(f"word F1: {ours:.2f}, spaCy's tokenizer: {spacys:.2f}")
    assert ours > 99.1 > spacys

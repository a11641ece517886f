import pytest
from spacy.tokens import Token

from .docs import example, found, graph_doc, matcher_of

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{lemma:buy} >/nsubj.*/ {} >obj {}", ["buy Ann car", "buy Bob car"]),
        ("{lemma:buy} >nsubj {}", []),
        ("{lemma:buy} >nsubj:xsubj {word:Bob}", ["buy Bob"]),
        ("{lemma:sell} >obl {}", []),
        ("{word:Paris} <% {}", ["Paris sold"]),
        ("{word:/a/}", []),
        (r"{word:/\p{Lu}[a-z&&[^n]]+/}", ["Bob", "Acme", "Paris"]),
        (r"{word:/\Qa.\E|\Qto\E/}", ["to"]),
        ("{word:/(?i)ANN/}", ["Ann"]),
        ("(?i: {word:ANN} >conj:and {word:/b.*/} )", ["Ann Bob"]),
        ("(?i: {word:ANN}) > {word:bob}", []),
        ("{pos:VBD;tag:VBD;cpos:VERB;upos:VERB}", ["sold"]),
        ("{morphofeatures:{Mood:Ind;Tense!:Past}}", ["want"]),
        ("{morphofeatures:{/T.*/:__}}", ["want", "sold"]),
        ("{feats:/.*Past/}", ["sold"]),
        ("{idx:1} . {}", ["Ann and"]),
        ("{dep:root}", ["want"]),
        ("{is_title:true;lower:/a.*/;shape:Xxx}", ["Ann"]),
        ("{ner:ORGANIZATION}", ["Acme"]),
        ("{ner:ORG}", ["Acme"]),
        ("{ner:/PERSON|LOCATION/}", ["Ann", "Paris"]),
        ("{ner!:O;ner!:ORGANIZATION}", ["Ann", "Paris"]),
        ("{ner:/(?!ORGANIZATION|O$).*/}", ["Ann", "Paris"]),
        ("{ent_type:__}", ["Ann", "Acme", "Paris"]),
        ("{$}", ["want"]),
        ("{}=a >> {}=a", ["car car", "sold sold"]),
        ("{word:want} >>obj {}", ["want car"]),
        ("{word:Paris} <<xcomp {}", ["Paris want"]),
        ("{word:want} 3>> {tag:VBD}", ["want sold"]),
        ("{$} >nsubj {} >nsubj {}", ["want Ann Ann", "want Ann Bob", "want Bob Ann", "want Bob Bob"]),
        ("{$} >nsubj {}=a >nsubj ({} !== {}=a)", ["want Ann Bob", "want Bob Ann"]),
        ("{$} >nsubj {}=a >nsubj !{}=a", ["want Ann Bob", "want Bob Ann"]),
        ("{upos:VERB} ?>obj {}", ["want", "buy car", "sold car"]),
        ("{upos:VERB} >xcomp {} | >obj {} >obl:in {}", ["want buy", "sold car Paris"]),
        ("![{upos:/[^V].*/} | {word:buy}]", ["want", "sold"]),
        ("{word:buy} >~r {} : {word:sold} >~r {}", ["buy car sold car"]),
        ("{word:buy} >=e {} : {word:sold} >=e {}", []),
        ("{word:buy} >obj=e {} : {} <=e {}", ["buy car car buy"]),
        ("{}=verb >obj {}=thing :: uniq thing", ["buy car"]),
        ("{lemma:sell}\n\t>obj{}", ["sold car"]),
    ],
)
def test_meaning(pattern, expected):
    assert found(pattern, example()) == expected


def test_an_elided_word_is_part_of_a_label():
    edges = [(None, 1, "root"), (1, 0, "nsubj"), (1, 2, "conj:and>nsubj")]
    doc = graph_doc(["Ann", "won", "Bob"], edges)
    assert found("{} >nsubj {}", doc) == ["won Ann"]
    assert found("{} >conj:and>nsubj {}", doc) == ["won Bob"]
    assert found("{} >/(.*>)?nsubj/ {}", doc) == ["won Ann", "won Bob"]


def test_word_order_skips_whitespace_and_stays_in_the_sentence():
    edges = [(None, 0, "root"), (0, 2, "obj"), (None, 3, "root")]
    doc = graph_doc(["a", "\n", "b", "c"], edges, sent_starts=[True, False, False, True])
    assert found("{} . {}", doc) == ["a b"]


def test_custom_attributes():
    Token.set_extension("vehicle", getter=lambda token: token.text == "car")
    try:
        for pattern in (
            "{_.vehicle:True}",
            "{vehicle:true}",
            [{"RIGHT_ID": "a", "RIGHT_ATTRS": {"_": {"vehicle": True}}}],
        ):
            assert found(pattern, example()) == ["car"]
    finally:
        Token.remove_extension("vehicle")


@pytest.mark.parametrize(
    "test",
    [
        *("{lemma:x}", "!{pos:NN}", "{upos!:X}", "{ner:O}", "{feats:{A:b}}", "{dep:obj}", "{_.absent:x}"),
        *({"LEMMA": "x"}, {"TAG": {"IN": ["x"]}}, {"ENT_TYPE": "ORG"}, {"_": {"absent": 1}}),
    ],
)
def test_an_attribute_that_the_doc_lacks_is_an_error(test):
    pattern = "{word:never} > " + test if isinstance(test, str) else [{"RIGHT_ID": "a", "RIGHT_ATTRS": test}]
    with pytest.raises(ValueError, match="which the Doc lacks"):
        matcher_of(pattern).find(graph_doc(["a"], [(None, 0, "root")]))
    assert matcher_of(pattern).find(graph_doc([], [])) == []

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from spacy.tokens import Doc

from .docs import TEXT, VOCAB, example, found, graph_doc, matcher_of

SOLD = "{lemma:sell} >/nsubj.*/=role {}=seller >obj {}=thing ?>iobj {}=buyer"


def pair(left, operator, right):
    return [
        {"RIGHT_ID": "left", "RIGHT_ATTRS": left},
        {"LEFT_ID": "left", "REL_OP": operator, "RIGHT_ID": "right", "RIGHT_ATTRS": right},
    ]


def test_a_match_names_tokens_and_edges():
    doc = example()
    (match,) = matcher_of(SOLD).find(doc)
    assert (match.key, match.root, match["seller"], match["thing"]) == ("RULE", doc[10], doc[9], doc[7])
    assert match["buyer"] is None and "buyer" not in match and "seller" in match
    assert match["role"] in doc._.enhanced_deps and match["role"].dependent == doc[9]
    with pytest.raises(KeyError, match="seller"):
        match["typo"]


def test_json_and_records_point_into_the_text():
    doc = Doc.from_docs([example(), example()])
    matches = matcher_of(SOLD).find(doc)
    first, second = json.loads(json.dumps(matches.to_json()))
    assert second["nodes"]["seller"]["i"] == first["nodes"]["seller"]["i"] + 13
    for part in (second["sentence"], second["root"], second["edges"]["role"]["head"], *second["words"]):
        assert doc.text[part["start"] : part["end"]] == part["text"]
    record = matches.to_records()[1]
    assert doc.text[record["thing_start"] : record["thing_end"]] == record["thing"] == "car"
    assert (record["key"], record["match"], record["role"], record["buyer"]) == (
        "RULE",
        "sold",
        "nsubj",
        None,
    )


def test_a_name_cannot_overwrite_a_column():
    record = matcher_of("{word:sold}=key >obj {}=sentence").find(example())[0].to_record()
    assert (record["key"], record["key_"], record["sentence_"]) == ("RULE", "sold", "car")
    assert record["sentence"] == TEXT


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (pair({}, ">", {"DEP": "obj"}), ["buy car", "sold car"]),
        (pair({"LEMMA": "buy"}, ">", {"DEP": "nsubj"}), []),
        (pair({"DEP": "nsubj"}, "<", {}), ["Ann want", "Bob want", "Acme sold"]),
        (pair({}, ">", {"DEP": "obl"}), ["sold Paris"]),
        (pair({}, ">", {"DEP": "obl:in", "ENT_TYPE": "GPE"}), ["sold Paris"]),
        (pair({"LEMMA": "sell"}, ">", {"DEP": {"NOT_IN": ["obl", "obj"]}}), ["sold Acme"]),
    ],
)
def test_dep_tests_the_edge_that_is_followed(pattern, expected):
    assert found(pattern, example()) == expected


def test_a_span_keeps_the_edges_inside_it():
    span = example()[5:9]
    assert found("{} >obj {}", span) == ["buy car"]
    assert matcher_of("{} >obj {}")(span) == [(VOCAB.strings["RULE"], [0, 2])]
    assert found("{}", span.doc[3:3]) == []


def test_rules_are_kept_as_in_spacy():
    calls = []
    matcher = matcher_of("{word:car}")
    matcher.add("RULE", ["{$}"])
    matcher.add("OTHER", ["{word:Ann}"], on_match=lambda _, doc, i, matches: calls.append(matches[i][1]))
    assert [tokens for _, tokens in matcher(example())] == [[7], [3], [0]]
    assert calls == [[0]]
    with pytest.raises(ValueError):
        matcher.add("RULE", ["{}", "{"])
    with pytest.raises(ValueError, match="in a list"):
        matcher.add("RULE", "{}")
    matcher.remove("OTHER")
    assert (len(matcher), "OTHER" in matcher, matcher.get("RULE")) == (
        1,
        False,
        (None, ["{word:car}", "{$}"]),
    )


def test_graph_key():
    doc = Doc(VOCAB, words=["a", "b"])
    doc._.graphs["other"] = [(None, 0, "root"), (0, 1, "obj")]
    assert len(matcher_of("{} > {}", graph_key="other").find(doc)) == 1
    with pytest.raises(ValueError, match="no graph 'enhanced'"):
        matcher_of("{} > {}").find(doc)


def test_pickling_and_threads():
    matcher = matcher_of(SOLD, pair({}, ">", {"DEP": {"REGEX": "subj"}}))
    docs = [example() for _ in range(24)]
    expected = matcher(example())
    assert len(expected) == 6
    assert pickle.loads(pickle.dumps(matcher))(docs[0]) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(matcher, docs * 2)) == [expected] * 48


def test_a_chain_longer_than_the_recursion_limit():
    size = 3000
    doc = graph_doc(["a"] * size, [(None, 0, "root"), *((i, i + 1, "obj") for i in range(size - 1))])
    assert len(matcher_of("{$} >> {}")(doc)) == size - 1


@pytest.mark.filterwarnings("error")
def test_the_manual_shows_valid_patterns():
    manual = (Path(__file__).parents[3] / "docs" / "patterns.md").read_text(encoding="utf-8")
    section = manual.partition("\n## Semgrex\n")[2]
    examples = section.partition("```text\n")[2].partition("```")[0].splitlines()
    assert len(examples) > 3
    assert all(matcher_of(line.partition("   ")[0]).find(example()) for line in examples)

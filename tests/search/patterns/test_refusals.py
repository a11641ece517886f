import warnings

import pytest

from spacy_sadp.search.patterns import values
from spacy_sadp.search.patterns.labels import default_labels

from .docs import example, found, graph_doc, matcher_of

MODEL = ["root", "nsubj", "nsubj:pass", "obj", "obl:@", "obl:unmarked", "conj:@>obj"]


@pytest.mark.parametrize(
    ("pattern", "position", "named"),
    [
        ("", 0, "ends too early"),
        ("{} >nsubj", 9, "a node"),
        ("({} > {}", 8, "')'"),
        ("{} > {})", 7, "')' is unexpected"),
        ("{tag:PRP$}", 8, "between slashes"),
        ("{word:/a}", 6, "closing slash"),
        ("{word:/(/}", 6, "not valid"),
        ("{} @ {}", 3, "alignment"),
        ("{#}", 1, "{#}"),
        ("{word:/(a)/#1%x}", 11, "variable groups"),
        ("{word:${VERB}}", 6, "macros"),
        ("{word?:a}", 5, "optional attributes"),
        ("{} >+ {}", 4, ">+"),
        ("{} $ {}", 3, "relation $"),
        ("[{} & {}]", 4, "node conjunction"),
        ("(?s: {})", 0, "(?s:"),
        ("{}=a :: sort a", 8, "'sort'"),
        ("{} :: uniq a", 11, "no node"),
        ("{lema:buy}", 1, "Did you mean lemma?"),
        ("{word:{a:b}}", 1, "not a map"),
        ("{} !> {}=a", 9, "under a negation"),
        ("{}=a >=a {}", 7, "both a node and an edge"),
        ("{} .=e {}", 5, "cannot be named"),
        ("{} 2> {}", 3, "depth"),
        ("{} 3,2>> {}", 3, "depth"),
        pytest.param("{} " + "9" * 5000 + ">> {}", 3, "depth", id="huge depth"),
        pytest.param("(" * 10_000 + "{}" + ")" * 10_000, 50, "nests", id="deep"),
        pytest.param("{}" + " > {}" * 500, 2500, "500 nodes", id="wide"),
        pytest.param("{word:" + "a" * 10**6 + "}", 100_000, "characters", id="long"),
        pytest.param("{word:/" + "(" * 5000 + ")" * 5000 + "/}", 6, "nests", id="deep expression"),
        ("{word:/((a{999}){999}){999}/}", 6, "counts add"),
    ],
)
def test_refusal_names_cause_and_position(pattern, position, named):
    with pytest.raises(ValueError) as caught:
        matcher_of(pattern)
    assert f"position {position}:" in str(caught.value)
    assert named in str(caught.value)
    assert len(str(caught.value)) < 600


def test_patterns_at_the_limits_run():
    doc = graph_doc(["a"], [(None, 0, "root")])
    assert len(found("{}" + " == {} ?== ({}" * 50 + ")" * 50, doc)) == 1
    assert len(found("{}" + " == {}" * 499, doc)) == 1
    assert found("{word:/" + "|".join(f"w{i}" for i in range(2000)) + "|a/}", doc) == ["a"]


def test_explosions_are_refused():
    doc = graph_doc(["a"] * 40, [(None, 0, "root"), *((0, i, "obj") for i in range(1, 40))])
    links = [{"LEFT_ID": "0", "REL_OP": ">", "RIGHT_ID": str(i), "RIGHT_ATTRS": {}} for i in range(1, 9)]
    with pytest.raises(ValueError, match="100,000 matches"):
        found([{"RIGHT_ID": "0", "RIGHT_ATTRS": {}}, *links], doc)
    with pytest.raises(ValueError, match="100,000 matches"):
        found("{}" + " > {}" * 8, doc)
    with pytest.raises(ValueError, match="1,000,000 steps"):
        found("{}" + " > {}" * 8 + " > {}=a < {}=a", doc)
    assert found("{}" + " > {}" * 8 + " >nsubj {}", doc) == []


def test_a_runaway_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(values, "MAX_SECONDS", 0.05)
    with pytest.raises(ValueError, match="position 6: the regular expression takes over"):
        found("{word:/(a|aa)+/}", graph_doc(["a" * 80 + "b"], [(None, 0, "root")]))


@pytest.mark.parametrize(
    "pattern",
    [
        [],
        ["{}"],
        {"RIGHT_ID": "a", "RIGHT_ATTRS": {}},
        [{"RIGHT_ID": "a"}],
        [{"RIGHT_ID": "a", "RIGHT_ATTRS": {"OP": "{2}"}}],
        [{"RIGHT_ID": "a", "RIGHT_ATTRS": {"NOPE": 1}}],
        [{"RIGHT_ID": "a", "RIGHT_ATTRS": {"TEXT": {"REGEX": "("}}}],
        [
            {"RIGHT_ID": "a", "RIGHT_ATTRS": {}},
            {"LEFT_ID": "a", "REL_OP": "@", "RIGHT_ID": "b", "RIGHT_ATTRS": {}},
        ],
    ],
)
def test_bad_dependency_patterns(pattern):
    with pytest.raises(ValueError):
        matcher_of(pattern)


@pytest.mark.parametrize(
    ("pattern", "labels", "named"),
    [
        ("{} >dobj {}", None, "label is obj"),
        ("{} !<nsubjpass {}", None, "nsubj:pass"),
        ("{} >neg {}", MODEL, "advmod"),
        ("{} >obl:tmod {}", MODEL, "obl:unmarked"),
        ("{} >/obl:tmod/ {}", None, "obl:unmarked"),
        ("{} >prep_in {}", None, "obl:in"),
        ("{} >/nsubj|nsubjpass/ {}", None, "nsubj:pass"),
        ("{} >/^nsubj(pass)?$/ {}", None, "nsubj:pass"),
        ("{} >nsbj {}", None, "nearest is nsubj"),
        ("{} >nsubj:cop {}", MODEL, "never gives"),
        ("{} >/xyz.*/ {}", MODEL, "no label that matches"),
        ("{} <root {}", None, "{$}"),
        ("{} $+obj {}", None, "ignored"),
        ("{pos:VERB}", None, "upos:VERB"),
        ([{"RIGHT_ID": "a", "RIGHT_ATTRS": {"DEP": {"IN": ["obj", "pobj"]}}}], None, "obl or nmod"),
    ],
)
def test_doubtful_labels_get_one_warning(pattern, labels, named):
    with pytest.warns(UserWarning) as caught:
        matcher_of(pattern, labels=labels).find(example())
    assert [named in str(warning.message) for warning in caught] == [True]
    assert caught[0].filename.endswith("docs.py")


@pytest.mark.parametrize(
    "label", ["obl", "obl:because_of", "obl:tmod", "conj:or>obj", "/dobj|obj/", "/nsubj.*/", "/obl:(in|on)/"]
)
def test_labels_that_the_model_gives_get_none(label):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(matcher_of(f"{{}} >{label} {{}}", labels=[*MODEL, "obl:tmod"])) == 1


def test_english_patterns_are_checked_against_the_bundled_model():
    assert not list(default_labels("en").doubts_about_name("obl:in"))
    assert "en_small never gives" in next(default_labels("en").doubts_about_name("clf"))
    assert not list(default_labels("zh").doubts_about_name("clf"))


def be_with(relation, label, lemma="be"):
    other = {"LEFT_ID": "be", "REL_OP": relation, "RIGHT_ID": "other", "RIGHT_ATTRS": {"DEP": label}}
    return [{"RIGHT_ID": "be", "RIGHT_ATTRS": {"LEMMA": lemma}}, other]


@pytest.mark.parametrize(
    ("pattern", "warns"),
    [
        ("{lemma:be} >nsubj {} ?>obj {}", True),
        ("{} <nsubj {word:/is|was/}", True),
        ("{} >ccomp ([{lemma:be} | {lemma:seem}] > {})", True),
        (be_with(">", "nsubj"), True),
        (be_with(">", "nsubj", {"IN": ["seem", "be"]}), True),
        ("{} >cop {lemma:be} >nsubj {}", False),
        ("{lemma:be} <cop {}", False),
        ("{lemma:be} >expl {} >nsubj {}", False),
        ("{lemma!:be} >nsubj {}", False),
        ("{lemma:/(?!be$).*/} >nsubj {}", False),
        ("{lemma:/.*/} >nsubj {}", False),
        (be_with("<", "nsubj"), False),
        (be_with(">", "expl"), False),
        (be_with(">", "nsubj", {"NOT_IN": ["be"]}), False),
    ],
)
def test_a_pattern_headed_by_a_copula_gets_one_warning(pattern, warns):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        matcher_of(pattern)
    assert [">cop" in str(warning.message) for warning in caught] == [True] * warns

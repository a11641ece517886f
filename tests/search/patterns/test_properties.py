import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc

from spacy_sadp.search.patterns.semgrex import SemgrexPattern

from .brute_force import LABELS, SIDES, WORDS, Graph, count_links, graphs, random_pattern
from .docs import VOCAB, graph_doc, matcher_of

OPERATORS = [">>", "<<", ".", ".*", ";", ";*", "$+", "$-", "$++", "$--"] + [
    direction + side for direction in "<>" for side in SIDES
]
TREE_LABELS = ["nsubj", "obj", "obl", "obl:in"]
WORD_TESTS = [{}, {}, {}, {"ORTH": "a"}, {"LOWER": {"IN": ["a", "b"]}}, {"ORTH": "a", "OP": "!"}]
DEP_TESTS = [{"DEP": "obl"}, {"DEP": "ROOT"}, {"DEP": {"NOT_IN": ["obl"]}}, {"DEP": {"REGEX": "^ob"}}]


@st.composite
def forests(draw):
    """One or two sentences, whose trees need not be projective."""
    heads = []
    for size in draw(st.lists(st.integers(1, 6), min_size=1, max_size=2)):
        order = draw(st.permutations(range(len(heads), len(heads) + size)))
        head = {word: draw(st.sampled_from(order[: max(place, 1)])) for place, word in enumerate(order)}
        heads += [head[word] for word in sorted(head)]
    deps = ["ROOT" if head == i else draw(st.sampled_from(TREE_LABELS)) for i, head in enumerate(heads)]
    words = [draw(st.sampled_from(WORDS)) for _ in heads]
    doc = Doc(VOCAB, words=words, heads=heads, deps=deps)
    # On some non-projective trees spaCy ends a subtree too early, and DependencyMatcher misses the rest.
    assume(all(above.left_edge.i <= t.i <= above.right_edge.i for t in doc for above in t.ancestors))
    doc._.enhanced_deps = [(None, t.i, "root") if t.head == t else (t.head.i, t.i, t.dep_) for t in doc]
    return doc


def dependency_pattern(rng, tests, operators=OPERATORS):
    pattern = [{"RIGHT_ID": "0", "RIGHT_ATTRS": rng.choice(tests)}]
    for index in range(1, rng.randint(2, 3)):
        link = {"LEFT_ID": str(rng.randrange(index)), "REL_OP": rng.choice(operators)}
        pattern.append({**link, "RIGHT_ID": str(index), "RIGHT_ATTRS": rng.choice(tests)})
    return pattern


@settings(max_examples=250, deadline=None)
@given(graphs(), st.integers(0, 1 << 32))
def test_semgrex_equals_brute_force(graph, seed):
    doc, rng = graph_doc(*graph), random.Random(seed)
    for pattern in (random_pattern(rng) for _ in range(4)):
        expected = [(words, frozenset(names.items())) for words, names in pattern.ways(graph, None, {})]
        actual = [
            (
                tuple(token.i for token in match.tokens),
                frozenset((name, token.i) for name, token in match.nodes.items() if token is not None),
            )
            for match in matcher_of(pattern.text).find(doc)
        ]
        assert Counter(actual) == Counter(expected), pattern.text


def test_random_patterns_are_a_real_test():
    graph = Graph(list(WORDS), [(None, 0, "root"), *((a, (a + 1) % 3, LABELS[a]) for a in range(3))])
    patterns = [random_pattern(random.Random(seed)) for seed in range(200)]
    assert 40 < sum(bool(pattern.ways(graph, None, {})) for pattern in patterns) < 160


@settings(max_examples=150, deadline=None)
@given(forests(), st.integers(0, 1 << 32))
def test_trees_give_what_dependency_matcher_gives(doc, seed):
    rng = random.Random(seed)
    patterns = [dependency_pattern(rng, WORD_TESTS + DEP_TESTS) for _ in range(6)]
    oracle = DependencyMatcher(VOCAB)
    oracle.add("RULE", patterns)
    matcher = matcher_of(*patterns)
    assert matcher(doc) == oracle(doc)
    last = list(doc.sents)[-1]
    assert matcher(last) == oracle(last)


@settings(max_examples=80, deadline=None)
@given(graphs(), st.integers(0, 1 << 32))
def test_dependency_patterns_equal_brute_force_on_cycles(graph, seed):
    rng = random.Random(seed)
    operators = [operator for operator in OPERATORS if operator[0] != "$"]
    pattern = dependency_pattern(rng, [{}], operators)
    for node in pattern[1:]:
        if node["REL_OP"][0] == ">" and rng.random() < 0.5:
            node["RIGHT_ATTRS"] = {"DEP": "obj"}

    def holds(words, node):
        relation = {".*": "..", ";": "-", ";*": "--"}.get(node["REL_OP"], node["REL_OP"])
        a, b = words[int(node["LEFT_ID"])], words[int(node["RIGHT_ID"])]
        return count_links(graph, a, b, relation, node["RIGHT_ATTRS"].get("DEP", ".*"), None)

    everything = product(range(len(graph.words)), repeat=len(pattern))
    expected = [list(words) for words in everything if all(holds(words, node) for node in pattern[1:])]
    assert [words for _, words in matcher_of(pattern)(graph_doc(*graph))] == expected


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=250, deadline=None)
@given(st.integers(0, 1 << 32), st.text("{}[]()/\\!?|&=~:;,<>$+-.@#%*_2aé \n\0\ud800", max_size=4))
def test_damaged_patterns_compile_or_name_a_position(seed, junk):
    rng = random.Random(seed)
    text = random_pattern(rng).text
    start = rng.randrange(len(text) + 1)
    text = text[:start] + junk + text[start + rng.choice([0, 1, 3, len(text)]) :]
    try:
        SemgrexPattern(text)
    except ValueError as error:
        assert 0 <= int(str(error).removeprefix("Pattern, position ").partition(":")[0]) <= len(text)

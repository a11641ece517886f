from itertools import product
from random import Random

import numpy as np
import pytest
from pytest import approx

from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sdp import SdpSentence, SdpWord
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.metrics.semantic import evaluate_semantic
from spacy_sadp.metrics.significance import paired_bootstrap

from .mistakes import mistaken


def chain(size, wrong=0, graph=True):
    """Each word hangs from the one before, and the last `wrong` have another label."""
    tree = [Arc(n - 1, n, "obj" if n > size - wrong else "dep") for n in range(1, size + 1)]
    return Sentence([Word(f"word{n}") for n in range(size)]).with_parse(tree, tree if graph else [])


def semantic(chance, size):
    graph = [Arc(n - 1, n, chance.choice("AAAB")) for n in range(1, size + 1) if chance.random() < 0.8]
    return SdpSentence([SdpWord("w")] * size, graph)


@pytest.mark.parametrize(("graph", "metric"), [(True, "elas"), (False, "las")])
def test_scores_are_the_scorers_however_systems_split_the_text(graph, metric):
    gold = [chain(2 + n % 9, graph=graph) for n in range(60)]
    source = [chain(2 + n % 9) for n in range(60)]
    first, second = list(mistaken(source, 0.1, 1)), list(mistaken(source, 0.3, 2))
    result = paired_bootstrap(iter(gold), iter(first), iter(second), samples=200)
    assert result[:3] == (metric, evaluate(gold, first)[metric], evaluate(gold, second)[metric])
    assert 0 < result.low < result.difference < result.high
    assert result.p_value < 0.05


def test_p_value_is_that_of_all_possible_samples():
    sizes, first_wrong, second_wrong = (3, 5, 8, 4), (0, 2, 1, 1), (1, 1, 4, 1)
    gold = [chain(size) for size in sizes]
    first, second = (list(map(chain, sizes, wrong)) for wrong in (first_wrong, second_wrong))
    differences = np.array(
        [
            100 * sum(second_wrong[i] - first_wrong[i] for i in drawn) / sum(sizes[i] for i in drawn)
            for drawn in product(range(4), repeat=4)
        ]
    )
    result = paired_bootstrap(gold, first, second, samples=100_000)
    assert result.difference == approx(15)
    assert result.p_value == approx(np.mean(abs(differences - 15) >= 15 - 1e-9), abs=0.01)


def test_semantic_interval_agrees_with_scipy():
    stats = pytest.importorskip("scipy.stats")
    chance = Random(0)
    gold, first, second = ([semantic(chance, 3 + n % 7) for n in range(40)] for _ in range(3))

    def score(system, drawn):
        return evaluate_semantic([gold[i] for i in drawn], [system[i] for i in drawn])["lf"]

    expected = stats.bootstrap(
        (np.arange(40),),
        lambda drawn: score(first, drawn) - score(second, drawn),
        n_resamples=1500,
        method="percentile",
        vectorized=False,
        random_state=np.random.default_rng(1),
    ).confidence_interval
    result = paired_bootstrap(gold, first, second)
    assert result[:3] == ("lf", score(first, range(40)), score(second, range(40)))
    assert (result.low, result.high) == approx(tuple(expected), abs=0.05 * (expected.high - expected.low))


def test_equal_systems_do_not_differ_and_the_seed_fixes_the_result():
    gold, system = [chain(5)] * 9, [chain(5, n % 4) for n in range(9)]
    assert paired_bootstrap(gold, system, system)[3:] == (0, 0, 0, 1)
    assert paired_bootstrap(gold, gold, system, samples=50) == paired_bootstrap(
        gold, gold, system, samples=50
    )


def test_bad_arguments_are_refused():
    gold = [chain(3), chain(4)]
    with pytest.raises(ValueError, match="no sentences"):
        paired_bootstrap([], [], [])
    with pytest.raises(ValueError, match="samples is 0"):
        paired_bootstrap(gold, gold, gold, samples=0)
    for other in (gold[:1], gold * 2):
        with pytest.raises(InputError, match="same text"):
            paired_bootstrap(gold, gold, other)
    with pytest.raises(TypeError, match="same format"):
        paired_bootstrap(gold, gold, [semantic(Random(0), 3)])

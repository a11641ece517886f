"""What the papers measure besides accuracy."""

import json
from collections.abc import Mapping, Sequence
from time import perf_counter

import numpy as np
import spacy
import torch

from ..formats.sentence import Sentence
from ..graph.hierarchy import hierarchies
from ..metrics.analysis import analyse
from ..metrics.scores import evaluate
from ..networks.words import Sentences
from ..pipeline.parser import graph_parsers
from ..training.inputs import gold_word_docs
from ..training.probing import encode
from ..writing import write_text
from .figures import chart
from .outputs import Result, gold_words
from .reports import Report

_TIMED_SENTENCES = 1000
_MAX_GROUPS = 15


def add_breakdowns(
    report: Report, results: Mapping[str, Result], test: str, by: Sequence[str], metric: str
) -> None:
    """A figure for each grouping, with the systems side by side. They share a dataset."""
    dataset = next(iter(results.values())).dataset
    gold = gold_words(dataset, test)
    found = {name: analyse(gold, result.sentences(test), by).breakdowns for name, result in results.items()}
    for grouping in by:
        tallies = next(iter(found.values()))[grouping]
        groups = [group for group, tally in tallies.items() if tally.gold][:_MAX_GROUPS]
        series = {name: [tables[grouping][group].f1 for group in groups] for name, tables in found.items()}
        axis, is_length = (
            f"{grouping.replace('-', ' ')} ({dataset.name}, {test})",
            grouping.endswith("length"),
        )
        report.figure(
            f"{dataset.name}-{test}-{grouping}", chart(groups, series, x=axis, y=metric, bars=not is_length)
        )


def add_speeds(report: Report, results: Mapping[str, Result]) -> None:
    """From the file's words and tags. A static graph's time includes its first parser's."""
    dataset = next(iter(results.values())).dataset
    sentences = dataset.gold(next(iter(dataset.tests)))[:_TIMED_SENTENCES]
    rows = []
    for name, result in results.items():
        nlp, seconds = spacy.load(result.pipeline), []
        for _ in range(3):
            docs = list(gold_word_docs(nlp, sentences))
            start = perf_counter()
            list(nlp.pipe(docs))
            seconds.append(perf_counter() - start)
        rows.append((name, round(len(sentences) / min(seconds))))
    report.table(f"Speed on {dataset.name}, best of three passes", ["System", "Sentences a second"], rows)


def hierarchy_scores(result: Result) -> dict[str, float]:
    """The share of words that SADP places in their gold hierarchy, and its ELAS when it is told them all."""
    path = result.folder / "hierarchies.json"
    if not path.exists():
        nlp, gold = spacy.load(result.pipeline), gold_words(result.dataset, "test")
        parser = graph_parsers(nlp)["graph"]
        levels = [level for s in gold for level in hierarchies(len(s.words), s.graph())[0][1:]]
        steps: list[int] = []
        told: list[Sentence] = []
        for batch in encode(nlp, "graph", gold_word_docs(nlp, gold)):
            oracle = batch.words.rows.new_tensor(levels[len(steps) : len(steps) + len(batch.words.rows)])
            steps += batch.analysis(parser.network).levels.tolist()
            analysis = batch._replace(words=batch.words._replace(oracle=oracle)).analysis(parser.network)
            told += batch.sentences(batch.results(analysis, parser.network, parser.inventory))
        scores = {"accuracy": 100 * np.equal(steps, levels).mean(), "oracle": evaluate(gold, told)["elas"]}
        write_text(path, json.dumps(scores) + "\n")
    return json.loads(path.read_bytes())


@torch.no_grad()
def adjacency(result: Result, sentence: Sentence) -> np.ndarray:
    """The edge probabilities that a run's GNN is given for a sentence: (nodes, nodes)."""
    nlp = spacy.load(result.pipeline)
    parser = graph_parsers(nlp)["graph"]
    network, (batch,) = parser.network, encode(nlp, "graph", gold_word_docs(nlp, [sentence]))
    rows = batch.words.rows
    whole = Sentences(rows.new_tensor([0]), rows.new_tensor([len(rows)]))
    nodes = whole.with_roots(network.vectors(batch.tokens, rows), network.root)
    assert network.dyngl is not None
    structure = network.dyngl(nodes, whole.layout, whole.adjacency(batch.words)).structure
    return (structure.sigmoid() * whole.layout.pairs())[0].cpu().numpy()

"""SuPar's biaffine graph parser on our encoder: training it, and reading its output.

Run it from the repository's root as `python -m benchmarks.supar_peer PEERS TRAIN.conllu`, where PEERS/supar
is a virtual environment with SuPar. SuPar scores every label for every pair of words, so the treebank's own
labels would slow it down. It gets ours, which have no markers.
"""

import argparse
import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.labels import relation_of
from spacy_sadp.graph.markers import MarkerTable

ENVIRONMENT = {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
MODEL, MARKERS = "supar.model", "supar.markers.json"
PROGRAM = """
import json, sys, torch
from supar import BiaffineSemanticDependencyParser as Parser
torch.manual_seed(0)
settings = json.loads(sys.argv[1])
Parser.build(**settings).train(**settings)
"""


def write(path: Path, sentences: Sequence[Sentence], markers: MarkerTable) -> str:
    """Paths through empty nodes are left out: each of those rare labels would slow SuPar down."""
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            forms = [word.form for word in sentence.words]
            graph = [
                a for a in markers.remove(forms, sentence.tree(), sentence.graph()) if ">" not in a.label
            ]
            for number, form in enumerate(forms, 1):
                deps = "|".join(f"{arc.head}:{arc.label}" for arc in graph if arc.dependent == number)
                print(number, form, *"______", deps or "_", "_", sep="\t", file=file)
            print(file=file)
    return str(path)


def with_markers(peers: Path, gold: Sequence[Sentence], parses: Sequence[list[str]]) -> Iterator[Sentence]:
    """The gold words with SuPar's graphs. Markers need a tree, so each word's nearest head stands in."""
    markers = MarkerTable.from_json(json.loads((peers / MARKERS).read_bytes()))
    for sentence, column in zip(gold, parses, strict=True):
        graph = [
            Arc(int(edge.partition(":")[0]), number, edge.partition(":")[2])
            for number, deps in enumerate(column, 1)
            for edge in deps.split("|")
            if edge != "_" and not edge.startswith(f"{number}:")
        ]
        nearest = {
            number: min(arcs, key=lambda arc: abs(arc.head - arc.dependent))
            for number, arcs in groupby(graph, key=lambda arc: arc.dependent)
        }
        tree = [nearest.get(number, Arc(0, number, "root")) for number in range(1, len(column) + 1)]
        tree = [arc._replace(label=relation_of(arc.label)) for arc in tree]
        yield sentence.with_parse(
            sentence.tree(), markers.restore([w.form for w in sentence.words], tree, graph)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path)
    parser.add_argument("train", type=Path)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--sentences", type=int, help="train on an even sample of so many")
    args = parser.parse_args()
    sentences = [sentence for sentence in read_conllu(args.train) if len(sentence.words) <= 100]
    markers = MarkerTable.learn(([w.form for w in s.words], s.tree(), s.graph()) for s in sentences)
    (args.peers / MARKERS).write_text(json.dumps(markers.to_json()), encoding="utf-8")
    sample = sentences[:: len(sentences) // (args.sentences or len(sentences))]
    held_out = write(args.peers / "supar.dev.conllu", sample[::100], markers)
    settings = {
        "path": str(args.peers / MODEL),
        "train": write(
            args.peers / "supar.train.conllu", [s for i, s in enumerate(sample) if i % 100], markers
        ),
        **dict.fromkeys(("dev", "test"), held_out),
        **{"encoder": "bert", "bert": "sentence-transformers/all-MiniLM-L12-v2", "feat": [], "embed": None},
        # As wide as our scorers, where SuPar's default is 600.
        **{"n_edge_mlp": 256, "n_label_mlp": 256, "n_bert_layers": 4, "build": True, "checkpoint": False},
        **{"lr": 2e-4, "lr_rate": 10, "warmup": 0.06, "batch_size": 250, "epochs": args.epochs},
    }
    command = [args.peers / "supar" / "bin" / "python", "-c", PROGRAM, json.dumps(settings)]
    subprocess.run(command, env=os.environ | ENVIRONMENT, check=True)


if __name__ == "__main__":
    main()

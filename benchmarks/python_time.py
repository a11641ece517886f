"""The processor time for a word outside the networks, from raw text to CoNLL-U.

The first part of the text only fills the caches of words, as the start of any corpus does.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import wraps
from itertools import count
from pathlib import Path
from time import process_time
from typing import Any

import torch

import spacy_sadp
from spacy_sadp.distillation.sampling import sample
from spacy_sadp.extensions.conllu_text import Origin, conllu_text
from spacy_sadp.graph.grammar.edges import EdgeTable
from spacy_sadp.networks import agreement
from spacy_sadp.networks.encoders.transformer import WordEncoder
from spacy_sadp.networks.parser import ParserNetwork
from spacy_sadp.pipeline import parser as component

NETWORKS, REST = "networks", "the rest"
seconds: Counter[str] = Counter()
running = [REST]


def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Its time, less that of other timed functions inside it."""

    @wraps(function)
    def run(*arguments: Any, **options: Any) -> Any:
        start = process_time()
        running.append(name)
        result = function(*arguments, **options)
        elapsed = process_time() - start
        seconds[running.pop()] += elapsed
        seconds[running[-1]] -= elapsed
        return result

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, nargs="+")
    parser.add_argument("--model", default="en_fast")
    parser.add_argument("--parser", default="dyngl")
    parser.add_argument("--words", type=int, default=200_000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    nlp = spacy_sadp.load(args.model, args.parser)
    for name, owner, attribute in [
        (NETWORKS, WordEncoder, "_encode_in_int8"),
        (NETWORKS, ParserNetwork, "forward"),
        (NETWORKS, agreement.ValidTrees, "_labels"),
        ("tokenizer", nlp, "make_doc"),
        ("wordpieces", WordEncoder, "forward"),
        ("spanning trees", agreement, "best_heads"),
        ("grammar", agreement, "make_valid"),
        ("grammar", EdgeTable, "candidates"),
        ("lemmas and markers", component, "doc_results"),
        ("writing to the Doc", component.GraphParser, "set_annotations"),
    ]:
        setattr(owner, attribute, timed(name, getattr(owner, attribute)))
    write, names = timed("CoNLL-U", conllu_text), map(str, count())
    paragraphs = list(sample(args.text, args.words))
    half = len(paragraphs) // 2
    for title, part in (("first half", paragraphs[:half]), ("second half", paragraphs[half:])):
        seconds.clear()
        words, start = 0, process_time()
        for doc in nlp.pipe(part, batch_size=1000):
            write(doc, names, Origin())
            words += len(doc)
        seconds[REST] += process_time() - start
        each = {name: 1e6 * total / words for name, total in seconds.most_common()}
        print(f"{title}, {words:,} words: {sum(each.values()) - each[NETWORKS]:.1f} µs outside the networks")
        print(*(f"  {name}: {figure:.1f}" for name, figure in each.items()), sep="\n")


if __name__ == "__main__":
    main()

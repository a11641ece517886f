"""The enhancers' scores from gold trees.

Run it from the repository's root as `python -m benchmarks.enhancer_scores TABLE DATA`, where DATA is a folder
that is searched for UD treebanks. The `english` table needs `pip install --no-deps pybart-nlp`.
"""

import argparse
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy_sadp.enhancer import recipes
from spacy_sadp.enhancer.model import Enhancer
from spacy_sadp.enhancer.scores import GraphScores, score_graphs
from spacy_sadp.enhancer.storage import enhancer_for, load_enhancer
from spacy_sadp.enhancer.training import train_enhancer
from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.empty_nodes import Link, collapse

WITH_DEPS = sorted([*recipes.OPEN_TREEBANKS, "et_ewt", "it_isdt", "ta_ttb"])
SAMPLE = 100


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def read(data: Path, treebank: str, split: str) -> list[Sentence]:
    return list(read_conllu(recipes.require_split(data, treebank, split)))


def score(enhancer: Enhancer, gold: Sequence[Sentence]) -> GraphScores:
    return score_graphs(gold, (sentence.graph() for sentence in enhancer.enhance(gold)))


def copying(gold: Sequence[Sentence]) -> GraphScores:
    return score_graphs(gold, (sentence.tree() for sentence in gold))


def pybart_graphs(gold: Sequence[Sentence], plus_plus: bool) -> Iterator[list[Arc]]:
    """Enhanced UD version 2, without BART's own further conversions."""
    from pybart.api import convert_bart_conllu

    bare = (replace(s.with_parse(s.tree(), []), comments=[], multiword_tokens=[]) for s in gold)
    converted = convert_bart_conllu(
        "".join(map(format_sentence, bare)),
        enhanced_plus_plus=plus_plus,
        enhanced_extra=False,
        remove_extra_info=True,
        remove_node_adding_conversions=True,
        ud_version=2,
    )
    for block in converted.strip().split("\n\n"):
        links = []
        for columns in (line.split("\t") for line in block.splitlines() if line[:1].isdigit()):
            for head, _, label in (edge.partition(":") for edge in columns[8].split("|") if edge != "_"):
                links.append(Link(node_id(head), node_id(columns[0]), re.sub(r"\s", "_", label)))
        yield collapse(links)


def node_id(text: str) -> tuple[int, int]:
    word, _, index = text.partition(".")
    return int(word), int(index or 0)


def english(data: Path, split: str) -> None:
    gold, enhancer = read(data, "en_ewt", split), load_enhancer("en")
    row("System", "ELAS", "EULAS", "Added edges")
    row("copy of the tree", *copying(gold))
    row("pyBART, enhanced", *score_graphs(gold, pybart_graphs(gold, plus_plus=False)))
    row("pyBART, enhanced++", *score_graphs(gold, pybart_graphs(gold, plus_plus=True)))
    row("en", *score(enhancer, gold))
    blanked = [replace(s, words=[replace(w, lemma="_", xpos="_", feats="_") for w in s.words]) for s in gold]
    row("en, with no LEMMA, XPOS or FEATS", *score(enhancer, blanked))
    start = time.process_time()
    words = sum(len(sentence.words) for sentence in enhancer.enhance(gold))
    print(f"{words / (time.process_time() - start):,.0f} words a second of CPU time")


def languages(data: Path, split: str) -> None:
    """Each treebank under an any-language enhancer that has not seen it, and after a corrected sample."""
    row("Treebank", "Copy", "ELAS", "EULAS", "Added edges", f"ELAS after {SAMPLE} sentences")
    for treebank in WITH_DEPS:
        others = [name for name in recipes.OPEN_TREEBANKS if name != treebank]
        if treebank in recipes.OPEN_TREEBANKS:
            enhancer = train_enhancer(recipes.any_language_sentences(data, others), lexical=False)
        else:
            enhancer = load_enhancer("any")
        own = replace(enhancer, omitted=enhancer_for(treebank, "any").omitted)
        gold, dev = read(data, treebank, split), read(data, treebank, "dev")
        sample = dev[:: max(len(dev) // SAMPLE, 1)][:SAMPLE]
        if split == "dev":
            gold = [sentence for sentence in gold if sentence not in sample] or gold
        tuned = train_enhancer(sample, start=enhancer)
        row(treebank, copying(gold).elas, *score(own, gold), score(tuned, gold).elas)


def main() -> None:
    tables = {"english": english, "languages": languages}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    args = parser.parse_args()
    tables[args.table](args.data, args.split)


if __name__ == "__main__":
    main()

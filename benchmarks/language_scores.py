"""A multilingual model's scores from raw text, by the UD tools.

Run it from the repository's root as `python -m benchmarks.language_scores DATA`, where DATA is a folder that
is searched for UD treebanks. Each output must pass `udvalidate` at level 2.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import fmean

from spacy.language import Language

from spacy_sadp.enhancer.recipes import require_split
from spacy_sadp.extensions.conllu_text import Origin, conllu_text
from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.faults import has_graph
from spacy_sadp.formats.sentence import Sentence
from spacy_sadp.languages import language_code
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.models.finding import open_model
from spacy_sadp.multilingual.pipelines import pipelines
from spacy_sadp.multilingual.treebanks import read_table
from spacy_sadp.training.inputs import raw_paragraphs
from tests.formats.official import assert_valid, official_scores

from .official_scores import collapse

SHOWN = ("Words", "Sentences", "UPOS", "Lemmas", "LAS", "ELAS")


def scored(nlp: Language, gold: Sequence[Sentence], folder: Path) -> dict[str, float]:
    """Without what the treebank gives no answer to."""
    expected, output, names = folder / "gold.conllu", folder / f"{nlp.lang}.conllu", map(str, count(1))
    expected.write_text("".join(map(format_sentence, gold)), encoding="utf-8")
    docs = nlp.pipe(raw_paragraphs(gold))
    output.write_text("".join(conllu_text(doc, names, Origin()) for doc in docs), encoding="utf-8")
    assert_valid(output)
    scores = official_scores(collapse(expected, folder / "a"), collapse(output, folder / "b"))
    if abs((own := evaluate(gold, read_conllu(output))["las"]) - scores["LAS"]) > 0.01:
        print(f"Our own scorer gives LAS {own:.2f}.")
    if not any(map(has_graph, gold)):
        del scores["ELAS"]
    if all(word.lemma == "_" for sentence in gold for word in sentence.words):
        del scores["Lemmas"]
    return scores


def test_sets(args: argparse.Namespace) -> Iterator[tuple[str, list[Sentence]]]:
    for code in args.others.split():
        yield code, list(read_conllu(require_split(args.data, code, args.split)))
    for row in () if args.others else read_table(args.table, args.languages):
        files = row.found_in(args.data)
        yield row.lang, files.test_sentences() if args.split == "test" else files.held_out()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="xx_base")
    parser.add_argument("--parser", choices=("sadp", "dyngl"), default="sadp")
    parser.add_argument("--table", type=Path, default=Path("assets/languages.tsv"))
    parser.add_argument("--languages", default="", help="some of the table's, with spaces between them")
    parser.add_argument("--others", default="", help='treebanks in place of the table\'s, as "it_isdt uk_iu"')
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--fp32", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the outputs")
    args = parser.parse_args()
    model, sets, rows = open_model(args.model), dict(test_sets(args)), []
    languages = [lang if lang in model.languages else "xx" for lang in map(language_code, sets)]
    print("| Language |", " | ".join(SHOWN), "|")
    with tempfile.TemporaryDirectory() as folder:
        for name, nlp in zip(sets, pipelines(model, languages, args.parser, not args.fp32), strict=True):
            rows.append(scores := scored(nlp, sets[name], args.keep or Path(folder)))
            cells = (f"{scores[metric]:.2f}" if metric in scores else "" for metric in SHOWN)
            print(f"| {name} |", " | ".join(cells), "|", flush=True)
    means = (
        fmean(row[metric] for row in rows if metric in row) for metric in SHOWN[:-1] if metric in rows[0]
    )
    print("| mean |", " | ".join(f"{mean:.2f}" for mean in means), "| |")


if __name__ == "__main__":
    main()

"""A model's scores by the UD tools: `spacy-sadp parse`, then `udvalidate`, then `udeval` on collapsed files.

Run it from the repository's root as `python -m benchmarks.official_scores GOLD.conllu`.
"""

import argparse
import math
import tempfile
from dataclasses import replace
from pathlib import Path

from spacy_sadp.cli.main import main as command
from spacy_sadp.formats.conllu import format_sentence, read_conllu
from spacy_sadp.formats.sentence import Sentence, Word
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.training.inputs import raw_paragraphs
from tests.formats.official import assert_valid, invalid_sentences, official_scores, verb_lemmas

SHOWN = ("ELAS", "EULAS", "LAS", "UAS", "UPOS", "XPOS", "UFeats", "Lemmas", "Words", "Sentences")


def collapse(source: Path, target: Path) -> Path:
    with target.open("w", encoding="utf-8") as stream:
        for sentence in read_conllu(source):
            graph = sentence.graph()
            words = [
                replace(
                    word, deps="|".join(f"{arc.head}:{arc.label}" for arc in graph if arc.dependent == number)
                )
                for number, word in enumerate(sentence.words, 1)
            ]
            stream.write(format_sentence(replace(sentence, words=words, empty_nodes=[])))
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--model", default="en_small")
    args = parser.parse_args()
    gold = list(read_conllu(args.gold))
    bare = (Sentence([Word(word.form) for word in sentence.words]) for sentence in gold)
    inputs = {
        "words.conllu": "".join(map(format_sentence, bare)),
        "text.txt": "\n\n".join(raw_paragraphs(gold)),
    }
    print(
        "| Input | Parser | GMS |",
        " | ".join(SHOWN),
        "| Inflected verbs | Verbs unlike their lemma | Invalid |",
    )
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        collapsed_gold, output = collapse(args.gold, folder / "gold"), folder / "output"
        for name, content in inputs.items():
            (folder / name).write_text(content, encoding="utf-8")
            for kind in ("sadp", "dyngl"):
                options = ["--model", args.model, "--parser", kind, "--output", str(output)]
                assert command(["parse", str(folder / name), *options]) == 0
                assert_valid(output)
                scores = official_scores(collapsed_gold, collapse(output, folder / "system"))
                own = evaluate(gold, read_conllu(output))
                assert abs(own["elas"] - scores["ELAS"]) < 0.01
                system = list(read_conllu(output))
                verbs = [
                    verb_lemmas(gold, system, by_tag=by_tag) if name.endswith(".conllu") else math.nan
                    for by_tag in (True, False)
                ]
                invalid = 100 * len(invalid_sentences(output)) / len(system)
                figures = [own["gms"], *(scores[metric] for metric in SHOWN), *verbs, invalid]
                print(
                    f"| {name} | {kind} |", " | ".join(f"{figure:.2f}" for figure in figures), "|", flush=True
                )


if __name__ == "__main__":
    main()

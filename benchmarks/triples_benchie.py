"""Precision, recall and F1 of `to_tuples()` on BenchIE (https://github.com/gkiril/benchie).

python benchmarks/triples_benchie.py benchie_gold_annotations_en.txt [--part tuning|test]
"""

import argparse
import re
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import Doc

import spacy_sadp

# A sentence's part is given by the remainder of its id on division by three.
PARTS = {"tuning": 1, "test": 2}


@dataclass
class Entry:
    number: int
    words: list[str]
    facts: list[list[str]] = field(default_factory=list)  # for each, a regular expression for each wording

    def fact_of(self, parts: tuple[str, ...]) -> int | None:
        text = "-->".join(parts).replace(" ", "")
        matches = (any(re.fullmatch(one, text) for one in wordings) for wordings in self.facts)
        return next((number for number, is_match in enumerate(matches) if is_match), None)


def expression(wording: str) -> str:
    """What stands in square brackets is optional. Spaces do not count."""
    pieces = re.split(r"\[([^\]]*)\]", wording.replace(" ", ""))
    return "".join(
        f"(?:{re.escape(piece)})?" if place % 2 else re.escape(re.sub(r"[\[\]]", "", piece))
        for place, piece in enumerate(pieces)
    )


def read_entries(path: Path) -> list[Entry]:
    entries = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if heading := re.match(r"sent_id:(\d+)\t(.*)", line):
            entries.append(Entry(int(heading[1]), heading[2].split()))
        elif re.match(r"\d+\s*-+>\s*Cluster", line):
            entries[-1].facts.append([])
        elif line.count(" --> ") == 2:
            entries[-1].facts[-1].append(expression(line.strip()))
    return entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--part", default="tuning", choices=PARTS)
    parser.add_argument("--model", default="en_small", metavar="NAME_OR_FOLDER")
    args = parser.parse_args()

    entries = [entry for entry in read_entries(args.gold) if entry.number % 3 == PARTS[args.part]]
    if not entries:
        parser.error(f"{args.gold} has no BenchIE sentence of the {args.part} part")
    nlp = spacy_sadp.load(args.model)
    docs = (
        Doc(nlp.vocab, words=entry.words, sent_starts=[True] + [False] * (len(entry.words) - 1))
        for entry in entries
    )
    right = wrong = 0
    for entry, doc in zip(entries, nlp.pipe(docs), strict=True):
        found = [entry.fact_of(one[:3]) for one in doc._.triples.to_tuples()]
        right += len(set(found) - {None})
        wrong += found.count(None)
    wanted = sum(len(entry.facts) for entry in entries)
    print(
        f"precision {right / max(right + wrong, 1):.1%}, recall {right / wanted:.1%}, "
        f"F1 {2 * right / (right + wrong + wanted):.1%}"
    )


if __name__ == "__main__":
    main()

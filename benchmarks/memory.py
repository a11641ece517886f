"""Whether memory stays flat over a long stream, and time linear in the size of one text. Linux only."""

import argparse
import re
import time
from itertools import cycle
from pathlib import Path

import spacy_sadp
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.training.inputs import raw_paragraphs

# Each text is repeated a tenth as often as this, and then this often.
SHAPES = {
    "prose": ("The gardener watered the roses and trimmed the hedge. ", 18_500),
    "no full stop": ("the dog barked and the cat ran and ", 2_500),
    "short paragraphs": ("Thanks\n\n", 20_000),
    "one token": ("ab12", 250_000),
    "unspaced script": ("今天我们去公园散步", 100_000),
    "whitespace": (" \t\n", 300_000),
}


def megabytes(field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def stream(nlp, treebank: str, words: int) -> None:
    readings, done, start = [], 0, time.process_time()
    for doc in nlp.pipe(cycle(raw_paragraphs(read_conllu(treebank)))):
        done += len(doc._.enhanced_deps.tree)
        if done >= words * (len(readings) + 1) / 10:
            readings.append(megabytes("VmRSS"))
            print(f"{done:,} words: {readings[-1]:.0f} MB", flush=True)
        if len(readings) == 10:
            break
    print(f"Added after a tenth: {max(readings) - readings[0]:.0f} MB; peak {megabytes('VmHWM'):.0f} MB")
    print(f"{done / (time.process_time() - start):,.0f} words a CPU second")


def scaling(nlp) -> None:
    for name, (text, repeats) in reversed(SHAPES.items()):
        seconds = []
        for size in (repeats // 10, repeats):
            start = time.process_time()
            list(nlp(text * size)._.enhanced_deps)
            seconds.append(time.process_time() - start)
        print(
            f"{name}: {len(text) * repeats:,} characters in {seconds[1]:.2f} s, "
            f"{seconds[1] / seconds[0]:.1f} times a tenth of it; peak {megabytes('VmHWM'):.0f} MB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--stream", metavar="TREEBANK", help="stream this CoNLL-U file's text, again and again"
    )
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--model", default="en_small")
    parser.add_argument("--parser", default="sadp")
    args = parser.parse_args()
    nlp = spacy_sadp.load(args.model, args.parser)
    nlp("This warms the pipeline up.")
    if args.stream:
        stream(nlp, args.stream, args.words)
    else:
        scaling(nlp)


if __name__ == "__main__":
    main()

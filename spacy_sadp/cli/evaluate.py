"""Score a system's CoNLL-U file against the gold one."""

import argparse

from .escaping import json_line
from .output import open_output

_NAMES = {
    "feats": "Features",
    "lemmas": "Lemmas",
    "words": "Words",
    "tokens": "Tokens",
    "sentences": "Sentences",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD")
    parser.add_argument("system", metavar="SYSTEM", help="a file with the same text; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object of percentages")


def run(args: argparse.Namespace) -> None:
    from ..formats.conllu import read_conllu
    from ..metrics.scores import evaluate

    scores = evaluate(read_conllu(args.gold), read_conllu(args.system))
    with open_output(None) as write:
        if args.json:
            write(json_line(scores))
        else:
            for name, score in scores.items():
                write(f"{_NAMES.get(name, name.upper()):<10}{score:7.2f}\n")

"""Time the whole `spacy-sadp search` command on a CoNLL-U file, and on parts of it.

python benchmarks/search_speed.py en_ewt-ud-train.conllu
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from spacy_sadp.formats.conllu import format_sentence, read_conllu

PATTERNS = (
    "{lemma:buy} >nsubj {}=buyer >obj {}=thing",
    "{tag:/VB.*/}=verb >/nsubj.*/ {}=subject ?>obj {}=object !>advmod {lemma:not}",
    "{}=noun >acl:relcl ({} >> {}=noun)",
)
COMMAND = (sys.executable, "-c", "import sys; from spacy_sadp.cli.main import main; sys.exit(main())")


def report(pattern: str, path: Path, words: int) -> None:
    before, start = os.times(), time.perf_counter()
    output = subprocess.run([*COMMAND, "search", pattern, str(path)], check=True, capture_output=True).stdout
    wall, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    matches = output.count(b"\n")
    print(f"{words:>9,} {matches:>8,} {cpu:>6.1f} {wall:>6.1f}  {pattern}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    treebank = parser.parse_args().treebank
    sentences = [(len(sentence.words), format_sentence(sentence)) for sentence in read_conllu(treebank)]
    print(f"{'words':>9} {'matches':>8} {'CPU s':>6} {'wall s':>6}  pattern")
    for pattern in PATTERNS:
        report(pattern, treebank, sum(words for words, _ in sentences))
    with tempfile.TemporaryDirectory() as folder:
        for every in (2, 4):
            path, part = Path(folder, "part.conllu"), sentences[::every]
            path.write_text("".join(text for _, text in part), encoding="utf-8")
            report(PATTERNS[1], path, sum(words for words, _ in part))


if __name__ == "__main__":
    main()

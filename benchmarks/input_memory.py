"""Peak memory against the size of the input, for each kind of file. Linux only.

python benchmarks/input_memory.py en_ewt-ud-dev.conllu                    reading alone
python benchmarks/input_memory.py en_ewt-ud-dev.conllu --model en_small   all of `spacy-sadp triples`
"""

import argparse
import csv
import html
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from spacy_sadp.formats.conllu import read_conllu

KINDS = ("txt", "csv", "jsonl", "json", "parquet", "html")
# A child's `ru_maxrss` starts at its parent's, so each program reports its own peak.
REPORT = """
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
READ = """
import sys
from spacy_sadp.cli.options import InputOptions
from spacy_sadp.cli.sources import read_pieces
assert sum(1 for _ in read_pieces(InputOptions(files=sys.argv[1:]), annotations=True))
"""
COMMAND = "from spacy_sadp.cli.main import main; assert main() == 0"


def records(sentences: list[str], megabytes: float) -> Iterator[dict[str, str]]:
    """Ten sentences each, and a number, so that no two are alike."""
    stream, size, number = cycle(sentences), 0, 0
    while size < megabytes * 1e6:
        text = " ".join([*islice(stream, 10), str(number)])
        yield {"id": str(number), "text": text}
        size, number = size + len(text), number + 1


def write(rows: list[dict[str, str]], path: Path) -> None:
    if path.suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        match path.suffix:
            case ".csv":
                csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
            case ".json":
                json.dump(rows, file)
            case ".jsonl":
                file.writelines(json.dumps(row) + "\n" for row in rows)
            case ".html":
                file.writelines(f"<p>{html.escape(row['text'])}</p>\n" for row in rows)
            case _:
                file.writelines(row["text"] + "\n\n" for row in rows)


def peak_megabytes(path: Path, model: str | None) -> float:
    triples = [COMMAND + REPORT, "triples", "--model", model, "--format", "csv", "--output", os.devnull]
    output = subprocess.check_output([sys.executable, "-c", *(triples if model else [READ + REPORT]), path])
    return int(output) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebank", help="a CoNLL-U file, whose text is repeated")
    parser.add_argument("--megabytes", type=float, nargs="+", default=[5, 50], help="of text")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--model")
    args = parser.parse_args()
    sentences = [sentence.text() for sentence in read_conllu(args.treebank)]
    with tempfile.TemporaryDirectory() as folder:
        for size in args.megabytes:
            rows = list(records(sentences, size))
            for kind in args.kinds:
                write(rows, path := Path(folder, f"input.{kind}"))
                print(
                    f"{size:>6g} MB of {kind:<8} peak {peak_megabytes(path, args.model):5.0f} MB", flush=True
                )


if __name__ == "__main__":
    main()

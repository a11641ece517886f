"""Make the English word list from WordNet 3.0: `python scripts/make_word_list.py /usr/share/wordnet`."""

import gzip
import json
import sys
from pathlib import Path

TARGET = Path(__file__).parents[1] / "spacy_sadp" / "english" / "wordnet"
PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


def rows(path: Path) -> list[list[str]]:
    """Those of single words. The licence at the top of an index is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [row for line in lines if line[0] != " " and (row := line.split())[0].replace("-", "").isalpha()]


def main(source: Path) -> None:
    lists = {}
    for tag, name in PARTS.items():
        irregular: dict[str, list[str]] = {}
        for form, *lemmas in rows(source / f"{name}.exc"):
            irregular.setdefault(form, []).extend(lemmas)
        lemmas = " ".join(row[0] for row in rows(source / f"index.{name}"))
        lists[tag] = {"lemmas": lemmas, "irregular": {f: " ".join(found) for f, found in irregular.items()}}
    (TARGET / "words.json.gz").write_bytes(gzip.compress(json.dumps(lists).encode(), mtime=0))
    notice = [line for line in (source / "index.verb").read_text().splitlines() if line[0] == " "]
    (TARGET / "LICENSE").write_text("".join(line.strip().partition(" ")[2] + "\n" for line in notice))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

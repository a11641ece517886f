"""Draw the manual's pictures from mary.conllu: python docs/pictures/draw.py [FOLDER]"""

import sys
from pathlib import Path

from spacy.vocab import Vocab

from spacy_sadp import read_conllu, render

HERE = Path(__file__).parent


def main(folder: Path) -> None:
    [doc] = read_conllu(HERE / "mary.conllu", Vocab())
    pictures = {
        "mary": render(doc),
        "hierarchies": render(doc, style="hierarchies"),
        "wrapped": render(doc, width=560, punctuation=False),
    }
    for name, picture in pictures.items():
        (folder / f"{name}.svg").write_text(picture + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)

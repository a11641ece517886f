"""Draw the manual's pictures from mary.conllu: python docs/pictures/draw.py [FOLDER]"""

import sys
from pathlib import Path

from spacy.vocab import Vocab

from spacy_sadp import render
from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import read_conllu

HERE = Path(__file__).parent


def main(folder: Path) -> None:
    [sentence] = read_conllu(HERE / "mary.conllu")
    doc = words_to_doc(Vocab(), [word.form for word in sentence.words], gaps_of(sentence))
    annotate_as_gold(doc, [sentence])
    for name, picture in {"mary": render(doc), "hierarchies": render(doc, style="hierarchies")}.items():
        (folder / f"{name}.svg").write_text(picture + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)

"""Generated texts and mutated files and patterns, far more of them than the tests try.

Run it from the repository's root as `python -m benchmarks.stress`. It ends with status 1 after any crash or
invalid output.
"""

import argparse
import gzip
import random
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

import spacy

from spacy_sadp import GraphMatcher, render
from spacy_sadp.cli.main import main as command
from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import format_sentence, parse_conllu, read_conllu
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sdp import HEADER, format_sdp, parse_sdp, read_sdp
from spacy_sadp.metrics.census import take_census
from spacy_sadp.metrics.scores import evaluate
from spacy_sadp.metrics.semantic import evaluate_semantic
from tests.formats.official import assert_valid
from tests.formats.test_sdp import CLEAN
from tests.generators import mutated, random_text
from tests.tiny import TREEBANK

PATTERNS = [
    "{lemma:want} >nsubj {}=who >xcomp ({}=what >/nsubj.*/=edge {}=who)",
    "{pos:/VB.*/;word!:/[a-z]{2,3}/} [>obj {} | >/obl:.*/ {}] !>advmod {word:not} ?<conj:and {$}",
    "{}=a 1,3>> ({} $++ {upos:NOUN}) : {}=a .. !{lemma:be}",
]


def check_texts(count: int, model: str, folder: Path, chance: random.Random) -> None:
    for parser in ("sadp", "dyngl"):
        text = "\n\n".join(random_text(chance) for _ in range(count // 2))
        source, output = folder / "texts.txt", folder / "texts.conllu"
        source.write_bytes(text.encode())
        assert (
            command(["parse", str(source), "--model", model, "--parser", parser, "--output", str(output)])
            == 0
        )
        assert_valid(output)
        written = " ".join(sentence.text() for sentence in read_conllu(output))
        assert letters(written) == letters(text.replace("\ufffd", "□")), "characters were lost"


def letters(text: str) -> str:
    return "".join(normalize("NFC", text).replace("\ufeff", "").split())


class Trials:
    """Each raises ValueError for input that it refuses. Any other exception is a crash."""

    def __init__(self, folder: Path, chance: random.Random) -> None:
        self.file, self.chance = folder / "mutated", chance
        self.vocab = spacy.blank("en").vocab
        self.sentences = [
            block.encode() + b"\n\n" for block in TREEBANK.read_text("utf-8").split("\n\n")[:-1]
        ]
        self.doc = self.doc_of(next(read_conllu(TREEBANK)))

    def doc_of(self, sentence):
        doc = words_to_doc(self.vocab, [word.form for word in sentence.words], gaps_of(sentence))
        annotate_as_gold(doc, [sentence])
        return doc

    def save(self, data: bytes) -> None:
        packings = [bytes] * 8 + [
            lambda data: gzip.compress(data, mtime=0),
            lambda data: data.decode().encode("utf-16"),
        ]
        self.file.write_bytes(mutated(self.chance.choice(packings)(data), self.chance))

    def conllu(self) -> None:
        self.save(b"".join(self.chance.sample(self.sentences, 2)))
        sentences = list(read_conllu(self.file))
        assert (
            list(parse_conllu("".join(map(format_sentence, sentences)).split("\n"), "written")) == sentences
        )
        evaluate(sentences, sentences)
        take_census(sentences, "mutated")
        for doc in map(self.doc_of, sentences):
            doc._.triples.to_json()
            render(doc)

    def sdp(self) -> None:
        self.save(CLEAN.encode())
        sentences = list(read_sdp(self.file))
        assert (
            list(parse_sdp([HEADER, *"".join(map(format_sdp, sentences)).split("\n")], "written"))
            == sentences
        )
        evaluate_semantic(sentences, sentences)

    def pattern(self) -> None:
        matcher = GraphMatcher(self.vocab)
        matcher.add(
            "P", [mutated(self.chance.choice(PATTERNS).encode(), self.chance).decode(errors="replace")]
        )
        list(matcher.find(self.doc))


def outcome(trial: Callable[[], None], refusal: type[Exception]) -> str:
    try:
        trial()
    except refusal:
        return "refused"
    except Exception:
        traceback.print_exc()
        return "crashed"
    return "accepted"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=50_000)
    parser.add_argument("--mutations", type=int, default=50_000)
    parser.add_argument("--model", default="en_small")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    warnings.simplefilter("ignore")
    outcomes: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), chance)
        kinds = [(trials.conllu, InputError)] * 2 + [(trials.sdp, InputError), (trials.pattern, ValueError)]
        for number in range(args.mutations):
            trial, refusal = kinds[number % len(kinds)]
            outcomes[trial.__name__, outcome(trial, refusal)] += 1
        for (kind, result), count in sorted(outcomes.items()):
            print(f"{kind}: {count:,} {result}", flush=True)
        if args.texts:
            check_texts(args.texts, args.model, Path(folder), chance)
            print(f"texts: {args.texts:,} gave valid CoNLL-U with every character")
    return int(any(result == "crashed" for _, result in outcomes))


if __name__ == "__main__":
    sys.exit(main())

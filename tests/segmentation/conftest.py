import gzip

import pytest
import spacy

from spacy_sadp.extensions.conversion import doc_to_sentences
from spacy_sadp.extensions.located import store
from spacy_sadp.extensions.storage import DEFAULT_KEY, ParsedSentence
from spacy_sadp.formats.conllu import format_sentence
from spacy_sadp.formats.sentence import MultiwordToken, Sentence, Word
from spacy_sadp.graph.arcs import Arc

# `~` is a cut with no space, and `au=à+le` a multi-word token.
FRENCH = [
    "Il va au=à+le marché~.",
    "Elle parle des=de+les enfants~.",
    "Elle mange des pommes~.",
    "Il parle des=de+les pommes~, M. Blanc aussi~.",
    "Il mange des fraises aujourd'hui~.",
    "L'~enfant dit~-il l'~heure à M. Noir~?",
]


def sentence_of(notation):
    sentence = Sentence([])
    for chunk in notation.split():
        tokens = chunk.split("~")
        for number, token in enumerate(tokens, 1):
            misc = "_" if number == len(tokens) else "SpaceAfter=No"
            form, _, words = token.partition("=")
            first = len(sentence.words) + 1
            sentence.words += map(Word, words.split("+")) if words else [Word(form, misc=misc)]
            if words:
                sentence.multiword_tokens.append(MultiwordToken(first, len(sentence.words), form, misc))
    return sentence


def pipeline(path=None):
    config = {
        "paths": {"train": path and str(path)},
        "nlp": {"tokenizer": {"@tokenizers": "spacy-sadp.TreebankTokenizer.v1"}},
        "initialize": {"tokenizer": {"path": "${paths.train}"}},
    }
    nlp = spacy.blank("xx", config=config)
    nlp.initialize()
    return nlp


def learned(folder, notations):
    path = folder / "train.conllu.gz"
    path.write_bytes(gzip.compress("".join(format_sentence(sentence_of(n)) for n in notations).encode()))
    return pipeline(path)


def as_sentences(doc, starts=(), **options):
    """The Doc as if a parser had started sentences at these words, and hung each word from the first."""
    tokens = [token.i for token in doc if not token.is_space]
    parsed = []
    for start, end in zip([0, *starts], [*starts, len(tokens)], strict=True):
        tree = [Arc(0, 1, "root"), *(Arc(1, n, "dep") for n in range(2, end - start + 1))]
        parsed.append(ParsedSentence(tokens[start:end], tree, tree))
    store(doc, DEFAULT_KEY, parsed)
    return doc_to_sentences(doc, **options)


@pytest.fixture(scope="package")
def french(tmp_path_factory):
    return learned(tmp_path_factory.mktemp("french"), FRENCH * 8)

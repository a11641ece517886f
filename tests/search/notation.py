"""Gold graphs in one line: `Ann/NNP<signed:nsubj signed/VBD`. A head is named by its form."""

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_sadp.extensions.attributes import register_extensions
from spacy_sadp.search.attributes import register_triples

register_extensions()
register_triples()

_VOCAB = Vocab()
_LEMMAS = {
    "is": "be", "was": "be", "were": "be", "did": "do", "had": "have", "has": "have", "signed": "sign",
    "signs": "sign", "signing": "sign", "returned": "return", "left": "leave", "leaves": "leave",
    "bought": "buy", "wrote": "write", "written": "write", "wants": "want", "said": "say", "gave": "give",
    "given": "give", "refused": "refuse", "denied": "deny", "went": "go", "ordered": "order",
    "told": "tell", "seems": "seem", "fired": "fire", "accused": "accuse", "knows": "know",
    "lying": "lie",
}  # fmt: skip
_POS = {
    "NNP": "PROPN", "NN": "NOUN", "PR": "PRON", "WP": "PRON", "WDT": "PRON", "VB": "VERB", "MD": "AUX",
    "JJ": "ADJ", "RB": "ADV", "WRB": "ADV", "DT": "DET", "IN": "ADP", "RP": "ADP", "TO": "PART",
    "CC": "CCONJ", "P": "PUNCT",
}  # fmt: skip


def graph_of(notation: str) -> tuple[list[str], list[str], list[tuple[int | None, int, str]]]:
    """Forms, Penn tags and edges. A word with no head, or with an empty one, is the root."""
    items = [item.split("<") for item in notation.split()]
    forms, tags = zip(*(item[0].rsplit("/", 1) for item in items), strict=True)
    edges: list[tuple[int | None, int, str]] = []
    for i, (_, *heads) in enumerate(items):
        for head in heads or [""]:
            form, _, label = head.partition(":")
            edges.append((forms.index(form), i, label) if form else (None, i, "root"))
    return list(forms), list(tags), edges


def doc_of(notation: str, *, tagged: bool = True) -> Doc:
    forms, tags, edges = graph_of(notation)
    annotation = {
        "tags": tags,
        "pos": [next(pos for start, pos in _POS.items() if tag.startswith(start)) for tag in tags],
        "lemmas": [_LEMMAS.get(form.lower(), form) for form in forms],
    }
    doc = Doc(_VOCAB, words=forms, **(annotation if tagged else {}))
    doc._.enhanced_deps = edges
    return doc

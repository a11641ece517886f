"""Small Docs with assigned graphs."""

from spacy.lang.lex_attrs import LEX_ATTRS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_sadp import GraphMatcher

VOCAB = Vocab(lex_attr_getters=dict(LEX_ATTRS))
TEXT = "Ann and Bob want to buy the car that Acme sold in Paris"
TAGS = "NNP CC NNP VBP TO VB DT NN WDT NNP VBD IN NNP"
UPOS = "PROPN CCONJ PROPN VERB PART VERB DET NOUN PRON PROPN VERB ADP PROPN"
DEPS = "nsubj cc conj ROOT mark xcomp det obj obj nsubj acl:relcl case obl"


def graph_doc(words, edges, **annotations):
    doc = Doc(VOCAB, words=words, **annotations)
    doc._.enhanced_deps = edges
    return doc


def example():
    edges = [
        *[(None, 3, "root"), (3, 0, "nsubj"), (2, 1, "cc"), (0, 2, "conj:and"), (3, 2, "nsubj")],
        *[(5, 4, "mark"), (3, 5, "xcomp"), (5, 0, "nsubj:xsubj"), (5, 2, "nsubj:xsubj"), (7, 6, "det")],
        *[(5, 7, "obj"), (7, 8, "ref"), (10, 9, "nsubj"), (7, 10, "acl:relcl"), (10, 7, "obj")],
        *[(12, 11, "case"), (10, 12, "obl:in")],
    ]
    words = TEXT.split()
    return graph_doc(
        words,
        edges,
        lemmas=["sell" if word == "sold" else word for word in words],
        tags=TAGS.split(),
        pos=UPOS.split(),
        morphs=[{"want": "Mood=Ind|Tense=Pres", "sold": "Mood=Ind|Tense=Past"}.get(w, "") for w in words],
        heads=[3, 2, 0, 3, 5, 3, 7, 5, 10, 10, 7, 12, 10],
        deps=DEPS.split(),
        ents=[{"Ann": "B-PERSON", "Acme": "B-ORG", "Paris": "B-GPE"}.get(word, "O") for word in words],
    )


def matcher_of(*patterns, **settings):
    matcher = GraphMatcher(VOCAB, **settings)
    matcher.add("RULE", list(patterns))
    return matcher


def found(pattern, doc):
    """Each match as its words."""
    return [" ".join(token.text for token in match.tokens) for match in matcher_of(pattern).find(doc)]

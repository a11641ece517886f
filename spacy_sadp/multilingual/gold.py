"""A treebank's sentences as what the network learns. XPOS is left out, since each treebank has its own."""

from collections.abc import Hashable
from functools import lru_cache

from ..formats.faults import UNIVERSAL_TAGS, has_wellformed_features
from ..formats.sentence import Sentence
from ..models.inventory import GoldSentence
from ..models.lemmas import find_casing, find_edit
from ..networks.settings import FEATS, LEMMA_CASE, LEMMA_EDIT, UPOS


def gold_of(sentence: Sentence) -> GoldSentence:
    words = sentence.words
    tags = [_tags(word.form, word.lemma, word.upos, word.feats) for word in words]
    return GoldSentence([word.form for word in words], tags, sentence.tree(), sentence.graph())


@lru_cache(maxsize=100_000)
def _tags(form: str, lemma: str, upos: str, feats: str) -> dict[str, Hashable]:
    tags: dict[str, Hashable] = {UPOS: upos} if upos in UNIVERSAL_TAGS else {}
    if has_wellformed_features(feats):
        tags[FEATS] = "" if feats == "_" else feats
    if lemma != "_":
        tags |= {LEMMA_EDIT: find_edit(form, lemma), LEMMA_CASE: find_casing(lemma)}
    return tags

"""The annotation of training examples, read off their reference Docs."""

from collections.abc import Hashable, Sequence

from spacy.tokens import Token
from spacy.training import Example

from ..extensions import storage
from ..extensions.assignment import assigned_sentences
from ..extensions.storage import DEFAULT_KEY
from ..graph.arcs import Arc
from ..graph.hierarchy import hierarchies
from ..graph.labels import relation_of
from ..graph.tasks import SEMANTIC, TREE
from ..models.inventory import GoldSentence
from ..models.lemmas import find_casing, find_edit
from ..networks.settings import FEATS, LEMMA_CASE, LEMMA_EDIT, UPOS, XPOS


def gold_sentences(example: Example, key: str, component: str, task: str) -> list[GoldSentence]:
    """The reference's graph under the component's own key, or else under the default one."""
    reference = example.reference
    place = f"{component}: the example {reference.text[:40]!r}"
    sentences = storage.read(reference, key if key in storage.stored_keys(reference) else DEFAULT_KEY)
    if sentences is None and task == TREE and reference.has_annotation("DEP"):
        sentences = assigned_sentences(reference, key, [])
    if sentences is None:
        raise ValueError(
            f"{place} has no graph to learn from. Set example.reference._.enhanced_deps, or read a treebank "
            "with spacy-sadp.Treebank.v1 (`spacy convert` drops DEPS). To parse with pretrained weights, "
            "do not call initialize()."
        )
    gold = []
    for indices, tree, graph in sentences:
        tokens = [reference[i] for i in indices]
        if task == TREE:
            graph = tree
        if task != SEMANTIC:
            try:
                levels, _ = hierarchies(len(tokens), graph)
            except ValueError as error:
                raise ValueError(f"{place} cannot be learned from. {error}") from None
            tree = tree or _tree_within(graph, levels)
        forms = [token.text for token in tokens]
        gold.append(GoldSentence(forms, list(map(_tags, tokens)), tree, graph))
    if [form for sentence in gold for form in sentence.forms] != [
        token.text for token in example.predicted if not token.text.isspace()
    ]:
        raise ValueError(f"{place} has other words than its reference. Build both Docs from the gold words.")
    return gold


def _tags(token: Token) -> dict[str, Hashable]:
    tags: dict[str, Hashable] = {}
    if token.pos:
        tags[UPOS] = token.pos_
    if token.tag:
        tags[XPOS] = token.tag_
    if token.has_morph():
        tags[FEATS] = str(token.morph)
    if token.lemma:
        tags[LEMMA_EDIT] = find_edit(token.text, token.lemma_)
        tags[LEMMA_CASE] = find_casing(token.lemma_)
    return tags


def _tree_within(graph: Sequence[Arc], levels: Sequence[int]) -> list[Arc]:
    """For a reference with no tree: each word's edge from its head nearest the root."""
    nearest = {
        arc.dependent: arc._replace(label=relation_of(arc.label) if arc.head else "root")
        for arc in sorted(graph, key=lambda arc: -levels[arc.head])
    }
    return [nearest[word] for word in sorted(nearest)]

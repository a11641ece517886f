"""The classes that the languages share, and each language's part of them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from ..graph.markers import MarkerTable
from ..languages import ANY_LANGUAGE
from ..models.inventory import Inventory
from ..models.lemmas import Edit
from ..networks.settings import FEATS, LEMMA_EDIT
from .preparing import GRAPH_LABELS, Prepared

# A class that all languages together have less often is dropped.
_RAREST = {GRAPH_LABELS: 3, FEATS: 2, LEMMA_EDIT: 3}
_INDISPENSABLE = ("dep", "root", "", Edit())


def inventories(languages: Sequence[Prepared]) -> tuple[Inventory, dict[str, Inventory]]:
    """The shared one, which has no tables, and each language's."""
    whole = {language.lang: language.inventory() for language in languages}
    counts: dict[str, Counter[Hashable]] = defaultdict(Counter)
    for language in languages:
        inventory = whole[language.lang]
        classes = {GRAPH_LABELS: inventory.graph_labels, **inventory.tags}
        for column, found in language.record["counts"].items():
            counts[column].update(dict(zip(classes.get(column, ()), found, strict=True)))

    def common(column: str, classes: Sequence[Any]) -> list[Any]:
        least = _RAREST.get(column, 0)
        return [one for one in classes if counts[column][one] >= least or one in _INDISPENSABLE]

    own = {
        lang: replace(
            inventory,
            graph_labels=common(GRAPH_LABELS, inventory.graph_labels),
            tags={column: common(column, classes) for column, classes in inventory.tags.items()},
        )
        for lang, inventory in whole.items()
    }
    return _union(list(own.values())), own


def _union(parts: Sequence[Inventory]) -> Inventory:
    columns = dict.fromkeys(column for part in parts for column in part.tags)
    return Inventory(
        sorted({label for part in parts for label in part.tree_labels}),
        sorted({label for part in parts for label in part.graph_labels}),
        {column: sorted({tag for part in parts for tag in part.tags.get(column, ())}) for column in columns},
        MarkerTable(),
        lang=ANY_LANGUAGE,
    )

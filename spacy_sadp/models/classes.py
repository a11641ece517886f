"""Which rows of a network's weights stand for classes, so that they can be carried between inventories."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING

from .inventory import Inventory

if TYPE_CHECKING:
    from torch import Tensor

_COLUMNS = "tagger.columns."


def class_rows(name: str, inventory: Inventory) -> dict[Hashable, int] | None:
    """The row of each class in a tensor of the network, or None if its rows are no classes."""
    name = name.removeprefix("network.")
    if name.startswith(_COLUMNS):
        return inventory.tag_ids.get(name.split(".")[2], {})
    if ".labels.output." in name or name.endswith((".label_scale", ".label_shift")):
        return inventory.tree_ids if name.startswith("tree.") else inventory.graph_ids
    return None


def narrowed(weights: Mapping[str, "Tensor"], shared: Inventory, own: Inventory) -> dict[str, "Tensor"]:
    """Weights for all languages' classes, cut down to those of one. A column that it lacks is left out."""
    kept = {}
    for name, tensor in weights.items():
        if (rows := class_rows(name, shared)) is None:
            kept[name] = tensor
        elif classes := class_rows(name, own):
            kept[name] = tensor[[rows[key] for key in classes]]
    return kept

"""Enhanced Universal Dependencies for spaCy."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .extensions.edge import Edge
    from .extensions.splitting import split_sentences
    from .extensions.treebanks import read_conllu, to_conllu
    from .pictures.render import render
    from .pipeline.loading import load
    from .search.matcher import GraphMatcher
    from .search.paths import shortest_path

__all__ = [
    "Edge",
    "GraphMatcher",
    "load",
    "read_conllu",
    "render",
    "shortest_path",
    "split_sentences",
    "to_conllu",
]

# Imported on first use, so that the command starts without spaCy and torch.
_HOMES = {
    "Edge": ".extensions.edge",
    "GraphMatcher": ".search.matcher",
    "load": ".pipeline.loading",
    "read_conllu": ".extensions.treebanks",
    "render": ".pictures.render",
    "shortest_path": ".search.paths",
    "split_sentences": ".extensions.splitting",
    "to_conllu": ".extensions.treebanks",
}

# This registers the extensions. Otherwise that happens when spaCy makes its first pipeline.
if "spacy.language" in sys.modules:
    import_module(".pipeline.factories", __name__)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import_module(".pipeline.factories", __name__)
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

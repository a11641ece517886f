"""The `triples` attribute of Doc and Span. The plugin's entry point imports this, so it must stay light."""

from typing import TYPE_CHECKING

from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from .triples.triple import Triples


def _triples(text: Doc | Span) -> "Triples | None":
    from .triples.extraction import triples_of

    return triples_of(text)


def register_triples() -> None:
    for owner in (Doc, Span):
        # The name is common, and this runs for every pipeline: an application's own extension stays.
        if not owner.has_extension("triples"):
            owner.set_extension("triples", getter=_triples)

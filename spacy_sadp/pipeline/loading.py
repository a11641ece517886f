"""A whole pipeline from a model's name or folder."""

from pathlib import Path

from spacy.language import Language

from ..english import tokenizer  # noqa: F401
from ..models.finding import DEFAULT_MODEL, open_model
from ..models.stored import PARSERS
from . import factories  # noqa: F401


def load(
    name_or_folder: str | Path = DEFAULT_MODEL,
    parser: str = "sadp",
    *,
    beam: int = 1,
    encoder: str | Path | None = None,
    int8: bool = True,
) -> Language:
    """A pipeline that tokenizes as UD does and writes one parser's graph to `doc._.enhanced_deps`.

    name_or_folder: a shipped or installed model, or the folder of a trained pipeline or of exported weights.
    parser: "sadp" or "dyngl".
    beam: the width of SADP's search.
    encoder: for weights that hold only an adapter, a folder with its encoder, in place of the hub.
    int8: whether the encoder runs in int8 on a CPU.
    """
    if parser not in PARSERS:
        raise ValueError(f'Unknown parser {parser!r}. Choose "sadp" or "dyngl".')
    source = None if encoder is None else str(encoder)
    return open_model(name_or_folder).load(parser, beam=beam, encoder=source, int8=int8)

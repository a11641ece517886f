"""A whole pipeline from a model's name or folder."""

import warnings
from pathlib import Path

from spacy.language import Language

from ..english import tokenizer  # noqa: F401
from ..languages import language_code
from ..models.choosing import choose_model
from ..models.stored import PARSERS
from . import factories  # noqa: F401


def load(
    name_or_folder: str | Path | None = None,
    parser: str = "sadp",
    *,
    lang: str | None = None,
    beam: int = 1,
    encoder: str | Path | None = None,
    int8: bool = True,
) -> Language:
    """A pipeline that tokenizes as UD does and writes one parser's graph to `doc._.enhanced_deps`.

    name_or_folder: a shipped or installed model, or the folder of a trained pipeline or of exported weights.
        The default is en_small, and for another language than English xx_base.
    parser: "sadp" or "dyngl".
    lang: the text's language, such as "de". The default is the model's own.
    beam: the width of SADP's search.
    encoder: for weights that hold only an adapter, a folder with its encoder, in place of the hub.
    int8: whether the encoder runs in int8 on a CPU.
    """
    if parser not in PARSERS:
        raise ValueError(f'Unknown parser {parser!r}. Choose "sadp" or "dyngl".')
    source = None if encoder is None else str(encoder)
    code = None if lang is None else language_code(lang)
    model = choose_model(name_or_folder, code)
    if model.is_multilingual and code is None:
        warnings.warn(
            f"{model.name} does better if it is told the language: give `lang` or --lang.", stacklevel=2
        )
    return model.load(parser, beam=beam, encoder=source, int8=int8, lang=code)

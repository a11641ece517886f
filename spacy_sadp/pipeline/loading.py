"""A whole pipeline from a model's name or folder."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..english.tokenizer import create_tokenizer  # noqa: F401
from ..extensions.storage import DEFAULT_KEY
from .bundle import read_description
from .factories import make_parser  # noqa: F401
from .shipped import DEFAULT_MODEL, find_model, is_pipeline

PARSERS = ("sadp", "dyngl")
ENGLISH_TOKENIZER = {"@tokenizers": "spacy-sadp.EnglishTokenizer.v1"}


def load(name_or_folder: str | Path = DEFAULT_MODEL, parser: str = "sadp") -> Language:
    """A pipeline that tokenizes as UD does and writes one parser's graph to `doc._.enhanced_deps`.

    name_or_folder: a shipped model, a trained pipeline or exported weights.
    parser: "sadp" or "dyngl".
    """
    if parser not in PARSERS:
        raise ValueError(f'Unknown parser {parser!r}. Choose "sadp" or "dyngl".')
    folder = find_model(name_or_folder)
    if is_pipeline(folder):
        components = pipeline_parsers(folder)
        if name := next((name for name, kind in components.items() if kind == parser), None):
            others = [other for other in components if other != name]
            return spacy.load(
                folder, exclude=others, config={"components": {name: {"graph_key": DEFAULT_KEY}}}
            )
        lang = spacy.util.load_config(folder / "config.cfg")["nlp"]["lang"]
    else:
        lang = read_description(folder)["lang"]
    nlp = spacy.blank(lang, config={"nlp": {"tokenizer": ENGLISH_TOKENIZER}} if lang == "en" else {})
    pipe: Any = nlp.add_pipe(f"{parser}_parser", config={"pretrained": str(name_or_folder)})
    pipe.load_pretrained()
    return nlp


def pipeline_parsers(folder: Path) -> dict[str, str]:
    """The names of a saved pipeline's graph parsers, each with its kind."""
    components = spacy.util.load_config(folder / "config.cfg")["components"]
    kinds = {f"{parser}_parser": parser for parser in PARSERS}
    return {name: kinds[part["factory"]] for name, part in components.items() if part.get("factory") in kinds}


def default_parser(name_or_folder: str | Path) -> str:
    """SADP, unless the model has only DynGL."""
    folder = find_model(name_or_folder)
    if is_pipeline(folder):
        return "dyngl" if set(pipeline_parsers(folder).values()) == {"dyngl"} else "sadp"
    return "sadp" if read_description(folder)["network"]["settings"]["sadp"] else "dyngl"

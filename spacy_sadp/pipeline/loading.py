"""A whole pipeline from a model's name or folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..english.tokenizer import create_tokenizer  # noqa: F401
from ..extensions.storage import DEFAULT_KEY
from ..layers.architectures import WORD_ENCODER
from ..models.bundle import read_description
from ..models.finding import DEFAULT_MODEL, find_model, is_pipeline
from .factories import make_parser  # noqa: F401

PARSERS = ("sadp", "dyngl")
ENGLISH_TOKENIZER = {"@tokenizers": "spacy-sadp.EnglishTokenizer.v1"}
TREEBANK_TOKENIZER = {"@tokenizers": "spacy-sadp.TreebankTokenizer.v1"}
# Beside exported weights.
LEARNED_TOKENIZER_FILE = "words.json"


def load(
    name_or_folder: str | Path = DEFAULT_MODEL,
    parser: str = "sadp",
    *,
    beam: int = 1,
    encoder: str | Path | None = None,
    int8: bool = True,
) -> Language:
    """A pipeline that tokenizes as UD does and writes one parser's graph to `doc._.enhanced_deps`.

    name_or_folder: a shipped model, a trained pipeline or exported weights.
    parser: "sadp" or "dyngl".
    beam: the width of SADP's search.
    encoder: for weights that hold only an adapter, a folder with its encoder, in place of the hub.
    int8: whether the encoder runs in int8 on a CPU.
    """
    if parser not in PARSERS:
        raise ValueError(f'Unknown parser {parser!r}. Choose "sadp" or "dyngl".')
    folder = find_model(name_or_folder)
    if is_pipeline(folder):
        if parser in pipeline_parsers(folder).values():
            return _load_pipeline(folder, parser, beam, int8)
        lang = spacy.util.load_config(folder / "config.cfg")["nlp"]["lang"]
    else:
        lang = read_description(folder)["lang"]
    nlp = _blank(lang, folder)
    config = {"pretrained": str(name_or_folder), "beam": beam, "encoder": encoder and str(encoder)}
    pipe: Any = nlp.add_pipe(f"{parser}_parser", config={**config, "model": {"tok2vec": {"int8": int8}}})
    pipe.load_pretrained()
    return nlp


def _blank(lang: str, folder: Path) -> Language:
    if lang == "en":
        return spacy.blank(lang, config={"nlp": {"tokenizer": ENGLISH_TOKENIZER}})
    learned = folder / ("tokenizer" if is_pipeline(folder) else LEARNED_TOKENIZER_FILE)
    if not learned.is_file() or (is_pipeline(folder) and not has_learned_tokenizer(folder)):
        return spacy.blank(lang)
    nlp: Any = spacy.blank(lang, config={"nlp": {"tokenizer": TREEBANK_TOKENIZER}})
    nlp.tokenizer.from_disk(learned)
    return nlp


def has_learned_tokenizer(pipeline: Path) -> bool:
    return spacy.util.load_config(pipeline / "config.cfg")["nlp"]["tokenizer"] == TREEBANK_TOKENIZER


def _load_pipeline(folder: Path, parser: str, beam: int, int8: bool) -> Language:
    components = spacy.util.load_config(folder / "config.cfg")["components"]
    parsers = pipeline_parsers(folder)
    *_, name = (name for name, kind in parsers.items() if kind == parser)
    needs_others = components[name]["model"].get("adjacency") == "static"
    overrides: dict[str, Any] = {f"components.{name}.graph_key": DEFAULT_KEY, f"components.{name}.beam": beam}
    if not int8:
        overrides |= {f"{path}.int8": False for path in _word_encoders(components, "components")}
    others = [] if needs_others else [other for other in parsers if other != name]
    return spacy.load(folder, exclude=others, config=spacy.util.dot_to_dict(overrides))


def _word_encoders(section: dict[str, Any], path: str) -> Iterator[str]:
    if section.get("@architectures") == WORD_ENCODER:
        yield path
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _word_encoders(value, f"{path}.{key}")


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

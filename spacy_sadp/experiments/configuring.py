"""The config of one run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from thinc.api import Config

from ..graph.tasks import SEMANTIC
from ..layers.architectures import WORD_ENCODER
from ..training.run import set_language
from .datasets import Dataset
from .scales import ENCODER, MODEL, Scale
from .systems import System

FEATURES = ("characters", "xpos", "upos", "lemmas", "pretrained")
_FEATURE_ENCODERS = {"en": "google-bert/bert-base-uncased"}
_MULTILINGUAL_FEATURE_ENCODER = "google-bert/bert-base-multilingual-cased"


@dataclass(frozen=True)
class Options:
    """The variables of project.yml. An empty one leaves the choice to the scale."""

    configs: Path
    data: Path
    results: Path
    scale: str
    languages: str = ""
    encoder: str = ""
    features: str = ""
    vectors: str = ""


def build_config(
    system: System, dataset: Dataset, seed: int, scale: Scale, options: Options, runs: bool
) -> Config:
    """runs: whether to train on runs of sentences too, as a parser of raw text must."""
    config = spacy.util.load_config(options.configs / "papers" / f"{system.config}.cfg")
    settings = {
        **scale.overrides.get(system.config, {}),
        "paths.train": str(dataset.train),
        "paths.dev": str(dataset.dev),
        "parsing.task": system.task or dataset.task,
        "system.seed": seed,
    }
    if system.config == "dyngl":
        settings |= _features(dataset, options)
    elif encoder := options.encoder or scale.encoders.get(dataset.lang):
        settings[f"{ENCODER}.name"] = encoder
    if runs:
        settings["corpora.train.single_sentences"] = 0.45
    for name, value in settings.items():
        _set(config, name, value)
    if system.parser != system.config:
        _as_baseline(config)
    for name, value in system.model.items():
        _set(config, f"{MODEL}.{name}", value)
    set_language(config, dataset.lang if _has_language(dataset.lang) else "xx", dataset.task)
    return config


def add_first_parser(config: Config, pipeline: Path) -> None:
    config["nlp"]["pipeline"] = ["first", "graph"]
    config["components"]["first"] = {"source": str(pipeline), "component": "graph"}
    config["components"]["graph"]["overwrite"] = True
    config["training"] |= {"frozen_components": ["first"], "annotating_components": ["first"]}


def _features(dataset: Dataset, options: Options) -> dict[str, Any]:
    chosen = (
        options.features or ("characters xpos lemmas" if dataset.task == SEMANTIC else "characters")
    ).split()
    if unknown := set(chosen) - {*FEATURES, "none"}:
        raise ValueError(f"Unknown feature {min(unknown)!r}. Choose from {', '.join(FEATURES)}, or none.")
    tags = next((column for column in ("xpos", "upos") if column in chosen), None)
    settings: dict[str, Any] = {
        f"{ENCODER}.characters": "characters" in chosen,
        f"{ENCODER}.tags": tags,
        f"{ENCODER}.lemmas": "lemmas" in chosen,
    }
    if tags or "lemmas" in chosen:
        settings |= {"corpora.train.gold_tags": True, "corpora.dev.gold_tags": True}
    if "pretrained" in chosen:
        name = options.encoder or _FEATURE_ENCODERS.get(dataset.lang, _MULTILINGUAL_FEATURE_ENCODER)
        settings[f"{ENCODER}.features"] = {
            "@architectures": WORD_ENCODER,
            "name": name,
            "trainable": "none",
            "int8": False,
        }
    if options.vectors:
        settings |= {
            "paths.vectors": options.vectors.replace("LANG", dataset.lang),
            f"{ENCODER}.static_vectors": True,
        }
    return settings


def _as_baseline(config: Config) -> None:
    """A one-pass parser on SADP's encoder, as wide as SADP and with the dropout of its output layers."""
    component = config["components"]["graph"]
    sadp = component["model"]
    component["factory"] = "dyngl_parser"
    component["model"] = {
        "@architectures": "spacy-sadp.DynGL.v1",
        "tok2vec": sadp["tok2vec"],
        "task": sadp["task"],
        "width": sadp["width"],
        "dropout": max(sadp["dropout"], sadp["output_dropout"]),
    }


def _set(config: Config, name: str, value: Any) -> None:
    *path, key = name.split(".")
    section: Any = config
    for part in path:
        section = section[part]
    section[key] = dict(value) if isinstance(value, dict) else value


def _has_language(lang: str) -> bool:
    try:
        spacy.util.get_lang_class(lang)
    except ImportError:
        return False
    return True

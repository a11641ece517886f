"""One training run, from a config and a treebank to a pipeline folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.training.initialize import init_nlp
from thinc.api import Config

from ..graph.tasks import SEMANTIC
from ..languages import built_in, language_code
from ..models.bundle import Bundle
from ..models.finding import open_model
from ..models.saved import pipeline_files, save_pipeline
from ..models.stored import SPACYS_TOKENIZER, TREEBANK_TOKENIZER
from ..networks.precision import has_bf16
from ..pipeline.parser import graph_parsers
from .checkpoint import Position
from .loop import Budget, fit
from .starting import adopt_weights, read_start
from .treebank import file_kind

PARSERS = ("sadp", "dyngl", "both")
_MAX_RANK, _MAX_RATE = 1024, 0.1
_ADAPTER_RATE = 6e-4
# For a config whose batcher has no `gpu_size`.
_GPU_BATCH_FACTOR = 3
_SPACYS_TOKENIZER = {"@tokenizers": SPACYS_TOKENIZER}


@dataclass(frozen=True, kw_only=True)
class Run:
    configs: Path
    train: Path
    dev: Path | None
    lang: str
    encoder: str  # or empty for the config's
    parser: str
    task: str
    adapter: int  # its rank, or 0 to train the whole encoder
    encoder_rate: float  # or 0 for the config's
    start: str  # weights to go on from, or empty
    output: Path
    budget: Budget

    def __post_init__(self) -> None:
        if self.parser not in PARSERS:
            raise ValueError(f"Unknown parser {self.parser!r}. Choose one of {', '.join(PARSERS)}.")
        if not 0 <= self.adapter <= _MAX_RANK:
            raise ValueError(f"`adapter` is {self.adapter}. Give a rank up to {_MAX_RANK}, such as 16, or 0.")
        if not 0 <= self.encoder_rate < _MAX_RATE:
            raise ValueError(
                f"`encoder_rate` is {self.encoder_rate:g}. Give a rate below {_MAX_RATE}, such as 0.0002 "
                "(2e-4), or 0 for the config's."
            )


def check_output(run: Run) -> None:
    if (
        run.output.exists()
        and not pipeline_files(run.output)
        and (run.output.is_file() or any(run.output.iterdir()))
    ):
        raise ValueError(
            f"{run.output} exists and is not a pipeline of ours, so it is kept. Choose another output."
        )


def train(run: Run, report: Callable[[str], None]) -> None:
    check_output(run)
    config = config_of(run)
    start = read_start(run.start) if run.start else None
    checkpoint = checkpoint_path(run, config)
    if (on_gpu := choose_device(report)) and "gpu_size" not in config["training"]["batcher"]:
        config["training"]["batcher"]["size"] *= _GPU_BATCH_FACTOR
    nlp = init_nlp(config, use_gpu=0 if on_gpu else -1)
    if start:
        report(adopt_weights(Bundle.from_pipeline(nlp), start))
    save_run(nlp, run, fit(nlp, run.budget, checkpoint, report), checkpoint, report)


def save_run(
    nlp: Language, run: Run, position: Position, checkpoint: Path, report: Callable[[str], None]
) -> None:
    if run.parser == "both" and run.task != SEMANTIC:
        _add_dyngl(nlp)
    nlp.meta["name"] = "enhanced_ud"
    nlp.meta["description"] = f"A graph parser ({run.task}), learned from {run.train.name}"
    save_pipeline(nlp, run.output)
    checkpoint.unlink(missing_ok=True)
    report(f"Trained for {position.step} steps in {position.seconds / 60:.1f} minutes. Saved {run.output}.")


def config_of(run: Run) -> Config:
    # Only DynGL can parse semantic graphs, so for them it is all that `both` means.
    parser = "dyngl" if run.parser == "dyngl" or (run.parser, run.task) == ("both", SEMANTIC) else "sadp"
    path = run.configs / f"{parser}.cfg"
    overrides: dict[str, Any] = {
        "paths.train": str(run.train),
        "paths.dev": run.dev and str(run.dev),
        "parsing.task": run.task,
    }
    if run.encoder_rate:
        overrides["training.optimizer.encoder_learn_rate"] = run.encoder_rate
    config = spacy.util.load_config(path, overrides=overrides)
    if encoder := config["components"].get("transformer", {}).get("model", {}).get("encoder"):
        chosen = {"name": run.encoder, "adapter_rank": run.adapter}
        if run.start and (inherited := open_model(run.start).encoder_settings()):
            _inherit(encoder, inherited)
            if not (run.encoder_rate or run.adapter):
                config["training"]["optimizer"]["encoder_learn_rate"] = _ADAPTER_RATE
        encoder |= {setting: value for setting, value in chosen.items() if value}
    set_language(config, language_code(run.lang), run.task)
    if run.parser == "both" and not config["components"][f"{parser}_parser"]["model"].get("blend", True):
        raise ValueError(f"{path}: training both parsers at once needs blend = true.")
    return config


def _inherit(encoder: dict[str, Any], settings: dict[str, Any]) -> None:
    overrides = {**(encoder.get("transformer_config") or {}), **(settings.get("transformer_config") or {})}
    encoder |= {**settings, "transformer_config": overrides}


def set_language(config: Config, lang: str, task: str) -> None:
    """With a tokenizer that gives the treebank's words, unless the config has chosen another."""
    try:
        spacy.util.get_lang_class(lang)
    except ImportError as error:
        cause = str(error).splitlines()[0]
        raise ValueError(f"spaCy cannot make the language {lang!r} ({cause}). `xx` always works.") from None
    config["nlp"]["lang"] = lang
    named = config["nlp"].get("tokenizer")
    if named is None or (named == _SPACYS_TOKENIZER and config["parsing"].get("treebank_words")):
        rules = built_in(lang).tokenizer
        config["nlp"]["tokenizer"] = {"@tokenizers": rules or TREEBANK_TOKENIZER}
        # Only CoNLL-U says where the spaces were.
        if not rules and task != SEMANTIC and file_kind(config["paths"]["train"]) != ".conllx":
            config["initialize"]["tokenizer"] = {"path": "${paths.train}"}


def checkpoint_path(run: Run, config: Config, *others: object) -> Path:
    """Named after the settings and the data, so that a different run never resumes from it."""
    settings = {key: value for key, value in config.items() if key != "paths"}
    digest = hashlib.sha256(
        repr((settings, run.start, *others)).encode() + run.train.read_bytes()
    ).hexdigest()[:10]
    output = run.output.resolve()
    return output.with_name(f"{output.name}-{digest}.checkpoint")


def choose_device(report: Callable[[str], None], work: str = "Training") -> bool:
    on_gpu = torch.cuda.is_available() and spacy.prefer_gpu()
    precision = "bf16 mixed precision" if has_bf16("cuda" if on_gpu else "cpu") else "fp32"
    # A parser's precision is its model's own choice.
    how = f" in {precision}" if work == "Training" else ""
    if on_gpu:
        report(f"{work} on the GPU ({torch.cuda.get_device_name()}){how}.")
        return True
    cause = "spaCy needs CuPy to use the GPU" if torch.cuda.is_available() else "No GPU found"
    report(f"{cause}: {work.lower()} on the CPU (threads: {torch.get_num_threads()}){how}.")
    return False


def _add_dyngl(nlp: Language) -> None:
    """SADP's blend has trained a whole DynGL parser. Make that a component too, with a graph of its own."""
    sadp = graph_parsers(nlp)["sadp_parser"]
    trained = nlp.get_pipe_config("sadp_parser")["model"]
    model = {
        "@architectures": "spacy-sadp.DynGL.v1",
        "task": sadp.inventory.task,
        **{key: trained[key] for key in ("tok2vec", "width", "dropout")},
    }
    nlp.add_pipe("dyngl_parser", config={"model": model, "pretrained": None, "graph_key": "dyngl"})
    graph_parsers(nlp)["dyngl_parser"].set_network(sadp.network.without("sadp"), sadp.inventory)

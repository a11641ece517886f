"""A model as the package ships it: int8 safetensors, with JSON beside them."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Self

import safetensors.torch
import spacy
import torch
from spacy.language import Language

from ..layers.shim import cpu_weights, shims_of
from ..networks.encoder import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.quantization import dequantize, quantize
from ..versions import WEIGHTS_FORMAT, check_format, reading_weights
from .inventory import Inventory
from .shipped import DESCRIPTION_FILE, is_pipeline

_WEIGHTS_FILE = "weights.safetensors"
_TOKENIZER_FILE = "tokenizer.json"


class Bundle(NamedTuple):
    lang: str
    encoder: WordEncoder
    network: ParserNetwork
    inventory: Inventory

    @classmethod
    def open(cls, folder: Path, parser: str) -> Self:
        """One parser's weights, from an exported folder or a trained pipeline."""
        bundle = cls.from_pipeline(spacy.load(folder), parser) if is_pipeline(folder) else cls.read(folder)
        if getattr(bundle.network, parser) is None:
            other = "dyngl" if parser == "sadp" else "sadp"
            raise ValueError(f"{folder} has no weights for {parser}. Use {other}, or train both.")
        return bundle._replace(network=bundle.network.without("sadp")) if parser == "dyngl" else bundle

    @classmethod
    def from_pipeline(cls, nlp: Language, preferred: str = "sadp") -> Self:
        parsers: list[Any] = [pipe for _, pipe in nlp.components if hasattr(pipe, "set_network")]
        parsers.sort(key=lambda pipe: (pipe.network.sadp is None) == (preferred == "sadp"))
        if not parsers:
            raise ValueError(f"{nlp.path} has no sadp_parser or dyngl_parser. Give a pipeline that has one.")
        parser = parsers[0]
        upstream = [pipe for _, pipe in nlp.components if parser.name in getattr(pipe, "listener_map", ())]
        encoders = [shim for pipe in (parser, *upstream) for shim in shims_of(pipe.model, WordEncoder)]
        if not encoders:
            raise ValueError(
                f"{nlp.path}: {parser.name} was not trained on spacy-sadp.WordEncoder.v1, so its weights "
                "cannot be taken out of the pipeline. Use the pipeline through spacy.load."
            )
        return cls(nlp.meta["lang"], encoders[0].module, parser.network, parser.inventory)

    @classmethod
    def read(cls, folder: Path) -> Self:
        description = read_description(folder)
        with reading_weights(folder):
            tokenizer = json.loads((folder / _TOKENIZER_FILE).read_bytes())
            encoder = WordEncoder.from_json({**description["encoder"], "tokenizer": tokenizer})
            network = ParserNetwork.from_json(description["network"])
            _modules(encoder, network).load_state_dict(
                dequantize(safetensors.torch.load_file(folder / _WEIGHTS_FILE))
            )
            return cls(description["lang"], encoder, network, Inventory.from_json(description["inventory"]))

    def write(self, folder: Path) -> None:
        encoder = self.encoder.to_json()
        tokenizer = encoder.pop("tokenizer")
        description = {
            "format": WEIGHTS_FORMAT,
            "lang": self.lang,
            "encoder": encoder,
            "network": self.network.to_json(),
            "inventory": self.inventory.to_json(),
        }
        folder.mkdir(parents=True, exist_ok=True)
        weights = quantize(cpu_weights(_modules(self.encoder, self.network)))
        (folder / _WEIGHTS_FILE).write_bytes(safetensors.torch.save(weights))
        for name, content in ((_TOKENIZER_FILE, tokenizer), (DESCRIPTION_FILE, description)):
            (folder / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


def read_description(folder: Path) -> dict[str, Any]:
    with reading_weights(folder / DESCRIPTION_FILE):
        description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
        check_format(description["format"], WEIGHTS_FORMAT, "The model")
    return description


def _modules(encoder: WordEncoder, network: ParserNetwork) -> torch.nn.Module:
    return torch.nn.ModuleDict({"encoder": encoder, "network": network})

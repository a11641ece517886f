"""A model as the package ships it: int8 safetensors, with JSON beside them."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Self

import safetensors.torch
import spacy
import torch
from spacy.language import Language

from ..layers.shim import cpu_weights, shims_of
from ..networks.encoders.adapters import is_adapter_weight, merge_adapter
from ..networks.encoders.hub import fingerprint
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.quantization import dequantize, quantize
from ..versions import WEIGHTS_FORMAT, check_format, reading_weights
from .finding import DESCRIPTION_FILE, is_pipeline
from .inventory import Inventory

_WEIGHTS_FILE = "weights.safetensors"
_TOKENIZER_FILE = "tokenizer.json"


class Bundle(NamedTuple):
    lang: str
    encoder: WordEncoder
    network: ParserNetwork
    inventory: Inventory

    @classmethod
    def open(cls, folder: Path, parser: str, encoder: str | None = None) -> Self:
        """One parser's weights, from an exported folder or a trained pipeline."""
        bundle = (
            cls.from_pipeline(spacy.load(folder), parser)
            if is_pipeline(folder)
            else cls.read(folder, encoder)
        )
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
        if any(pipe.network.settings.reads_graph for pipe in parsers):
            raise ValueError(
                f"{nlp.path} has two parsers that work together. Use the pipeline through spacy.load."
            )
        upstream: list[Any] = [
            pipe for _, pipe in nlp.components if parser.name in getattr(pipe, "listener_map", ())
        ]
        encoders = [shim for pipe in (parser, *upstream) for shim in shims_of(pipe.model, WordEncoder)]
        if not encoders:
            raise ValueError(
                f"{nlp.path}: {parser.name} was not trained on spacy-sadp.WordEncoder.v1, so its weights "
                "cannot be taken out of the pipeline. Use the pipeline through spacy.load."
            )
        return cls(nlp.meta["lang"], encoders[0].module, parser.network, parser.inventory)

    @classmethod
    def read(cls, folder: Path, base: str | None = None) -> Self:
        """base: where to find the encoder under an adapter, in place of the hub."""
        description = read_description(folder)
        with reading_weights(folder):
            weights = read_weights(folder)
            network = ParserNetwork.from_json(description["network"])
            inventory, settings = Inventory.from_json(description["inventory"]), description["encoder"]
        adapted = _base_encoder(folder, settings, base) if "base" in settings else None
        with reading_weights(folder):
            if adapted is None:
                tokenizer = json.loads((folder / _TOKENIZER_FILE).read_bytes())
                modules = _modules(WordEncoder.from_json({**settings, "tokenizer": tokenizer}), network)
            else:
                modules = _modules(adapted, network)
                merge_adapter(modules, weights)
                merged = {
                    name: tensor for name, tensor in modules.state_dict().items() if _is_base_weight(name)
                }
                weights = merged | {
                    name: tensor for name, tensor in weights.items() if not is_adapter_weight(name)
                }
            modules.load_state_dict(weights, assign=True)
            return cls(description["lang"], modules["encoder"], network, inventory)

    def modules(self) -> torch.nn.Module:
        """Its weights have the names that they are stored under."""
        return _modules(self.encoder, self.network)

    def write(self, folder: Path) -> None:
        """Of an encoder with an adapter, only the adapter is written."""
        weights = cpu_weights(self.modules())
        encoder = self.encoder.to_json()
        files = {_TOKENIZER_FILE: encoder.pop("tokenizer")}
        # Where the encoder came from may be a path on the trainer's machine.
        del encoder["tuning"]
        if self.encoder.tuning.adapter_rank:
            weights = {name: tensor for name, tensor in weights.items() if not _is_base_weight(name)}
            origin = {"base": self.encoder.tuning.base, "fingerprint": fingerprint(self.encoder.transformer)}
            encoder, files = {**origin, "window": encoder["window"], "margin": encoder["margin"]}, {}
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _WEIGHTS_FILE).write_bytes(safetensors.torch.save(quantize(weights)))
        files[DESCRIPTION_FILE] = {
            "format": WEIGHTS_FORMAT,
            "lang": self.lang,
            "encoder": encoder,
            "network": self.network.to_json(),
            "inventory": self.inventory.to_json(),
        }
        for name, content in files.items():
            write_json(folder / name, content)


def write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


def _is_base_weight(name: str) -> bool:
    return name.startswith("encoder.transformer.") and not is_adapter_weight(name)


def _base_encoder(folder: Path, settings: dict[str, Any], source: str | None) -> WordEncoder:
    source = str(Path(source).expanduser()) if source else settings["base"]
    encoder = WordEncoder.from_pretrained(
        source, window=settings["window"], margin=settings["margin"], overrides={}
    )
    if fingerprint(encoder.transformer) != settings["fingerprint"]:
        raise ValueError(
            f"{folder.name} is an adapter for {settings['base']}, but {source} has other weights. "
            "Give a copy of that model as `encoder`."
        )
    return encoder


def read_weights(folder: Path) -> dict[str, torch.Tensor]:
    return dequantize(safetensors.torch.load_file(folder / _WEIGHTS_FILE))


def read_description(folder: Path) -> dict[str, Any]:
    with reading_weights(folder / DESCRIPTION_FILE):
        description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
        check_format(description["format"], WEIGHTS_FORMAT, "The model")
    return description


def _modules(encoder: WordEncoder, network: ParserNetwork) -> Any:
    return torch.nn.ModuleDict({"encoder": encoder, "network": network})

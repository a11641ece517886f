"""A model's networks in memory, on their way between a pipeline and exported weights."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, cast

import safetensors.torch
import torch
from spacy.language import Language
from thinc.api import Model

from ..languages import built_in
from ..layers.shim import cpu_weights, shims_of
from ..networks.encoders.adapters import is_adapter_weight, layer_of, merge_adapter
from ..networks.encoders.hub import fingerprint
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.quantization import dequantize, quantize
from ..versions import WEIGHTS_FORMAT, reading_weights
from ..writing import writing_folder
from . import files
from .classes import narrowed
from .inventory import Inventory


class ParserPipe(Protocol):
    """What a stored model needs of the component that runs it."""

    name: str
    model: Model
    network: ParserNetwork
    inventory: Inventory

    def load_pretrained(self) -> None: ...


class OtherLanguage(NamedTuple):
    inventory: Inventory  # with some of the network's classes
    tokenizer: Path | None


class Bundle(NamedTuple):
    lang: str
    encoder: WordEncoder
    network: ParserNetwork
    inventory: Inventory

    @classmethod
    def from_pipeline(cls, nlp: Language, preferred: str = "sadp") -> Self:
        parsers = [cast(ParserPipe, pipe) for _, pipe in nlp.components if hasattr(pipe, "load_pretrained")]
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
    def read(cls, folder: Path, inventory: Inventory, base: str | None = None) -> Self:
        """base: where to find the encoder under an adapter, in place of the hub."""
        description, weights = files.read_description(folder), read_weights(folder)
        with reading_weights(folder):
            network, settings = ParserNetwork.from_json(description["network"]), description["encoder"]
        adapted = _base_encoder(folder, settings, base) if "base" in settings else None
        with reading_weights(folder):
            if adapted is None:
                tokenizer = json.loads((folder / files.WORDPIECES_FILE).read_bytes())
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

    def for_language(self, own: Inventory) -> Self:
        """With a network that has only that language's classes."""
        network = ParserNetwork(self.network.settings, input_width=self.encoder.width, **own.network_sizes())
        network.load_state_dict(narrowed(self.network.state_dict(), self.inventory, own), assign=True)
        return type(self)(own.lang, self.encoder, network, own)

    def modules(self) -> torch.nn.Module:
        """Its weights have the names that they are stored under."""
        return _modules(self.encoder, self.network)

    def write(
        self, folder: Path, learned_tokenizer: Path | None = None, languages: Iterable[OtherLanguage] = ()
    ) -> None:
        """In place of an older export. Of an encoder with an adapter, only the adapter is written."""
        self.encoder.note_outliers()
        weights = cpu_weights(self.modules())
        encoder = self.encoder.to_json()
        # Where the encoder came from may be a path on the trainer's machine.
        del encoder["tuning"]
        with writing_folder(folder, files.exported_files) as new:
            if self.encoder.tuning.adapter_rank:
                weights = {name: tensor for name, tensor in weights.items() if not _is_base_weight(name)}
                origin = {
                    "base": self.encoder.tuning.base,
                    "fingerprint": fingerprint(self.encoder.transformer),
                }
                encoder = {
                    **origin,
                    **_cutting(encoder),
                    "layers": encoder["transformer"]["num_hidden_layers"],
                }
            else:
                files.write_json(new / files.WORDPIECES_FILE, encoder.pop("tokenizer"))
            (new / files.WEIGHTS_FILE).write_bytes(safetensors.torch.save(quantize(weights)))
            _copy_tokenizer(learned_tokenizer, new, self.lang)
            parts = {"lang": self.lang, "encoder": encoder, "network": self.network.to_json()}
            files.write_inventory(new, self.inventory, {"format": WEIGHTS_FORMAT, **parts})
            for inventory, tokenizer in languages:
                (home := new / files.LANGUAGES_FOLDER / inventory.lang).mkdir(parents=True)
                files.write_inventory(home, inventory, {"format": WEIGHTS_FORMAT, "lang": inventory.lang})
                _copy_tokenizer(tokenizer, home, inventory.lang)


def _copy_tokenizer(learned: Path | None, folder: Path, lang: str) -> None:
    if learned and not built_in(lang).tokenizer:
        (folder / files.LEARNED_TOKENIZER_FILE).write_bytes(learned.read_bytes())


def adapter_settings(folder: Path) -> dict[str, Any]:
    """For `StoredModel.encoder_settings`. Empty if the export is no adapter."""
    if "base" not in (settings := files.read_description(folder)["encoder"]):
        return {}
    with reading_weights(folder), safetensors.safe_open(folder / files.WEIGHTS_FILE, "pt") as stored:
        names = sorted(filter(is_adapter_weight, stored.keys()))
        rank = stored.get_slice(names[0]).get_shape()[0]
    return {
        "name": settings["base"],
        "adapter_rank": rank,
        "frozen_layers": min(map(layer_of, names)),
        "transformer_config": _overrides(settings),
        **_cutting(settings),
    }


def _overrides(settings: dict[str, Any]) -> dict[str, Any]:
    return {"num_hidden_layers": settings["layers"]} if "layers" in settings else {}


def _cutting(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: settings[key] for key in ("window", "margin", "skip_spaces") if key in settings}


def _is_base_weight(name: str) -> bool:
    return name.startswith("encoder.transformer.") and not is_adapter_weight(name)


def _base_encoder(folder: Path, settings: dict[str, Any], source: str | None) -> WordEncoder:
    source = str(Path(source).expanduser()) if source else settings["base"]
    encoder = WordEncoder.from_pretrained(source, overrides=_overrides(settings), **_cutting(settings))
    if fingerprint(encoder.transformer) != settings["fingerprint"]:
        raise ValueError(
            f"{folder.name} is an adapter for {settings['base']}, but {source} has other weights. "
            "Give a copy of that model as `encoder`."
        )
    return encoder


def read_weights(folder: Path) -> dict[str, torch.Tensor]:
    with reading_weights(folder):
        return dequantize(safetensors.torch.load_file(folder / files.WEIGHTS_FILE))


def _modules(encoder: WordEncoder, network: ParserNetwork) -> Any:
    return torch.nn.ModuleDict({"encoder": encoder, "network": network})
